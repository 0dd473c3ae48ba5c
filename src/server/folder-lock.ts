// The lock is the operating system's, so it ends with its process, and a server that is killed leaves nothing behind.
import { closeSync, constants, mkdirSync, openSync, realpathSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { usageError } from "../diagnostics/index.js";
import { fileError } from "../node/file-error.js";
import { hashOf } from "./tokens.js";

/** The flag of macOS for "open and lock", which Node has no name for. */
const O_EXLOCK = 0x20;
/** Versions of Node pad a shorter name of a socket differently. */
const SOCKET_NAME_LENGTH = 108;

type Unlock = () => Promise<void>;

/** Node cannot lock a file on Linux or Windows, but there only one process can listen under a name. */
function holdName(name: string): Promise<Unlock> {
  const address = process.platform === "win32" ? `\\\\.\\pipe\\${name}` : `\0${name}`.padEnd(SOCKET_NAME_LENGTH, "-");
  return new Promise((resolve, reject) => {
    const holder = createServer((visitor) => visitor.destroy());
    const unlock = (): Promise<void> => new Promise((done) => holder.close(() => done()));
    holder
      .on("error", reject)
      .listen(address, () => resolve(unlock))
      .unref();
  });
}

/** Makes the folder, and keeps other servers of this machine out of it until it is unlocked or this process ends. */
export async function lockFolder(folder: string): Promise<Unlock> {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (problem) {
    throw fileError(problem, "cannot-write", folder);
  }
  try {
    if (process.platform !== "darwin")
      return await holdName(`mdd-serve-${hashOf(`${realpathSync.native(folder)} ${statSync(folder).ino}`)}`);
    const descriptor = openSync(folder, constants.O_RDONLY | constants.O_NONBLOCK | O_EXLOCK);
    return async () => closeSync(descriptor);
  } catch (problem) {
    // Any other failure means that this system has no such lock, which is no reason not to serve.
    if (!["EADDRINUSE", "EAGAIN"].includes((problem as NodeJS.ErrnoException).code ?? "")) return async () => {};
    const hint = "Stop that one, or name another folder with --data.";
    throw usageError("folder-in-use", "Another 'mdd serve' keeps its matches in this folder.", hint, { file: folder });
  }
}
