// Case and indentation, for templates.
import { inputError } from "../diagnostics/index.js";

/**
 * Capitals that no small letter follows, as in `XMLFile`; or else one word. Digits stay with what is before them.
 * It is built on first use, since that takes a millisecond, and every program that imports mdd loads this file.
 */
const wordPattern = (): RegExp =>
  /(?:\p{Lu}\p{M}*)+(?![\p{Ll}\p{M}])\p{N}*|[\p{Lu}\p{Lt}]?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+\p{N}*|\p{N}+/gu;

type Conversion = (text: unknown) => string;

/** An unset feature gives nothing, and a mistyped one is caught as it is in printing. */
function textOf(value: unknown): string {
  if (value !== undefined) return String(value ?? "");
  throw inputError("template-value", "This helper was given undefined.", undefined, "Is a feature's name mistyped?");
}

const wordsOf = (text: unknown): string[] =>
  textOf(text)
    .match(wordPattern())
    ?.map((word) => word.toLowerCase()) ?? [];

export const upperFirst: Conversion = (text) => textOf(text).replace(/^./u, (first) => first.toUpperCase());
export const lowerFirst: Conversion = (text) => textOf(text).replace(/^./u, (first) => first.toLowerCase());
export const pascalCase: Conversion = (text) => wordsOf(text).map(upperFirst).join("");
export const camelCase: Conversion = (text) => lowerFirst(pascalCase(text));
export const snakeCase: Conversion = (text) => wordsOf(text).join("_");
export const kebabCase: Conversion = (text) => wordsOf(text).join("-");
export const constantCase: Conversion = (text) => snakeCase(text).toUpperCase();

/** Puts `by`, a text or a number of spaces, before each line. An empty line gets no trailing space. */
export function indent(text: unknown, by: number | string = 2): string {
  const prefix = typeof by === "number" ? " ".repeat(by) : by;
  return textOf(text).replace(/(?<=^|\n)(?!$)(?=(\r?\n)?)/g, (_, isEmpty) => (isEmpty ? prefix.trimEnd() : prefix));
}
