// What `generate` and `build` say about the files.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Command, Option } from "commander";
import { count, error } from "../diagnostics/index.js";
import type { WriteReport } from "../node/index.js";
import { printDiagnostics, printResult } from "./terminal.js";

export interface WriteFlags {
  force?: boolean;
  dryRun?: boolean;
  check?: boolean;
}

export function withWriteOptions(command: Command): Command {
  return command
    .option("--dry-run", "list the files that would change, and write nothing")
    .addOption(new Option("--check", "fail if any file would change, and write nothing").conflicts("dryRun"))
    .option("--force", "also overwrite files that were edited by hand, or that mdd did not write");
}

export function summaryOf({ written, unchanged, removed }: WriteReport, isDone = true): string {
  const gone = isDone ? "removed" : "to remove";
  const parts = [`${count(written.length, "file")} ${isDone ? "written" : "to write"}`];
  if (unchanged.length > 0) parts.push(count(unchanged.length, "unchanged", "unchanged"));
  if (removed.length > 0) parts.push(count(removed.length, gone, gone));
  return parts.join(", ");
}

/** The report's paths start at `folder`. `title` starts the last line. */
export function printReport(report: WriteReport, folder: string, title: string, { dryRun, check }: WriteFlags): void {
  const changes = [
    ...report.written.map((path) => [existsSync(join(folder, path)) ? "update" : "create", path] as const),
    ...report.removed.map((path) => ["remove", path] as const),
  ];
  const lines = dryRun || check ? changes.map(([verb, path]) => `${verb} ${join(folder, path)}`) : [];
  if (!check) printResult([...lines, `${title}: ${summaryOf(report, !dryRun)}.`].join("\n"));
  else if (lines.length === 0) printResult(`${title}: ${count(report.unchanged.length, "file")} up to date.`);
  else {
    printResult(lines.join("\n"));
    const message = `The output is stale: ${count(lines.length, "file")} would change.`;
    printDiagnostics([error("stale-output", message, undefined, "Run this again without --check.")]);
    process.exitCode = 1;
  }
}
