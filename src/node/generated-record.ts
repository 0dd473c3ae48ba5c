// `.mdd-generated.json`: which files in a folder the generator wrote, and what they held then.
import { createHash } from "node:crypto";
import { inputError } from "../diagnostics/index.js";
import { OutputPaths, tidyPath } from "../generate/index.js";

/** From paths to fingerprints. */
export type GeneratedRecord = ReadonlyMap<string, string>;

/** Line ends do not count, since git may change them on checkout. */
export function fingerprint(text: string): string {
  return createHash("sha256").update(text.replaceAll("\r\n", "\n")).digest("hex");
}

export function formatRecord(record: GeneratedRecord): string {
  const files = Object.fromEntries([...record].sort(([a], [b]) => (a < b ? -1 : 1)));
  return `${JSON.stringify({ files }, null, 2)}\n`;
}

function entriesOf(text: string): [string, unknown][] | undefined {
  try {
    return Object.entries(JSON.parse(text.replace(/^\ufeff/, "")).files);
  } catch {
    return undefined;
  }
}

export function parseRecord(text: string, file: string): GeneratedRecord {
  const entries = entriesOf(text);
  const paths = new OutputPaths();
  const isSound = ([path, print]: [string, unknown]): boolean =>
    typeof print === "string" && path === tidyPath(path) && paths.claim(path) === undefined;
  if (entries?.every(isSound)) return new Map(entries as [string, string][]);
  const hint = "Restore it, or delete it. Without it, mdd treats each file that differs as one that it did not write.";
  throw inputError("bad-record", "The record of generated files is damaged.", { file }, hint);
}
