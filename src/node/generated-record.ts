// `.mdd-generated.json`: which files in a folder each template gave, and what they held then.
import { inputError } from "../diagnostics/index.js";
import { OutputPaths, tidyPath } from "../generate/index.js";

const VERSION = 1;

/** Fingerprints by two names. */
type Prints = ReadonlyMap<string, ReadonlyMap<string, string>>;

export interface GeneratedRecord {
  /** By template and path, of the text outside protected regions. Files of no template are under the empty name. */
  readonly templates: Prints;
  /** By path and name, of the text that each protected region started with. */
  readonly regions: Prints;
}

export const EMPTY_RECORD: GeneratedRecord = { templates: new Map(), regions: new Map() };

function sortedObject<Value>(entries: Iterable<[string, Value]>): Record<string, Value> {
  return Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function toJson(prints: Prints): object {
  return sortedObject([...prints].flatMap(([name, inner]) => (inner.size > 0 ? [[name, sortedObject(inner)]] : [])));
}

function fromJson(json: Record<string, Record<string, string>>): Prints {
  return new Map(Object.entries(json).map(([name, inner]) => [name, new Map(Object.entries(inner))]));
}

export function formatRecord({ templates, regions }: GeneratedRecord): string {
  const json = {
    version: VERSION,
    templates: toJson(templates),
    regions: regions.size > 0 ? toJson(regions) : undefined,
  };
  return `${JSON.stringify(json, null, 2)}\n`;
}

function isSound(files: ReadonlyMap<string, string>): boolean {
  const paths = new OutputPaths();
  return [...files].every(
    ([path, print]) => typeof print === "string" && path === tidyPath(path) && paths.claim(path) === undefined,
  );
}

export function parseRecord(text: string, file: string): GeneratedRecord {
  let version: unknown;
  try {
    const json = JSON.parse(text.replace(/^\ufeff/, ""));
    version = json.version ?? VERSION;
    const record = { templates: fromJson(json.templates), regions: fromJson(json.regions ?? {}) };
    if (version === VERSION && [...record.templates.values()].every(isSound)) return record;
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

/** The files of the templates that `isWanted` picks, each with one template that gave it. */
export function recordedFiles(
  { templates }: GeneratedRecord,
  isWanted: (template: string) => boolean,
): Map<string, { template: string; print: string }> {
  const wanted = [...templates].filter(([template]) => isWanted(template));
  return new Map(wanted.flatMap(([template, files]) => [...files].map(([path, print]) => [path, { template, print }])));
}
