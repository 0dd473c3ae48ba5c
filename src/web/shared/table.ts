import { inputError, quote } from "../../diagnostics/index.js";
import { type Engine, LOST, PLAYING } from "../../games/engine.js";
import type { GameInfo } from "../../games/game-info.js";
import { instantiate } from "../../games/program/run.js";
import type { CellContent, MatchResult, PortableGame, Standing } from "./protocol.js";

const MAX_PLIES = 5000;

export interface Ply {
  readonly text: string;
  readonly seat: number;
  readonly isChance: boolean;
  /** What the rules told the players. */
  readonly said: string;
}

/** An engine that knows the moves which led to its position, and so can go to any other by the shortest way. */
export class Table {
  readonly engine: Engine;
  readonly info: GameInfo;
  readonly plies: Ply[] = [];
  readonly #start: string | undefined;
  /** After a fault of the rules, the engine must start again. */
  #isSound = false;

  constructor(game: PortableGame, start?: string) {
    this.engine = instantiate<Engine>(game.javascript, game.places);
    this.info = game.info;
    this.#start = start;
  }

  goTo(moves: readonly string[]): this {
    if (!this.#isSound) this.#restart();
    let shared = 0;
    while (shared < moves.length && this.plies[shared]?.text === moves[shared]) shared++;
    while (this.plies.length > shared) this.#undo();
    for (const text of moves.slice(shared)) {
      const move = this.guarded(() => this.engine.findMove(text));
      if (move < 0) throw inputError("illegal-move", `Move ${this.plies.length + 1}, ${quote(text)}, is not legal.`);
      this.#make(move);
    }
    return this;
  }

  /** Makes a player's move, or throws the rule that forbids it. */
  play(text: string): this {
    const move = this.guarded(() => this.engine.findMove(text));
    if (move < 0) throw inputError("illegal-move", this.engine.refusal(text));
    this.#make(move);
    return this;
  }

  /** Lets chance move until a player must. `draw` gives a number below `count` for the ply that it is told. */
  roll(draw: (ply: number, count: number) => number): this {
    while (this.guarded(() => this.engine.isChance() && this.engine.outcome() === PLAYING)) {
      this.#make(draw(this.plies.length, this.engine.moveCount()));
    }
    return this;
  }

  /** How many moves stay if a seat takes back its last one. Undefined if it has none, or chance has moved since. */
  beforeLastMoveOf(seat: number): number | undefined {
    const last = this.plies.findLastIndex((ply) => ply.isChance || ply.seat === seat);
    return last < 0 || this.plies[last]?.isChance ? undefined : last;
  }

  result(): MatchResult | null {
    const outcome = this.engine.outcome();
    if (outcome === PLAYING) return null;
    return { winner: outcome < 0 ? null : outcome, loser: outcome === LOST ? 0 : null, ending: this.engine.ending() };
  }

  standing(): Standing {
    const { engine } = this;
    return this.guarded(() => ({
      moves: this.plies.map(({ text }) => text),
      legalMoves: Array.from({ length: engine.moveCount() }, (_, move) => engine.moveText(move)),
      position: engine.position(),
      mover: this.result() ? null : engine.mover(),
      result: this.result(),
    }));
  }

  cells(): CellContent[] {
    const { engine, info } = this;
    return info.board.cells.map((_, cell) => ({
      kind: engine.kindAt(cell),
      owner: engine.ownerAt(cell),
      count: engine.countAt(cell),
      fill: engine.fillAt(cell),
    }));
  }

  /** For whatever runs the rules, and so may meet a fault in them. */
  guarded<T>(work: () => T): T {
    try {
      return work();
    } catch (problem) {
      this.#isSound = false;
      throw problem;
    }
  }

  #restart(): void {
    this.plies.length = 0;
    this.engine.reset();
    const complaint = this.#start === undefined ? "" : this.engine.load(this.#start);
    if (complaint) throw inputError("bad-position", complaint);
    this.#isSound = true;
  }

  #make(move: number): void {
    if (this.plies.length >= MAX_PLIES) throw inputError("too-long", `A match is limited to ${MAX_PLIES} moves.`);
    const { engine } = this;
    this.guarded(() => {
      const ply = { text: engine.moveText(move), seat: engine.mover(), isChance: engine.isChance() };
      engine.play(move);
      this.plies.push({ ...ply, said: engine.said() });
    });
  }

  #undo(): void {
    this.engine.undo();
    this.plies.pop();
  }
}
