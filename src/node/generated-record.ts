// `.mdd-generated.json`: which files in a folder each template gave, and what they held then.
import { createHash } from "node:crypto";
import { inputError } from "../diagnostics/index.js";
import { OutputPaths, tidyPath } from "../generate/index.js";

/** From paths to fingerprints. */
export type RecordedFiles = ReadonlyMap<string, string>;

/** By the name of the template. Files that a program made itself are under the empty name. */
export type GeneratedRecord = ReadonlyMap<string, RecordedFiles>;

/** Line ends do not count, since git may change them on checkout. */
export function fingerprint(text: string): string {
  return createHash("sha256").update(text.replaceAll("\r\n", "\n")).digest("hex");
}

function sortedObject<Value>(entries: Iterable<[string, Value]>): Record<string, Value> {
  return Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function formatRecord(record: GeneratedRecord): string {
  const filled = [...record].filter(([, files]) => files.size > 0);
  const templates = sortedObject(filled.map(([template, files]) => [template, sortedObject(files)]));
  return `${JSON.stringify({ templates }, null, 2)}\n`;
}

function uncheckedRecord(text: string): GeneratedRecord | undefined {
  try {
    const templates = Object.entries<Record<string, string>>(JSON.parse(text.replace(/^\ufeff/, "")).templates);
    return new Map(templates.map(([template, files]) => [template, new Map(Object.entries(files))]));
  } catch {
    return undefined;
  }
}

function isSound(files: RecordedFiles): boolean {
  const paths = new OutputPaths();
  return [...files].every(
    ([path, print]) => typeof print === "string" && path === tidyPath(path) && paths.claim(path) === undefined,
  );
}

export function parseRecord(text: string, file: string): GeneratedRecord {
  const record = uncheckedRecord(text);
  if (record && [...record.values()].every(isSound)) return record;
  const hint = "Restore it, or delete it. Without it, mdd treats each file that differs as one that it did not write.";
  throw inputError("bad-record", "The record of generated files is damaged.", { file }, hint);
}

/** The files of the templates that `isWanted` picks, each with one template that gave it. */
export function filesOf(
  record: GeneratedRecord,
  isWanted: (template: string) => boolean,
): Map<string, { template: string; print: string }> {
  const wanted = [...record].filter(([template]) => isWanted(template));
  return new Map(wanted.flatMap(([template, files]) => [...files].map(([path, print]) => [path, { template, print }])));
}
