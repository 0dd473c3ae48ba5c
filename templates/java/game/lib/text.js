// A model's text inside Java source. All of it comes out as ASCII, so that it compiles in any locale.
import { entity, unicodeEscape } from "../../lib/java.js";

const WIDTH = 120;
/** A constant may take 65,535 bytes, and a character up to three. */
const LONGEST_LITERAL = 20_000;
const ESCAPES = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };

function literal(text) {
  return `"${text.replace(/[^ -~]|["\\]/g, (unit) => ESCAPES[unit] ?? unicodeEscape(unit))}"`;
}

/** An expression whose value is `text`. */
export function string(text) {
  const whole = text ?? "";
  if (whole.length <= LONGEST_LITERAL) return literal(whole);
  const parts = whole.match(new RegExp(`[^]{1,${LONGEST_LITERAL}}`, "g"));
  return `String.join("", ${parts.map(literal).join(", ")})`;
}

/** An expression for one string with a line for each text. Unlike a list, it fits in a method however long it is. */
export function lines(texts) {
  const pieces = texts
    .map((text) => `${text.replace(/[\r\n]/g, " ")}\n`)
    .join("")
    .match(/.{1,80}(?:\n|$)|.{80}/gs) ?? [""];
  const lead = (index) => (index === 0 ? "" : index % 200 === 0 ? ",\n            " : "\n            + ");
  return `String.join("",\n            ${pieces.map((piece, index) => lead(index) + literal(piece)).join("")})`;
}

/** Words in lines of at most `width`, where they fit at all. */
function fill(words, width) {
  const lines = [];
  for (const word of words) {
    if (lines.length > 0 && lines.at(-1).length + word.length < width) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** A call in a method's body. Arguments that take more than `room` columns go on lines of their own. */
export function call(callee, items, room = 90) {
  const oneLine = `${callee}(${items.join(", ")})`;
  if (oneLine.length <= room && !oneLine.includes("\n")) return oneLine;
  const indent = " ".repeat(16);
  const parts = items.map((item, index) => item + (index < items.length - 1 ? "," : ")"));
  const lines = oneLine.includes("\n") ? parts : fill(parts, room + 6);
  return `${callee}(\n${lines.map((line) => indent + line.replaceAll("\n", "\n        ")).join("\n")}`;
}

export const list = (items) => call("List.of", items);

/** Nothing in the result can end the comment, start a tag, or be mistaken for a Unicode escape. */
function html(text) {
  return text
    .replace(/[^\P{Cc}\n]|[^\P{Z} ]/gu, " ")
    .replace(/[&<>@\\]|(?<=\*)\//g, entity)
    .replace(/[^\n -~]/g, unicodeEscape);
}

function hasMatchingBraces(text) {
  let depth = 0;
  for (const [brace] of text.matchAll(/[{}]/g)) {
    depth += brace === "{" ? 1 : -1;
    if (depth < 0) return false;
  }
  return depth === 0;
}

function preformatted(code) {
  const isPlain = !/[^\n -~]|[@\\]|\*\//.test(code) && hasMatchingBraces(code);
  return isPlain ? ["<pre>{@code", ...code.split("\n"), "}</pre>"] : ["<pre>", ...html(code).split("\n"), "</pre>"];
}

/** A doc comment of prose, in which a blank line starts a paragraph, and of lines that quote the model. */
export function javadoc({ prose, quoted = [] }, indent = "") {
  const paragraphs = html(prose)
    .trim()
    .split(/\n\s*\n/);
  const blocks = paragraphs.map((paragraph, index) =>
    fill(`${index > 0 ? "<p>" : ""}${paragraph.trim()}`.split(/\s+/), WIDTH - indent.length - 3),
  );
  if (quoted.length > 0) blocks.push(["<p>In the model:", ...preformatted(quoted.join("\n"))]);
  const lines = blocks.flatMap((block) => ["", ...block]).slice(1);
  if (lines.length === 1 && indent.length + lines[0].length + 7 <= WIDTH) return `${indent}/** ${lines[0]} */`;
  return ["/**", ...lines.map((line) => ` * ${line}`.trimEnd()), " */"].map((line) => indent + line).join("\n");
}
