import type { EObject, Resource } from "../ecore/index.js";
import { type AnalyzeOptions, analyzeEngine } from "./analysis/analyze.js";
import type { Analysis } from "./analysis/result.js";
import { compileGame, startEngine } from "./compile.js";
import { type GameOptions, settingTexts } from "./play/game.js";

export type { AnalyzeOptions } from "./analysis/analyze.js";
export { type Comparison, compareGames, type RuleDifference } from "./analysis/comparison.js";
export type { Analysis, Chance, GameCount } from "./analysis/result.js";
export { Game, type GameOptions, type GameResult } from "./play/game.js";
export { countSolutions, type Solution, type SolveOptions, solve } from "./solve/solve.js";

/** Counts every game of a model if it is small enough, and else plays random games, in the calling thread. */
export async function analyze(model: Resource<EObject>, options: GameOptions & AnalyzeOptions = {}): Promise<Analysis> {
  const game = await compileGame(model, { settings: settingTexts(options.settings), counts: true, explains: false });
  return analyzeEngine(startEngine(game, options.position), game.info, options);
}
