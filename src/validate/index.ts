export { type Invariant, invariant } from "./invariants.js";
export * from "./validate.js";
export * from "./validate-files.js";
