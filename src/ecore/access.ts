// Reading and editing by slot. Each edit is checked first, keeps both ends of links in step, and tells listeners.
import { deliver, record } from "./changes.js";
import { checkEditable, checkValue, refusal } from "./checks.js";
import { describeValue } from "./describe.js";
import { markExplicit } from "./explicit-lists.js";
import { entryFor, viewIndexes, viewValues } from "./feature-map.js";
import { connect, detach, disconnect, linkIn, resolvePending } from "./links.js";
import type { EObject } from "./object.js";
import type { Slot } from "./slot.js";
import { explicitLists, holds, NONE, putInList, putSingle, storedList, takeFromList } from "./storage.js";
import { sameValue } from "./value-types.js";

/** The value of a feature, with links into other files followed. A list is the kernel's own: do not change it. */
export function read(object: EObject, slot: Slot): unknown {
  if (object.$pending !== null) resolvePending(object, slot.view?.map ?? slot);
  if (slot.body !== null && (slot.derived || !isSet(object, slot))) {
    return slot.body(object) ?? (slot.many ? NONE : null);
  }
  return readStored(object, slot);
}

/** As `read`, but loads no file and runs no body. */
export function readStored(object: EObject, slot: Slot): unknown {
  if (!slot.isPlain) {
    // A container in another file is stored, as a link, like any other target.
    if (slot.isContainer && object.$containment?.feature === slot.opposite) return object.$container;
    if (slot.view) {
      const values = viewValues(object, slot, slot.view);
      return slot.many ? values : values.length > 0 ? values[0] : slot.defaultValue;
    }
  }
  const value = object.$values[slot.index];
  return value !== undefined ? value : slot.many ? NONE : slot.defaultValue;
}

/** The values of a feature of either kind, as a list without a single feature's null. */
export function asList(slot: Slot, value: unknown): readonly unknown[] {
  return slot.many ? (value as readonly unknown[]) : value === null ? NONE : [value];
}

export function isSet(object: EObject, slot: Slot): boolean {
  if (slot.isContainer) return readStored(object, slot) !== null;
  if (slot.view) return viewIndexes(object, slot.view).length > 0;
  const value = object.$values[slot.index];
  if (value === undefined) return false;
  if (slot.many) return (value as unknown[]).length > 0 || explicitLists.has(value as unknown[]);
  if (slot.unsettable || (slot.body !== null && !object.$table.isMeta)) return true;
  if (slot.isReference) return value !== null;
  return typeof value === "object" || typeof value === "number"
    ? !sameValue(value, slot.defaultValue)
    : value !== slot.defaultValue;
}

function beginEdit(object: EObject, slot: Slot): void {
  checkEditable(object, slot);
  if (object.$pending !== null) resolvePending(object, slot.view?.map ?? slot);
}

/** The child that `value` brings into `slot`, if any. */
function childIn(object: EObject, slot: Slot, value: unknown): EObject | null {
  const { via, target } = linkIn(object, slot, value);
  return via.containment ? target : null;
}

function setSingle(object: EObject, slot: Slot, value: unknown): void {
  const old = object.$values[slot.index];
  if (old === value) return;
  if (slot.containment && value) detach(value as EObject);
  putSingle(object, slot, value);
  if (old) disconnect(object, slot, old);
  if (value === null || value === undefined) return;
  connect(object, slot, value);
  if (slot.twin) setSingle(object, slot.twin, undefined);
}

function moveInto(object: EObject, slot: Slot, container: EObject | null): void {
  if (readStored(object, slot) === container) return;
  object.$values[slot.index] = undefined;
  const down = container && slot.opposite && container.$table.slotOf(slot.opposite);
  if (!container || !down) detach(object);
  else if (down.many) insertItem(container, down, object, Number.POSITIVE_INFINITY);
  else assign(container, down, object);
}

/** Returns false where a unique list already has the value. */
function insertItem(object: EObject, slot: Slot, value: unknown, index: number): boolean {
  if (slot.view) {
    const at = viewIndexes(object, slot.view)[index] ?? Number.POSITIVE_INFINITY;
    return insertItem(object, slot.view.map, entryFor(slot, value), at);
  }
  const child = childIn(object, slot, value);
  const isThere = slot.containment
    ? child?.$container === object && child.$containment?.feature === slot.feature
    : slot.unique && holds(storedList(object, slot), value);
  if (isThere) return false;
  if (child) detach(child);
  putInList(object, slot, value, Math.min(index, storedList(object, slot).length));
  connect(object, slot, value);
  return true;
}

function removeItem(object: EObject, slot: Slot, index: number): void {
  if (slot.view) removeItem(object, slot.view.map, viewIndexes(object, slot.view)[index] as number);
  else disconnect(object, slot, takeFromList(object, slot, index));
}

function assignList(object: EObject, slot: Slot, values: readonly unknown[]): void {
  const keepsMembers = slot.unique && !slot.view;
  const wanted = keepsMembers ? new Set(values) : undefined;
  const old = slot.view ? viewValues(object, slot, slot.view) : storedList(object, slot);
  for (let index = old.length - 1; index >= 0; index--) if (!wanted?.has(old[index])) removeItem(object, slot, index);
  for (const value of values) insertItem(object, slot, value, Number.POSITIVE_INFINITY);
  if (slot.unsettable && !slot.view) markExplicit(object, slot, true);
  if (!wanted) return;
  // Members that stay are only reordered, which leaves the lists at their other ends alone.
  const order = [...wanted];
  const list = storedList(object, slot) as unknown[];
  if (order.every((value, index) => value === list[index])) return;
  const before = list.splice(0);
  for (const value of order) list.push(value);
  record("reorder", object, slot, order, before);
}

function assign(object: EObject, slot: Slot, value: unknown): void {
  if (slot.many) assignList(object, slot, value as unknown[]);
  else if (slot.isContainer) moveInto(object, slot, value as EObject | null);
  else if (slot.view) {
    const at = viewIndexes(object, slot.view)[0];
    if (at !== undefined) removeItem(object, slot.view.map, at);
    if (value === null && !slot.unsettable) return;
    insertItem(object, slot.view.map, entryFor(slot, value), at ?? Number.POSITIVE_INFINITY);
  } else setSingle(object, slot, value);
}

/** Sets a single value, or replaces a whole list. */
export function write(object: EObject, slot: Slot, value: unknown): void {
  beginEdit(object, slot);
  if (slot.many) {
    if (typeof value !== "object" || value === null || !(Symbol.iterator in value)) {
      throw refusal("wrong-type", object, slot, `takes a list, not ${describeValue(value)}`);
    }
    const items = Array.from(value as Iterable<unknown>, (item) => checkValue(object, slot, item));
    assign(object, slot, items);
  } else assign(object, slot, checkValue(object, slot, value));
  deliver();
}

/** Appends to a list. A unique list ignores what it already holds. */
export function append(object: EObject, slot: Slot, value: unknown): void {
  beginEdit(object, slot);
  insertItem(object, slot, checkValue(object, slot, value), Number.POSITIVE_INFINITY);
  deliver();
}

/** Replaces `count` members of a list, from `start` on, by `items`. */
export function splice(object: EObject, slot: Slot, start: number, count: number, items: readonly unknown[]): void {
  beginEdit(object, slot);
  const values = items.map((item) => checkValue(object, slot, item));
  for (let index = start + count - 1; index >= start; index--) removeItem(object, slot, index);
  let at = start;
  for (const value of values) if (insertItem(object, slot, value, at)) at++;
  deliver();
}

export function unset(object: EObject, slot: Slot): void {
  beginEdit(object, slot);
  clear(object, slot);
  deliver();
}

/** Unsets a feature, changeable or not, and leaves it to the caller to `deliver` the changes. */
export function clear(object: EObject, slot: Slot): void {
  if (slot.many || slot.view) {
    assignList(object, slot, NONE);
    markExplicit(object, slot, false);
  } else if (slot.isContainer) moveInto(object, slot, null);
  else setSingle(object, slot, undefined);
}

/** Removes the values that `unwanted` picks from a stored feature, and leaves it to the caller to `deliver`. */
export function removeWhere(object: EObject, slot: Slot, unwanted: (value: unknown) => boolean): void {
  const values = asList(slot, readStored(object, slot));
  for (let index = values.length - 1; index >= 0; index--) {
    if (!unwanted(values[index])) continue;
    if (slot.many) removeItem(object, slot, index);
    else clear(object, slot);
  }
}
