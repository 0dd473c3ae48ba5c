export * from "./metamodel.js";
export * from "./program.js";
export * from "./run.js";
export { NATIVE, type Named, placeOf } from "./syntax/ast.js";
export * from "./syntax/header.js";
export { allExpressions, type Code } from "./syntax/walk.js";
