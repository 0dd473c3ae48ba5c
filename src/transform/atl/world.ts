import { type Diagnostic, didYouMean, error, type Position, quote, quoteList } from "../../diagnostics/index.js";
import {
  type EClass,
  type EClassifier,
  Ecore,
  type EObject,
  type FeatureTable,
  resourceOf,
  revision,
  tableOf,
} from "../../ecore/index.js";
import { Collection, type Evaluate, type Extent } from "../../ocl/index.js";
import { type Model, SourceModel, TargetModel } from "../engine/index.js";
import type { Machine } from "./machine.js";
import type { Metamodel } from "./metamodel.js";
import { NATIVE } from "./syntax/ast.js";

export interface Declared<M extends Model = Model> {
  readonly name: string;
  readonly model: M;
  /** The name of its metamodel. An input of a query has none. */
  readonly metamodel?: string;
}

/** The models and metamodels of one run. */
export class World implements Extent {
  readonly #extents = new Map<string | undefined, (type: EClass) => Collection>();

  readonly #listed: readonly Declared[];
  #tables: FeatureTable[] | undefined;
  #targetReads = 0;

  constructor(
    readonly machine: Machine,
    readonly metamodels: ReadonlyMap<string, Metamodel>,
    readonly inputs: readonly Declared[],
    readonly outputs: readonly Declared<TargetModel>[],
  ) {
    // In refining mode, expressions see the input, and the output is only what becomes of it.
    const made = outputs.filter(({ model }) => !inputs.some(({ name }) => name === model.name));
    this.#listed = machine.listsInputsOnly ? inputs : [...inputs, ...made, ...this.#metamodelsAsModels()];
  }

  /** To be called before an expression looks into an object. */
  noteRead(object: EObject): void {
    if (object.$origin instanceof TargetModel) this.#targetReads++;
  }

  /**
   * For an expression without effects, which `compile` makes with the given revision. Its results and indexes hold for
   * the whole run, unless it turns out to read what can change.
   */
  watching(compile: (revision: () => number) => Evaluate): Evaluate {
    let readsTargets = false;
    const evaluate = compile(() => (readsTargets ? this.#revisionOfTargets() : 0));
    return (frame) => {
      const before = this.#targetReads;
      const value = evaluate(frame);
      if (this.#targetReads !== before) readsTargets = true;
      return value;
    };
  }

  /** Asking counts as reading, since it may bring back a result that was read earlier. */
  #revisionOfTargets(): number {
    this.#targetReads++;
    return this.outputs.reduce((sum, { model }) => sum + model.objects.length + model.discarded.size, revision() + 1);
  }

  /** `Metamodel!Class`. */
  findType([metamodelName = "", name = ""]: readonly string[], at: () => Position): EClassifier | Diagnostic {
    if (metamodelName === NATIVE) {
      return error("unsupported", `Java's types, such as ${quote(name)}, are not available.`, at());
    }
    const metamodel = this.metamodels.get(metamodelName);
    if (!metamodel) {
      const known = [...this.metamodels.keys()];
      const hint = didYouMean(metamodelName, known) ?? (known.length > 0 ? `Use ${quoteList(known)}.` : undefined);
      return error("unknown-metamodel", `No metamodel ${quote(metamodelName)} is declared.`, at(), hint);
    }
    const found = metamodel.find(name);
    if (found) return found;
    const meant = this.qualifiedName(name);
    const classes = metamodel.classes.flatMap((one) => (one.ePackage === Ecore.ePackage ? [] : one.name)).sort();
    const hint = meant
      ? `Did you mean ${quote(meant)}?`
      : (didYouMean(name, metamodel.names) ??
        (classes.length > 0 ? `It has ${quoteList(classes, "and")}.` : undefined));
    return error("unknown-class", `Metamodel ${quote(metamodelName)} has no class ${quote(name)}.`, at(), hint);
  }

  /** `Zoo!Bird` for `Bird`. */
  qualifiedName(name: string): string | undefined {
    const owner = [...this.metamodels].find(([, metamodel]) => metamodel.find(name))?.[0];
    return owner && `${owner}!${name}`;
  }

  /** Those of a class and of all its subclasses, or of all classes. */
  tablesBelow(type: EClass | null = null): FeatureTable[] {
    this.#tables ??= [...new Set([...this.metamodels.values()].flatMap(({ classes }) => classes))].map(tableOf);
    return [...(type ? [tableOf(type)] : []), ...this.#tables.filter((table) => table.conformsTo(type))];
  }

  modelNamed(name: string): Model | undefined {
    return [...this.#listed, ...this.outputs].find((declared) => declared.name === name)?.model;
  }

  modelOf(object: EObject): Model | undefined {
    const resource = resourceOf(object);
    const holds = ({ model }: Declared): boolean => model instanceof SourceModel && model.resource === resource;
    return TargetModel.of(object) ?? this.inputs.find(holds)?.model;
  }

  /** Where a new instance goes, unless it is told otherwise. */
  outputFor(type: EClass, metamodelName?: string): TargetModel | undefined {
    return (this.outputs.find(({ metamodel }) => metamodel === metamodelName) ?? this.#outputsKnowing(type)[0])?.model;
  }

  #outputsKnowing(type: EClass): Declared<TargetModel>[] {
    return this.outputs.filter(({ metamodel = "" }) =>
      this.metamodels.get(metamodel)?.classes.some((own) => tableOf(own).conformsTo(type)),
    );
  }

  /** The name of the metamodel that a class is known by. */
  metamodelNameOf(type: EClassifier): string | undefined {
    return [...this.metamodels].find(([, { packages }]) => packages.some((one) => one === type.ePackage))?.[0];
  }

  instancesOf(type: EClass): Collection {
    return this.extentOf(undefined)(type);
  }

  /** `allInstances()` for the classes of a metamodel. Two names for one metamodel keep their models apart. */
  extentOf(metamodelName: string | undefined): (type: EClass) => Collection {
    const isEcore = this.metamodels.get(metamodelName ?? "")?.packages.includes(Ecore.ePackage);
    const ranges = ({ metamodel }: Declared): boolean =>
      isEcore || metamodelName === undefined || (metamodel ?? metamodelName) === metamodelName;
    const extent =
      this.#extents.get(metamodelName) ?? this.extentIn(this.#listed.filter(ranges).map(({ model }) => model));
    this.#extents.set(metamodelName, extent);
    return extent;
  }

  /** Gives the same collection while no instance is added, which lets look-ups in it be indexed. */
  extentIn(models: readonly Model[]): (type: EClass) => Collection {
    const known = new Map<EClass, { all: Collection; changes: number; mayGrow: boolean }>();
    return (type) => {
      const earlier = known.get(type);
      const mayGrow = earlier?.mayGrow ?? this.#outputsKnowing(type).some(({ model }) => models.includes(model));
      if (mayGrow) this.#targetReads++;
      // An instance that is discarded shortens its list, so it counts twice.
      const changes = models.reduce((sum, model) => sum + model.instancesOf(type).length + 2 * model.discarded.size, 0);
      if (earlier?.changes === changes) return earlier.all;
      const instances = ([] as EObject[]).concat(...models.map((model) => model.instancesOf(type)));
      const all = new Collection(this.machine.listsInputsOnly ? "Sequence" : "OrderedSet", instances);
      known.set(type, { all, changes, mayGrow });
      return all;
    };
  }

  /** To EMFVM, a metamodel is one more model of Ecore. */
  #metamodelsAsModels(): Declared[] {
    const seen = new Set(this.inputs.map(({ model }) => (model instanceof SourceModel ? model.resource : null)));
    return [...this.metamodels].flatMap(([name, { packages }]) => {
      const resource = packages[0] && packages[0] !== Ecore.ePackage ? resourceOf(packages[0]) : null;
      if (!resource || seen.has(resource)) return [];
      seen.add(resource);
      return [{ name, model: new SourceModel(name, resource), metamodel: "" }];
    });
  }
}
