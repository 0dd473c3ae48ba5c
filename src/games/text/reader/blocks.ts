import { MddError } from "../../../diagnostics/index.js";
import type { Anchor } from "../comments.js";
import type { Cursor } from "../cursor.js";
import { MEMBER_KEYWORDS, MODIFIERS } from "../keywords.js";
import type { Builder } from "./builder.js";
import { hintAtStatement } from "./slips.js";

/** What may stand between two braces. */
export interface Contents {
  /** What the braces belong to, and what is expected in them, as messages say it. */
  readonly place: string;
  readonly expected: string;
  readonly keywords: readonly string[];
  /** Whether a statement without a keyword starts `ahead` tokens on. */
  readonly startsOther?: (ahead: number) => boolean;
  read(): Anchor | undefined;
}

/** How many tokens on a statement's first word is, after its documentation and modifiers. */
export function firstWordOf(cursor: Cursor): number {
  let ahead = cursor.sees("@") ? 3 : 1;
  while (MODIFIERS.includes(cursor.peek(ahead).image) && cursor.seesName(ahead + 1)) ahead++;
  return ahead;
}

export function seesStatement(cursor: Cursor, { keywords, startsOther }: Omit<Contents, "read">): boolean {
  const ahead = firstWordOf(cursor);
  return keywords.includes(cursor.peek(ahead).image) || startsOther?.(ahead) === true;
}

export function readStatement(builder: Builder, contents: Contents): void {
  const { cursor } = builder;
  if (!seesStatement(cursor, contents))
    throw cursor.mismatch(contents.expected, hintAtStatement(builder, firstWordOf(cursor), contents));
  cursor.nested(() => builder.statement(contents.read));
}

/** Goes on to the next line that starts a statement of this block, or to the block's end. */
function skipStatement(builder: Builder, start: number, contents: Contents): void {
  const { cursor, comments } = builder;
  const failed = Math.max(cursor.offset, start + 1);
  cursor.rewindTo(start);
  for (let depth = 0; !cursor.isAtEnd; cursor.take()) {
    const isNext = cursor.sees("}") || (comments.startsLine(cursor.offset) && seesStatement(cursor, contents));
    if (depth <= 0 && cursor.offset >= failed && isNext) return;
    depth += Number(cursor.sees("{")) - Number(cursor.sees("}"));
  }
}

/** A member that cannot stand here, and is indented no more than the block's first line, means a missing brace. */
function seesOuterMember({ cursor, comments }: Builder, opening: number, contents: Contents): boolean {
  const isStranger = MEMBER_KEYWORDS.has(cursor.peek(firstWordOf(cursor)).image) && !seesStatement(cursor, contents);
  if (!isStranger || !comments.startsLine(cursor.offset)) return false;
  const { source } = cursor;
  const lineStart = opening - (source.positionAt(opening).column ?? 1) + 1;
  return (source.positionAt(cursor.offset).column ?? 1) - 1 <= source.text.slice(lineStart, opening + 1).search(/\S/);
}

/** Reads `{ … }`. After an error it goes on with the next statement, so that several are found at once. */
export function readBlock(builder: Builder, contents: Contents): void {
  const { cursor } = builder;
  const opening = cursor.offset;
  cursor.expect("{");
  while (!cursor.accept("}")) {
    if (cursor.accept(";")) continue;
    if (cursor.isAtEnd || seesOuterMember(builder, opening, contents)) {
      const hint = `The '{' on line ${cursor.source.positionAt(opening).line} is still open.`;
      for (const problem of cursor.mismatch("'}'", hint).diagnostics) builder.add(problem);
      return;
    }
    const start = cursor.offset;
    try {
      readStatement(builder, contents);
    } catch (problem) {
      if (!(problem instanceof MddError) || builder.isHopeless || problem.diagnostics[0]?.code === "too-deep")
        throw problem;
      for (const diagnostic of problem.diagnostics) builder.add(diagnostic);
      skipStatement(builder, start, contents);
    }
  }
}
