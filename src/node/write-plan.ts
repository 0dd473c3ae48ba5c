// Decides what writing generated files would do to a folder, and refuses before anything is touched.
import { lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, error, quote, throwIfErrors, usageError } from "../diagnostics/index.js";
import { type GeneratedFile, OutputPaths, RECORD_FILE, tidyPath } from "../generate/index.js";
import { fileError } from "./file-error.js";
import { filesOf, fingerprint, formatRecord, type GeneratedRecord, parseRecord } from "./generated-record.js";

export interface WritePlan {
  readonly changed: readonly GeneratedFile[];
  readonly unchanged: readonly string[];
  /** Files that the templates gave last time, and that none gives now. */
  readonly stale: readonly string[];
  /** The new text of the record, unless it stays the same. */
  readonly record: string | undefined;
}

/** What stands at a path, or else at `path`, a step on the way to it that is no folder. */
type Occupant = { kind: "nothing" } | { kind: "file" | "folder" | "link"; path: string };

function occupantOf(folder: string, path: string): Occupant {
  const steps = path.split("/");
  for (let depth = 1; depth <= steps.length; depth++) {
    const sofar = steps.slice(0, depth).join("/");
    const found = lstatSync(join(folder, sofar), { throwIfNoEntry: false });
    if (!found) return { kind: "nothing" };
    if (!found.isDirectory()) return { kind: found.isFile() ? "file" : "link", path: sofar };
  }
  return { kind: "folder", path };
}

function checkPaths(files: readonly GeneratedFile[]): void {
  const paths = new OutputPaths();
  throwIfErrors(
    files.flatMap(({ path }) => {
      const objection = paths.claim(path);
      return objection ? [error("bad-output-path", `The path ${quote(path)} ${objection}.`)] : [];
    }),
  );
}

class Planner {
  /** By path, so that one obstacle in the way of many files is reported once. */
  readonly refusals = new Map<string, Diagnostic>();
  readonly oldRecordText: string | undefined;
  readonly #record: GeneratedRecord;
  /** What the record says of the templates that ran, and of the others. */
  readonly #own: ReturnType<typeof filesOf>;
  readonly #foreign: ReturnType<typeof filesOf>;
  readonly #stale: ReadonlySet<string>;

  constructor(
    readonly folder: string,
    readonly force: boolean,
    readonly templates: ReadonlySet<string>,
    readonly files: readonly Required<GeneratedFile>[],
  ) {
    const record = occupantOf(folder, RECORD_FILE);
    if (record.kind === "link" || record.kind === "folder") this.#refuseObstacle(record);
    this.oldRecordText = record.kind === "file" ? this.#read(RECORD_FILE) : undefined;
    this.#record =
      this.oldRecordText === undefined ? new Map() : parseRecord(this.oldRecordText, join(folder, RECORD_FILE));
    this.#own = filesOf(this.#record, (template) => templates.has(template));
    this.#foreign = filesOf(this.#record, (template) => !templates.has(template));
    const wanted = new Set([...files.map(({ path }) => path), ...this.#foreign.keys()]);
    this.#stale = new Set([...this.#own.keys()].filter((path) => !wanted.has(path) && this.#isFile(path)));
  }

  /** A file stays on record for another template, unless it now gets another text. */
  newRecord(): GeneratedRecord {
    const record = new Map([...this.#record].map(([template, files]) => [template, new Map(files)]));
    for (const template of this.templates) record.set(template, new Map());
    for (const { path, text, template } of this.files) {
      const print = fingerprint(text);
      for (const files of record.values()) if (files.get(path) !== print) files.delete(path);
      record.get(template)?.set(path, print);
    }
    return record;
  }

  staleFiles(): string[] {
    for (const path of this.#stale) {
      if (fingerprint(this.#read(path)) !== this.#own.get(path)?.print)
        this.#refuseLoss(path, "This file is no longer generated, but it was edited by hand.", "remove");
    }
    return [...this.#stale];
  }

  needsWriting({ path, text }: GeneratedFile): boolean {
    const occupant = occupantOf(this.folder, path);
    if (occupant.kind === "nothing" || this.#willGo(occupant)) return true;
    if (occupant.kind !== "file" || occupant.path !== path) {
      this.#refuseObstacle(occupant);
      return true;
    }
    const present = fingerprint(this.#read(path));
    if (present === fingerprint(text)) return false;
    const objection = this.#whyKeep(path, present);
    if (objection) this.#refuseLoss(path, objection, "overwrite");
    return true;
  }

  #whyKeep(path: string, present: string): string | undefined {
    const foreign = this.#foreign.get(path);
    const recorded = foreign ?? this.#own.get(path);
    if (!recorded) return "A file that mdd did not write is in the way.";
    if (recorded.print !== present) return "This generated file was edited by hand.";
    // Files of no template are anybody's to replace.
    return foreign?.template ? `The template ${quote(foreign.template)} gave this file, with another text.` : undefined;
  }

  /** Whether it is a stale file, or a folder of nothing else. Where case is ignored, a stale file has many names. */
  #willGo({ kind, path }: Exclude<Occupant, { kind: "nothing" }>): boolean {
    if (this.#stale.size === 0 || kind === "link") return false;
    if (kind === "file") return this.#stale.has(path) || (!this.#own.has(path) && this.#isStaleByAnotherName(path));
    const inside = readdirSync(join(this.folder, path)).map((name) => occupantOf(this.folder, `${path}/${name}`));
    return inside.length > 0 && inside.every((occupant) => occupant.kind === "nothing" || this.#willGo(occupant));
  }

  #isStaleByAnotherName(path: string): boolean {
    const identity = (name: string): bigint => statSync(join(this.folder, name), { bigint: true }).ino;
    return [...this.#stale].some((old) => old.toLowerCase() === path.toLowerCase() && identity(old) === identity(path));
  }

  #isFile(path: string): boolean {
    const occupant = occupantOf(this.folder, path);
    return occupant.kind === "file" && occupant.path === path;
  }

  #read(path: string): string {
    return readFileSync(join(this.folder, path), "utf8");
  }

  #refuse(path: string, message: string, hint: string): void {
    this.refusals.set(path, error("refused-write", message, { file: join(this.folder, path) }, hint));
  }

  #refuseLoss(path: string, message: string, verb: string): void {
    if (!this.force) this.#refuse(path, message, `Nothing was written. Move it away, or add --force to ${verb} it.`);
  }

  #refuseObstacle({ kind, path }: Exclude<Occupant, { kind: "nothing" }>): void {
    const messages = {
      file: "A file stands where a folder is needed.",
      folder: "A folder stands where a file is needed.",
      link: "This is a link or a device, so writing to it could reach outside the output folder.",
    };
    this.#refuse(path, messages[kind], "Nothing was written. Move it away, or choose another folder.");
  }
}

export function planWrite(given: readonly GeneratedFile[], folder: string, force: boolean, ran?: string): WritePlan {
  const files = given.map(({ path, text, template = ran ?? "" }) => ({ path: tidyPath(path), text, template }));
  const templates = new Set(files.length > 0 ? files.map(({ template }) => template) : [ran ?? ""]);
  checkPaths(files);
  try {
    if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
      throw usageError("cannot-write", "This is a file, where a folder is needed.", undefined, { file: folder });
    const planner = new Planner(folder, force, templates, files);
    const changed = new Set(files.filter((file) => planner.needsWriting(file)));
    const stale = planner.staleFiles();
    throwIfErrors([...planner.refusals.values()]);
    const record = formatRecord(planner.newRecord());
    const isSame = planner.oldRecordText === undefined ? files.length === 0 : planner.oldRecordText === record;
    return {
      changed: [...changed],
      unchanged: files.filter((file) => !changed.has(file)).map(({ path }) => path),
      stale,
      record: isSame ? undefined : record,
    };
  } catch (problem) {
    throw fileError(problem, "cannot-write", (problem as NodeJS.ErrnoException).path ?? folder);
  }
}
