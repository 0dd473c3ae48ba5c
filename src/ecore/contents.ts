import type { FeatureMapEntry } from "./feature-map.js";
import type { EObject } from "./object.js";
import type { Resource } from "./resource.js";

/** The resource whose file holds the object. */
export function resourceOf(object: EObject): Resource<EObject> | null {
  let top = object;
  while (top.$resource === null && top.$container !== null) top = top.$container;
  return top.$resource;
}

/** The outermost container, in whichever file, or else the object itself. */
export function topOf(object: EObject): EObject {
  let top = object;
  while (top.$container) top = top.$container;
  return top;
}

/** Pushes the children, last first. Children in other files are left out. */
function pushChildren(object: EObject, stack: EObject[]): void {
  const { contentSlots } = object.$table;
  for (let at = contentSlots.length - 1; at >= 0; at--) {
    const slot = contentSlots[at];
    const value = slot && object.$values[slot.index];
    if (!slot || !value) continue;
    const items = slot.many ? (value as unknown[]) : [value];
    for (let index = items.length - 1; index >= 0; index--) {
      const entry = slot.isFeatureMap ? (items[index] as FeatureMapEntry) : undefined;
      const child = (entry ? entry.value : items[index]) as EObject | null;
      if (entry && (child?.$container !== object || child.$containment?.feature !== entry.feature)) continue;
      if (child && child.$proxy === null && child.$resource === null) stack.push(child);
    }
  }
}

export function contentsOf(object: EObject): EObject[] {
  const children: EObject[] = [];
  pushChildren(object, children);
  return children.reverse();
}

/** Visits `roots` and everything below them in document order, without recursion. */
export function walk(roots: readonly EObject[], visit: (object: EObject) => void): void {
  const stack = roots.toReversed();
  for (let object = stack.pop(); object; object = stack.pop()) {
    visit(object);
    pushChildren(object, stack);
  }
}

/** `roots` and everything below them, in document order. */
export function allContents(roots: readonly EObject[]): EObject[] {
  const all: EObject[] = [];
  walk(roots, (object) => all.push(object));
  return all;
}
