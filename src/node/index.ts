export * from "./default-model.js";
export * from "./node-host.js";
export * from "./node-workspace.js";
export * from "./write-files.js";
