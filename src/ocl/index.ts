// OCL as the other layers see it. What users see is chosen in src/core.ts.

export * from "./compile/compiler.js";
export * from "./compile/dialect.js";
export * from "./compile/extent.js";
export * from "./compile/frame.js";
export * from "./compile/model-access.js";
export * from "./library/iterations.js";
export * from "./library/java-regex.js";
export * from "./library/library.js";
export { compare } from "./library/ordering.js";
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
