export { type Invariant, invariant } from "./invariants.js";
export { isFalseWhenUnset } from "./km3.js";
export * from "./validate.js";
export * from "./validate-files.js";
