export * from "./chain.js";
export type { Trace } from "./engine/trace.js";
export * from "./open.js";
export * from "./output-paths.js";
export * from "./transform.js";
export type { Setup, Transformation } from "./transformation.js";
