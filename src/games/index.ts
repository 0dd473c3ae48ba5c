// `mdd/games`: the classes of the board-game metamodels, with their TypeScript types.
export { BoardGame } from "./generated/board-game.js";
export { GameDSL } from "./generated/game-dsl.js";
