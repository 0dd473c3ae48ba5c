import { fstatSync } from "node:fs";
import { count, type Diagnostic, formatDiagnostic, formatInColour, isError } from "../diagnostics/index.js";
import { outputError } from "../node/file-error.js";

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
  if (diagnostics.length === 0) return;
  const errors = diagnostics.filter(isError);
  const chosen = new Set([...errors, ...diagnostics.filter((diagnostic) => !isError(diagnostic))].slice(0, max));
  const lines = diagnostics
    .filter((diagnostic) => chosen.has(diagnostic))
    .map(hasColour() ? formatInColour : formatDiagnostic);
  if (diagnostics.length > chosen.size)
    lines.push(`… and ${count(diagnostics.length - chosen.size, "more problem")}.${hint}`);
  process.stderr.write(`${lines.join("\n")}\n`);
}

export function printResult(text: string): void {
  showProgress(null);
  process.stdout.write(`${text}\n`);
}

function stopOnFailure(problem: NodeJS.ErrnoException): never {
  // A reader such as `head` has seen enough.
  if (problem.code === "EPIPE") process.exit();
  printDiagnostics(outputError(problem).diagnostics);
  process.exit(2);
}

/** The stream is still made only if something asks for it. */
function onFailure(name: "stdout" | "stderr", listener: (problem: Error) => void): void {
  const usual = Object.getOwnPropertyDescriptor(process, name) as PropertyDescriptor;
  const get = (): unknown => Object.defineProperty(process, name, usual)[name].on("error", listener);
  Object.defineProperty(process, name, { get });
}

/** Ends the command when its output cannot be written. Messages that nobody takes are no reason to stop. */
export function watchStandardStreams(): void {
  onFailure("stdout", stopOnFailure);
  onFailure("stderr", () => {});
}
