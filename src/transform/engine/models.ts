import type { Position } from "../../diagnostics/index.js";
import {
  type EClass,
  EObject,
  type EStructuralFeature,
  type FeatureTable,
  type Origin,
  positionOf,
  type Resource,
  walk,
} from "../../ecore/index.js";
import type { Link } from "./links.js";

/** A model as a transformation sees it. */
export abstract class Model {
  readonly #instances = new Map<EClass, { found: EObject[]; searched: number }>();
  /** The class of each object, side by side: a search among the objects themselves would fetch each from memory. */
  protected readonly tables: FeatureTable[] = [];
  readonly #discarded = new Set<EObject>();

  constructor(readonly name: string) {}

  /** The objects that have left the model. */
  get discarded(): ReadonlySet<EObject> {
    return this.#discarded;
  }

  discard(objects: Iterable<EObject>): void {
    for (const object of objects) this.#discarded.add(object);
    this.#instances.clear();
  }

  /** In document order, or in the order of their making. The list only grows. */
  abstract get objects(): readonly EObject[];

  /** The list is the model's own, and grows with it. */
  instancesOf(type: EClass): readonly EObject[] {
    const known = this.#instances.get(type) ?? { found: [], searched: 0 };
    this.#instances.set(type, known);
    const { objects } = this;
    if (known.searched === objects.length) return known.found;
    const { tables } = this;
    while (tables.length < objects.length) tables.push((objects[tables.length] as EObject).$table);
    const discarded = this.#discarded.size > 0 ? this.#discarded : undefined;
    let table: FeatureTable | undefined;
    let conforms = false;
    for (let index = known.searched; index < objects.length; index++) {
      if (tables[index] !== table) {
        table = tables[index] as FeatureTable;
        conforms = table.conformsTo(type);
      }
      if (conforms && !discarded?.has(objects[index] as EObject)) known.found.push(objects[index] as EObject);
    }
    known.searched = objects.length;
    return known.found;
  }
}

/** A model that is only read. */
export class SourceModel extends Model {
  #objects: EObject[] | undefined;

  constructor(
    name: string,
    readonly resource: Resource<EObject>,
    /** Copies, to be read in place of the resource's own objects. */
    objects?: EObject[],
  ) {
    super(name);
    this.#objects = objects;
  }

  get objects(): readonly EObject[] {
    if (this.#objects) return this.#objects;
    const objects: EObject[] = [];
    walk(this.resource.roots, (object) => {
      objects.push(object);
      this.tables.push(object.$table);
    });
    this.#objects = objects;
    return objects;
  }
}

/**
 * A model that may be changed: a new one, or the copy of an input. It is the origin of its objects, so each knows its
 * model and its maker without a table, and a problem with one is reported where its source stands.
 */
export class TargetModel extends Model implements Origin {
  readonly objects: EObject[] = [];
  /** By offset, for the objects that are copies. They come first. */
  readonly #originals: EObject[] = [];
  readonly #makers: (Link | undefined)[] = [];

  static of(object: EObject): TargetModel | undefined {
    const origin = object.$origin;
    // A copy of a target has its origin and offset too.
    return origin instanceof TargetModel && origin.objects[object.$offset] === object ? origin : undefined;
  }

  /** In the order of their making. */
  get roots(): EObject[] {
    return this.objects.filter((object) => !object.$container && !this.discarded.has(object));
  }

  /** The new object has no container, and becomes a root unless it is given one. */
  create(table: FeatureTable, maker?: Link): EObject {
    const object = new table.Instance(this, this.objects.length);
    this.objects.push(object);
    this.#makers.push(maker);
    return object;
  }

  adoptCopy(copy: EObject, original: EObject): void {
    copy.$id = original.$id;
    this.#originals.push(original);
    copy.$origin = this;
    copy.$offset = this.objects.push(copy) - 1;
    this.#makers.push(undefined);
  }

  /** Records that a rule has taken a copy for its target. */
  attribute(object: EObject, maker: Link): void {
    this.#makers[object.$offset] = maker;
  }

  makerOf(object: EObject): Link | undefined {
    return this.#makers[object.$offset];
  }

  originalOf(object: EObject): EObject | undefined {
    return this.#originals[object.$offset];
  }

  locate(offset: number, feature?: EStructuralFeature): Position {
    const original = this.#originals[offset];
    const maker = this.#makers[offset];
    const isInput = (value: unknown): value is EObject =>
      value instanceof EObject && (value.$origin !== this || value.$offset < this.#originals.length);
    const source = original ?? maker?.sources.find(isInput);
    return (source && positionOf(source, original && feature)) ?? maker?.rule.locate() ?? { file: this.name };
  }
}
