import { inputError, usageError } from "../../diagnostics/index.js";
import type { EObject, Resource } from "../../ecore/index.js";
import { compileGame, startEngine } from "../compile.js";
import type { CompiledGame } from "../compiled-game.js";
import { type Engine, LOST, PLAYING } from "../engine.js";
import { drawBoard } from "./drawing/index.js";
import { randomFor } from "./random.js";
import { chooseMove } from "./robot.js";

/** Which variant of a game is meant, and where it starts. */
export interface GameOptions {
  /** Values for the game's parameters, written as for `--set`. */
  readonly settings?: Readonly<Record<string, string | number | boolean>> | undefined;
  /** Where to start, in the game's notation. */
  readonly position?: string | undefined;
}

/** How a game ended. */
export interface GameResult {
  /** The name of the seat that won, or `null` if none did. */
  readonly winner: string | null;
  /** Only where a game for one is lost: the name of its seat. With neither a winner nor a loser, it is a draw. */
  readonly loser?: string;
  /** The name of the goal that ended the game, or "". */
  readonly goal: string;
}

interface RobotEffort {
  readonly seconds?: number | undefined;
  readonly seed?: string | number | undefined;
}

export const settingTexts = (settings: GameOptions["settings"] = {}): Record<string, string> =>
  Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, String(value)]));

/** A game in progress. Moves are texts, such as `e2 e4`. */
export class Game {
  /** @internal */
  readonly compiled: CompiledGame;
  /** @internal */
  readonly engine: Engine;
  readonly #history: string[] = [];

  private constructor(compiled: CompiledGame, position?: string) {
    this.compiled = compiled;
    this.engine = startEngine(this.compiled, position);
  }

  /** Compiles a BoardGame, GameDSL or BGD model, and starts a game of it. */
  static async start(model: Resource<EObject>, { settings, position }: GameOptions = {}): Promise<Game> {
    return new Game(await compileGame(model, { settings: settingTexts(settings) }), position);
  }

  /** @internal */
  static of(compiled: CompiledGame, position?: string): Game {
    return new Game(compiled, position);
  }

  /** The names of the seats. */
  get players(): readonly string[] {
    return this.compiled.info.players;
  }

  /** The name of the seat whose turn it is, also while chance is to move. */
  get mover(): string {
    return this.players[this.engine.mover()] as string;
  }

  /** Whether chance moves now. Then the caller picks one of `moves()`, each as likely as the others. */
  get isChance(): boolean {
    return this.engine.isChance();
  }

  /** `null` while the game goes on. */
  get result(): GameResult | null {
    const outcome = this.engine.outcome();
    if (outcome === PLAYING) return null;
    const result = { winner: this.players[outcome] ?? null, goal: this.engine.ending() };
    return outcome === LOST ? { ...result, loser: this.mover } : result;
  }

  /** In the game's notation. */
  get position(): string {
    return this.engine.position();
  }

  /** The moves that were made, those of chance included. */
  get history(): readonly string[] {
    return [...this.#history];
  }

  /** The legal moves: none once the game has ended. */
  moves(): string[] {
    return Array.from({ length: this.engine.moveCount() }, (_, move) => this.engine.moveText(move));
  }

  /** Makes a move. An illegal one throws an `MddError` with the code `illegal-move`, which names the rule. */
  play(move: string): void {
    const found = this.engine.findMove(move);
    if (found < 0) throw inputError("illegal-move", this.engine.refusal(move));
    this.playListed(found);
  }

  /** @internal */
  playListed(move: number): string {
    const text = this.engine.moveText(move);
    this.engine.play(move);
    this.#history.push(text);
    return text;
  }

  /** Takes back the last move and gives it, or `null` if there is none. */
  undo(): string | null {
    this.engine.undo();
    return this.#history.pop() ?? null;
  }

  /** The robot's move, or `null` once the game has ended. Without `seconds`, a seed always gives the same move. */
  suggest(options: RobotEffort = {}): string | null {
    return this.result ? null : this.engine.moveText(this.suggestListed(options));
  }

  /** @internal */
  suggestListed({ seconds, seed = Math.random() }: RobotEffort): number {
    const random = randomFor(String(seed), `robot ${this.engine.ply()}`);
    return chooseMove(this.engine, { info: this.compiled.info, random, milliseconds: seconds && 1000 * seconds });
  }

  /** The number of legal sequences of `depth` moves from here. */
  perft(depth: number): number {
    if (Number.isInteger(depth) && depth >= 0) return this.engine.perft(depth);
    throw usageError("bad-option", `The depth must be a whole number from 0, not ${depth}.`);
  }

  /** The board, drawn in text. */
  toString(): string {
    return drawBoard(this.engine, this.compiled.info);
  }
}
