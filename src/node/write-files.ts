import { mkdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { type GeneratedFile, RECORD_FILE } from "../generate/index.js";
import { fileError } from "./file-error.js";
import { writeAtomically } from "./safe-write.js";
import { planWrite } from "./write-plan.js";

export interface WriteOptions {
  /** Also overwrite or remove files that were edited by hand, and overwrite files that mdd did not write. */
  readonly force?: boolean;
  /** @internal The template that ran. Its earlier files go even if it now gave none. */
  readonly template?: string;
}

/** Paths relative to the folder. */
export interface WriteReport {
  readonly written: readonly string[];
  readonly unchanged: readonly string[];
  readonly removed: readonly string[];
}

/** Removes the folders above `path` that are now empty. */
function prune(folder: string, path: string): void {
  try {
    for (let parent = dirname(path); parent !== "."; parent = dirname(parent)) rmdirSync(join(folder, parent));
  } catch {
    // This one still holds something.
  }
}

/**
 * Makes `folder` hold the generated files: all of them, or if anything stands in the way, none. Files that are the
 * same are not touched, those that their template no longer gives are removed, and work by hand is never lost.
 */
export async function writeFiles(
  files: readonly GeneratedFile[],
  folder: string,
  options: WriteOptions = {},
): Promise<WriteReport> {
  const { changed, unchanged, stale, record } = planWrite(files, folder, options.force === true, options.template);
  // Stale files go first, since a new file may need their place, but only aside until all is written.
  const aside: { from: string; to: string }[] = [];
  try {
    for (const [index, path] of stale.entries()) {
      const move = { from: join(folder, path), to: join(folder, `.mdd-${process.pid}-${index}.old`) };
      renameSync(move.from, move.to);
      aside.push(move);
      prune(folder, path);
    }
    const pending = record === undefined ? changed : [...changed, { path: RECORD_FILE, text: record }];
    writeAtomically(
      pending.map(({ path, text }) => ({
        path: join(folder, path),
        name: join(folder, path),
        content: [Buffer.from(text)],
      })),
    );
  } catch (problem) {
    for (const { from, to } of aside) {
      mkdirSync(dirname(from), { recursive: true });
      renameSync(to, from);
    }
    throw fileError(problem, "cannot-write", join(folder, stale[aside.length] ?? ""));
  }
  for (const { to } of aside) rmSync(to);
  return { written: changed.map(({ path }) => path), unchanged, removed: stale };
}
