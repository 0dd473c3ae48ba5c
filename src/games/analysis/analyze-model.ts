import type { EObject, Resource } from "../../ecore/index.js";
import { compileGame, startEngine } from "../compile.js";
import { type GameOptions, settingTexts } from "../play/game.js";
import { type AnalyzeOptions, analyzeEngine } from "./analyze.js";
import type { Analysis } from "./result.js";

/** Counts every game of a model if it is small enough, and else plays random games, in the calling thread. */
export async function analyze(model: Resource<EObject>, options: GameOptions & AnalyzeOptions = {}): Promise<Analysis> {
  const game = await compileGame(model, { settings: settingTexts(options.settings), counts: true, explains: false });
  return analyzeEngine(startEngine(game, options.position), game.info, options);
}
