import { byPosition, type Diagnostic } from "../diagnostics/index.js";
import { type EObject, type Resource, walk } from "../ecore/index.js";
import { checkMetamodelElement } from "./metamodel/index.js";
import { SchemaCheck } from "./schema/index.js";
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
  const schema = new SchemaCheck(model, report);
  const structure = new StructureCheck(model, (problem) => schema.overrules(problem) || report(problem));
  walk(model.roots, (object) => {
    structure.check(object);
    schema.check(object);
    if (object.$table.isMeta) checkMetamodelElement(object, report);
  });
  return [...problems.sort(byPosition), ...[...structure.fragments].flatMap((file) => validate(file, _options))];
}
