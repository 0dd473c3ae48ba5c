// One of the two models, as the comparison sees it: numbered objects, with only what a file says about them.
import {
  allContents,
  type EObject,
  type FeatureMapEntry,
  type FeatureTable,
  isXmlText,
  NONE,
  type Resource,
  type Slot,
  slotFor,
} from "../ecore/index.js";
import { contentEntries } from "../formats/index.js";

/** The compared features of a class. */
export interface Shape {
  /** Attributes and links. */
  readonly values: readonly Slot[];
  /** Containments and feature maps. */
  readonly lists: readonly Slot[];
  readonly maps: readonly Slot[];
}

/** Classes are known by name, so that two versions of a metamodel compare. */
export function sameClass(a: EObject, b: EObject): boolean {
  return a.$table === b.$table || a.$table.name === b.$table.name;
}

/** The slot of `other` that answers to `slot`. */
export function counterpart(slot: Slot, owner: EObject, other: EObject): Slot | undefined {
  if (owner.$table === other.$table) return slot;
  const found = other.$table.slotOf(slot.feature) ?? other.$table.slotNamed(slot.name);
  return found?.containment === slot.containment && found.isFeatureMap === slot.isFeatureMap && !found.view
    ? found
    : undefined;
}

export class Side {
  /** In document order. An object's `$mark` is its place here. */
  readonly objects: readonly EObject[];
  /** By `$mark`, the same object in the other model. */
  readonly partners: (EObject | undefined)[];
  readonly #shapes = new Map<FeatureTable, Shape>();

  /** `transients` are those that either file gives values all the same. */
  constructor(
    readonly resource: Resource<EObject>,
    readonly transients: ReadonlySet<string | null>,
  ) {
    const skipped = new Set<EObject | null>();
    this.objects = allContents(resource.roots).filter((object) => {
      const isSkipped = !object.$resource && (!this.#counts(object.$containment) || skipped.has(object.$container));
      if (isSkipped) skipped.add(object);
      return !isSkipped;
    });
    this.objects.forEach((object, mark) => {
      object.$mark = mark;
    });
    this.partners = new Array(this.objects.length).fill(undefined);
  }

  #counts(slot: Slot | null): boolean {
    if (!slot?.transient || this.transients.has(slot.name)) return true;
    // What a feature map holds is saved by that map.
    return slot.containment && slot.derived;
  }

  has(object: EObject): boolean {
    return this.objects[object.$mark] === object;
  }

  partnerOf(object: EObject): EObject | undefined {
    return this.partners[object.$mark];
  }

  /** Null for a root, also where another file contains it. */
  parentOf(object: EObject): EObject | null {
    return object.$resource ? null : object.$container;
  }

  shapeOf({ $table: table }: EObject): Shape {
    let shape = this.#shapes.get(table);
    if (!shape) {
      const saved = table.slots.filter(
        (slot) => !slot.view && !slot.isContainer && (!slot.transient || this.transients.has(slot.name)),
      );
      shape = {
        values: saved.filter((slot) => !slot.containment && !slot.isFeatureMap),
        lists: saved.filter((slot) => slot.containment || slot.isFeatureMap),
        maps: saved.filter((slot) => slot.isFeatureMap),
      };
      this.#shapes.set(table, shape);
    }
    return shape;
  }

  #isChild(value: unknown): boolean {
    return value !== null && this.has(value as EObject) && (value as EObject).$resource === null;
  }

  /** The children in one of `lists`, without those that have files of their own. */
  childrenOf(owner: EObject, list: Slot | undefined): readonly EObject[] {
    const stored = list && owner.$values[list.index];
    if (!list || !stored) return NONE;
    const values = list.isFeatureMap
      ? (stored as FeatureMapEntry[]).flatMap(({ feature, value }) =>
          slotFor(owner.$table, feature).containment ? [value] : [],
        )
      : list.many
        ? (stored as unknown[])
        : [stored];
    const isChild = (value: unknown): boolean => this.#isChild(value);
    return (values.every(isChild) ? values : values.filter(isChild)) as EObject[];
  }

  /** What one of `lists` holds besides children, by feature: other entries, and links to children in other files. */
  restOf(owner: EObject, list: Slot | undefined): Map<string, { slot: Slot; values: unknown[] }> | undefined {
    const stored = list && owner.$values[list.index];
    if (!list || !stored) return undefined;
    const values = list.many ? (stored as unknown[]) : [stored];
    if (!list.isFeatureMap && values.every((value) => this.#isChild(value))) return undefined;
    const rest = new Map<string, { slot: Slot; values: unknown[] }>();
    const entries = list.isFeatureMap
      ? contentEntries(owner, list)
      : values.map((value) => ({ feature: list.feature, value }));
    for (const { feature, value } of entries) {
      const slot = slotFor(owner.$table, feature);
      if (slot.containment && this.#isChild(value)) continue;
      const name = entryName({ feature, value });
      if (!rest.get(name)?.values.push(value)) rest.set(name, { slot, values: [value] });
    }
    return rest;
  }
}

/** CDATA is only another way to write text. */
export function entryName({ feature }: FeatureMapEntry): string {
  return feature.name === "cDATA" && isXmlText(feature) ? "text" : (feature.name ?? "");
}
