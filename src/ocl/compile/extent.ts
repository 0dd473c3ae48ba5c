import {
  type EClass,
  type EObject,
  type FeatureTable,
  forEachLink,
  type Resource,
  resolveAll,
  resourceOf,
  revision,
  topOf,
  walk,
} from "../../ecore/index.js";
import { Collection } from "../values/collection.js";
import type { Extent } from "./frame.js";

type Model = Resource<EObject>;

const GATHERINGS_BEFORE_WATCHING = 3;

/** Visits the objects of `model`, and then those of the models that it leads to. */
function walkLinked(model: Model, visit: (object: EObject) => void): Set<Model> {
  const models = new Set([model]);
  const isMetamodel = ({ roots }: Model): boolean => roots[0]?.$table.isMeta === true;
  const hasPeers = (): boolean =>
    !!model.owner?.resources.some((other) => other !== model && isMetamodel(other) === isMetamodel(model));
  const reach = (target: EObject): void => {
    const other = target.$proxy ? null : resourceOf(target);
    if (other && !other.isShared && isMetamodel(other) === isMetamodel(model)) models.add(other);
  };
  let followsLinks = hasPeers();
  for (const { roots } of models) {
    walk(roots, (object) => {
      if (object.$pending !== null) {
        resolveAll(object);
        followsLinks ||= hasPeers();
      }
      visit(object);
      if (!followsLinks) return;
      forEachLink(object, reach);
      if (object.$container && object.$resource) reach(object.$container);
      for (const slot of object.$table.contentSlots) {
        for (const child of [object.$values[slot.index] ?? []].flat() as EObject[]) if (child.$resource) reach(child);
      }
    });
  }
  return models;
}

class ModelExtent implements Extent {
  readonly #home: Model | EObject;
  readonly #instances = new Map<EClass<EObject>, Collection>();
  #objects: EObject[] | undefined;
  #revision = 0;
  #gatherings = 0;
  #isWatching = false;

  constructor(home: Model | EObject) {
    this.#home = home;
  }

  instancesOf(type: EClass<EObject>): Collection {
    if (!this.#objects || (!this.#isWatching && this.#revision !== revision())) this.#gather();
    let instances = this.#instances.get(type);
    if (!instances) {
      const verdicts = new Map<FeatureTable, boolean>();
      const conforms = ({ $table }: EObject): boolean =>
        verdicts.get($table) ?? (verdicts.set($table, $table.conformsTo(type)).get($table) as boolean);
      instances = new Collection("Set", this.#objects?.filter(conforms) ?? []);
      this.#instances.set(type, instances);
    }
    return instances;
  }

  #gather(): void {
    const objects: EObject[] = [];
    const home = this.#home;
    const keep = (object: EObject): void => void objects.push(object);
    if ("$table" in home) walk([home], keep);
    else {
      const models = walkLinked(home, keep);
      // Something keeps changing, and it may well be another model, such as a transformation's target.
      if (this.#gatherings++ >= GATHERINGS_BEFORE_WATCHING) this.#watch(models);
    }
    this.#objects = objects;
    this.#instances.clear();
    this.#revision = revision();
  }

  /** Listening slows every edit a little, so it ends at the first change. */
  #watch(models: ReadonlySet<Model>): void {
    this.#isWatching = true;
    const stops = Array.from(models, (model) =>
      model.onChange(() => {
        for (const stop of stops) stop();
        this.#isWatching = false;
        this.#gatherings = 0;
      }),
    );
  }
}

const extents = new WeakMap<Model | EObject, Extent>();

export function extentOfModel(home: Model | EObject): Extent {
  const extent = extents.get(home) ?? new ModelExtent(home);
  extents.set(home, extent);
  return extent;
}

/** The object's file and the files that it links to; for an object in no file, its tree. */
export function extentAround(object: EObject): Extent {
  const top = topOf(object);
  return extentOfModel(top.$resource ?? top);
}

export const NO_INSTANCES: Extent = { instancesOf: () => new Collection("Set", []) };
