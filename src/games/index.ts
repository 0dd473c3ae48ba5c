// `mdd/games`: playing, solving and analysing games, and the classes of the board-game metamodels.

export type { AnalyzeOptions } from "./analysis/analyze.js";
export { analyze } from "./analysis/analyze-model.js";
export { type Comparison, compareGames, type RuleDifference } from "./analysis/comparison.js";
export type { Analysis, Chance, GameCount } from "./analysis/result.js";
export { BoardGame } from "./generated/board-game.js";
export { GameDSL } from "./generated/game-dsl.js";
export { Game, type GameOptions, type GameResult } from "./play/game.js";
export { countSolutions, type Solution, type SolveOptions, solve } from "./solve/solve.js";
