// `.mdd-generated.json`: which files in a folder each template gave, and what they held then.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { inputError } from "../diagnostics/index.js";
import { decodeText } from "../formats/index.js";
import { OutputPaths, RECORD_FILE, tidyPath } from "../generate/index.js";
import { occupantOf } from "./write-obstacles.js";

const VERSION = 1;

/** Fingerprints by two names. */
type Prints = ReadonlyMap<string, ReadonlyMap<string, string>>;

export type BuiltFolders = ReadonlyMap<string, readonly string[]>;

export interface GeneratedRecord {
  /** By template and path, of the text outside protected regions. Files of no template are under the empty name. */
  readonly templates: Prints;
  /** By path and name, of the text that each protected region started with. */
  readonly regions: Prints;
  /** Only in a project's own folder: by path from there, each folder that its build wrote to, and with which templates. */
  readonly build: BuiltFolders;
}

export const EMPTY_RECORD: GeneratedRecord = { templates: new Map(), regions: new Map(), build: new Map() };

function sortedObject<Value>(entries: Iterable<[string, Value]>): Record<string, Value> {
  return Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function toJson(prints: Prints): object {
  return sortedObject([...prints].flatMap(([name, inner]) => (inner.size > 0 ? [[name, sortedObject(inner)]] : [])));
}

function fromJson(json: Record<string, Record<string, string>>): Prints {
  return new Map(Object.entries(json).map(([name, inner]) => [name, new Map(Object.entries(inner))]));
}

export function formatRecord({ templates, regions, build }: GeneratedRecord): string {
  const json = {
    version: VERSION,
    templates: toJson(templates),
    regions: regions.size > 0 ? toJson(regions) : undefined,
    build: build.size > 0 ? sortedObject(build) : undefined,
  };
  return `${JSON.stringify(json, null, 2)}\n`;
}

function isSound(files: ReadonlyMap<string, string>): boolean {
  const paths = new OutputPaths();
  return [...files].every(
    ([path, print]) => typeof print === "string" && path === tidyPath(path) && paths.claim(path) === undefined,
  );
}

function parseRecord(text: string, file: string): GeneratedRecord {
  let version: unknown;
  try {
    const json = JSON.parse(text.replace(/^\ufeff/, ""));
    version = json.version ?? VERSION;
    const build = new Map(Object.entries<string[]>(json.build ?? {}));
    const record = { templates: fromJson(json.templates), regions: fromJson(json.regions ?? {}), build };
    const hasNames = [...build.values()].every((names) => names.every((name) => typeof name === "string"));
    if (version === VERSION && hasNames && [...record.templates.values()].every(isSound)) return record;
  } catch {
    // It is damaged, or of a later version.
  }
  if (typeof version === "number" && version > VERSION) {
    const message = `This record has format version ${version}, and this mdd reads version ${VERSION}.`;
    throw inputError("bad-record", message, { file }, "Update mdd.");
  }
  const hint = "Restore it, or delete it. Without it, mdd treats each file that differs as one that it did not write.";
  throw inputError("bad-record", "The record of generated files is damaged.", { file }, hint);
}

/** `name` is what messages call the folder. */
export function readRecord(folder: string, name: string): GeneratedRecord {
  const isThere = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  if (!isThere || occupantOf(folder, RECORD_FILE)?.kind !== "file") return EMPTY_RECORD;
  const file = join(name, RECORD_FILE);
  return parseRecord(decodeText(file, readFileSync(join(folder, RECORD_FILE))).text, file);
}

/** The files of the templates that `isWanted` picks, each with one template that gave it. */
export function recordedFiles(
  { templates }: GeneratedRecord,
  isWanted: (template: string) => boolean,
): Map<string, { template: string; print: string }> {
  const wanted = [...templates].filter(([template]) => isWanted(template));
  return new Map(wanted.flatMap(([template, files]) => [...files].map(([path, print]) => [path, { template, print }])));
}
