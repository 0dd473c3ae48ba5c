// The two commonest edits of a reference, for code that makes millions of them.
import { deliver } from "./changes.js";
import { checkContainable } from "./checks.js";
import type { FeatureTable } from "./feature-table.js";
import { setContainer } from "./links.js";
import type { EObject } from "./object.js";
import type { Slot } from "./slot.js";
import { putInList, putSingle, storedList } from "./storage.js";

/** Does what `write` or `append` would. False, with nothing changed, where only those can tell what to do. */
export type QuickLink = (owner: EObject, target: EObject) => boolean;

/** For a single link with no other end, and for a list of children. Undefined for any other slot of `table`. */
export function quickLink(table: FeatureTable, slot: Slot): QuickLink | undefined {
  const isOfKind = slot.containment ? slot.many : slot.isReference && !slot.many && !slot.opposite;
  if (!isOfKind || !slot.isPlain || !slot.changeable || table.isMeta) return undefined;
  return (owner, target) => {
    if (owner.$pending !== null || target.$proxy !== null || !target.$table.conformsTo(slot.type)) return false;
    if (!slot.containment) putSingle(owner, slot, target);
    else if (target.$container === null && target.$resource === null) {
      checkContainable(owner, target);
      putInList(owner, slot, target, storedList(owner, slot).length);
      setContainer(target, owner, slot);
    } else return false;
    deliver();
    return true;
  };
}
