import { allContents } from "./contents.js";
import { copyDate } from "./dates.js";
import type { FeatureMapEntry } from "./feature-map.js";
import { slotFor } from "./feature-table.js";
import type { EObject } from "./object.js";
import type { Slot } from "./slot.js";
import { explicitLists, notePending, ownList, storeValue } from "./storage.js";

function blankCopy(original: EObject): EObject {
  const copied = new original.$table.Instance();
  copied.$proxy = original.$proxy;
  copied.$origin = original.$origin;
  copied.$offset = original.$offset;
  return copied;
}

/** Copies whole trees, and returns the copy of each object in them. */
export function copyAll(roots: readonly EObject[]): Map<EObject, EObject> {
  const copies = new Map(allContents(roots).map((original) => [original, blankCopy(original)]));

  /** Undefined where the value is left out. */
  const copyValue = (owner: EObject, stored: Slot, via: Slot, value: unknown): unknown => {
    if (value instanceof Date) return copyDate(value);
    if (value instanceof Uint8Array) return value.slice();
    if (value === null || !(via.isReference || via.isFeatureMap)) return value;
    if (via.isFeatureMap) {
      const entry = value as FeatureMapEntry;
      const copied = copyValue(owner, stored, slotFor(owner.$table, entry.feature), entry.value);
      return copied === undefined ? undefined : { feature: entry.feature, value: copied };
    }
    const target = value as EObject;
    const inner = target.$proxy ? blankCopy(target) : copies.get(target);
    if (!inner || (target.$proxy && via.opposite)) return via.opposite || via.containment ? undefined : target;
    if (inner.$proxy) notePending(owner, stored);
    if (via.containment) [inner.$container, inner.$containment] = [owner, via];
    return inner;
  };

  for (const [original, copied] of copies) {
    for (const slot of original.$table.slots) {
      const value = original.$values[slot.index];
      if (value === undefined) continue;
      if (slot.many && explicitLists.has(value as unknown[])) explicitLists.add(ownList(copied, slot));
      for (const item of slot.many ? (value as unknown[]) : [value]) {
        const itemCopy = copyValue(copied, slot, slot, item);
        if (itemCopy !== undefined) storeValue(copied, slot, itemCopy);
      }
    }
  }
  return copies;
}

/**
 * A deep copy. Links within the copied objects lead to the copies. Links to the outside stay, except those with an
 * opposite, which would change the original. An `xmi:id` is not copied.
 */
export function copy<T extends EObject>(object: T): T;
export function copy<T extends EObject>(objects: readonly T[]): T[];
export function copy(originals: EObject | readonly EObject[]): unknown {
  const roots = [originals].flat();
  const copies = copyAll(roots);
  return Array.isArray(originals) ? roots.map((root) => copies.get(root)) : copies.get(originals as EObject);
}
