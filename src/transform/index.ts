export type { Trace } from "./engine/trace.js";
export * from "./transform.js";
export * from "./transformation.js";
