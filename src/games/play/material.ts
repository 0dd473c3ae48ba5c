// Where pieces are captured and random games are seldom won, those games say little about a move. There the robot looks
// a few moves ahead and counts pieces. A piece is worth the moves that its loss costs, which random games do tell.
import { type Engine, PLAYING } from "../engine.js";
import type { GameInfo } from "../game-info.js";
import type { Effort } from "./effort.js";
import { below, seededRandom } from "./random.js";

const PROBES = 40;
/** Of the effort. */
const PROBING_SHARE = 0.15;
/** A random game that lasts longer counts as a draw. */
export const LONGEST_PLAYOUT = 400;
/** A piece that hardly moves may yet block, or become another. */
const LEAST_WORTH = 1.5;
/** Of a move that can be made now, beside one that a piece adds for as long as it stands. */
const MOBILITY = 0.1;
const WIN = 1e9;
const DEEPEST = 100;

/** What the player to move has. */
interface Army {
  /** By kind. */
  readonly pieces: readonly number[];
  readonly moves: number;
}

function armyOf(engine: Engine, { kinds, board }: GameInfo, effort: Effort): Army {
  const pieces = kinds.map(() => 0);
  for (let cell = 0; cell < board.cells.length; cell++) {
    const kind = engine.kindAt(cell);
    if (engine.ownerAt(cell) === engine.mover()) pieces[kind] = (pieces[kind] as number) + engine.countAt(cell);
  }
  return { pieces, moves: effort.moveCount(engine) };
}

/** The worth of each kind of piece, if this is such a game. The engine is left as it was. */
export function worthOfPieces(engine: Engine, info: GameInfo, effort: Effort): number[] | undefined {
  if (info.players.length !== 2) return undefined;
  const [start, random] = [engine.ply(), seededRandom(0)];
  const losses = info.kinds.map(() => ({ pieces: 0, moves: 0 }));
  // Dice and new pieces would make a count of pieces mislead.
  let [games, won, isPlain] = [0, 0, true];
  for (; games < PROBES && effort.spent < PROBING_SHARE && isPlain; games++) {
    const armies: Army[] = [];
    for (let left = LONGEST_PLAYOUT; left > 0 && isPlain && engine.outcome() === PLAYING; left--) {
      const army = armyOf(engine, info, effort);
      const before = armies[engine.mover()] ?? army;
      const changes = army.pieces.map((count, kind) => count - (before.pieces[kind] as number));
      // A piece that has become another is not lost.
      const loss = changes.some((change) => change > 0) ? undefined : losses[changes.indexOf(-1)];
      if (loss) [loss.pieces, loss.moves] = [loss.pieces + 1, loss.moves + before.moves - army.moves];
      armies[engine.mover()] = army;
      isPlain = !engine.isChance() && changes.reduce((sum, change) => sum + change, 0) <= 0;
      engine.play(below(army.moves, random));
    }
    won += Number(engine.outcome() >= 0);
    while (engine.ply() > start) engine.undo();
  }
  if (!isPlain || won >= games / 2 || losses.every(({ pieces }) => pieces === 0)) return undefined;
  return losses.map(({ pieces, moves }) => Math.max(LEAST_WORTH, moves / (pieces || 1)));
}

/** Alpha-beta. Scores are for the seat that is to move at the start. */
class Lookahead {
  readonly #seat: number;

  constructor(
    readonly engine: Engine,
    readonly cells: number,
    readonly worth: readonly number[],
    readonly effort: Effort,
  ) {
    this.#seat = engine.mover();
  }

  /** The score after a move, looking `depth` moves further. It is exact only between `low` and `high`. */
  after(move: number, depth: number, low = -Infinity, high = Infinity): number {
    const { engine } = this;
    const freedom = this.#signOf(engine.mover()) * engine.moveCount();
    engine.play(move);
    const outcome = engine.outcome();
    // A win is the better the sooner it comes.
    const score =
      outcome === PLAYING ? this.#score(depth, low, high, freedom) : this.#signOf(outcome) * (WIN - engine.ply());
    engine.undo();
    return score;
  }

  #signOf(seat: number): number {
    return seat < 0 ? 0 : seat === this.#seat ? 1 : -1;
  }

  #score(depth: number, low: number, high: number, freedom: number): number {
    const { engine, effort } = this;
    const [sign, count] = [this.#signOf(engine.mover()), effort.moveCount(engine)];
    if (depth === 0 || effort.spent >= 1) return this.#material() + MOBILITY * (freedom + sign * count);
    const moves = Array.from({ length: count }, (_, move) => move);
    const glances = depth > 1 ? moves.map((move) => sign * this.after(move, 0)) : undefined;
    if (glances) moves.sort((a, b) => (glances[b] as number) - (glances[a] as number));
    for (const move of moves) {
      const score = this.after(move, depth - 1, low, high);
      if (sign > 0) low = Math.max(low, score);
      else high = Math.min(high, score);
      if (low >= high) break;
    }
    return sign > 0 ? low : high;
  }

  #material(): number {
    const { engine, worth } = this;
    let sum = 0;
    for (let cell = 0; cell < this.cells; cell++) {
      const sign = this.#signOf(engine.ownerAt(cell));
      if (sign !== 0) sum += sign * engine.countAt(cell) * (worth[engine.kindAt(cell)] as number);
    }
    return sum;
  }
}

/** The best of `moves`, and of equals the first. Each line ends with the other's move, so that no capture looks free. */
export function lookAhead(
  engine: Engine,
  { board }: GameInfo,
  moves: readonly number[],
  worth: readonly number[],
  effort: Effort,
): number {
  const search = new Lookahead(engine, board.cells.length, worth, effort);
  let best = moves[0] as number;
  for (let depth = 1; depth < DEEPEST; depth += 2) {
    let most = -Infinity;
    for (const move of new Set([best, ...moves])) {
      const score = search.after(move, depth, most);
      if (effort.spent >= 1) return best;
      if (score > most) [best, most] = [move, score];
    }
    if (Math.abs(most) > WIN / 2) break;
  }
  return best;
}
