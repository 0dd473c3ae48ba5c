import { closeSync, fsync, mkdirSync, openSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { fileError } from "../node/file-error.js";

const UNFINISHED = ".unfinished";

const flush = promisify(fsync);

/** Only the flush waits for the disk, so only that goes to another thread. */
async function flushed(descriptor: number, text?: string): Promise<void> {
  try {
    if (text !== undefined) writeFileSync(descriptor, text);
    await flush(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A folder whose files outlive a crash or a power cut. */
export class DurableFolder {
  #temporaryFiles = 0;
  #lastFlush: Promise<void> = Promise.resolve();
  #nextFlush: Promise<void> | undefined;

  /** Makes the folder, or clears away what an earlier process did not finish. */
  constructor(readonly path: string) {
    try {
      mkdirSync(path, { recursive: true });
      for (const name of readdirSync(path)) if (name.endsWith(UNFINISHED)) rmSync(join(path, name));
    } catch (problem) {
      throw fileError(problem, "cannot-write", path);
    }
  }

  /** Once this returns, the text is on disk. Until then, the old file is whole. */
  async write(name: string, text: string, mode?: number): Promise<void> {
    const temporary = join(this.path, `${name}.${this.#temporaryFiles++}${UNFINISHED}`);
    try {
      await flushed(openSync(temporary, "w", mode), text);
      renameSync(temporary, join(this.path, name));
    } catch (problem) {
      rmSync(temporary, { force: true });
      throw problem;
    }
    await this.#flushNames();
  }

  /** All that is renamed during one flush of the folder shares the next. */
  #flushNames(): Promise<void> {
    this.#nextFlush ??= this.#lastFlush
      .then(() => {
        this.#nextFlush = undefined;
        return flushed(openSync(this.path, "r"));
      })
      // Windows, and some network drives, cannot flush a folder.
      .catch(() => {});
    this.#lastFlush = this.#nextFlush;
    return this.#nextFlush;
  }
}
