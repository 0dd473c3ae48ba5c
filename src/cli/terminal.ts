import { fstatSync } from "node:fs";
import { count, type Diagnostic, formatDiagnostic, formatInColour, isError } from "../diagnostics/index.js";

export const DEFAULT_MAX_MESSAGES = 20;

export const hasColour = (stream: NodeJS.WriteStream = process.stderr): boolean =>
  process.env.FORCE_COLOR
    ? process.env.FORCE_COLOR !== "0"
    : stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";

/** Node makes the stream when it is first asked for, which takes longer than this look at the device. */
const isOnTerminal = (): boolean => fstatSync(2).isCharacterDevice() && process.stderr.isTTY;

let isProgressShown = false;

/** Shows what is going on in one line of a terminal, which the next message replaces. `null` clears it. */
export function showProgress(text: string | null): void {
  if ((text === null && !isProgressShown) || !isOnTerminal()) return;
  process.stderr.write(`\r\x1b[K${text?.slice(0, (process.stderr.columns || 80) - 1) ?? ""}`);
  isProgressShown = text !== null;
}

/** Prints to standard error. Past `max`, errors come before warnings and the rest are only counted. */
export function printDiagnostics(diagnostics: readonly Diagnostic[], max = DEFAULT_MAX_MESSAGES, hint = ""): void {
  showProgress(null);
  const errors = diagnostics.filter(isError);
  const chosen = new Set([...errors, ...diagnostics.filter((diagnostic) => !isError(diagnostic))].slice(0, max));
  const lines = diagnostics
    .filter((diagnostic) => chosen.has(diagnostic))
    .map(hasColour() ? formatInColour : formatDiagnostic);
  if (diagnostics.length > chosen.size)
    lines.push(`… and ${count(diagnostics.length - chosen.size, "more problem")}.${hint}`);
  if (lines.length > 0) process.stderr.write(`${lines.join("\n")}\n`);
}

export function printResult(text: string): void {
  showProgress(null);
  process.stdout.write(`${text}\n`);
}
