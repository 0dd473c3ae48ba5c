// What JavaScript code throws, which may be any value.

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Its message, with a full stop if it lacks one. */
export function sentenceOf(thrown: unknown): string {
  return messageOf(thrown).replace(/(?<![.?!])$/, ".");
}

/** The lines of its stack trace, the innermost first. */
export function stackLinesOf(thrown: unknown): string[] {
  return (thrown instanceof Error && thrown.stack?.split("\n")) || [];
}
