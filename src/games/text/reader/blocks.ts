import { didYouMean, MddError, quote } from "../../../diagnostics/index.js";
import type { Anchor } from "../comments.js";
import type { Cursor } from "../cursor.js";
import { CLAUSE_KEYWORDS, entryOf, MEMBER_KEYWORDS, MODIFIERS, RESULT_FORMS } from "../keywords.js";
import type { Builder } from "./builder.js";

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

/** Words that people try first. */
const MEANT: Readonly<Record<string, string>> = {
  players: "Write 'player White  player Black', or 'player P[2]'.",
  pieces: "Write one 'piece' for each kind.",
  variable: "Write 'var'.",
  function: "Write 'def'.",
  param: "Write 'parameter'.",
  place: "Write 'put(Kind, cell)'.",
  when: "A condition is written 'require test' in an action, and 'rule name: when test { … }' for a rule.",
  while: "There is no such loop. Write 'for x in values { … }', or 'again action'.",
  return: `A game ends by ${RESULT_FORMS}.`,
  is: "Write 'a = b' to compare, and 'c.empty' or 'c.mine' to test a cell.",
  in: "To test for an item, write 'values->includes(x)'.",
  endif: "As a clause, it is written 'if test { … } else { … }'.",
};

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

function hintFor(cursor: Cursor, { place, keywords }: Contents): string | undefined {
  const ahead = firstWordOf(cursor);
  const [word, next] = [cursor.peek(ahead).image, cursor.peek(ahead + 1).image];
  const hasClauses = keywords.includes("choose");
  if (hasClauses && next === "=")
    return `Write '${word} := …' to change a variable, or 'let ${word} = …' for a new name.`;
  if (hasClauses && next === "+") return `Write '${word} := ${word} + …'.`;
  if (next === "=") return `Write 'const ${word} = …', or 'var ${word} = …' for a value that play changes.`;
  if (CLAUSE_KEYWORDS.has(word) || next === ":=") return "It belongs in an action or a rule.";
  if (MEMBER_KEYWORDS.has(word)) return `${quote(word)} cannot stand in ${place}.`;
  if (word === "/" && next === "/") return "A comment starts with '--'.";
  if (word === ",") return "Statements need nothing between them.";
  return entryOf(MEANT, word) ?? (cursor.seesName(ahead) ? didYouMean(word, keywords) : undefined);
}

export function readStatement(builder: Builder, contents: Contents): void {
  const { cursor } = builder;
  if (!seesStatement(cursor, contents)) throw cursor.mismatch(contents.expected, hintFor(cursor, contents));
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
