import { type Diagnostic, diagnosticsOf } from "../diagnostics/index.js";
import type { EObject } from "../ecore/index.js";
import { checkBgd } from "./bgd/compile.js";
import { isBgd } from "./bgd/language.js";
import { checkBggl } from "./bggl/compile.js";
import { isBggl } from "./bggl/language.js";
import { isBoardGame } from "./language.js";
import { checkBoardGame } from "./rules/index.js";

/** What the compiler of a game's language finds. Nothing, for a model that is no game. */
export function checkGame(root: EObject): Diagnostic[] {
  try {
    if (isBoardGame(root)) return checkBoardGame(root);
    return isBgd(root) ? checkBgd(root) : isBggl(root) ? checkBggl(root) : [];
  } catch (problem) {
    return [...diagnosticsOf(problem)];
  }
}
