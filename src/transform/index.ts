export type { Trace } from "./engine/index.js";
export * from "./transform.js";
export * from "./transformation.js";
