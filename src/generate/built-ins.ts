// The helpers that every template sees.
import type { EObject, Resource } from "../ecore/index.js";
import type { Workspace } from "../workspace/index.js";
import type { TemplateFile } from "./template-file.js";

export interface HelperContext {
  readonly workspace: Workspace;
  /** What the template sees as `model`. */
  readonly model: Resource<EObject>;
}

/** By name, what makes each helper. It is called only for a template that mentions the name, so it may load much. */
const BUILT_INS: Readonly<Record<string, (context: HelperContext) => unknown>> = {};

export async function builtInHelpers(
  files: Iterable<TemplateFile>,
  context: HelperContext,
): Promise<Record<string, unknown>> {
  const words = new Set([...files].flatMap(({ source }) => source.text.match(/\w+/g) ?? []));
  const helpers: Record<string, unknown> = {};
  for (const [name, make] of Object.entries(BUILT_INS)) if (words.has(name)) helpers[name] = await make(context);
  for (const domain of context.workspace.locator.domains.toReversed())
    Object.assign(helpers, await domain.templateHelpers?.());
  return helpers;
}
