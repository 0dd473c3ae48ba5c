import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { inputError } from "../diagnostics/index.js";
import { decodeText } from "../formats/index.js";
import { readMatch, type SavedMatch, writeMatch } from "../games/match/index.js";
import { DurableFolder } from "./durable-folder.js";
import { LIMITS } from "./limits.js";
import { Refusal } from "./refusal.js";

const ID = /^[\w-]{1,64}$/;
/** A file holds the seed of its dice. */
const OWNER_ONLY = 0o600;

/** A file for each match. None is read until it is asked for, so a damaged one harms no other. */
export class MatchStore {
  readonly #files: DurableFolder;
  #count: number;

  constructor(readonly folder: string) {
    this.#files = new DurableFolder(folder);
    this.#count = this.#countFiles();
  }

  newId(): string {
    if (this.#count >= LIMITS.storedMatches) this.#count = this.#countFiles();
    if (this.#count >= LIMITS.storedMatches)
      throw new Refusal(503, "too-many-matches", `This server keeps at most ${LIMITS.storedMatches} matches.`);
    this.#count++;
    return randomBytes(10).toString("hex");
  }

  /** Undefined if there is no such match. */
  async read(id: string): Promise<SavedMatch | undefined> {
    const file = this.pathOf(id);
    const found = ID.test(id) ? await stat(file).catch(() => undefined) : undefined;
    if (!found?.isFile()) return undefined;
    if (found.size > LIMITS.matchFileBytes) throw inputError("too-large", "It is too large for a match.", { file });
    return readMatch(decodeText(file, await readFile(file)).text, file);
  }

  write(id: string, match: SavedMatch): Promise<void> {
    return this.#files.write(basename(this.pathOf(id)), writeMatch(match), OWNER_ONLY);
  }

  pathOf(id: string): string {
    return join(this.folder, `${id}.xmi`);
  }

  #countFiles(): number {
    return readdirSync(this.folder).length;
  }
}
