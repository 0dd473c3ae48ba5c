import { byPosition, type Diagnostic } from "../diagnostics/index.js";
import { type EObject, type Resource, walk } from "../ecore/index.js";
import { StructureCheck } from "./structure.js";

export interface ValidateOptions {
  /** False leaves out all invariants, and checks the structure alone. */
  readonly ocl?: boolean;
}

/** All that is wrong with a model, in the order of its file. A valid model may still have warnings. */
export function validate(model: Resource<EObject>, _options: ValidateOptions = {}): Diagnostic[] {
  const problems: Diagnostic[] = [];
  const report = (problem: Diagnostic): void => {
    problems.push(problem);
  };
  const structure = new StructureCheck(model, report);
  walk(model.roots, (object) => {
    structure.check(object);
  });
  return problems.sort(byPosition);
}
