import { atMostWarning, throwIfErrors } from "../diagnostics/index.js";
import type { EObject, Resource } from "../ecore/index.js";
import { checkConformance } from "../validate/index.js";
import { printDiagnostics } from "./terminal.js";

/** A broken constraint is a warning for the commands that only use a model, unless `strict`. */
export function checkInput(model: Resource<EObject>, strict: boolean | undefined): void {
  const problems = checkConformance(model);
  if (strict) throwIfErrors(problems);
  printDiagnostics(problems.map(atMostWarning));
}
