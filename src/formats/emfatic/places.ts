import type { Position, SourceText } from "../../diagnostics/index.js";
import {
  type EClass,
  type EObject,
  type EStructuralFeature,
  type Initializer,
  type Origin,
  tableOf,
} from "../../ecore/index.js";
import { placeOf, put } from "../placement.js";

/** Sets values and adds to lists, without the checks and events of an edit, which would double the time to read. */
export function fill<T extends EObject>(object: T, values: Initializer<T>): void {
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) continue;
    const place = placeOf(object.$table.requireSlot(name));
    if (place.slot.many) for (const item of value as unknown[]) put(object, place, item);
    else put(object, place, value);
  }
}

/** Makes the objects of one file, and knows where each of them and their values stand. */
export class Places implements Origin {
  readonly #valueOffsets = new Map<number, Record<string, number | undefined>>();

  constructor(readonly source: SourceText) {}

  create<T extends EObject>(eClass: EClass<T>, offset: number, values: Initializer<T> = {}): T {
    const object = new (tableOf(eClass).Instance)() as T;
    fill(object, values);
    object.$origin = this;
    object.$offset = offset;
    return object;
  }

  /** Notes where the values of `features` stand. */
  mark(object: EObject, features: readonly string[], offset: number | undefined): void {
    if (offset === undefined) return;
    const offsets = this.#valueOffsets.get(object.$offset) ?? Object.create(null);
    for (const feature of features) offsets[feature] = offset;
    this.#valueOffsets.set(object.$offset, offsets);
  }

  locate(offset: number, feature?: EStructuralFeature): Position {
    return this.source.positionAt(this.#valueOffsets.get(offset)?.[feature?.name ?? ""] ?? offset);
  }
}
