import { metamodelChanged } from "./feature-table.js";
import { endEdit, journalReaders, noteStep } from "./journal.js";
import type { EStructuralFeature } from "./metaclasses.js";
import type { EObject } from "./object.js";
import type { Slot } from "./slot.js";

/** One change to one feature. An edit that moves an object, or has an opposite end, makes several. */
export interface Change {
  /** `set` and `unset` concern a single value; `add`, `remove` and `reorder` a list. */
  readonly kind: "set" | "unset" | "add" | "remove" | "reorder";
  /** Both are null when the roots of a resource change. */
  readonly object: EObject | null;
  readonly feature: EStructuralFeature | null;
  readonly value: unknown;
  readonly oldValue: unknown;
  /** The place in the list, for `add` and `remove`. */
  readonly index?: number;
}

type ChangeListener = (change: Change) => void;

const listeners = new WeakMap<object, Set<ChangeListener>>();
const undelivered: [ChangeListener, Change][] = [];
const changedMetaObjects = new Set<EObject>();
let listenerCount = 0;
/** Most listeners are on a resource, and then an edit deep in a model need not ask each container for its own. */
let objectListenerCount = 0;
let changeCount = 0;

/** Grows with every change to any model, so that a cache can tell whether it is still good. */
export function revision(): number {
  return changeCount;
}

export function listen(target: object, listener: ChangeListener): () => void {
  const own = listeners.get(target) ?? new Set();
  const entry: ChangeListener = (change) => listener(change);
  listeners.set(target, own.add(entry));
  const count = (by: number): void => {
    listenerCount += by;
    if ("$table" in target) objectListenerCount += by;
  };
  count(1);
  return () => {
    if (own.delete(entry)) count(-1);
  };
}

export function recordOn(target: object, change: Change): void {
  changeCount++;
  for (const listener of listeners.get(target) ?? []) undelivered.push([listener, change]);
}

/** Takes values as they are stored, so that of an unset feature is undefined. */
export function record(
  kind: Change["kind"],
  object: EObject,
  slot: Slot,
  value: unknown,
  oldValue: unknown,
  index?: number,
): void {
  changeCount++;
  if (object.$origin !== null) object.$origin.isEdited = true;
  if (object.$table.isMeta) changedMetaObjects.add(object);
  // A container is not stored in its slot: it follows from the step at the other end.
  if (journalReaders.size > 0 && !slot.isContainer)
    noteStep({ kind, object, slot, value, old: oldValue, index: index ?? 0 });
  if (listenerCount === 0) return;
  const visible = (stored: unknown): unknown => (stored === undefined && !slot.many ? slot.defaultValue : stored);
  const change: Change = {
    kind,
    object,
    feature: slot.feature,
    value: visible(value),
    oldValue: visible(oldValue),
    index,
  };
  for (let next: EObject | null = object; next; next = next.$container) {
    if (objectListenerCount > 0) recordOn(next, change);
    if (next.$resource) recordOn(next.$resource, change);
  }
}

/** Ends an edit. Listeners hear of its changes only now, when both ends of each link agree again. */
export function deliver(): void {
  if (changedMetaObjects.size > 0) {
    const changed = [...changedMetaObjects];
    changedMetaObjects.clear();
    changed.forEach(metamodelChanged);
  }
  endEdit();
  if (undelivered.length > 0) for (const [listener, change] of undelivered.splice(0)) listener(change);
}
