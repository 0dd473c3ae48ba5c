import { open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";

export const UNFINISHED = ".unfinished";

let temporaryFiles = 0;

async function flushed(path: string, flags: string, mode?: number, text?: string): Promise<void> {
  const file = await open(path, flags, mode);
  try {
    if (text !== undefined) await file.writeFile(text);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** Once this returns, the text outlives a crash or a power cut. Until then, the old file is whole. */
export async function writeDurably(path: string, text: string, mode?: number): Promise<void> {
  const temporary = `${path}.${temporaryFiles++}${UNFINISHED}`;
  try {
    await flushed(temporary, "w", mode, text);
    await rename(temporary, path);
  } catch (problem) {
    await rm(temporary, { force: true });
    throw problem;
  }
  // Windows, and some network drives, cannot flush a folder.
  await flushed(dirname(path), "r").catch(() => {});
}
