// OCL as the other layers see it. What users see is chosen in src/core.ts.
export * from "./compile/frame.js";
export * from "./limits.js";
export * from "./syntax/ast.js";
export type { Parsed, ParserOptions } from "./syntax/base-parser.js";
export * from "./syntax/expression-parser.js";
export * from "./syntax/tokens.js";
export * from "./values/collection.js";
export * from "./values/equality.js";
export * from "./values/map.js";
export * from "./values/model-values.js";
export * from "./values/numbers.js";
export * from "./values/print.js";
export * from "./values/types.js";
export * from "./values/value.js";
