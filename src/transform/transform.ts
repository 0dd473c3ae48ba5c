import { type Diagnostic, inputError, note, quote, usageError } from "../diagnostics/index.js";
import { allContents, type DynamicObject, type EObject, Resource } from "../ecore/index.js";
import { type Workspace, workspaceOf } from "../workspace/index.js";
import type { AtlOutcome, Inputs } from "./atl/index.js";
import { type Trace, traceOf } from "./engine/trace.js";
import { stemOf } from "./metamodels.js";
import { findRoute } from "./routes.js";
import { type Setting, Transformation } from "./transformation.js";

export interface TransformOptions extends Setting {
  /** The metamodel to end at. The transformation, or the shortest chain of them, is searched for. */
  readonly to?: string;
  /** The ATL file to run, in place of `to`. */
  readonly with?: string;
  /** Needed only where there is no input, or the input is a built-in metamodel. */
  readonly workspace?: Workspace;
  /** Hears what `debug()` and `println()` print. */
  readonly onLog?: (line: string) => void;
}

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

/** @internal Runs transformations one after another, each on the output of the one before. */
export class Chain {
  readonly #outcomes: AtlOutcome[] = [];
  #targets = new Map<string, Resource>();

  constructor(readonly log: (line: string) => void = () => {}) {}

  /** The result of a query, as ATL prints it. */
  get answer(): string | undefined {
    return this.#outcomes.at(-1)?.answer?.text;
  }

  /** `paths` says where outputs will be saved, which links between them need to know. */
  async run(
    transformation: Transformation,
    inputs: Inputs,
    paths: ReadonlyMap<string, string> = new Map(),
  ): Promise<void> {
    const { workspace, program } = transformation;
    const outcome = await transformation.run(inputs, this.log);
    const stem = stemOf([...inputs.values()][0]?.uri ?? program.uri);
    for (const earlier of this.#targets.values()) workspace.close(earlier);
    this.#outcomes.push(outcome);
    this.#targets = new Map(
      program.main.outputs.map(({ name, metamodel }, _, { length }) => {
        const path = paths.get(name) ?? `${stem}.${(length > 1 ? name : metamodel.name).toLowerCase()}.xmi`;
        return [name, workspace.create(path, outcome.roots.get(name) as DynamicObject[])];
      }),
    );
  }

  /** Leads `model` to the metamodel `goal`. */
  async follow(
    workspace: Workspace,
    model: Resource<EObject>,
    goal: string,
    setting: Setting,
  ): Promise<TransformResult> {
    const route = await findRoute(workspace, model, goal);
    let current = model;
    for (const uri of route) {
      const transformation = new Transformation(workspace, uri, {
        ...setting,
        superimpose: uri === route.at(-1) ? setting.superimpose : [],
      });
      await this.run(transformation, transformation.nameInputs({}, current));
      current = this.result().target;
    }
    if (route.length > 0) return this.result();
    this.#targets.set("OUT", model as Resource);
    const message = `This is a model of ${quote(goal)} already.`;
    return this.result([note("nothing-to-transform", message, { file: model.name })]);
  }

  result(notes: readonly Diagnostic[] = []): TransformResult {
    const outcomes = this.#outcomes;
    const targets = [...this.#targets.values()];
    const files = new Map(outcomes.flatMap((outcome) => [...outcome.files]));
    const results = (): EObject[] =>
      allContents(targets.flatMap(({ roots }) => roots)).sort((a, b) => a.$offset - b.$offset);
    const result: TransformResult = {
      get target() {
        if (targets[0]) return targets[0];
        throw inputError("no-target", "A query makes no model.", undefined, "Its result is in 'value'.");
      },
      targets: Object.fromEntries(this.#targets),
      trace: traceOf(
        outcomes.map(({ models }) => models),
        results,
      ),
      value: outcomes.at(-1)?.answer?.value,
      files: Array.from(files, ([path, text]) => ({ path, text })),
      diagnostics: [...notes, ...outcomes.flatMap(({ warnings }) => warnings)],
    };
    // So that the result of a query can be spread and printed.
    return Object.defineProperty(result, "target", { enumerable: targets.length > 0 });
  }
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
  const chain = new Chain(options.onLog);
  if (options.with !== undefined && options.to === undefined) {
    const transformation = new Transformation(workspace, options.with, options);
    await chain.run(transformation, transformation.nameInputs(named, single));
    return chain.result();
  }
  if (options.to === undefined || options.with !== undefined) {
    throw usageError("wrong-call", "Give either 'to', a metamodel, or 'with', a transformation.");
  }
  if (!models[0] || models.length > 1) throw usageError("wrong-call", "'to' takes one model.");
  return chain.follow(workspace, models[0], options.to, options);
}
