import { byPosition, type Diagnostic, isError, stepCounter } from "../diagnostics/index.js";
import { type EObject, type Resource, walk } from "../ecore/index.js";
import { workspaceOf } from "../workspace/index.js";
import { type Invariant, InvariantCheck } from "./invariants.js";
import { MetamodelCheck } from "./metamodel/index.js";
import { SchemaCheck } from "./schema/index.js";
import { StructureCheck } from "./structure.js";

/** What `validate` checks beyond a model's structure. */
export interface ValidateOptions {
  /** Complete OCL files to check, besides those of the workspace. False checks the structure alone. */
  readonly constraints?: readonly string[] | false | undefined;
  /** Further invariants, which `invariant` makes. */
  readonly invariants?: readonly Invariant[] | undefined;
}

/** @internal Structure and invariants alone: all that matters to a transformation or a template. */
export function checkConformance(model: Resource<EObject>, options: ValidateOptions = {}): Diagnostic[] {
  const problems: Diagnostic[] = [];
  const report = (problem: Diagnostic): void => {
    problems.push(problem);
  };
  const { constraints = [], invariants = [] } = options;
  const schema = new SchemaCheck(model, report);
  const structure = new StructureCheck(model, (problem) => schema.overrules(problem) || report(problem));
  const metamodel = new MetamodelCheck(report);
  const rules = constraints ? new InvariantCheck(model, constraints, invariants, report) : undefined;
  const step = stepCounter(`Checking ${model.name}`);
  walk(model.roots, (object) => {
    step();
    structure.check(object);
    schema.check(object);
    if (object.$table.isMeta) metamodel.check(object);
    rules?.check(object);
  });
  return [
    ...(rules?.faults ?? []),
    ...problems.sort(byPosition),
    ...[...structure.fragments].flatMap((file) => checkConformance(file, options)),
  ];
}

/**
 * All that is wrong with a model, in the order of its file: its structure, its invariants, and if those hold, what its
 * domain checks, such as the types in a game's rules. A valid model may still have warnings.
 */
export function validate(model: Resource<EObject>, options: ValidateOptions = {}): Diagnostic[] {
  const found = checkConformance(model, options);
  if (options.constraints === false || found.some(isError)) return found;
  return found.concat(...(workspaceOf(model)?.locator.domains ?? []).map(({ check }) => check?.(model) ?? []));
}
