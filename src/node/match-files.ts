import { statSync } from "node:fs";
import { resolve } from "node:path";
import { inputError } from "../diagnostics/index.js";
import { type SavedMatch, writeMatch } from "../games/match/index.js";
import { fileError } from "./file-error.js";
import { writeAtomically } from "./safe-write.js";

/** The files of one match. It replaces no file but the one that it came from, and those that it wrote. */
export class MatchFiles {
  readonly #own = new Set<string>();

  /** `last` is the file that was read or written last. */
  constructor(public last?: string) {
    if (last !== undefined) this.#own.add(resolve(last));
  }

  write(name: string, match: SavedMatch): void {
    const path = resolve(name);
    if (!this.#own.has(path) && holdsSomething(path, name))
      throw inputError(
        "would-overwrite",
        "The file is there already, and is left as it is.",
        { file: name },
        "Choose another name.",
      );
    writeAtomically([{ path, name, content: [Buffer.from(writeMatch(match, name))] }]);
    this.#own.add(path);
    this.last = name;
  }
}

function holdsSomething(path: string, name: string): boolean {
  try {
    const found = statSync(path, { throwIfNoEntry: false });
    return found?.isFile() === true && found.size > 0;
  } catch (problem) {
    throw fileError(problem, "cannot-write", name);
  }
}
