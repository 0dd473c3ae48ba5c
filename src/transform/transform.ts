import { type Diagnostic, MddError, usageError } from "../diagnostics/index.js";
import { type EObject, Resource } from "../ecore/index.js";
import { type Workspace, workspaceOf } from "../workspace/index.js";
import { Chain } from "./chain.js";
import type { Trace } from "./engine/trace.js";
import { openTransformation } from "./open.js";
import type { Setup } from "./transformation.js";
import type { Rules } from "./typescript/rules.js";

/** Which transformation `transform` runs: one that is found, or one that is named. */
export interface TransformOptions extends Setup {
  /** The metamodel to end at. The transformation, or the shortest chain of them, is searched for. */
  readonly to?: string | undefined;
  /** What to run, in place of `to`: a file of ATL or TypeScript, or what `defineRules` gives. */
  readonly with?: string | Rules | undefined;
  /** Needed only where there is no input, or the input is a built-in metamodel. */
  readonly workspace?: Workspace | undefined;
  /** Hears what `debug()` and `println()` print. */
  readonly onLog?: ((line: string) => void) | undefined;
}

/** What a transformation made. Nothing of it has been written yet. */
export interface TransformResult {
  /** The first output. It is not on disk until it is saved. A query has none, and asking for it is an error. */
  readonly target: Resource;
  /** Each output, by its name in the transformation's header. */
  readonly targets: Readonly<Record<string, Resource>>;
  readonly trace: Trace;
  /** The result of a query: a collection is an array, a tuple a plain object. */
  readonly value: unknown;
  /** What `writeTo` has written, by relative path. Nothing is on disk yet. */
  readonly files: readonly { readonly path: string; readonly text: string }[];
  /** The warnings. Errors are thrown. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Transforms a model, or several by their names in the transformation's header. They are left as they are. */
export async function transform(
  source: Resource<EObject> | Readonly<Record<string, Resource<EObject>>>,
  options: TransformOptions,
): Promise<TransformResult> {
  const [named, single] = source instanceof Resource ? [{}, source] : [source, undefined];
  const models = single ? [single] : Object.values(named);
  const workspace = options.workspace ?? models.map(workspaceOf).find(Boolean);
  if (!workspace) throw usageError("no-workspace", "No input belongs to a workspace.", "Pass one as 'workspace'.");
  const chain = new Chain(workspace, { onLog: options.onLog });
  if (options.with !== undefined && options.to === undefined) {
    const transformation = await openTransformation(workspace, options.with, options);
    await chain.run(transformation, transformation.nameInputs(named, single));
    return chain.result();
  }
  if (options.to === undefined || options.with !== undefined) {
    throw usageError("wrong-call", "Give either 'to', a metamodel, or 'with', a transformation.");
  }
  if (!models[0] || models.length > 1) throw usageError("wrong-call", "'to' takes one model.");
  return chain.follow(models[0], options.to, options);
}

/** @internal Like `transform` with `to`, but undefined where no transformation leads there. */
export async function transformIfPossible(
  model: Resource<EObject>,
  options: TransformOptions,
): Promise<TransformResult | undefined> {
  try {
    return await transform(model, options);
  } catch (problem) {
    if (problem instanceof MddError && problem.diagnostics[0]?.code === "no-route") return undefined;
    throw problem;
  }
}
