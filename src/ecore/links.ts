// The other end of a link: the target's container, or its opposite feature.
import { record } from "./changes.js";
import type { FeatureMapEntry } from "./feature-map.js";
import { slotFor } from "./feature-table.js";
import type { EObject } from "./object.js";
import type { Slot } from "./slot.js";
import {
  forgetMembers,
  holds,
  notePending,
  putInList,
  putSingle,
  storedList,
  takeFromList,
  takeValue,
} from "./storage.js";

/** The slot in which `target` stores the way back over `slot`. */
export function oppositeSlot(slot: Slot, target: EObject): Slot | undefined {
  const back = slot.opposite && !slot.containment && !target.$proxy ? target.$table.slotOf(slot.opposite) : undefined;
  return back && !back.view ? back : undefined;
}

export function setContainer(child: EObject, container: EObject | null, slot: Slot): void {
  const old = child.$container;
  child.$container = container;
  child.$containment = container && slot;
  const back = slot.opposite && child.$table.slotOf(slot.opposite);
  if (back) record("set", child, back, container, old);
}

/** Takes an object out of its container, or out of the roots of its resource. Links to it stay. */
export function detach(child: EObject): void {
  const { $container: container, $containment: slot } = child;
  if (!container || !slot) {
    child.$resource?.dropRoot(child);
    return;
  }
  const own = container.$table.slotOf(slot.feature);
  if (own && !own.view) takeValue(container, own, child);
  for (const map of container.$table.contentSlots) {
    const entries = map.isFeatureMap ? (storedList(container, map) as FeatureMapEntry[]) : [];
    const index = entries.findIndex((entry) => entry.value === child && entry.feature === slot.feature);
    if (index >= 0) takeFromList(container, map, index);
  }
  setContainer(child, null, slot);
}

/** The object that a stored value links to, if any, and the feature that it does so by: an entry has its own. */
export function linkIn(owner: EObject, slot: Slot, value: unknown): { via: Slot; target: EObject | null } {
  const entry = slot.isFeatureMap ? (value as FeatureMapEntry) : undefined;
  const via = entry ? slotFor(owner.$table, entry.feature) : slot;
  return { via, target: via.isReference ? ((entry ? entry.value : value) as EObject | null) : null };
}

/** Called when `value` has been put into `slot`. A child must have been detached before. */
export function connect(owner: EObject, slot: Slot, value: unknown): void {
  const { via, target } = linkIn(owner, slot, value);
  if (!target) return;
  if (target.$proxy) notePending(owner, slot);
  if (via.containment) setContainer(target, owner, via);
  const back = oppositeSlot(via, target);
  if (!back) return;
  if (back.many) {
    const list = storedList(target, back);
    if (!holds(list, owner)) putInList(target, back, owner, list.length);
    return;
  }
  const rival = target.$values[back.index] as EObject | null | undefined;
  const rivalSlot = rival && rival !== owner ? rival.$table.slotOf(via.feature) : undefined;
  if (rival && rivalSlot) takeValue(rival, rivalSlot, target);
  putSingle(target, back, owner);
}

/** Called when `value` has been taken out of `slot`. */
export function disconnect(owner: EObject, slot: Slot, value: unknown): void {
  const { via, target } = linkIn(owner, slot, value);
  if (!target) return;
  if (via.containment && target.$container === owner) setContainer(target, null, via);
  const back = oppositeSlot(via, target);
  if (back) takeValue(target, back, owner);
}

/** A child in another file must be a root there, have no other container, and not contain `owner`. */
function canAdopt(owner: EObject, child: EObject): boolean {
  for (let above: EObject | null = owner; above; above = above.$container) if (above === child) return false;
  return child.$resource !== null && (child.$container ?? owner) === owner;
}

/** Replaces the proxies in a slot by their targets, loading their files. Those that lead nowhere stay. */
export function resolvePending(owner: EObject, slot: Slot): void {
  // Taken out first, so that a file which links back here does not start the same work again.
  if (!owner.$pending?.delete(slot)) return;
  let isComplete = true;
  const resolve = (value: unknown, via: Slot): unknown => {
    const link = via.isReference ? (value as EObject | null | undefined)?.$proxy : null;
    if (!link) return value;
    const target = link.resolve();
    if (!target?.$table.conformsTo(via.type) || (via.containment && !canAdopt(owner, target))) {
      isComplete = false;
      return value;
    }
    if (via.containment && !target.$container) [target.$container, target.$containment] = [owner, via];
    return target;
  };
  const resolveEntry = (entry: FeatureMapEntry): FeatureMapEntry => {
    const value = resolve(entry.value, slotFor(owner.$table, entry.feature));
    return value === entry.value ? entry : { feature: entry.feature, value };
  };
  if (slot.many) {
    const list = storedList(owner, slot) as unknown[];
    list.forEach((item, index) => {
      list[index] = slot.isFeatureMap ? resolveEntry(item as FeatureMapEntry) : resolve(item, slot);
    });
    forgetMembers(list);
  } else owner.$values[slot.index] = resolve(owner.$values[slot.index], slot);
  if (!isComplete) notePending(owner, slot);
  else if (owner.$pending?.size === 0) owner.$pending = null;
}
