export * from "./metamodel.js";
export * from "./program.js";
export * from "./run.js";
export * from "./syntax/header.js";
export { allExpressions } from "./syntax/walk.js";
