// `mdd/games`: playing, solving and analysing games, and the classes of the board-game metamodels.

export type { AnalyzeOptions } from "./analysis/analyze.js";
export { analyze } from "./analysis/analyze-model.js";
export { compareGames, type GameComparison, type RuleDifference } from "./analysis/comparison.js";
export type { Analysis, GameCount, Probability } from "./analysis/result.js";
export { BoardGame } from "./generated/board-game.js";
export { GameDSL } from "./generated/game-dsl.js";
export { Game, type GameOptions, type GameResult } from "./play/game.js";
export { countSolutions, type SolveOptions, type SolveResult, solve } from "./solve/solve.js";
