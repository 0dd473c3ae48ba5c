// Decides what writing generated files would do to a folder, and refuses before anything is touched.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, error, quote, throwIfErrors, usageError } from "../diagnostics/index.js";
import { type GeneratedFile, OutputPaths, RECORD_FILE, tidyPath } from "../generate/index.js";
import { FileContent } from "./file-content.js";
import { fileError } from "./file-error.js";
import {
  type BuiltFolders,
  EMPTY_RECORD,
  formatRecord,
  type GeneratedRecord,
  readRecord,
  recordedFiles,
} from "./generated-record.js";
import { OBSTACLES, type Occupant, occupantOf, StaleFiles } from "./write-obstacles.js";

/** A file of a template, or one such as a model, which comes as bytes and has no protected regions. */
export type Output = GeneratedFile | { readonly path: string; readonly bytes: Uint8Array; readonly template: string };

export interface WriteRequest {
  readonly folder: string;
  /** What messages call the folder. */
  readonly name: string;
  readonly files: readonly Output[];
  /** Those whose earlier files go, even if they now give none. Those of `files` need not be listed. */
  readonly templates: readonly string[];
  readonly force?: boolean;
  /** Whether the file at this whole path must stay, even if it is no longer generated here. */
  readonly isInUse?: (path: string) => boolean;
  /** For the record. Without it, what that says of the build stays. */
  readonly build?: BuiltFolders;
}

export interface WritePlan {
  readonly folder: string;
  readonly name: string;
  readonly changed: readonly { readonly path: string; readonly bytes: Uint8Array }[];
  readonly unchanged: readonly string[];
  /** Files that the templates gave last time, and that none gives now. */
  readonly stale: readonly string[];
  /** The new text of the record, unless it stays the same. */
  readonly record: string | undefined;
  /** Whether the record goes, since it has nothing left to say. */
  readonly dropsRecord: boolean;
}

interface Wanted {
  readonly path: string;
  readonly template: string;
  readonly content: FileContent;
  readonly mayHaveRegions: boolean;
}

function wantedFiles({ files, templates: [first = ""], name }: WriteRequest): Wanted[] {
  const paths = new OutputPaths();
  const faults: Diagnostic[] = [];
  const wanted = files.map((file) => {
    const path = tidyPath(file.path);
    const objection = paths.claim(path);
    if (objection) faults.push(error("bad-output-path", `The path ${quote(path)} ${objection}.`, { file: name }));
    const mayHaveRegions = !("bytes" in file);
    const content = new FileContent("bytes" in file ? Buffer.from(file.bytes) : Buffer.from(file.text), mayHaveRegions);
    const { fault } = content.regions;
    if (fault) faults.push(error("bad-region", fault.message, { file: join(name, path), line: fault.line, column: 1 }));
    return { path, content, mayHaveRegions, template: file.template ?? first };
  });
  throwIfErrors(faults);
  return wanted;
}

class Planner {
  /** By place, so that one obstacle in the way of many files is reported once. */
  readonly refusals = new Map<string, Diagnostic>();
  readonly #files: readonly Wanted[];
  readonly #templates: ReadonlySet<string>;
  readonly #record: GeneratedRecord;
  /** What the record says of the templates that ran, and of the others. */
  readonly #own: ReturnType<typeof recordedFiles>;
  readonly #foreign: ReturnType<typeof recordedFiles>;
  readonly #stale: StaleFiles;
  /** For the new record. */
  readonly #regions = new Map<string, ReadonlyMap<string, string>>();

  constructor(readonly request: WriteRequest) {
    this.#files = wantedFiles(request);
    this.#templates = new Set([...request.templates, ...this.#files.map(({ template }) => template)]);
    this.#record = this.#readRecord();
    this.#own = recordedFiles(this.#record, (template) => this.#templates.has(template));
    this.#foreign = recordedFiles(this.#record, (template) => !this.#templates.has(template));
    const wanted = new Set([...this.#files.map(({ path }) => path), ...this.#foreign.keys()]);
    const unwanted = [...this.#own.keys()].filter(
      (path) => !wanted.has(path) && !request.isInUse?.(join(request.folder, path)),
    );
    this.#stale = new StaleFiles(request.folder, unwanted);
    for (const [path, regions] of this.#record.regions) if (this.#foreign.has(path)) this.#regions.set(path, regions);
  }

  plan(): WritePlan {
    const outcomes = this.#files.map((file) => ({ path: file.path, bytes: this.#bytesToWrite(file) }));
    for (const path of this.#stale.paths) this.#checkRemoval(path);
    const record = formatRecord(this.#newRecord());
    const isNew = record !== formatRecord(this.#record);
    const isEmpty = record === formatRecord(EMPTY_RECORD);
    return {
      folder: this.request.folder,
      name: this.request.name,
      changed: outcomes.flatMap(({ path, bytes }) => (bytes ? { path, bytes } : [])),
      unchanged: outcomes.flatMap(({ path, bytes }) => (bytes ? [] : path)),
      stale: this.#stale.paths,
      record: isNew && !isEmpty ? record : undefined,
      dropsRecord: isNew && isEmpty,
    };
  }

  #readRecord(): GeneratedRecord {
    const occupant = occupantOf(this.request.folder, RECORD_FILE);
    if (occupant && occupant.kind !== "file") this.#refuseObstacle(occupant);
    return readRecord(this.request.folder, this.request.name);
  }

  /** A file stays on record for another template, unless it now gets another text. */
  #newRecord(): GeneratedRecord {
    const templates = new Map([...this.#record.templates].map(([template, files]) => [template, new Map(files)]));
    for (const template of this.#templates) templates.set(template, new Map());
    for (const { path, content, template } of this.#files) {
      for (const files of templates.values()) if (files.get(path) !== content.print) files.delete(path);
      templates.get(template)?.set(path, content.print);
    }
    return { templates, regions: this.#regions, build: this.request.build ?? this.#record.build };
  }

  /** Undefined where the file is as it should be. */
  #bytesToWrite({ path, content, mayHaveRegions }: Wanted): Buffer | undefined {
    const occupant = occupantOf(this.request.folder, path);
    const isFree = !occupant || this.#stale.include(occupant);
    const isThere = !isFree && occupant.kind === "file" && occupant.path === path;
    const present = isThere ? new FileContent(this.#read(path), mayHaveRegions) : undefined;
    this.#noteRegions(path, content, present);
    if (!isFree && !isThere) this.#refuseObstacle(occupant);
    if (!present) return content.bytes;
    if (present.print === content.print) return undefined;
    const objection = this.#whyKeep(path, present);
    const { fault } = present.regions;
    // Force promises to keep the regions, and cannot where their ends are unknown.
    if (fault && this.#record.regions.has(path))
      this.#refuse(path, fault.message, "Mend the markers, or delete the file.", fault.line);
    else if (objection) this.#refuseLoss(path, objection, "overwrite");
    this.#checkRegionsStay(path, present, content);
    return content.withRegionsOf(present);
  }

  #noteRegions(path: string, content: FileContent, present: FileContent | undefined): void {
    const prints = Array.from(content.regions.byName, ([name, region]) => {
      const earlier = present?.regions.byName.has(name) ? this.#record.regions.get(path)?.get(name) : undefined;
      return [name, earlier ?? content.printOfRegion(region)] as const;
    });
    if (prints.length > 0) this.#regions.set(path, new Map(prints));
  }

  #whyKeep(path: string, present: FileContent): string | undefined {
    const foreign = this.#foreign.get(path);
    const recorded = foreign ?? this.#own.get(path);
    if (!recorded) return "A file that mdd did not write is in the way.";
    if (recorded.print !== present.print) {
      const where = present.regions.byName.size > 0 ? ", outside its protected regions" : "";
      return `This generated file was edited by hand${where}.`;
    }
    // Files of no template are anybody's to replace.
    return foreign?.template ? `The template ${quote(foreign.template)} gave this file, with another text.` : undefined;
  }

  #checkRemoval(path: string): void {
    const present = new FileContent(this.#read(path), this.#record.regions.has(path));
    if (present.print !== this.#own.get(path)?.print)
      this.#refuseLoss(path, "This file is no longer generated, but it was edited by hand.", "remove");
    this.#checkRegionsStay(path, present, undefined);
  }

  /** A region that is blank, or holds what it started with, has nothing to lose. */
  #checkRegionsStay(path: string, present: FileContent, next: FileContent | undefined): void {
    for (const [name, region] of present.regions.byName) {
      if (next?.regions.byName.has(name) || present.isBlank(region)) continue;
      if (present.printOfRegion(region) === this.#record.regions.get(path)?.get(name)) continue;
      const what = next ? "is no longer generated" : "is in a file that is no longer generated";
      const message = `The protected region ${quote(name)} ${what}, and its text would be lost.`;
      this.#refuseLoss(path, message, "drop", region.line, "its text");
    }
  }

  #read(path: string): Buffer {
    return readFileSync(join(this.request.folder, path));
  }

  #refuse(path: string, message: string, hint: string, line?: number): void {
    const file = join(this.request.name, path);
    const at = line === undefined ? { file } : { file, line, column: 1 };
    this.refusals.set(`${path}:${line}`, error("refused-write", message, at, `Nothing was written. ${hint}`));
  }

  #refuseLoss(path: string, message: string, verb: string, line?: number, what = "it"): void {
    if (!this.request.force) this.#refuse(path, message, `Move ${what} away, or add --force to ${verb} it.`, line);
  }

  #refuseObstacle({ kind, path }: Occupant): void {
    this.#refuse(path, OBSTACLES[kind], "Move it away, or choose another folder.");
  }
}

/** Throws all that stands in the way, in any of the folders. */
export function planWrites(requests: readonly WriteRequest[]): WritePlan[] {
  const refusals: Diagnostic[] = [];
  const plans = requests.map((request) => {
    try {
      if (statSync(request.folder, { throwIfNoEntry: false })?.isDirectory() === false)
        throw usageError("cannot-write", "This is a file, where a folder is needed.", undefined, {
          file: request.name,
        });
      const planner = new Planner(request);
      const plan = planner.plan();
      for (const refusal of planner.refusals.values()) refusals.push(refusal);
      return plan;
    } catch (problem) {
      throw fileError(problem, "cannot-write", (problem as NodeJS.ErrnoException).path ?? request.name);
    }
  });
  throwIfErrors(refusals);
  return plans;
}
