/** A place in a file. */
export interface Position {
  readonly file: string;
  /** Counted from 1, like `column`. Both are absent when the problem concerns the file as a whole. */
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  /** The source around the place, and how many of its characters come before the place. */
  readonly excerpt?: { readonly text: string; readonly caret: number } | undefined;
}

/** Only an error makes a model invalid or stops the work. */
export type Severity = "error" | "warning" | "note";

/** One problem: where it is, what is wrong, and what to try. */
export interface Diagnostic {
  readonly severity: Severity;
  /** Stable, for tests and tools; the wording of `message` may change. */
  readonly code: string;
  /** Absent for an object that was made in code. */
  readonly at?: Position | undefined;
  readonly message: string;
  /** Further facts, one a line. */
  readonly details?: readonly string[] | undefined;
  readonly hint?: string | undefined;
}

export function error(code: string, message: string, at?: Position, hint?: string): Diagnostic {
  return { severity: "error", code, at, message, hint };
}

export function warning(code: string, message: string, at?: Position, hint?: string): Diagnostic {
  return { severity: "warning", code, at, message, hint };
}

export function note(code: string, message: string, at?: Position, hint?: string): Diagnostic {
  return { severity: "note", code, at, message, hint };
}

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity === "error";
}

/** For a problem that is not to stop the work. */
export function atMostWarning(diagnostic: Diagnostic): Diagnostic {
  return isError(diagnostic) ? { ...diagnostic, severity: "warning" } : diagnostic;
}

/** Orders the diagnostics of one file as a reader meets them. */
export function byPosition(a: Diagnostic, b: Diagnostic): number {
  return (a.at?.line ?? 0) - (b.at?.line ?? 0) || (a.at?.column ?? 0) - (b.at?.column ?? 0);
}

/** By position within each file, and the files as they first appear. */
export function inReadingOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const ranks = new Map([...new Set(diagnostics.map(({ at }) => at?.file))].map((file, rank) => [file, rank]));
  const rankOf = ({ at }: Diagnostic): number => ranks.get(at?.file) ?? 0;
  return diagnostics.toSorted((a, b) => rankOf(a) - rankOf(b) || byPosition(a, b));
}
