import type { Domain } from "../workspace/index.js";
import { BoardGame } from "./generated/board-game.js";
import { GameDSL } from "./generated/game-dsl.js";
import { stereotypedClassOf } from "./stereotypes.js";
import { gameFormat } from "./text/format.js";

/** Board games, whose files lie in `folder`. */
export function gamesDomain(folder: string): Domain {
  return {
    folder,
    metamodels: { "BoardGame.emf": () => BoardGame.ePackage, "GameDSL.emf": () => GameDSL.ePackage },
    formats: [gameFormat],
    stereotypedClassOf,
  };
}
