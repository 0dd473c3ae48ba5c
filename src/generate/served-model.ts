import { inputError, MddError, quote, quoteList } from "../diagnostics/index.js";
import type { EObject, EPackage, Resource } from "../ecore/index.js";
import { type TransformResult, transform } from "../transform/index.js";
import type { Workspace } from "../workspace/index.js";

/** The outermost package of the root's class. */
export function metamodelOf(model: Resource<EObject>): EPackage | null {
  let ePackage = model.root.$table.eClass.ePackage;
  while (ePackage?.eSuperPackage) ePackage = ePackage.eSuperPackage;
  return ePackage;
}

async function tryTransform(
  workspace: Workspace,
  model: Resource<EObject>,
  to: string,
): Promise<TransformResult | undefined> {
  try {
    return await transform(model, { to, workspace });
  } catch (problem) {
    if (problem instanceof MddError && problem.diagnostics[0]?.code === "no-route") return undefined;
    throw problem;
  }
}

/** The model itself if it is of one of `metamodels`, or else what a chain of transformations makes of it. */
export async function servedModel(
  workspace: Workspace,
  model: Resource<EObject>,
  metamodels: readonly string[],
  template: string,
): Promise<Resource<EObject>> {
  const own = metamodelOf(model);
  const isOwn = (name: string): boolean => name === own?.nsURI || name.toLowerCase() === own?.name?.toLowerCase();
  if (metamodels.length === 0 || metamodels.some(isOwn)) return model;
  for (const name of metamodels) {
    const result = await tryTransform(workspace, model, name);
    if (!result) continue;
    if (result.target === model) return model;
    for (const warning of result.diagnostics) workspace.options.onNote?.(warning);
    workspace.close(result.target);
    if (result.target.roots.length === 0) {
      const message = `Transforming this model to ${quote(name)}, which the template takes, gives nothing.`;
      throw inputError("empty-model", message, { file: model.name });
    }
    return result.target;
  }
  throw inputError(
    "wrong-metamodel",
    `The template ${quote(template)} takes a model of ${quoteList(metamodels)}, but this is one of ${quote(own?.name ?? "")}.`,
    { file: model.name },
    "No transformation leads there. One in ./transformations would be found and run.",
  );
}
