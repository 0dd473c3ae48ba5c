import type { MODIFIERS } from "./tokens.js";

/** The feature of Ecore that each modifier sets, and the value that it gives without a `!`. In the order of writing. */
export const MODIFIER_EFFECTS: Readonly<Record<(typeof MODIFIERS)[number], readonly [string, boolean]>> = {
  unique: ["unique", true],
  ordered: ["ordered", true],
  readonly: ["changeable", false],
  volatile: ["volatile", true],
  transient: ["transient", true],
  unsettable: ["unsettable", true],
  derived: ["derived", true],
  id: ["iD", true],
  resolve: ["resolveProxies", true],
};
