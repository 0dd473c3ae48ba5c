import { quote, usageError } from "../../diagnostics/index.js";
import { startEngine } from "../compile.js";
import { DRAWN, PLAYING } from "../engine.js";
import type { Game } from "../play/game.js";
import { solveDuel } from "./duel.js";
import { cluesOf, type Fillings, solvePuzzle } from "./puzzle.js";

/** How long the solver may take. */
export interface SolveOptions {
  /** By default 300. */
  readonly seconds?: number | undefined;
}

/** What `solve` found. A puzzle is `solved`, and another game a `win` or a `draw`. A game for one may be `unsolvable`. */
export type SolveResult =
  | {
      readonly result: "solved";
      /** The filled puzzle, in the game's notation. */
      readonly position: string;
    }
  | { readonly result: "unsolvable" }
  | {
      readonly result: "win";
      readonly winner: string;
      /** A winning move, if it is the winner's turn. */
      readonly move?: string;
    }
  | {
      readonly result: "draw";
      /** A move that keeps the draw. */
      readonly move?: string;
    }
  | {
      readonly result: "unknown";
      /** The time ran out. Unless it is a puzzle, nobody can force a win within this many moves. */
      readonly depth: number;
    };

export const SOLVING_SECONDS = 300;

const deadlineOf = ({ seconds = SOLVING_SECONDS }: SolveOptions): number => performance.now() + 1000 * seconds;

function fillings({ engine, compiled: { info } }: Game, most: number, options: SolveOptions): Fillings {
  if (info.puzzle) return solvePuzzle(info.puzzle, cluesOf(engine, info), { most, deadline: deadlineOf(options) });
  const message = `Only a puzzle has solutions to count, and ${quote(info.name)} has no 'fill'.`;
  throw usageError("not-a-puzzle", message, "'mdd analyze' counts the games that can be played.");
}

function filledPosition({ compiled, position }: Game, values: readonly number[]): string {
  const engine = startEngine(compiled, position);
  for (const [cell, value] of values.entries()) if (engine.fillAt(cell) < 0) engine.pencil?.(cell, value);
  return engine.position();
}

/** Fills a puzzle, or finds how a game for two ends under best play. The game is left as it was. */
export function solve(game: Game, options: SolveOptions = {}): SolveResult {
  const { engine, compiled } = game;
  if (compiled.info.puzzle) {
    const { first, isComplete } = fillings(game, 1, options);
    if (first) return { result: "solved", position: filledPosition(game, first) };
    return isComplete ? { result: "unsolvable" } : { result: "unknown", depth: 0 };
  }
  const { outcome, move, depth } = solveDuel(engine, compiled.info, deadlineOf(options));
  if (outcome === PLAYING) return { result: "unknown", depth };
  if (outcome < 0 && game.players.length === 1) return { result: "unsolvable" };
  const best = move === undefined ? {} : { move: engine.moveText(move) };
  return outcome === DRAWN
    ? { result: "draw", ...best }
    : { result: "win", winner: game.players[outcome] as string, ...best };
}

/** The number of ways to fill a puzzle. If the time runs out, `exact` is false, and there may be more. */
export function countSolutions(
  game: Game,
  options: SolveOptions = {},
): { readonly count: number; readonly exact: boolean } {
  const { count, isComplete } = fillings(game, Number.POSITIVE_INFINITY, options);
  return { count, exact: isComplete };
}
