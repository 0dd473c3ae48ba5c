// The helpers that every template sees.

import type { SourceText } from "../diagnostics/index.js";
import type { EObject, Resource } from "../ecore/index.js";
import type { Workspace } from "../workspace/index.js";
import { oclHelper } from "./ocl-helper.js";
import * as textHelpers from "./text-helpers.js";

export interface HelperContext {
  readonly workspace: Workspace;
  /** What the template sees as `model`. */
  readonly model: Resource<EObject>;
  /** The template's files. */
  readonly sources: readonly SourceText[];
}

/** By name, what makes each helper. It is called only for a template that mentions the name, so it may load much. */
const BUILT_INS: Readonly<Record<string, (context: HelperContext) => unknown>> = {
  diagram: async () => (await import("../diagram/index.js")).loadDiagram(),
  ecore: async (context) => (await import("./ecore-helpers.js")).ecoreHelpers(context),
  ocl: oclHelper,
};

export async function builtInHelpers(context: HelperContext): Promise<Record<string, unknown>> {
  const words = new Set(context.sources.flatMap(({ text }) => text.match(/\w+/g) ?? []));
  const helpers: Record<string, unknown> = { ...textHelpers };
  for (const [name, make] of Object.entries(BUILT_INS)) if (words.has(name)) helpers[name] = await make(context);
  const { domains } = context.workspace.locator;
  for (const domain of domains.toReversed()) Object.assign(helpers, await domain.templateHelpers?.(words));
  return helpers;
}
