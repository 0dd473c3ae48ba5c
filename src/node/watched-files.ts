// What a build has looked at. Asking again works on every file system, and after any editor's way of saving.
import { readdirSync, statSync } from "node:fs";
import { dirname, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { FolderEntry } from "../workspace/index.js";
import { importedPackages } from "./module-imports.js";
import { NodeHost } from "./node-host.js";
import type { StagedFiles } from "./staged-modules.js";

/** By path, how each file or folder was. A folder whose entries count has a slash at its end. */
export type Stamps = Map<string, string>;

/** Editors' backups and locks. */
const IGNORED_NAME = /^[.#]|~$/;

export function stampOf(path: string): string {
  try {
    if (/[/\\]$/.test(path))
      return readdirSync(path)
        .filter((name) => !IGNORED_NAME.test(name))
        .join("/");
    const found = statSync(path, { throwIfNoEntry: false });
    return found?.isFile() ? `${found.size} ${found.mtimeMs} ${found.ctimeMs}` : found ? "folder" : "";
  } catch {
    return "";
  }
}

export function hasChanged(stamps: Stamps): boolean {
  for (const [path, stamp] of stamps) if (stampOf(path) !== stamp) return true;
  return false;
}

/** Stamps each file before it is first read, so that a change during the build is seen too. */
export class StampingHost extends NodeHost {
  readonly stamps: Stamps = new Map();

  override stat(uri: string): ReturnType<NodeHost["stat"]> {
    this.#stamp(uri);
    return super.stat(uri);
  }

  override list(folder: string): FolderEntry[] {
    this.#stamp(folder);
    return super.list(folder);
  }

  override read(uri: string, length?: number): Uint8Array {
    this.#stamp(uri);
    return super.read(uri, length);
  }

  override importAmong(uri: string, staged: StagedFiles): Promise<Record<string, unknown>> {
    importedPackages(fileURLToPath(uri), (path) => this.#stampPath(path));
    return super.importAmong(uri, staged);
  }

  /** Takes the build's own changes to files, and to the folders above them, as seen. */
  accept(paths: readonly string[]): void {
    const changed = new Set(paths);
    for (const path of changed) {
      changed.add(dirname(path));
      for (const key of [path, path + sep]) if (this.stamps.has(key)) this.stamps.set(key, stampOf(key));
    }
  }

  #stamp(uri: string): void {
    try {
      this.#stampPath(fileURLToPath(uri));
    } catch {
      // It names no local file.
    }
  }

  #stampPath(path: string): void {
    if (!this.stamps.has(path)) this.stamps.set(path, stampOf(path));
  }
}
