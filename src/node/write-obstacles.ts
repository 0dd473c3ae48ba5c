// What stands in an output folder where a file is to go.
import { lstatSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** What stands at a path, or else at `path`, a step on the way to it that is no folder. */
export interface Occupant {
  readonly kind: "file" | "folder" | "link";
  readonly path: string;
}

export const OBSTACLES: Readonly<Record<Occupant["kind"], string>> = {
  file: "A file stands where a folder is needed.",
  folder: "A folder stands where a file is needed.",
  link: "This is a link or a device, so writing to it could reach outside the output folder.",
};

export function occupantOf(folder: string, path: string): Occupant | undefined {
  const steps = path.split("/");
  for (let depth = 1; depth <= steps.length; depth++) {
    const sofar = steps.slice(0, depth).join("/");
    const found = lstatSync(join(folder, sofar), { throwIfNoEntry: false });
    if (!found) return undefined;
    if (!found.isDirectory()) return { kind: found.isFile() ? "file" : "link", path: sofar };
  }
  return { kind: "folder", path };
}

/** The files in a folder that are no longer generated. */
export class StaleFiles {
  readonly paths: readonly string[];
  readonly #byLowerCase: ReadonlyMap<string, string>;

  constructor(
    readonly folder: string,
    unwanted: readonly string[],
  ) {
    this.paths = unwanted.filter((path) => {
      const occupant = occupantOf(folder, path);
      return occupant?.kind === "file" && occupant.path === path;
    });
    this.#byLowerCase = new Map(this.paths.map((path) => [path.toLowerCase(), path]));
  }

  /** Whether it is a stale file, or a folder of nothing else. Where case is ignored, a stale file has many names. */
  include({ kind, path }: Occupant): boolean {
    if (this.paths.length === 0 || kind === "link") return false;
    if (kind === "file") {
      const namesake = this.#byLowerCase.get(path.toLowerCase());
      const identity = (name: string): bigint => statSync(join(this.folder, name), { bigint: true }).ino;
      return namesake !== undefined && (namesake === path || identity(namesake) === identity(path));
    }
    const inside = readdirSync(join(this.folder, path)).map((name) => occupantOf(this.folder, `${path}/${name}`));
    return inside.length > 0 && inside.every((occupant) => !occupant || this.include(occupant));
  }
}
