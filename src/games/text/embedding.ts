// How an attribute's text stands in a game's file. The reader and the writer must agree on it.
import { didYouMean, MddError, SourceText } from "../../diagnostics/index.js";
import { Cursor } from "./cursor.js";
import { GRAMMARS, type Grammar } from "./fragments.js";
import { MEMBER_KEYWORDS } from "./keywords.js";
import { readNotation } from "./notation.js";

export interface Embedding {
  /** What the attribute is in. */
  readonly grammar: Grammar;
  /** Reads it up to where the file goes on. */
  readonly read: Grammar;
}

const whole = (grammar: Grammar): Embedding => ({ grammar, read: grammar });

/** Also one whose keyword is misspelt, which is then reported as that and not as a field. */
function seesMember(cursor: Cursor): boolean {
  const [word, next, third] = [cursor.peek(1).image, cursor.peek(2).image, cursor.peek(3).image];
  if (MEMBER_KEYWORDS.has(word)) return true;
  const isDeclaration = cursor.seesName(2) && next !== "as" && !MEMBER_KEYWORDS.has(next) && /^[{:=]$/.test(third);
  return isDeclaration && didYouMean(word, MEMBER_KEYWORDS) !== undefined;
}

export const EXPRESSION = whole(GRAMMARS.expression);
export const PATH = whole(GRAMMARS.path);
export const TYPE = whole(GRAMMARS.type);
export const OPERAND: Embedding = { grammar: GRAMMARS.expression, read: (cursor) => cursor.readOperand() };
export const BOUND: Embedding = { grammar: GRAMMARS.expression, read: (cursor) => cursor.readUpToEquals() };
export const NOTATION: Embedding = {
  grammar: GRAMMARS.notation,
  read: (cursor) => readNotation(cursor, () => seesMember(cursor)),
};

/** The tokens taken from `start` to `end`, on one line and without comments, in pieces that one space parts. */
export function piecesTaken(cursor: Cursor, start: number, end = cursor.end): string[] {
  const pieces: string[] = [];
  let [piece, next] = ["", end];
  for (let back = 0; cursor.peek(back).startOffset >= start; back--) {
    const { startOffset, image } = cursor.peek(back);
    if (startOffset >= end) continue;
    const between = cursor.source.text.slice(startOffset + image.length, next);
    const isAtBracket = /^[([{]$/.test(image) || /^[)\]}]/.test(piece);
    const gap = piece === "" || (isAtBracket && /[\r\n]/.test(between)) ? "" : between;
    const isBreak = gap === " " || /[^ ]/.test(gap);
    if (isBreak) pieces.push(piece);
    [piece, next] = [image.replace(/\r\n?/g, "\n") + (isBreak ? "" : gap + piece), startOffset];
  }
  return [...pieces, piece].reverse();
}

/** `text` in the pieces between which a line may break, if it would be read back as it is. */
export function asEmbedded(text: string, { read }: Embedding): string[] | undefined {
  try {
    // Braces may follow, which a text that ends in `Set` would take.
    const pieces = Cursor.over(new SourceText("", `${text} {`), (cursor) => {
      read(cursor);
      const taken = piecesTaken(cursor, 0);
      cursor.expect("{");
      return taken;
    });
    return pieces.join(" ") === text && !/[\p{Cc}\p{Cs}]/u.test(text) ? pieces : undefined;
  } catch (problem) {
    if (problem instanceof MddError) return undefined;
    throw problem;
  }
}
