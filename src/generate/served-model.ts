import { atMostWarning, type Diagnostic, inputError, quote, quoteList } from "../diagnostics/index.js";
import { Ecore, type EObject, type EPackage, type Resource } from "../ecore/index.js";
import { checkConformance } from "../validate/index.js";
import type { Workspace } from "../workspace/index.js";
import type { Template } from "./template.js";

/** The outermost package of the root's class. */
export function metamodelOf(model: Resource<EObject>): EPackage | null {
  let ePackage = model.root.$table.eClass.ePackage;
  while (ePackage?.eSuperPackage) ePackage = ePackage.eSuperPackage;
  return ePackage;
}

/** What a transformation's result breaks, as warnings. Each is placed at the source of its object. */
export function checkResult(result: Resource<EObject>, name: string): Diagnostic[] {
  return checkConformance(result).map((problem) => ({
    ...atMostWarning(problem),
    details: [`This is in ${name}, which a transformation made.`, ...(problem.details ?? [])],
  }));
}

/**
 * The first of `variants` that serves the model's metamodel, with the model. Failing that, the first that a chain of
 * transformations leads to, with what that makes of the model.
 */
export async function chooseVariant(
  workspace: Workspace,
  model: Resource<EObject>,
  variants: readonly Template[],
): Promise<{ template: Template; served: Resource<EObject> }> {
  const own = metamodelOf(model);
  const isOwn = (name: string): boolean => name === own?.nsURI || name.toLowerCase() === own?.name?.toLowerCase();
  const direct = variants.find(({ manifest: { metamodels } }) => !metamodels?.length || metamodels.some(isOwn));
  if (direct) return { template: direct, served: model };
  for (const template of variants) {
    for (const name of template.manifest.metamodels ?? []) {
      const served = await transformed(workspace, model, name);
      if (served) return { template, served };
    }
  }
  const names = variants.flatMap(({ manifest }) => manifest.metamodels ?? []);
  const taken = [...new Set(names.map((name) => (name === Ecore.ePackage.nsURI || name === "ecore" ? "Ecore" : name)))];
  const ownFile = own && taken.includes("Ecore") ? workspace.fileOf(own) : undefined;
  throw inputError(
    "wrong-metamodel",
    `The template ${quote(variants[0]?.name ?? "")} takes a model of ${quoteList(taken)}, but this is one of ${quote(own?.name ?? "")}.`,
    { file: model.name },
    ownFile
      ? `Name its metamodel instead, ${workspace.host.toPath(ownFile)}.`
      : "No transformation leads there. One in ./transformations would be found and run.",
  );
}

async function transformed(
  workspace: Workspace,
  model: Resource<EObject>,
  to: string,
): Promise<Resource<EObject> | undefined> {
  const { transformIfPossible } = await import("../transform/index.js");
  const result = await transformIfPossible(model, { to, workspace });
  if (!result || result.target === model) return result?.target;
  const { onNote } = workspace.options;
  if (onNote) {
    const problems = checkResult(result.target, `the template's model of ${quote(to)}`);
    for (const warning of [...result.diagnostics, ...problems]) onNote(warning);
  }
  workspace.close(result.target);
  if (result.target.roots.length === 0) {
    const message = `Transforming this model to ${quote(to)}, which the template takes, gives nothing.`;
    throw inputError("empty-model", message, { file: model.name });
  }
  return result.target;
}
