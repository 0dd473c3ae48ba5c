import type { Slot } from "./slot.js";

/** KM3's metamodels have a data type that is only called Boolean. ATL takes it for Java's, which is false when unset. */
export function isFalseWhenUnset({ type, many, unsettable, defaultValue }: Slot): boolean {
  return type?.name === "Boolean" && type.instanceClassName === null && !many && !unsettable && defaultValue !== true;
}
