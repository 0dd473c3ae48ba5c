// `mdd/games`: playing, solving and analysing games, and the classes of the board-game metamodels.
export { BoardGame } from "./generated/board-game.js";
export { GameDSL } from "./generated/game-dsl.js";
export * from "./public.js";
