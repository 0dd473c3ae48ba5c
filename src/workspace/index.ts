/** @internal */
export { isConstraintFile } from "./constraints.js";
export * from "./convert.js";
export type * from "./domain.js";
export * from "./embedded-metamodel.js";
export * from "./host.js";
export { isInLibrary, type Locator } from "./locator.js";
export * from "./memory-host.js";
export * from "./model-files.js";
export * from "./query.js";
/** @internal */
export * from "./settings-file.js";
export * from "./shared-metamodel.js";
/** @internal */
export * from "./stack-frames.js";
export * from "./workspace.js";
export * from "./writing.js";
/** @internal */
export * from "./xml-dialect.js";
