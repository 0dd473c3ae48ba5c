import { mkdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { type GeneratedFile, RECORD_FILE } from "../generate/index.js";
import { fileError } from "./file-error.js";
import { writeAtomically } from "./safe-write.js";
import { planWrites, type WritePlan } from "./write-plan.js";

/** What `writeFiles` may do. */
export interface WriteOptions {
  /** Also overwrite or remove files that were edited by hand, and overwrite files that mdd did not write. */
  readonly force?: boolean | undefined;
  /** Changes nothing, and reports what would change. */
  readonly dryRun?: boolean | undefined;
  /** @internal The template that ran. Its earlier files go even if it now gave none. */
  readonly template?: string;
}

/** What became of each file, by its path from the folder. */
export interface WriteReport {
  readonly written: readonly string[];
  readonly unchanged: readonly string[];
  readonly removed: readonly string[];
}

/** @internal Where a template's files go unless the user says. */
export const defaultFolderFor = (template: string): string => join("generated", template);

/** @internal Removes the folders above `path` that are now empty. */
export function prune(folder: string, path: string): void {
  try {
    for (let parent = dirname(path); parent !== "."; parent = dirname(parent)) rmdirSync(join(folder, parent));
  } catch {
    // This one still holds something.
  }
}

/** @internal Carries out all of the plans, or none. */
export function carryOut(plans: readonly WritePlan[]): void {
  // Stale files go first, since a new file may need their place, but only aside until all is written.
  const aside: { from: string; to: string }[] = [];
  let current = "";
  try {
    for (const { folder, name, stale, dropsRecord } of plans) {
      for (const path of dropsRecord ? [...stale, RECORD_FILE] : stale) {
        current = join(name, path);
        const move = { from: join(folder, path), to: join(folder, `.mdd-${process.pid}-${aside.length}.old`) };
        renameSync(move.from, move.to);
        aside.push(move);
        prune(folder, path);
      }
    }
    writeAtomically(
      plans.flatMap(({ folder, name, changed, record }) =>
        [...changed, ...(record === undefined ? [] : [{ path: RECORD_FILE, bytes: Buffer.from(record) }])].map(
          ({ path, bytes }) => ({ path: join(folder, path), name: join(name, path), content: [bytes] }),
        ),
      ),
    );
  } catch (problem) {
    for (const { from, to } of aside) {
      mkdirSync(dirname(from), { recursive: true });
      renameSync(to, from);
    }
    throw fileError(problem, "cannot-write", current);
  }
  for (const { to } of aside) rmSync(to);
}

/** @internal */
export function reportOf({ changed, unchanged, stale }: WritePlan): WriteReport {
  return { written: changed.map(({ path }) => path), unchanged, removed: stale };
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
  const { force, template = files[0]?.template ?? "" } = options;
  const plans = planWrites([{ folder, name: folder, files, templates: [template], force }]);
  if (!options.dryRun) carryOut(plans);
  return reportOf(plans[0] as WritePlan);
}
