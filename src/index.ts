// `mdd`: the core, on Node's file system.
import { checkGame } from "./games/check.js";
import { checkGamesWith } from "./games/domain.js";

export * from "./core.js";
export { type BuildOptions, build } from "./node/build.js";
export {
  type NodeWorkspaceOptions as WorkspaceOptions,
  Workspace,
  type WriteOptions,
  type WriteReport,
  writeFiles,
} from "./node/index.js";
export { type InitOptions, init } from "./node/init.js";
export { type GameServer, type ServeOptions, serve } from "./server/serve.js";

checkGamesWith(checkGame);
