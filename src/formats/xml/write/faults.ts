// What a model may hold and XML may not.
import { type Diagnostic, error, quote } from "../../../diagnostics/index.js";
import { describeObject, type EObject, positionOf, type Slot } from "../../../ecore/index.js";
import { codePointName } from "../characters.js";

export function illegalName(object: EObject, name: string, isRepeated: boolean): Diagnostic {
  const fault = isRepeated ? `the attribute ${quote(name)} twice` : `the name ${quote(name)}`;
  const message = `${describeObject(object)} would be written with ${fault}, which XML does not allow.`;
  const hint = `Give ${isRepeated ? "one of the two features" : "it"} another name in the metamodel.`;
  return error("illegal-name", message, positionOf(object), hint);
}

/** Without a slot, the character is in the object's `xmi:id`. */
export function illegalCharacter(object: EObject, slot: Slot | undefined, code: number): Diagnostic {
  const holder = slot ? `Feature ${quote(slot.name)}` : "The ID";
  const message = `${holder} of ${describeObject(object)} holds ${codePointName(code)}, which XML cannot hold.`;
  return error("illegal-character", message, positionOf(object, slot?.feature), "Remove it, or save as JSON.");
}
