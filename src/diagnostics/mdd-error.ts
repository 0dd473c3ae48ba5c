import { type Diagnostic, error, isError, type Position } from "./diagnostic.js";
import { headline } from "./render.js";

const HEADLINES_IN_MESSAGE = 10;

/** The one error that mdd throws. */
export class MddError extends Error {
  override readonly name = "MddError";
  readonly diagnostics: readonly Diagnostic[];
  /** `input`: what was read is wrong. `usage`: the call is wrong, or a file cannot be opened or written. */
  readonly kind: "input" | "usage";

  constructor(diagnostics: readonly Diagnostic[], kind: "input" | "usage" = "input") {
    const lines = diagnostics
      .slice(0, HEADLINES_IN_MESSAGE)
      .map((diagnostic) => [headline(diagnostic), diagnostic.hint].filter(Boolean).join(" "));
    if (diagnostics.length > lines.length) lines.push(`… and ${diagnostics.length - lines.length} more`);
    super(lines.join("\n"));
    this.diagnostics = diagnostics;
    this.kind = kind;
  }
}

export function inputError(code: string, message: string, at?: Position, hint?: string): MddError {
  return new MddError([error(code, message, at, hint)]);
}

export function usageError(code: string, message: string, hint?: string, at?: Position): MddError {
  return new MddError([error(code, message, at, hint)], "usage");
}

export function throwIfErrors(diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.some(isError)) throw new MddError(diagnostics);
}

/** For problems that were gathered from several files: the call is at fault if one of those cannot be opened. */
export function gatheredError(diagnostics: readonly Diagnostic[]): MddError {
  return new MddError(diagnostics, diagnostics.some(({ code }) => code === "cannot-open") ? "usage" : "input");
}

/** For a `catch` that goes on after wrong input. Anything but an MddError is thrown again. */
export function diagnosticsOf(thrown: unknown): readonly Diagnostic[] {
  if (thrown instanceof MddError) return thrown.diagnostics;
  throw thrown;
}
