// Fills a puzzle from its constraints alone: prune until nothing changes, then guess where the choice is smallest.
import { formatNumber, reportProgress } from "../../diagnostics/index.js";
import type { Engine } from "../engine.js";
import type { GameInfo, Puzzle } from "../game-info.js";
import { below, seededRandom } from "../play/random.js";
import { Candidates } from "./candidates.js";
import type { Propagator } from "./propagators.js";
import { propagatorsFor } from "./recognition.js";

export interface Limits {
  /** It stops at this many solutions. */
  readonly most: number;
  /** As `performance.now()` tells time. */
  readonly deadline: number;
}

export interface Fillings {
  readonly count: number;
  /** There are no more than `count`. */
  readonly isComplete: boolean;
  /** For each cell, the index of its value. */
  readonly first?: readonly number[];
}

/** Until there is a solution, the search starts again after this many dead ends, and then after ever more. */
const FIRST_PATIENCE = 100;
const PATIENCE_GROWTH = 1.3;
const GUESSES_BETWEEN_LOOKS = 64;

interface Guess {
  readonly cell: number;
  readonly value: number;
  readonly mark: number;
}

/** For each cell, the index of its value, or -1. */
export const cluesOf = (engine: Engine, { board }: GameInfo): number[] =>
  board.cells.map((_, cell) => engine.fillAt(cell));

/** The rules that the solver does not follow, since they state no constraint. */
export function rulesBeyondConstraints({ rules, puzzle }: GameInfo): string[] {
  const followed = new Set(puzzle?.constraints.map(({ rule }) => rule));
  return rules.filter(({ name, kind }) => kind === "rule" && !followed.has(name)).map(({ name }) => name);
}

class Search {
  readonly candidates: Candidates;
  readonly #propagators: readonly Propagator[];
  readonly #watchers: number[][];
  readonly #isQueued: Uint8Array;
  #queue: number[] = [];
  /** For each cell, how often its constraints have failed: the hard part of a puzzle is best tried first. */
  readonly #blame: Float64Array;
  readonly #random = seededRandom(0);

  constructor({ values, constraints }: Puzzle, cells: number) {
    this.candidates = new Candidates(cells, values);
    this.#propagators = propagatorsFor(
      this.candidates,
      constraints.map(({ term }) => term),
    );
    this.#watchers = Array.from({ length: cells }, () => []);
    this.#isQueued = new Uint8Array(this.#propagators.length).fill(1);
    this.#blame = new Float64Array(cells).fill(1);
    for (const [index, propagator] of this.#propagators.entries()) {
      for (const cell of propagator.cells) this.#watchers[cell]?.push(index);
      this.#queue.push(index);
    }
  }

  /** Gives false at a dead end. */
  propagate(): boolean {
    const { changed } = this.candidates;
    const [queue, isQueued] = [this.#queue, this.#isQueued];
    this.#queue = [];
    for (let next = 0; ; next++) {
      while (changed.length > 0) {
        for (const watcher of this.#watchers[changed.pop() as number] as number[]) {
          if (!isQueued[watcher]) queue.push(watcher);
          isQueued[watcher] = 1;
        }
      }
      const index = queue[next];
      if (index === undefined) return true;
      const propagator = this.#propagators[index] as Propagator;
      isQueued[index] = 0;
      if (propagator.prune()) continue;
      for (const cell of propagator.cells) this.#blame[cell] = (this.#blame[cell] as number) + 1;
      isQueued.fill(0);
      return false;
    }
  }

  /** Nothing once every cell is filled. */
  guess(): Guess | undefined {
    const { sizes, mark } = this.candidates;
    let [cell, least] = [-1, Number.POSITIVE_INFINITY];
    for (let other = 0; other < sizes.length; other++) {
      const score = (sizes[other] as number) / (this.#blame[other] as number);
      if (sizes[other] === 1 || score >= least) continue;
      cell = other;
      least = score;
    }
    if (cell < 0) return undefined;
    const size = sizes[cell] as number;
    let value = this.candidates.next(cell);
    for (let skipped = below(size, this.#random); skipped > 0; skipped--) value = this.candidates.next(cell, value + 1);
    return (size > 2 && this.#scarcestValue(size, least)) || { cell, value, mark };
  }

  /** A place for a value that must stand somewhere, and has fewer than `size` places and a better score. */
  #scarcestValue(size: number, score: number): Guess | undefined {
    const { candidates } = this;
    let [found, least]: [Guess | undefined, number] = [undefined, score];
    for (const { cells, usesAllValues } of this.#propagators) {
      if (!usesAllValues) continue;
      const places = new Int32Array(cells.length);
      const hardest = new Int32Array(cells.length);
      for (const cell of cells) {
        for (let value = candidates.next(cell); value >= 0; value = candidates.next(cell, value + 1)) {
          if (places[value] === 0 || (this.#blame[cell] as number) > (this.#blame[hardest[value] as number] as number))
            hardest[value] = cell;
          places[value] = (places[value] as number) + 1;
        }
      }
      for (const [value, count] of places.entries()) {
        const cell = hardest[value] as number;
        const own = count / (this.#blame[cell] as number);
        if (count > 1 && count < size && own < least) [found, least] = [{ cell, value, mark: candidates.mark }, own];
      }
    }
    return found;
  }
}

/** `clues` has the index of each cell's value, or -1. */
export function solvePuzzle(puzzle: Puzzle, clues: readonly number[], { most, deadline }: Limits): Fillings {
  if (puzzle.values.length === 0) return { count: 0, isComplete: true };
  const search = new Search(puzzle, clues.length);
  const { candidates } = search;
  const guesses: Guess[] = [];
  let first: number[] | undefined;
  let [count, deadEnds, patience] = [0, 0, FIRST_PATIENCE];
  let isOpen = clues.every((clue, cell) => clue < 0 || candidates.fix(cell, clue)) && search.propagate();
  for (let steps = 1; ; steps++) {
    if (steps % GUESSES_BETWEEN_LOOKS === 0) {
      if (performance.now() > deadline) return { count, isComplete: false, first };
      if (steps % GUESSES_BETWEEN_LOOKS ** 2 === 0)
        reportProgress({ activity: "Solving", amount: most > 2 ? `${formatNumber(count)} so far` : "" });
    }
    const guess = isOpen ? search.guess() : undefined;
    if (guess) {
      guesses.push(guess);
      isOpen = candidates.fix(guess.cell, guess.value) && search.propagate();
      continue;
    }
    if (isOpen) {
      first ??= clues.map((_, cell) => candidates.next(cell));
      if (++count >= most) return { count, isComplete: false, first };
    }
    const last = guesses.pop();
    if (!last) return { count, isComplete: true, first };
    if (count === 0 && ++deadEnds > patience) {
      candidates.undoTo((guesses[0] ?? last).mark);
      guesses.length = 0;
      [deadEnds, patience, isOpen] = [0, patience * PATIENCE_GROWTH, true];
    } else {
      candidates.undoTo(last.mark);
      isOpen = candidates.remove(last.cell, last.value) && search.propagate();
    }
  }
}
