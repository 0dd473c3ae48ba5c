// One end of one value at a time. Nothing here checks a value, or keeps the other end of a link in step.
import { record } from "./changes.js";
import { markExplicit } from "./explicit-lists.js";
import { FEW_TO_MOVE, gapIn, ListGap } from "./list-gap.js";
import type { EObject } from "./object.js";
import type { Slot } from "./slot.js";

export const NONE: readonly never[] = Object.freeze([]);

/** From this length on, a set answers "is it in the list?", which keeps adding linear. */
const INDEXED_LENGTH = 64;
const memberSets = new WeakMap<readonly unknown[], Set<unknown>>();

/** The lists of unsettable features that are set although they may be empty. */
export const explicitLists = new WeakSet<readonly unknown[]>();

export function storedList(object: EObject, slot: Slot): readonly unknown[] {
  return (object.$values[slot.index] as unknown[] | undefined) ?? NONE;
}

/** The stored list, made on first use. */
export function ownList(object: EObject, slot: Slot): unknown[] {
  object.$values[slot.index] ??= [];
  return object.$values[slot.index] as unknown[];
}

export function holds(list: readonly unknown[], value: unknown): boolean {
  if (list.length < INDEXED_LENGTH) return list.includes(value);
  let members = memberSets.get(list);
  if (!members) {
    members = new Set(list);
    memberSets.set(list, members);
  }
  return members.has(value);
}

export function forgetMembers(list: readonly unknown[]): void {
  memberSets.delete(list);
}

export function notePending(object: EObject, slot: Slot): void {
  object.$pending ??= new Set();
  object.$pending.add(slot);
}

/** For readers: sets a single value or appends to a list, and tells no listener. */
export function storeValue(object: EObject, slot: Slot, value: unknown): void {
  const values = object.$values;
  const list = slot.many ? (values[slot.index] as unknown[] | undefined) : undefined;
  if (list === undefined) values[slot.index] = slot.many ? [value] : value;
  else if (list.push(value) > INDEXED_LENGTH && !slot.containment) memberSets.get(list)?.add(value);
}

export function putSingle(object: EObject, slot: Slot, value: unknown): void {
  const old = object.$values[slot.index];
  if (old === value) return;
  object.$values[slot.index] = value;
  record(value === undefined ? "unset" : "set", object, slot, value, old);
}

export function putInList(object: EObject, slot: Slot, value: unknown, index: number): void {
  const list = ownList(object, slot);
  if (index === list.length) list.push(value);
  else list.splice(index, 0, value);
  if (list.length > INDEXED_LENGTH) memberSets.get(list)?.add(value);
  record("add", object, slot, value, undefined, index);
}

export function takeFromList(object: EObject, slot: Slot, index: number): unknown {
  let gap = gapIn(object, slot);
  const list = gap?.list ?? ownList(object, slot);
  if (list.length - index > FEW_TO_MOVE && slot.isPlain) gap ??= new ListGap(object, slot, list);
  const left = (gap ?? list).length - 1;
  const value = gap ? gap.take(index) : index === left ? list.pop() : list.splice(index, 1)[0];
  if (left >= INDEXED_LENGTH && slot.unique) memberSets.get(list)?.delete(value);
  else memberSets.delete(list);
  if (slot.unsettable && !explicitLists.has(list)) markExplicit(object, slot, true);
  record("remove", object, slot, undefined, value, index);
  return value;
}

/** Takes `value` out of a slot of either kind, if it is there. A list must be unique. */
export function takeValue(object: EObject, slot: Slot, value: unknown): void {
  if (slot.many) {
    const index = gapIn(object, slot)?.indexOf(value) ?? placeIn(storedList(object, slot), value);
    if (index >= 0) takeFromList(object, slot, index);
  } else if (object.$values[slot.index] === value) putSingle(object, slot, null);
}

function placeIn(list: readonly unknown[], value: unknown): number {
  return list[0] === value ? 0 : list.lastIndexOf(value);
}
