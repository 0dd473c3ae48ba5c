import type { EObject } from "../ecore/index.js";
import { BoardGame } from "./generated/board-game.js";

/** Goes by the class's name first, so that no other model has the metamodel read. */
export const isBoardGame = (root: EObject): root is BoardGame.GameEngine =>
  root.$table.name === "GameEngine" && BoardGame.GameEngine.isInstance(root);
