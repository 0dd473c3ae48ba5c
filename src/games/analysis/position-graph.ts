// All the positions that a game can reach, and the moves between them, in flat arrays: there may be millions.
import { formatNumber, reportProgress } from "../../diagnostics/index.js";
import { type Engine, LOST, PLAYING } from "../engine.js";
import { below, seededRandom } from "../play/random.js";
import { LONGEST_GAME } from "./playouts.js";

export const CHANCE = -1;

/** Positions in which the game goes on count from 0, the start. */
export interface PositionGraph {
  readonly size: number;
  /** The moves of position `n` are `targets` from `firstMove[n]` up to `firstMove[n + 1]`. */
  readonly firstMove: Int32Array;
  /** A position, or else a negative number that `outcomeOf` reads. */
  readonly targets: Int32Array;
  /** A seat, or `CHANCE`. */
  readonly movers: Int32Array;
  /** Without cycles, each position comes after all that it leads to. */
  readonly order: Int32Array;
  readonly hasCycle: boolean;
}

/** From an outcome, of which `LOST` is the least, to a negative target, and back. */
const endOf = (outcome: number): number => LOST - 1 - outcome;
export const outcomeOf = endOf;

/** With about 70 bytes each, these fit in a gigabyte. */
const MOST_POSITIONS = 12_000_000;
const MOST_MOVES = 100_000_000;
/** A line this long has a counter in it that grows for ever. */
const DEEPEST = 200_000;
const MOST_PROBES = 16_384;
const MOVES_BETWEEN_LOOKS = 2048;

function withRoom(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array;
  const larger = new Int32Array(Math.ceil(1.5 * length));
  larger.set(array);
  return larger;
}

/** The number of each position, by its hash. */
class Numbering {
  /** Both halves of a hash, and the number plus 1. */
  #entries = new Int32Array(3 * 1024);
  #size = 0;

  /** The number that the position has, which for a new one is `next`. */
  numberOf(low: number, high: number, next: number): number {
    const entries = this.#entries;
    const mask = entries.length / 3 - 1;
    let at = low & mask;
    for (; entries[3 * at + 2] !== 0; at = (at + 1) & mask)
      if (entries[3 * at] === low && entries[3 * at + 1] === high) return (entries[3 * at + 2] as number) - 1;
    entries[3 * at] = low;
    entries[3 * at + 1] = high;
    entries[3 * at + 2] = next + 1;
    if (++this.#size > 0.75 * mask) this.#grow();
    return next;
  }

  #grow(): void {
    const old = this.#entries;
    this.#entries = new Int32Array(2 * old.length);
    this.#size = 0;
    for (let at = 0; at < old.length; at += 3)
      if (old[at + 2] !== 0) this.numberOf(old[at] as number, old[at + 1] as number, (old[at + 2] as number) - 1);
  }
}

/**
 * Whether the graph may fit, which spares a large game a hopeless attempt. If n random games meet c times after the
 * same number of moves, there are about n² / 2c positions that deep.
 */
function seemsSmall(engine: Engine, deadline: number): boolean {
  const random = seededRandom(0);
  const start = engine.ply();
  const levels: { visits: Map<number, number>; games: number; meetings: number }[] = [];
  for (let games = 1; games <= MOST_PROBES; games++) {
    for (let depth = 0; depth < LONGEST_GAME && engine.outcome() === PLAYING; depth++) {
      const level = levels[depth] ?? { visits: new Map<number, number>(), games: 0, meetings: 0 };
      const key = engine.hash(0);
      const earlier = level.visits.get(key) ?? 0;
      level.visits.set(key, earlier + 1);
      level.meetings += earlier;
      level.games++;
      levels[depth] = level;
      engine.play(below(engine.moveCount(), random));
    }
    while (engine.ply() > start) engine.undo();
    const size = levels.reduce((sum, level) => sum + level.games ** 2 / (2 * level.meetings + 2), 0);
    if (games >= 64 && size < (games * levels.length) / 8) return true;
    if (size > MOST_POSITIONS || performance.now() > deadline) return false;
  }
  return true;
}

/**
 * The graph from the engine's position, in which the game must go on; or nothing if it is too large, or not done by
 * the deadline. Where history matters, no two lines of play are taken to meet. The engine is left as it was.
 */
export function explore(engine: Engine, usesHistory: boolean, deadline: number): PositionGraph | undefined {
  const now = performance.now();
  if (!seemsSmall(engine, now + (deadline - now) / 16)) return undefined;
  const start = engine.ply();
  const graph = walk(engine, usesHistory ? undefined : new Numbering(), deadline);
  while (engine.ply() > start) engine.undo();
  return graph;
}

function walk(engine: Engine, numbering: Numbering | undefined, deadline: number): PositionGraph | undefined {
  let firstMove: Int32Array = new Int32Array(2);
  let targets: Int32Array = new Int32Array();
  let movers: Int32Array = new Int32Array();
  let order: Int32Array = new Int32Array();
  let [size, finished] = [0, 0];
  const line: number[] = [];
  const nextMoves: number[] = [];
  const enter = (): number => {
    const position = numbering ? numbering.numberOf(engine.hash(0), engine.hash(1), size) : size;
    if (position < size) return position;
    size++;
    firstMove = withRoom(firstMove, size + 1);
    firstMove[size] = (firstMove[position] as number) + engine.moveCount();
    targets = withRoom(targets, firstMove[size] as number);
    movers = withRoom(movers, size);
    movers[position] = engine.isChance() ? CHANCE : engine.mover();
    line.push(position);
    nextMoves.push(0);
    return position;
  };
  enter();
  const most = numbering ? MOST_POSITIONS : MOST_POSITIONS / 10;
  for (let steps = 1; line.length > 0; steps++) {
    if (steps % MOVES_BETWEEN_LOOKS === 0) {
      const isTooLarge = size > most || (firstMove[size] as number) > MOST_MOVES || line.length > DEEPEST;
      if (isTooLarge || performance.now() > deadline) return undefined;
      if (steps % (32 * MOVES_BETWEEN_LOOKS) === 0)
        reportProgress({ activity: "Visiting every position", amount: formatNumber(size) });
    }
    const top = line.length - 1;
    const position = line[top] as number;
    const move = nextMoves[top] as number;
    const at = (firstMove[position] as number) + move;
    if (at === firstMove[position + 1]) {
      order = withRoom(order, finished + 1);
      order[finished++] = position;
      line.pop();
      nextMoves.pop();
      if (top > 0) engine.undo();
      continue;
    }
    nextMoves[top] = move + 1;
    engine.play(move);
    const outcome = engine.outcome();
    const target = outcome === PLAYING ? enter() : endOf(outcome);
    targets[at] = target;
    if (line.length === top + 1) engine.undo();
  }
  const graph = {
    size,
    firstMove,
    targets: targets.subarray(0, firstMove[size]),
    movers,
    order: order.subarray(0, size),
  };
  return { ...graph, hasCycle: hasCycle(graph) };
}

function hasCycle({ size, firstMove, targets, order }: Omit<PositionGraph, "hasCycle">): boolean {
  const isDone = new Uint8Array(size);
  for (const position of order) {
    for (let at = firstMove[position] as number; at < (firstMove[position + 1] as number); at++)
      if ((targets[at] as number) >= 0 && !isDone[targets[at] as number]) return true;
    isDone[position] = 1;
  }
  return false;
}
