// The metamodel's text as Java literals and comments.
import { entity, unicodeEscape } from "../../lib/java.js";

const WIDTH = 110;

/** javac reads `\u000a` as the end of the line even in a literal, so line breaks keep their short escapes. */
export const stringLiteral = (text) => JSON.stringify(text).replace(/[^ -~]/g, unicodeEscape);

export const charLiteral = (char) => `'${char === "'" ? "\\'" : stringLiteral(char).slice(1, -1)}'`;

/** Nothing in the result is markup, a tag, an escape or the end of the comment. */
export const javadocText = (text) => text.replace(/[&<>@]|\\(?=u)|(?<=\*)\/|(?<=mdd):/g, entity);

/** `paragraphs` are Javadoc already. */
export function javadocLines(paragraphs = []) {
  const given = paragraphs.filter(Boolean).flatMap((text) => (text.startsWith("<pre>") ? text : text.split("\n\n")));
  if (given.length === 0) return [];
  if (given.length === 1 && given[0].length <= WIDTH - 2 && !given[0].includes("\n")) return [`/** ${given[0]} */`];
  const wrapped = (line) => line.match(/\s*\S.{0,108}(?=\s|$)|\s*\S+/g)?.map((part, at) => (at ? part.trim() : part));
  const text = given.map((one, at) => (at === 0 || one.startsWith("<pre>") ? one : `<p>${one}`)).join("\n\n");
  const lines = text.split("\n").flatMap((line) => wrapped(line) ?? [""]);
  return ["/**", ...lines.map((line) => ` * ${line}`.trimEnd()), " */"];
}
