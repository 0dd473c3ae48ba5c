import { noteStep } from "./journal.js";
import type { EObject } from "./object.js";
import type { Slot } from "./slot.js";
import { explicitLists, ownList, storedList } from "./storage.js";

/** Says whether a list counts as set even while it is empty. */
export function markExplicit(object: EObject, slot: Slot, isExplicit: boolean): void {
  if (explicitLists.has(storedList(object, slot)) === isExplicit) return;
  if (isExplicit) explicitLists.add(ownList(object, slot));
  else explicitLists.delete(storedList(object, slot));
  noteStep({ kind: "explicit", object, slot, old: !isExplicit });
}
