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
import { describeObject, type EPackage, isA, positionOf } from "../ecore/index.js";
import { stemOf } from "../formats/index.js";
import type { Workspace } from "../workspace/index.js";
import type { Metamodel } from "./atl/index.js";
import type { Inputs, Observers, Outcome } from "./engine/index.js";
import { isSameName, metamodelFiles } from "./metamodels.js";

/** What a transformation needs besides its own file and its inputs. */
export interface Setup {
  /** What each name of a metamodel in the transformation stands for: a package, a file or a bundled name. */
  readonly metamodels?: Readonly<Record<string, string | EPackage>> | undefined;
  /** The file for each name after `uses`. By default it is NAME.atl, beside the file that uses it. */
  readonly libraries?: Readonly<Record<string, string>> | undefined;
  /** Modules whose rules and helpers replace those of the same name, and add to the others. */
  readonly superimpose?: readonly string[] | undefined;
}

/** @internal A model as a transformation declares it. */
export interface DeclaredModel {
  readonly name: string;
  readonly metamodel: string;
}

/** @internal A transformation in any language, and the way from the names in it to models and metamodels. */
export abstract class Transformation {
  abstract readonly uri: string;
  /** A query declares no models: it sees those that it is given. */
  abstract readonly isQuery: boolean;
  abstract readonly inputs: readonly DeclaredModel[];
  abstract readonly outputs: readonly DeclaredModel[];
  protected readonly given: Readonly<Record<string, string | EPackage>>;

  constructor(
    readonly workspace: Workspace,
    setup: Setup,
  ) {
    this.given = setup.metamodels ?? {};
  }

  /** To be called before an input is read: two metamodels may share a namespace, and each input needs its own. */
  abstract prepareInput(name: string): Promise<void>;

  abstract run(inputs: Inputs, observers: Observers): Promise<Outcome>;

  /** Where a model or a metamodel is declared. */
  protected abstract locate(name: string): Position;

  /** The name that messages show. */
  get file(): string {
    return this.workspace.host.toPath(this.uri);
  }

  /** The URIs of the files that it is made of. */
  get uris(): readonly string[] {
    return [this.uri];
  }

  get outputNames(): string[] {
    return this.outputs.map(({ name }) => name);
  }

  /** Gives each model its name in the header. `unnamed` takes the first that is free, and `defaults` the others. */
  nameInputs<Model>(
    named: Readonly<Record<string, Model>>,
    unnamed?: Model,
    defaults: Readonly<Record<string, Model>> = {},
  ): Map<string, Model> {
    const given = new Map(Object.entries({ ...defaults, ...named }));
    const declared = this.isQuery ? [...given.keys()] : this.inputs.map(({ name }) => name);
    this.checkNames("input", Object.keys(named), declared);
    if (unnamed !== undefined) {
      const free = [...declared, ...(this.isQuery ? ["IN"] : [])].find((name) => !Object.hasOwn(named, name));
      if (free === undefined) throw usageError("too-many-inputs", "Every input is given already.");
      given.set(free, unnamed);
    }
    const missing = declared.filter((name) => !given.has(name));
    if (missing.length > 0) {
      const message = `No model is given for ${quoteList(missing, "and")}.`;
      throw usageError("missing-input", message, `Pass --in ${missing[0]}=FILE.`, this.locate(missing[0] as string));
    }
    return this.isQuery ? given : new Map(declared.map((name) => [name, given.get(name) as Model]));
  }

  checkNames(kind: "input" | "output", given: readonly string[], declared: readonly string[]): void {
    const stranger = given.find((name) => !declared.includes(name));
    if (stranger === undefined) return;
    const hint = didYouMean(stranger, declared) ?? `It has ${quoteList(declared, "and")}.`;
    throw usageError("unknown-model", `The transformation has no ${kind} ${quote(stranger)}.`, hint, {
      file: this.file,
    });
  }

  protected givenFor(name: string): string | EPackage | undefined {
    const entries = Object.entries(this.given);
    return (entries.find(([key]) => key === name) ?? entries.find(([key]) => isSameName(key, name)))?.[1];
  }

  protected notFound(name: string): Diagnostic {
    const known = [...Object.keys(this.given), ...metamodelFiles(this.workspace, this.uri).map(stemOf)];
    const hint = [didYouMean(name, known), `Name its file with -m ${name}=FILE.`].filter(Boolean).join(" ");
    return error("unknown-metamodel", `The metamodel ${quote(name)} is not found.`, this.locate(name), hint);
  }

  /** Refuses an input that is of another metamodel than it is declared with. */
  protected checkInputs(inputs: Inputs, metamodelNamed: (name: string) => Metamodel | undefined): void {
    const misfits = this.inputs.flatMap(({ name, metamodel }) => {
      const roots = inputs.get(name)?.roots ?? [];
      const [root] = roots;
      if (!root || roots.some((one) => metamodelNamed(metamodel)?.describes(one))) return [];
      const actual = quote(root.$table.eClass.ePackage?.name ?? "");
      const message = `The input ${quote(name)} must be a model of ${quote(metamodel)}, but ${describeObject(root)} belongs to ${actual}.`;
      const isOutput = this.outputs.some((output) => metamodelNamed(output.metamodel)?.describes(root));
      const hint = isOutput
        ? "That is what this transformation makes. Is it the wrong model, or are the input and the output swapped?"
        : isA(root, "EPackage")
          ? "This file is a metamodel. Give a model of it."
          : `If a transformation leads there, run --to ${metamodel} first.`;
      return [error("wrong-metamodel", message, positionOf(root), hint)];
    });
    throwIfErrors(misfits);
  }
}
