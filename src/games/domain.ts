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
    check: async ({ roots }) => (await Promise.all(roots.map(checkProgram))).flat(),
    templateHelpers: async (words?: ReadonlySet<string>) =>
      words?.has("games") === false ? {} : { games: (await import("./template-helpers.js")).games },
    stereotypedClassOf,
  };
}
