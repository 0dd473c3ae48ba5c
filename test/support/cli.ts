import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const SHARED = join(PROJECT, "..", "shared");
/** Built before the tests start. MDD_DIST names another build folder. */
export const MDD = join(PROJECT, process.env.MDD_DIST ?? "dist", "mdd.cjs");

/** A folder that holds `files` until the test ends, and a way to run the command in it. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const path = mkdtempSync(join(tmpdir(), "mdd-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return {
    path,
    read: (name: string) => readFileSync(join(path, name), "utf8"),
    mdd: (args: string[], input = "") =>
      spawnSync(process.execPath, [MDD, ...args], {
        cwd: path,
        input,
        encoding: "utf8",
        env: { ...process.env, FORCE_COLOR: "0" },
      }),
  };
}
