import type { Engine } from "../engine.js";

/** Of all the positions that the robot visits: this keeps long games, and those with many moves, quick. */
const MOST_LISTED_MOVES = 2_000_000;

/** What the robot may spend on a move: a time, or else a fixed amount of work, so that a seed decides the move. */
export class Effort {
  readonly #start = performance.now();
  #listedMoves = 0;

  constructor(readonly milliseconds: number | undefined) {}

  /** From 0, and 1 or more once all is spent. */
  get spent(): number {
    const { milliseconds } = this;
    return milliseconds === undefined
      ? this.#listedMoves / MOST_LISTED_MOVES
      : (performance.now() - this.#start) / milliseconds;
  }

  /** The engine's number of moves, which is charged. */
  moveCount(engine: Engine): number {
    const moves = engine.moveCount();
    this.#listedMoves += moves;
    return moves;
  }
}
