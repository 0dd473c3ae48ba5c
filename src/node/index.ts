export * from "./node-host.js";
export * from "./node-workspace.js";
