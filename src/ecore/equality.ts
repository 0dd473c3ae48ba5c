import { asList, isSet, readStored } from "./access.js";
import { xmlName, xmlNamespace } from "./annotations.js";
import type { FeatureMapEntry } from "./feature-map.js";
import { resolvePending } from "./links.js";
import type { EStructuralFeature } from "./metaclasses.js";
import { EObject } from "./object.js";
import { sameValue } from "./value-types.js";

/** Features that were made on demand for a wildcard are equal when they are spelt alike. */
function sameFeature(a: EStructuralFeature, b: EStructuralFeature): boolean {
  return a === b || (xmlName(a) === xmlName(b) && xmlNamespace(a) === xmlNamespace(b));
}

/**
 * Whether two objects, or two lists of them, have the same classes, set features and values, with children and link
 * targets that are equal in turn. As in EMF, each object may be the counterpart of only one other.
 */
export function equals(a: EObject | readonly EObject[], b: EObject | readonly EObject[]): boolean {
  const rightOf = new Map<EObject, EObject>();
  const taken = new Set<EObject>();
  const open: [EObject, EObject][] = [];

  const pair = (left: unknown, right: unknown): boolean => {
    if (!(left instanceof EObject && right instanceof EObject)) return sameValue(left, right);
    if (left.$proxy || right.$proxy) return left.$proxy?.written === right.$proxy?.written;
    if (rightOf.has(left) || taken.has(right)) return rightOf.get(left) === right;
    rightOf.set(left, right);
    taken.add(right);
    if (left !== right) open.push([left, right]);
    return left.$table === right.$table;
  };
  const pairEntries = (left: unknown, right: unknown): boolean => {
    const [x, y] = [left as FeatureMapEntry, right as FeatureMapEntry];
    return sameFeature(x.feature, y.feature) && pair(x.value, y.value);
  };
  const pairLists = (left: readonly unknown[], right: readonly unknown[], match = pair): boolean =>
    left.length === right.length && left.every((item, index) => match(item, right[index]));

  if (!pairLists([a].flat(), [b].flat())) return false;
  for (let next = open.pop(); next; next = open.pop()) {
    const [left, right] = next;
    for (const slot of left.$table.slots) {
      if (slot.derived || slot.isContainer) continue;
      if (isSet(left, slot) !== isSet(right, slot)) return false;
      const [x = [], y = []] = next.map((object) => {
        resolvePending(object, slot);
        return asList(slot, readStored(object, slot));
      });
      if (!pairLists(x, y, slot.isFeatureMap ? pairEntries : pair)) return false;
    }
  }
  return true;
}
