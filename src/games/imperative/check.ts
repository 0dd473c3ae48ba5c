import { type Diagnostic, diagnosticsOf } from "../../diagnostics/index.js";
import type { EObject } from "../../ecore/index.js";
import { isBgd } from "../bgd/language.js";
import { isBggl } from "../bggl/language.js";

/** What the type checker of BGD or BGGL finds. Nothing, for a model in any other language. */
export async function checkProgram(root: EObject): Promise<Diagnostic[]> {
  try {
    if (isBgd(root)) return (await import("../bgd/compile.js")).checkBgd(root);
    if (isBggl(root)) return (await import("../bggl/compile.js")).checkBggl(root);
    return [];
  } catch (problem) {
    return [...diagnosticsOf(problem)];
  }
}
