// Monte Carlo tree search that also proves results: a position whose outcome is certain is no longer sampled.
// Puzzles, and games that random play says little about, are handed on.
import { DRAWN, type Engine, PLAYING } from "../engine.js";
import type { GameInfo, Puzzle } from "../game-info.js";
import { cluesOf, solvePuzzle } from "../solve/puzzle.js";
import { Effort } from "./effort.js";
import { LONGEST_PLAYOUT, lookAhead, worthOfPieces } from "./material.js";
import { below, type Random, shuffled } from "./random.js";

export interface RobotOptions {
  readonly info: GameInfo;
  readonly random: Random;
  /** Without it, the effort is fixed, and a seed always gives the same move. */
  readonly milliseconds?: number;
}

const MOST_GAMES = 20_000;
const SOLVING_MILLISECONDS = 2000;
const EXPLORATION = 0.9;
const LONE_DRAW = 0.1;
const CHANCE = -1;

interface Node {
  readonly move: number;
  readonly mover: number;
  readonly children: Node[];
  readonly untried: number[];
  /** Its result under best play, or `PLAYING` while that is unknown. */
  proven: number;
  visits: number;
  /** The sum of the rewards of the player who chose it. */
  reward: number;
}

function nodeAt(engine: Engine, move: number): Node {
  const untried = Array.from({ length: engine.moveCount() }, (_, index) => index);
  const mover = engine.isChance() ? CHANCE : engine.mover();
  return { move, mover, children: [], untried, proven: engine.outcome(), visits: 0, reward: 0 };
}

class Search {
  constructor(
    readonly engine: Engine,
    readonly options: RobotOptions,
    readonly effort: Effort,
  ) {}

  rewardOf(outcome: number, seat: number): number {
    const seats = this.options.info.players.length;
    // Alone, a draw is only a little better than a loss.
    if (outcome === DRAWN) return seats > 1 ? 1 / seats : LONE_DRAW;
    return outcome === seat ? 1 : 0;
  }

  iterate(root: Node): void {
    const { engine } = this;
    const start = engine.ply();
    const line = [root];
    let node = root;
    while (node.proven === PLAYING && (node === root || node.visits > 0)) {
      node = this.#descend(node);
      line.push(node);
    }
    const outcome = node.proven === PLAYING ? this.#playOut() : node.proven;
    while (engine.ply() > start) engine.undo();
    for (let child = line.pop(); child; child = line.pop()) {
      const parent = line.at(-1);
      child.visits++;
      if (parent) child.reward += this.rewardOf(outcome, parent.mover);
      if (parent && child.proven !== PLAYING) this.#prove(parent, child);
    }
  }

  #descend(node: Node): Node {
    const { untried, children } = node;
    const { random } = this.options;
    const drawn = below(untried.length + (node.mover === CHANCE ? children.length : 0), random);
    const [move] = untried.splice(drawn, 1);
    if (move === undefined) {
      const child = node.mover === CHANCE ? (children[drawn - untried.length] as Node) : this.#mostPromising(node);
      this.engine.play(child.move);
      return child;
    }
    this.engine.play(move);
    const child = nodeAt(this.engine, move);
    children.push(child);
    return child;
  }

  #mostPromising({ children, visits, mover }: Node): Node {
    const curiosity = EXPLORATION * Math.sqrt(Math.log(visits));
    const promise = (child: Node): number =>
      child.proven === PLAYING
        ? child.reward / child.visits + curiosity / Math.sqrt(child.visits)
        : this.rewardOf(child.proven, mover);
    return best(children, promise);
  }

  #playOut(): number {
    const { engine } = this;
    for (let left = LONGEST_PLAYOUT; left > 0 && engine.outcome() === PLAYING; left--)
      engine.play(below(this.effort.moveCount(engine), this.options.random));
    return engine.outcome() === PLAYING ? DRAWN : engine.outcome();
  }

  #prove(node: Node, child: Node): void {
    const { mover, children, untried } = node;
    if (mover !== CHANCE && child.proven === mover) node.proven = mover;
    if (node.proven !== PLAYING || untried.length > 0 || children.some(({ proven }) => proven === PLAYING)) return;
    if (mover !== CHANCE) node.proven = best(children, ({ proven }) => this.rewardOf(proven, mover)).proven;
    else if (children.every(({ proven }) => proven === child.proven)) node.proven = child.proven;
  }
}

function best(nodes: readonly Node[], worth: (node: Node) => number): Node {
  let [found, most] = [nodes[0] as Node, Number.NEGATIVE_INFINITY];
  for (const node of nodes) {
    const value = worth(node);
    if (value > most) [found, most] = [node, value];
  }
  return found;
}

/** A step towards a solution; or if there is none, any, since random games of a puzzle teach nothing. */
function fillingMove(engine: Engine, puzzle: Puzzle, options: RobotOptions): number {
  const { info, random, milliseconds = SOLVING_MILLISECONDS } = options;
  const { action, symbols } = puzzle;
  const clues = cluesOf(engine, info);
  const { first = [] } = solvePuzzle(puzzle, clues, { most: 1, deadline: performance.now() + milliseconds });
  for (const [cell, value] of first.entries()) {
    const move =
      clues[cell] === value ? -1 : engine.findMove(`${action} ${info.board.cells[cell]?.name} ${symbols[value]}`);
    if (move >= 0) return move;
  }
  return below(engine.moveCount(), random);
}

/** A good move for the player to move, in a game that has not ended. The engine is left as it was. */
export function chooseMove(engine: Engine, options: RobotOptions): number {
  const { info, milliseconds } = options;
  const root = nodeAt(engine, 0);
  if (root.untried.length <= 1 || root.mover === CHANCE) return below(root.untried.length, options.random);
  if (info.puzzle) return fillingMove(engine, info.puzzle, options);
  const effort = new Effort(milliseconds);
  const pieces = worthOfPieces(engine, info, effort);
  if (pieces) return lookAhead(engine, info, shuffled(root.untried, options.random), pieces, effort);
  const search = new Search(engine, options, effort);
  do search.iterate(root);
  while (root.proven === PLAYING && effort.spent < 1 && (milliseconds !== undefined || root.visits < MOST_GAMES));
  const sampled = root.children.filter(({ proven }) => proven === PLAYING);
  const favourite = sampled.length > 0 ? best(sampled, ({ visits, reward }) => visits + reward / visits) : undefined;
  // Among lost moves, the one that took longest to refute is the hardest to answer.
  const worth = (child: Node): number => {
    if (child.proven === PLAYING)
      return child === favourite ? Math.min(Math.max(child.reward / child.visits, 0.01), 0.99) : -1;
    return search.rewardOf(child.proven, root.mover) + 0.001 * (child.visits / root.visits);
  };
  return best(root.children, worth).move;
}
