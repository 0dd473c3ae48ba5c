// A game in text: it reads a line, and answers with the board or with why not.
import { count, didYouMean } from "../../diagnostics/index.js";
import { cluesOf } from "../solve/puzzle.js";
import { describeVariables, drawBoard, type Look } from "./drawing/index.js";
import type { Game } from "./game.js";
import { below, randomFor } from "./random.js";

export interface SessionOptions {
  /** For each seat. */
  readonly robots: readonly boolean[];
  readonly seed: string;
  /** How long a robot thinks. Without it, the seed decides the whole game. */
  readonly seconds?: number;
  readonly isFancy: boolean;
  print(text: string): void;
  /** Called after every change. */
  onChange(): void;
  /** Gives what to tell the player. */
  save(file: string | undefined): string;
}

/** Robots and chance alone may never come to an end. */
const MOST_UNATTENDED_MOVES = 10_000;
const PAGE_WIDTH = 80;

const HELP: Readonly<Record<string, readonly [call: string, purpose: string]>> = {
  moves: ["moves [START]", "list the legal moves, or those that start with START"],
  hint: ["hint", "ask the robot"],
  undo: ["undo", "take back your last move, and all that followed it"],
  board: ["board", "draw the board again"],
  position: ["position", "show the position as --position takes it, and every variable"],
  history: ["history", "list the moves so far"],
  save: ["save [FILE]", "save the match, for --resume"],
  help: ["help", "show this list"],
  quit: ["quit", "stop"],
};

function inColumns(items: readonly string[]): string {
  const width = items.reduce((most, item) => Math.max(most, item.length), 0) + 3;
  const abreast = Math.max(1, Math.floor(PAGE_WIDTH / width));
  const rows = Array.from({ length: Math.ceil(items.length / abreast) }, (_, row) =>
    items.slice(row * abreast, (row + 1) * abreast),
  );
  return rows
    .map((row) =>
      row
        .map((item) => item.padEnd(width))
        .join("")
        .trimEnd(),
    )
    .join("\n");
}

export class Session {
  /** The game has ended, or the player has quit. */
  isOver = false;
  readonly #look: Look;

  /** The game must be at its start, where the clues are. Saved moves are made before `begin`. */
  constructor(
    readonly game: Game,
    readonly options: SessionOptions,
  ) {
    const { engine, compiled } = game;
    this.#look = { isFancy: options.isFancy, clues: compiled.info.puzzle && cluesOf(engine, compiled.info) };
  }

  get #isHumansTurn(): boolean {
    return !this.game.isChance && !this.options.robots[this.game.engine.mover()];
  }

  begin(): void {
    this.options.onChange();
    const { name, description } = this.game.compiled.info;
    this.options.print(description ? `${name}: ${description}` : name);
    if (this.options.robots.includes(false)) this.options.print("Type a move, or 'moves', 'undo' or 'help'.");
    this.#advance();
  }

  /** A legal move is never taken for a command. */
  hear(line: string): void {
    const text = line.trim().replace(/\s+/g, " ");
    if (text === "") return;
    const move = this.game.engine.findMove(text);
    if (move >= 0) {
      this.#play(move);
      this.#advance();
      return;
    }
    const [, word = "", rest] = /^(\S+)\s*(.+)?$/s.exec(line.trim()) ?? [];
    const answer = this.#obey(word.toLowerCase(), rest) ?? this.#refusal(text);
    if (answer) this.options.print(answer);
  }

  #refusal(text: string): string {
    const guess = /^\p{L}{4,}$/u.test(text) ? didYouMean(text, Object.keys(HELP)) : undefined;
    return [this.game.engine.refusal(text), guess].filter(Boolean).join(" ");
  }

  #obey(command: string, rest: string | undefined): string | undefined {
    const { game, options } = this;
    if (command === "moves") return this.#listMoves(rest ?? "");
    if (command === "save") return options.save(rest);
    if (rest !== undefined) return undefined;
    switch (command) {
      case "hint":
        return `The robot would play ${game.suggest(options)}.`;
      case "undo":
        return this.#undo();
      case "board":
        return this.#board();
      case "position":
        return [...describeVariables(game.engine, game.compiled.info, () => true), game.position].join("\n");
      case "history":
        return inColumns(game.history.map((move, index) => `${index + 1}. ${move}`)) || "No move has been made.";
      case "help":
      case "?": {
        const commands = Object.values(HELP).map(([call, purpose]) => `  ${call.padEnd(15)}${purpose}`);
        return [`Type a move, such as '${game.engine.moveText(0)}', or:`, ...commands].join("\n");
      }
      case "quit":
      case "exit":
        this.isOver = true;
        return "";
      default:
        return undefined;
    }
  }

  #listMoves(start: string): string {
    const moves = this.game.moves().filter((move) => move.toLowerCase().startsWith(start.toLowerCase()));
    return (
      inColumns(moves.sort(new Intl.Collator("en", { numeric: true }).compare)) ||
      `No legal move starts with '${start}'.`
    );
  }

  #undo(): string {
    const undone: string[] = [];
    for (let move = this.game.undo(); move !== null; move = this.game.undo()) {
      undone.unshift(move);
      if (!this.#isHumansTurn) continue;
      this.options.onChange();
      this.options.print(`Took back ${undone.join("; ")}.`);
      this.#advance();
      return "";
    }
    for (const move of undone) this.game.play(move);
    return "You have no move to take back.";
  }

  #board(): string {
    return `\n${drawBoard(this.game.engine, this.game.compiled.info, this.#look)}\n`;
  }

  #play(move: number, announcement?: string): void {
    const text = this.game.playListed(move);
    if (announcement) this.options.print(`${announcement} ${text}.`);
    const said = this.game.engine.said();
    if (said) this.options.print(said);
    this.options.onChange();
  }

  /** Lets chance and the robots move, until a human is to move or the game is over. */
  #advance(): void {
    const { game, options } = this;
    const { engine } = game;
    for (let made = 0; !game.result; made++) {
      if (made === MOST_UNATTENDED_MOVES) {
        options.print(`The game has not ended after ${count(made, "move")} with no human in it, and stops here.`);
        this.isOver = true;
        return;
      }
      // A roll depends on the ply alone, so taking back a move does not change it.
      if (game.isChance) this.#play(below(engine.moveCount(), randomFor(options.seed, engine.ply())), "By chance:");
      else {
        options.print(this.#board());
        if (this.#isHumansTurn) break;
        this.#play(game.suggestListed(options), `${game.mover} plays`);
      }
    }
    const { result } = game;
    this.isOver = result !== null;
    if (!result) options.print(`${game.mover}${this.#symbol()} to move.`);
    else {
      options.print(this.#board());
      if (result.goal) options.print(`The game ends by ${result.goal}.`);
      options.print(
        result.winner !== null ? `${result.winner} wins!` : result.loser ? `${result.loser} loses.` : "Draw.",
      );
    }
  }

  /** Where there is one kind of piece, a seat's name does not tell which is whose. */
  #symbol(): string {
    const { kinds, puzzle } = this.game.compiled.info;
    const symbol = kinds[0]?.[this.options.isFancy ? "glyphs" : "symbols"][this.game.engine.mover()];
    return kinds.length === 1 && !puzzle && symbol ? ` (${symbol})` : "";
  }
}
