import {
  type Diagnostic,
  didYouMean,
  error,
  type Position,
  quote,
  quoteList,
  throwIfErrors,
  usageError,
} from "../diagnostics/index.js";
import { describeObject, type EPackage, positionOf } from "../ecore/index.js";
import { folderOf } from "../formats/index.js";
import type { Workspace } from "../workspace/index.js";
import {
  type AtlOutcome,
  allExpressions,
  type Inputs,
  Metamodel,
  metamodelName,
  type Program,
  packagesAround,
  readProgram,
  runAtl,
} from "./atl/index.js";
import type { ProgramParts } from "./atl/program-parts.js";
import { findMetamodel, isSameName, metamodelFiles, openMetamodel, packagesOfModel, stemOf } from "./metamodels.js";

export interface Setting extends ProgramParts {
  /** What each name of a metamodel in the transformation stands for: a package, a file or a bundled name. */
  readonly metamodels?: Readonly<Record<string, string | EPackage>>;
}

/** @internal An ATL file, and the way from the names in it to models and metamodels. */
export class Transformation {
  readonly program: Program;
  readonly #given: Readonly<Record<string, string | EPackage>>;

  constructor(
    readonly workspace: Workspace,
    path: string,
    setting: Setting,
  ) {
    this.program = readProgram(workspace, path, setting);
    this.#given = setting.metamodels ?? {};
  }

  get isQuery(): boolean {
    return this.program.main.kind === "query";
  }

  get outputNames(): string[] {
    return this.program.main.outputs.map(({ name }) => name);
  }

  /** Gives each model its name in the header. `unnamed` takes the first that is free. */
  nameInputs<Model>(named: Readonly<Record<string, Model>>, unnamed?: Model): Map<string, Model> {
    const given = new Map(Object.entries(named));
    const declared = this.isQuery ? [...given.keys()] : this.program.main.inputs.map(({ name }) => name);
    this.checkNames("input", [...given.keys()], declared);
    const free = declared.find((name) => !given.has(name)) ?? (this.isQuery && !given.has("IN") ? "IN" : undefined);
    if (unnamed !== undefined && free === undefined)
      throw usageError("too-many-inputs", "Every input is given already.");
    if (unnamed !== undefined && free !== undefined) given.set(free, unnamed);
    const missing = declared.filter((name) => !given.has(name));
    if (missing.length > 0) {
      const message = `No model is given for ${quoteList(missing, "and")}.`;
      throw usageError("missing-input", message, `Pass --in ${missing[0]}=FILE.`, this.#placeOf(missing[0] as string));
    }
    return this.isQuery ? given : new Map(declared.map((name) => [name, given.get(name) as Model]));
  }

  checkNames(kind: "input" | "output", given: readonly string[], declared: readonly string[]): void {
    const stranger = given.find((name) => !declared.includes(name));
    if (stranger === undefined) return;
    const hint = didYouMean(stranger, declared) ?? `It has ${quoteList(declared, "and")}.`;
    const at = { file: this.program.main.source.file };
    throw usageError("unknown-model", `The transformation has no ${kind} ${quote(stranger)}.`, hint, at);
  }

  /** To be called before an input is read: two metamodels may share a namespace, and each input needs its own. */
  async prepareInput(name: string): Promise<void> {
    const { workspace, program } = this;
    const declared = program.main.inputs.find((input) => input.name === name)?.metamodel.name;
    const beside = metamodelFiles(workspace, program.uri).filter((uri) => folderOf(uri) === folderOf(program.uri));
    for (const metamodel of declared === undefined ? Object.keys(this.#given) : [declared]) {
      const given = this.#givenFor(metamodel);
      const annotated = metamodelName(program.main.source.text, metamodel);
      if (given) await openMetamodel(workspace, given);
      else if (annotated.path || beside.some((uri) => isSameName(stemOf(uri), metamodel))) {
        await findMetamodel(workspace, annotated, program.uri);
      }
    }
  }

  async run(inputs: Inputs, log: (line: string) => void): Promise<AtlOutcome> {
    const metamodels = new Map<string, Metamodel>();
    const problems: Diagnostic[] = [];
    for (const name of this.#metamodelNames()) {
      const packages = await this.#packagesFor(name, inputs, [...metamodels.values()]);
      if (packages) metamodels.set(name, new Metamodel(packages));
      else if (!this.isQuery) problems.push(this.#notFound(name));
    }
    throwIfErrors(problems);
    throwIfErrors(this.#misfits(inputs, metamodels));
    return runAtl(this.program, inputs, metamodels, log);
  }

  #givenFor(name: string): string | EPackage | undefined {
    const entries = Object.entries(this.#given);
    return (entries.find(([key]) => key === name) ?? entries.find(([key]) => isSameName(key, name)))?.[1];
  }

  /** A query has no header, so its metamodels are those that its expressions name. */
  #metamodelNames(): Set<string> {
    const { inputs, outputs } = this.program.main;
    const declared = [...inputs, ...outputs].map(({ metamodel }) => metamodel.name);
    const types = this.isQuery
      ? [...allExpressions(this.program), ...this.program.helpers.map((one) => one.context)]
      : [];
    const used = types.flatMap((node) => (node && "path" in node && node.path.length > 1 ? node.path.slice(0, 1) : []));
    const known = [...declared, ...used];
    return new Set([
      ...known,
      ...Object.keys(this.#given).filter((key) => !known.some((name) => isSameName(key, name))),
    ]);
  }

  async #packagesFor(name: string, inputs: Inputs, earlier: readonly Metamodel[]): Promise<EPackage[] | undefined> {
    const { workspace, program } = this;
    const given = this.#givenFor(name);
    if (given) return openMetamodel(workspace, given);
    const declared = program.main.inputs.find(({ metamodel }) => metamodel.name === name);
    const input = declared ? inputs.get(declared.name) : this.isQuery ? [...inputs.values()][0] : undefined;
    const own = input && packagesOfModel(input);
    const found = await findMetamodel(workspace, metamodelName(program.main.source.text, name), program.uri);
    // The input may have been read with another file of the same metamodel.
    const isTwin = own?.some(({ nsURI, name }) =>
      found?.some((other) => (other.nsURI ?? other.name) === (nsURI ?? name)),
    );
    if (found && !isTwin) return found;
    if (input) return own;
    const isTaken = (ePackage: EPackage): boolean => earlier.some(({ packages }) => packages.includes(ePackage));
    const spare = workspace.registered.filter((ePackage) => !ePackage.$container && !isTaken(ePackage));
    return new Set(spare).size === 1 ? packagesAround(spare[0] as EPackage) : undefined;
  }

  #placeOf(name: string): Position {
    const { source, inputs, outputs } = this.program.main;
    const names = [...outputs, ...inputs].flatMap((model) => [model, model.metamodel]);
    return source.positionAt(names.find((one) => one.name === name)?.start ?? 0);
  }

  #notFound(name: string): Diagnostic {
    const known = [...Object.keys(this.#given), ...metamodelFiles(this.workspace, this.program.uri).map(stemOf)];
    const hint = [didYouMean(name, known), `Name its file with -m ${name}=FILE.`].filter(Boolean).join(" ");
    return error("unknown-metamodel", `The metamodel ${quote(name)} is not found.`, this.#placeOf(name), hint);
  }

  #misfits(inputs: Inputs, metamodels: ReadonlyMap<string, Metamodel>): Diagnostic[] {
    return this.program.main.inputs.flatMap(({ name, metamodel }) => {
      const roots = inputs.get(name)?.roots ?? [];
      const [root] = roots;
      if (!root || roots.some((one) => metamodels.get(metamodel.name)?.describes(one))) return [];
      const actual = quote(root.$table.eClass.ePackage?.name ?? "");
      const message = `The input ${quote(name)} must be a model of ${quote(metamodel.name)}, but ${describeObject(root)} belongs to ${actual}.`;
      return [
        error(
          "wrong-metamodel",
          message,
          positionOf(root),
          `If a transformation leads there, run --to ${metamodel.name} first.`,
        ),
      ];
    });
  }
}
