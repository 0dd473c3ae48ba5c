import type { Diagnostic } from "../diagnostics/index.js";
import type { EObject } from "../ecore/index.js";
import type { Domain } from "../workspace/index.js";
import { BGD, bgdFormat, isBgd } from "./bgd/language.js";
import { BGGL, bgglFormat, isBggl } from "./bggl/language.js";
import { BoardGame } from "./generated/board-game.js";
import { GameDSL } from "./generated/game-dsl.js";
import { isBoardGame } from "./language.js";
import { stereotypedClassOf } from "./stereotypes.js";
import { gameFormat } from "./text/format.js";
import { umlDialect } from "./uml/dialect.js";
import { umlSubset } from "./uml/profile.js";

/** The compilers are large. The command loads them when it meets a game; the library at once, since `validate` cannot wait. */
let checkRoot: ((root: EObject) => Diagnostic[]) | undefined;

export function checkGamesWith(check: typeof checkRoot): void {
  checkRoot = check;
}

const isGame = (root: EObject): boolean => isBoardGame(root) || isBgd(root) || isBggl(root);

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
    prepare: async ({ roots }) => {
      if (roots.some(isGame)) checkRoot ??= (await import("./check.js")).checkGame;
    },
    check: ({ roots }) => roots.flatMap((root) => checkRoot?.(root) ?? []),
    templateHelpers: async (words) =>
      words.has("games") ? { games: (await import("./template-helpers.js")).games } : {},
    stereotypedClassOf,
  };
}
