import { type Diagnostic, inputError, note, quote } from "../diagnostics/index.js";
import { allContents, type DynamicObject, type EObject, isA, type Resource } from "../ecore/index.js";
import { fileNameOf, stemOf } from "../formats/index.js";
import type { Workspace } from "../workspace/index.js";
import { type Inputs, type Outcome, Profile, traceOf } from "./engine/index.js";
import { findRoute } from "./routes.js";
import type { TransformResult } from "./transform.js";
import type { Setup, Transformation } from "./transformation.js";

interface Listeners {
  readonly onLog?: (line: string) => void;
  /** Hears, after each transformation, what its rules have matched. */
  readonly onExplain?: (text: string) => void;
}

/** In the order of their making. */
function resultsIn(targets: readonly Resource[]): EObject[] {
  return targets.flatMap(({ roots }) => allContents(roots).sort((a, b) => a.$offset - b.$offset));
}

/** @internal Runs transformations one after another, each on the output of the one before. */
export class Chain {
  readonly #outcomes: Outcome[] = [];
  /** Those that have run. */
  readonly #transformations: Transformation[] = [];
  /** The URIs of the files that they had open, and whether each is a metamodel. */
  readonly #read = new Map<string, boolean>();
  #targets = new Map<string, Resource>();

  constructor(
    readonly workspace: Workspace,
    readonly listeners: Listeners = {},
  ) {}

  /** The result of a query, as ATL prints it. */
  get answer(): string | undefined {
    return this.#outcomes.at(-1)?.answer?.text;
  }

  /** What the run has used a file as, if at all. */
  roleOf(uri: string): "transformation" | "metamodel" | "model" | undefined {
    if (this.#transformations.some(({ uris }) => uris.includes(uri))) return "transformation";
    return this.#read.has(uri) ? (this.#read.get(uri) ? "metamodel" : "model") : undefined;
  }

  /** `pathOf` says where an output will be saved, which links to it need to know. */
  async run(
    transformation: Transformation,
    inputs: Inputs,
    pathOf?: (output: string) => string | undefined,
  ): Promise<void> {
    const { workspace } = this;
    const { onLog: log = () => {}, onExplain } = this.listeners;
    const profile = onExplain && new Profile();
    const outcome = await transformation.run(inputs, { log, profile });
    if (profile) onExplain([`${transformation.file}:`, ...profile.report()].join("\n"));
    const stem = stemOf([...inputs.values()][0]?.uri ?? transformation.uri);
    for (const earlier of this.#targets.values()) workspace.close(earlier);
    this.#outcomes.push(outcome);
    this.#transformations.push(transformation);
    for (const { uri, roots } of workspace.resources) this.#read.set(uri, isA(roots[0], "EPackage"));
    this.#targets = new Map(
      transformation.outputs.map(({ name, metamodel }, _, { length }) => {
        const path = pathOf?.(name) ?? `${stem}.${(length > 1 ? name : metamodel).toLowerCase()}.xmi`;
        return [name, workspace.create(path, outcome.roots.get(name) as DynamicObject[])];
      }),
    );
  }

  /** Leads `model` to the metamodel `goal`. The result will be saved at `path`, if that is given. */
  async follow(model: Resource<EObject>, goal: string, setup: Setup, path?: string): Promise<TransformResult> {
    const route = await findRoute(this.workspace, model, goal, setup);
    let current = model;
    for (const step of route) {
      const isLast = step === route.at(-1);
      const transformation = await step.open({ ...setup, superimpose: isLast ? setup.superimpose : [] });
      await this.run(transformation, transformation.nameInputs({}, current), () => (isLast ? path : undefined));
      current = this.result().target;
    }
    if (route.length > 0) return this.result();
    this.#targets.set("OUT", model as Resource);
    const message = `This is a model of ${quote(goal)} already.`;
    return this.result([note("nothing-to-transform", message, { file: model.name })]);
  }

  /** The trace as a model of its own, which will be saved at `path`. */
  async traceModel(path: string): Promise<Resource<EObject>> {
    const { traceModel } = await import("./trace-model.js");
    const results = this.#outcomes.length > 0 ? resultsIn([...this.#targets.values()]) : [];
    const names = this.#transformations.map(({ uri }) => fileNameOf(uri));
    return this.workspace.create(path, [traceModel(this.result().trace, results, names)]);
  }

  result(notes: readonly Diagnostic[] = []): TransformResult {
    const outcomes = this.#outcomes;
    const targets = [...this.#targets.values()];
    const files = new Map(outcomes.flatMap((outcome) => [...outcome.files]));
    const result: TransformResult = {
      get target() {
        if (targets[0]) return targets[0];
        throw inputError("no-target", "A query makes no model.", undefined, "Its result is in 'value'.");
      },
      targets: Object.fromEntries(this.#targets),
      trace: traceOf(
        outcomes.map(({ models }) => models),
        () => resultsIn(targets),
      ),
      value: outcomes.at(-1)?.answer?.value,
      files: Array.from(files, ([path, text]) => ({ path, text })),
      diagnostics: [...notes, ...outcomes.flatMap(({ warnings }) => warnings)],
    };
    // So that the result of a query can be spread and printed.
    return Object.defineProperty(result, "target", { enumerable: targets.length > 0 });
  }
}
