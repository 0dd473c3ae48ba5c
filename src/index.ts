// `mdd`: the core, on Node's file system.
export * from "./core.js";
export { type NodeWorkspaceOptions as WorkspaceOptions, Workspace } from "./node/index.js";
