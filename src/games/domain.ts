import type { Diagnostic } from "../diagnostics/index.js";
import type { EObject } from "../ecore/index.js";
import type { Domain } from "../workspace/index.js";
import { BGD, bgdFormat } from "./bgd/language.js";
import { BGGL, bgglFormat } from "./bggl/language.js";
import { BoardGame } from "./generated/board-game.js";
import { GameDSL } from "./generated/game-dsl.js";
import { checkProgram } from "./imperative/check.js";
import { stereotypedClassOf } from "./stereotypes.js";
import { gameFormat } from "./text/format.js";
import { umlDialect } from "./uml/dialect.js";
import { umlSubset } from "./uml/profile.js";

/** Goes by the class's name first, so that no other model has the metamodel read or the compiler loaded. */
async function check(root: EObject): Promise<Diagnostic[]> {
  if (root.$table.name !== "GameEngine" || !BoardGame.GameEngine.isInstance(root)) return checkProgram(root);
  return (await import("./rules/index.js")).checkBoardGame(root);
}

/** Board games, whose files lie in `folder`. */
export function gamesDomain(folder: string): Domain {
  return {
    folder,
    metamodels: {
      "BoardGame.emf": () => BoardGame.ePackage,
      "GameDSL.emf": () => GameDSL.ePackage,
      "BGD.emf": BGD.ePackage,
      "BGGL.emf": BGGL.ePackage,
      "UMLSubset.emf": umlSubset,
    },
    formats: [gameFormat, bgdFormat, bgglFormat],
    xmlDialects: [umlDialect],
    check: async ({ roots }) => (await Promise.all(roots.map(check))).flat(),
    templateHelpers: async (words) =>
      words.has("games") ? { games: (await import("./template-helpers.js")).games } : {},
    stereotypedClassOf,
  };
}
