export { allExpressions } from "./effects.js";
export * from "./metamodel.js";
export * from "./program.js";
export * from "./run.js";
export { placeOf } from "./syntax/ast.js";
export * from "./syntax/header.js";
