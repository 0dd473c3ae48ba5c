// The result of a game under best play. Alpha-beta asks, ever deeper, whether either player can force a win.
import { count, inputError, quote, reportProgress } from "../../diagnostics/index.js";
import { CHANCE, explore, outcomeOf, type PositionGraph } from "../analysis/position-graph.js";
import { DRAWN, type Engine, PLAYING } from "../engine.js";
import type { GameInfo } from "../game-info.js";
import { Transpositions } from "./transpositions.js";

/** Alone, `DRAWN` stands for any end but a win. `outcome` is `PLAYING` if the time ran out. Then nobody can force a win within `depth` moves. */
export interface Verdict {
  readonly outcome: number;
  /** A move that keeps the result, unless the player to move loses anyway. */
  readonly move?: number;
  readonly depth: number;
}

/** Whether a win can be forced. `OPEN` is "not within the depth". */
const [NO, OPEN, YES] = [-1, 0, 1];
/** As the depth of a stored answer: it holds at any. */
const FINAL = 0x7fff;
/** The search recurses, and the stack has an end. */
const DEEPEST = 2000;
/** Nearer to the leaves, sorting moves costs more than it saves. */
const LEAST_SORTED_DEPTH = 3;
/** Up to here each depth is searched, so that a short win is the shortest. Then the steps grow. */
const SINGLE_STEPS = 8;
const NODES_BETWEEN_LOOKS = 256;
const ESTIMATE = "'mdd analyze' tells how often each seat wins.";

class OutOfTime extends Error {}

function refuseChance(engine: Engine): never {
  const message = `Only a game without chance can be solved, and this one has ${quote(engine.moveText(0))}.`;
  throw inputError("not-solvable", message, undefined, ESTIMATE);
}

class Search {
  /** Some line of play came back to a position. */
  hasCycle = false;
  /** Of the last call of `forces`: the move that decided it. */
  best = 0;
  #nodes = 0;
  readonly #table = new Transpositions();
  /** How much each move, by its text, has refuted elsewhere. */
  readonly #merits = [new Map<string, number>(), new Map<string, number>()] as const;
  readonly #line: number[] = [];

  constructor(
    readonly engine: Engine,
    readonly winner: number,
    readonly usesHistory: boolean,
    readonly deadline: number,
  ) {}

  /** What is known of the position without a search. */
  #known(depth: number): number | undefined {
    const { engine } = this;
    const outcome = engine.outcome();
    if (outcome !== PLAYING) return outcome === this.winner ? YES : NO;
    if (depth === 0) return OPEN;
    return this.usesHistory ? undefined : this.#table.answer(engine.hash(0), engine.hash(1), depth);
  }

  forces(depth: number): number {
    const { engine } = this;
    if (++this.#nodes % NODES_BETWEEN_LOOKS === 0) {
      if (performance.now() > this.deadline) throw new OutOfTime();
      reportProgress({ activity: "Searching", amount: `${count(depth + this.#line.length, "move")} ahead` });
    }
    if (engine.isChance()) refuseChance(engine);
    const [low, high] = [engine.hash(0), engine.hash(1)];
    this.hasCycle ||= this.#line.includes(low);
    const sign = engine.mover() === this.winner ? 1 : -1;
    const merits = this.#merits[sign > 0 ? 0 : 1];
    // The winner needs a YES. For the other, anything else is enough at this depth.
    const enough = sign > 0 ? YES : OPEN;
    const unknown: { move: number; replies: number; merit: number; text: string }[] = [];
    let [value, best] = [-2, 0];
    for (let move = 0, moves = engine.moveCount(); move < moves && value < YES; move++) {
      engine.play(move);
      const known = this.#known(depth - 1);
      const replies = known === undefined && depth >= LEAST_SORTED_DEPTH ? engine.moveCount() : 0;
      engine.undo();
      if (known === undefined) unknown.push({ move, replies, merit: 0, text: "" });
      else if (sign * known > value) [value, best] = [sign * known, move];
    }
    if (value < enough) {
      const earlier = this.#table.move(low, high);
      for (const one of unknown) {
        if (depth >= LEAST_SORTED_DEPTH) one.text = engine.moveText(one.move);
        one.merit = one.move === earlier ? Number.MAX_VALUE : (merits.get(one.text) ?? 0);
      }
      unknown.sort((a, b) => b.merit - a.merit || a.replies - b.replies);
      this.#line.push(low);
      for (const { move, text } of unknown) {
        engine.play(move);
        const found = sign * this.forces(depth - 1);
        engine.undo();
        if (found > value) [value, best] = [found, move];
        if (value < enough) continue;
        merits.set(text, (merits.get(text) ?? 0) + depth * depth);
        break;
      }
      this.#line.pop();
    }
    this.best = best;
    this.#table.store(low, high, sign * value, value === OPEN ? depth : FINAL, best);
    return sign * value;
  }
}

/** For each position, 0 unless `winner` can force a win from there. A lower number is nearer to the win. */
function forcedWins(
  { size, firstMove, targets, movers, order }: PositionGraph,
  winner: number,
  deadline: number,
): Int32Array {
  const ranks = new Int32Array(size);
  const isWon = (target: number): boolean => (target < 0 ? outcomeOf(target) === winner : ranks[target] !== 0);
  for (let [found, before] = [0, -1]; found > before; ) {
    if (performance.now() > deadline) throw new OutOfTime();
    before = found;
    for (const position of order) {
      if (ranks[position] !== 0) continue;
      const next = targets.subarray(firstMove[position], firstMove[position + 1]);
      if (movers[position] === winner ? next.some(isWon) : next.every(isWon)) ranks[position] = ++found;
    }
  }
  return ranks;
}

/** A search never ends where both players can go round in circles. That is a draw, which the whole graph shows. */
function verdictOn(graph: PositionGraph, depth: number, deadline: number): Verdict {
  const mover = graph.movers[0] as number;
  const [mine, theirs] = [forcedWins(graph, mover, deadline), forcedWins(graph, 1 - mover, deadline)];
  const moves = graph.targets.subarray(0, graph.firstMove[1]);
  const rank = mine[0] as number;
  if (theirs[0] !== 0) return { outcome: 1 - mover, depth };
  const nearsWin = (to: number): boolean =>
    to < 0 ? outcomeOf(to) === mover : mine[to] !== 0 && (mine[to] as number) < rank;
  const holds = (to: number): boolean => (to < 0 ? outcomeOf(to) === DRAWN : theirs[to] === 0);
  return { outcome: rank === 0 ? DRAWN : mover, move: moves.findIndex(rank === 0 ? holds : nearsWin), depth };
}

function deepen(
  engine: Engine,
  { players, usesHistory }: GameInfo,
  deadline: number,
  reached: { depth: number },
): Verdict {
  const mover = engine.mover();
  let searches = players.map((_, seat) => new Search(engine, seat, usesHistory, deadline));
  let mayExplore = !usesHistory;
  let safeMove: number | undefined;
  for (let depth = 1; depth <= DEEPEST; depth += Math.ceil(depth / SINGLE_STEPS) * (depth > SINGLE_STEPS ? 2 : 1)) {
    for (const search of searches) {
      const answer = search.forces(depth);
      const { winner, best } = search;
      if (answer === YES) return { outcome: winner, move: winner === mover ? best : undefined, depth };
      if (answer !== NO) continue;
      if (winner !== mover) safeMove = best;
      searches = searches.filter((other) => other !== search);
    }
    if (searches.length === 0) return { outcome: DRAWN, move: safeMove, depth };
    reached.depth = depth;
    if (!mayExplore || depth < SINGLE_STEPS || !searches.some(({ hasCycle }) => hasCycle)) continue;
    mayExplore = false;
    const graph = explore(engine, false, deadline);
    if (graph && !graph.movers.subarray(0, graph.size).includes(CHANCE)) return verdictOn(graph, depth, deadline);
  }
  return { outcome: PLAYING, ...reached };
}

/** The engine is left as it was. */
export function solveDuel(engine: Engine, info: GameInfo, deadline: number): Verdict {
  if (info.players.length > 2) {
    const message = `Only a game for one or two can be solved, and this one has ${info.players.length} players.`;
    throw inputError("not-solvable", message, undefined, ESTIMATE);
  }
  if (engine.outcome() !== PLAYING) return { outcome: engine.outcome(), depth: 0 };
  const start = engine.ply();
  const reached = { depth: 0 };
  try {
    return deepen(engine, info, deadline, reached);
  } catch (problem) {
    if (!(problem instanceof OutOfTime)) throw problem;
    while (engine.ply() > start) engine.undo();
    return { outcome: PLAYING, ...reached };
  }
}
