import { asList, readStored, removeWhere } from "./access.js";
import { deliver } from "./changes.js";
import { checkContainable } from "./checks.js";
import { allContents, resourceOf, topOf, walk } from "./contents.js";
import type { FeatureMapEntry } from "./feature-map.js";
import { detach, linkIn, resolvePending } from "./links.js";
import type { EReference } from "./metaclasses.js";
import type { DynamicObject, EObject } from "./object.js";
import type { Slot } from "./slot.js";

/** An object that links to another, and the feature through which it does. */
export interface Usage {
  readonly object: DynamicObject;
  readonly feature: EReference;
}

function mayHoldLinks(slot: Slot): boolean {
  return !slot.view && (slot.isFeatureMap || (slot.isReference && !slot.containment && !slot.isContainer));
}

/** Visits the stored links of `object`, other than to its children and its container. */
export function forEachLink(object: EObject, visit: (target: EObject, via: Slot, stored: Slot) => void): void {
  for (const slot of object.$table.slots) {
    if (object.$values[slot.index] === undefined || !mayHoldLinks(slot)) continue;
    for (const item of asList(slot, readStored(object, slot))) {
      const { via, target } = linkIn(object, slot, item);
      if (target && !via.containment) visit(target, via, slot);
    }
  }
}

/** Follows every link that leaves the file, loading what it leads to. */
export function resolveAll(object: EObject): void {
  if (object.$pending !== null) for (const slot of [...object.$pending]) resolvePending(object, slot);
}

/** The roots of all that could refer to `object`: its workspace, or else its own tree. */
function surroundings(object: EObject): readonly EObject[] {
  const resource = resourceOf(object);
  if (resource) return (resource.owner?.resources ?? [resource]).flatMap(({ roots }) => roots);
  return [topOf(object)];
}

function forEachLinkInto(
  targets: ReadonlySet<EObject>,
  scope: readonly EObject[],
  visit: (object: EObject, via: Slot, stored: Slot) => void,
): void {
  walk(scope, (object) => {
    resolveAll(object);
    forEachLink(object, (target, via, stored) => {
      if (targets.has(target)) visit(object, via, stored);
    });
  });
}

/** Who refers to `target`, among all open files of its workspace. Its container does not count. */
export function usages(target: EObject): Usage[] {
  const found: Usage[] = [];
  forEachLinkInto(new Set([target]), surroundings(target), (object, via) => {
    const last = found.at(-1);
    if (last?.object === object && last.feature === via.feature) return;
    found.push({ object: object as DynamicObject, feature: via.feature as EReference });
  });
  return found;
}

/** Takes objects out of their containers, and clears every link to them or to anything below them. */
export function deleteObjects(objects: EObject | readonly EObject[]): void {
  const roots = [objects].flat();
  for (const root of roots) checkContainable(null, root);
  const doomed = new Set(allContents(roots));
  const holders = new Map<EObject, Set<Slot>>();
  const onePerFile = new Map(roots.map((root) => [resourceOf(root) ?? root, root]));
  const scope = [...new Set([...onePerFile.values()].flatMap(surroundings))];
  forEachLinkInto(doomed, scope, (object, _, stored) => {
    if (!doomed.has(object)) holders.set(object, (holders.get(object) ?? new Set<Slot>()).add(stored));
  });
  for (const [object, slots] of holders) {
    for (const slot of slots) {
      removeWhere(object, slot, (item) =>
        doomed.has((slot.isFeatureMap ? (item as FeatureMapEntry).value : item) as EObject),
      );
    }
  }
  for (const root of roots) {
    detach(root);
    root.$resource?.dropRoot(root);
  }
  deliver();
}
