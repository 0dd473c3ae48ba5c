// The markup that is no tag. Each function starts after the opening characters, and leaves the cursor after the end.
import { quote } from "../../../diagnostics/index.js";
import type { Cursor } from "./cursor.js";

export interface XmlDeclaration {
  version?: string;
  encoding?: string;
  standalone?: string;
}

const DECLARED: readonly [name: keyof XmlDeclaration, pattern: RegExp, example: string][] = [
  ["version", /^1\.\d+$/, "1.0"],
  ["encoding", /^[A-Za-z][\w.-]*$/, "UTF-8"],
  ["standalone", /^(yes|no)$/, "yes"],
];

/** The text up to `ending`. */
export function readUpTo(cursor: Cursor, ending: string): string {
  const end = cursor.find(ending);
  const text = cursor.literal(cursor.at, end);
  cursor.at = end + ending.length;
  return text;
}

export function readComment(cursor: Cursor): string {
  const text = readUpTo(cursor, "--");
  if (cursor.at >= cursor.text.length && !cursor.extend()) throw cursor.endsEarly();
  if (cursor.text[cursor.at++] === ">") return text;
  throw cursor.fail(cursor.at - 3, "'--' is not allowed within a comment.", "Write '- -', or end it with '-->'.");
}

/** What follows the target of a processing instruction. */
export function readInstruction(cursor: Cursor): string {
  const start = cursor.at;
  if (cursor.skipSpace() !== 0x3f && cursor.at === start) throw cursor.expected("a space or '?>'");
  return readUpTo(cursor, "?>");
}

/** Passes the `=` after an attribute's name, and gives the code of the quote that opens its value. */
export function readEquals(cursor: Cursor, name: string): number {
  if (cursor.skipSpace() !== 0x3d) throw cursor.expected(`'=' and a value after ${quote(name)}`);
  cursor.at++;
  const code = cursor.skipSpace();
  if (code !== 0x22 && code !== 0x27) throw cursor.expected(`the value of ${quote(name)} in quotes`);
  return code;
}

export function readDeclaration(cursor: Cursor): XmlDeclaration {
  const declaration: XmlDeclaration = {};
  for (const [name, pattern, example] of DECLARED) {
    const before = cursor.at;
    cursor.skipSpace();
    if (cursor.at === before || !cursor.text.startsWith(name, cursor.at)) {
      if (name === "version") throw cursor.expected('version="1.0"');
      cursor.at = before;
      continue;
    }
    cursor.at += name.length;
    const quoteCode = readEquals(cursor, name);
    const start = cursor.at + 1;
    cursor.value(quoteCode);
    const value = cursor.text.slice(start, cursor.at - 1);
    if (!pattern.test(value)) {
      throw cursor.fail(start, `${quote(value)} is no value for ${quote(name)}.`, `Write, say, ${name}="${example}".`);
    }
    declaration[name] = value;
  }
  cursor.skipSpace();
  if (!cursor.text.startsWith("?>", cursor.at)) {
    throw cursor.expected("'?>'", "A declaration has version, encoding and standalone, in that order.");
  }
  cursor.at += 2;
  return declaration;
}

/** A `>` ends it only outside quotes and outside its `[…]`. */
export function readDoctypeText(cursor: Cursor): string {
  const start = cursor.at;
  for (let isInside = false; ; ) {
    if (cursor.at >= cursor.text.length && !cursor.extend()) throw cursor.endsEarly();
    const character = cursor.text.charAt(cursor.at++);
    if (character === '"' || character === "'") readUpTo(cursor, character);
    else if (character === "[" || character === "]") isInside = character === "[";
    else if (!isInside && character === ">") return cursor.literal(start, cursor.at - 1);
    else if (isInside && character === "<" && cursor.text.startsWith("?", cursor.at)) readUpTo(cursor, "?>");
    else if (isInside && character === "<" && cursor.text.startsWith("!--", cursor.at)) {
      cursor.at += 3;
      readComment(cursor);
    }
  }
}
