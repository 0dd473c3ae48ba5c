import { inputError, quote, type SourceText } from "../../diagnostics/index.js";
import { INTEGER, NAME, STRING, type Word } from "../imperative/base-parser.js";
import type { Comment } from "../imperative/text-format.js";
import { TYPES } from "./syntax.js";

export const SPELLINGS = [
  ...TYPES,
  ...`func returns rule game print apply return if else while for input test true false board _
  || && == != < <= > >= + - * / % ! = | \\ ^ : ; , ( ) [ ] { }`.split(/\s+/),
];

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };
/** `<_0>==x` holds no `>=`. */
const WORD =
  /(\/\/[^\r\n]*|\/\*.*?(?:\*\/|$))|(\p{L}[\p{L}\d_]*)|(\d+)|("(?:[^"\\\r\n]+|\\[^\r\n])*"?)|\|\||&&|[=!<]=|>=(?!=)|\S/gsu;

/** A string's `text` keeps its quotes and escapes. */
export function scan(source: SourceText): { words: Word[]; comments: Comment[] } {
  const words: Word[] = [];
  const comments: Comment[] = [];
  const fault = (message: string, offset: number, hint?: string) =>
    inputError("syntax", message, source.positionAt(offset), hint);
  for (const { 0: text, 1: comment, 2: name, 3: digits, 4: string, index: offset } of source.text.matchAll(WORD)) {
    if (comment) {
      if (comment.startsWith("/*") && !comment.slice(2).endsWith("*/")) throw fault("This comment has no end.", offset);
      comments.push({ text: commentText(comment), offset });
      continue;
    }
    for (const { 0: sequence, 1: letter = "", index } of string?.matchAll(/\\(.)/gsu) ?? [])
      if (!ESCAPES[letter])
        throw fault(`${quote(sequence)} is no escape.`, offset + index, "For a backslash, write two.");
    if (string && !string.replace(/\\./gs, "").slice(1).endsWith('"'))
      throw fault("This string has no closing quote on its line.", offset);
    const open = name ? NAME : digits ? INTEGER : string && STRING;
    words.push({ type: open && !SPELLINGS.includes(text) ? open : text, text, offset });
  }
  return { words, comments };
}

function commentText(comment: string): string {
  if (comment.startsWith("//")) return comment.replace(/^\/\/ ?/, "").trimEnd();
  const lines = comment.slice(2, -2).split(/\r\n?|\n/);
  return lines
    .map((line) => line.replace(/^\s*\*?/, "").trim())
    .join("\n")
    .trim();
}

export function stringValue(literal: string): string {
  return literal.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
}

export function stringLiteral(value: string): string {
  return `"${value.replace(/[\n\r\t"\\]/g, (it) => `\\${Object.keys(ESCAPES).find((letter) => ESCAPES[letter] === it)}`)}"`;
}
