import { byPosition, type Diagnostic, stepCounter } from "../diagnostics/index.js";
import { type EObject, type Resource, walk } from "../ecore/index.js";
import { InvariantCheck, type InvariantOptions } from "./invariants.js";
import { checkMetamodelElement } from "./metamodel/index.js";
import { SchemaCheck } from "./schema/index.js";
import { StructureCheck } from "./structure.js";

/** Which invariants `validate` checks. */
export interface ValidateOptions extends InvariantOptions {
  /** False leaves out all invariants, and checks the structure alone. */
  readonly ocl?: boolean;
}

/** All that is wrong with a model, in the order of its file. A valid model may still have warnings. */
export function validate(model: Resource<EObject>, options: ValidateOptions = {}): Diagnostic[] {
  const problems: Diagnostic[] = [];
  const report = (problem: Diagnostic): void => {
    problems.push(problem);
  };
  const schema = new SchemaCheck(model, report);
  const structure = new StructureCheck(model, (problem) => schema.overrules(problem) || report(problem));
  const invariants = options.ocl === false ? undefined : new InvariantCheck(model, options, report);
  const step = stepCounter(`Checking ${model.name}`);
  walk(model.roots, (object) => {
    step();
    structure.check(object);
    schema.check(object);
    if (object.$table.isMeta) checkMetamodelElement(object, report);
    invariants?.check(object);
  });
  return [
    ...(invariants?.faults ?? []),
    ...problems.sort(byPosition),
    ...[...structure.fragments].flatMap((file) => validate(file, options)),
  ];
}
