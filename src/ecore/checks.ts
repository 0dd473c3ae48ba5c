// What an edit must satisfy. All of it is checked before anything changes.
import { inputError, type MddError, quote } from "../diagnostics/index.js";
import { contentsOf, resourceOf } from "./contents.js";
import { describeObject, describeValue } from "./describe.js";
import type { FeatureMapEntry } from "./feature-map.js";
import { slotFor } from "./feature-table.js";
import { isA } from "./metaclasses.js";
import { EObject } from "./object.js";
import type { Slot } from "./slot.js";

const SHORT_WAY = 16;

export function refusal(code: string, owner: EObject, slot: Slot, why: string): MddError {
  return inputError(code, `Feature ${quote(slot.name)} of ${describeObject(owner)} ${why}.`);
}

function checkNotShared(object: EObject): void {
  if (object.$table.isMeta && resourceOf(object)?.isShared) {
    const message = `${describeObject(object)} belongs to a built-in metamodel, which cannot be changed.`;
    throw inputError("read-only", message, undefined, "Change a copy() of its package.");
  }
}

export function checkEditable(owner: EObject, slot: Slot): void {
  if (!slot.changeable) throw refusal("read-only", owner, slot, "is not changeable");
  if (slot.derived && slot.body) throw refusal("read-only", owner, slot, "is derived, so it cannot be set");
  checkNotShared(owner);
}

export function checkContainable(container: EObject | null, child: EObject): void {
  checkNotShared(child);
  let steps = 0;
  for (let above = container; above; above = above.$container) {
    if (above === child) throw inputError("containment-cycle", `${describeObject(child)} cannot contain itself.`);
    // An object without children can only contain itself, which spares deep models the walk up.
    if (++steps === SHORT_WAY && !child.$pending && contentsOf(child).length === 0) return;
  }
}

/** Returns `value` as the slot holds it. */
export function checkValue(owner: EObject, slot: Slot, value: unknown): unknown {
  if (value === null || value === undefined) {
    if (slot.many && (slot.isFeatureMap || (slot.isReference && !slot.view))) {
      throw refusal("wrong-type", owner, slot, "cannot hold null");
    }
    // Java's primitives have no null, and a file could not hold one.
    if (slot.valueType.zero !== null && !slot.unsettable) {
      throw refusal("wrong-type", owner, slot, `takes ${slot.valueType.expected}, not null`);
    }
    return null;
  }
  const held = slot.isReference
    ? value instanceof EObject && (value.$proxy || value.$table.conformsTo(slot.type)) && value
    : slot.valueType.coerce(value);
  if (slot.isReference ? !held : held === undefined) {
    const expected = slot.isReference
      ? `an instance of ${quote(slot.type?.name ?? "EObject")}`
      : slot.valueType.expected;
    const given = typeof value === "string" ? `the text ${quote(value)}` : describeValue(value);
    throw refusal("wrong-type", owner, slot, `takes ${expected}, not ${given}`);
  }
  if (slot.containment) checkContainable(owner, held as EObject);
  if (slot.isContainer) checkContainable(held as EObject, owner);
  if (!slot.isFeatureMap) return held;
  const entry = held as FeatureMapEntry;
  if (!isA(entry.feature, "EStructuralFeature") || !entry.feature.$container) {
    throw refusal("wrong-type", owner, slot, "takes entries whose `feature` is a feature of a class");
  }
  const checked = checkValue(owner, slotFor(owner.$table, entry.feature), entry.value);
  return checked === entry.value ? entry : { feature: entry.feature, value: checked };
}
