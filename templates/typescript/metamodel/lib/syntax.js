// How TypeScript spells names, text and comments.
const WIDTH = 120;
const IDENTIFIER = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

const words = (text) => text.split(/\s+/);

export const KEYWORDS =
  words(`arguments await break case catch class const continue debugger default delete do else enum
  eval export extends false finally for function if implements import in instanceof interface let new null package private
  protected public return static super switch this throw true try typeof var void while with yield`);

export const TYPE_KEYWORDS =
  words(`abstract any as asserts bigint boolean declare globalThis infer intrinsic is keyof never
  number object readonly string symbol type undefined unique unknown`);

/** What every JavaScript object has, so that no object literal can lack it. */
export const INHERITED = new Set(Object.getOwnPropertyNames(Object.prototype));

export const quoted = (text) => JSON.stringify(text);

/** `new` alone would start a construct signature. */
export const propertyKey = (name) => (IDENTIFIER.test(name) && name !== "new" ? name : quoted(name));

export const identifier = (name) =>
  (name || "_").replace(/[^\p{ID_Continue}$]/gu, "_").replace(/^(?![\p{ID_Start}$_])/u, "_");

/** `game_dsl` gives `GameDsl`, and `GameDSL` stays. */
export const upperCamel = (name) =>
  identifier((name ?? "").replace(/(?:^|[^\p{L}\p{M}\p{N}]+)(.?)/gu, (_, first) => first.toUpperCase()));

/** Adds `wanted` to `taken`, with as many of `suffix` as make it new. */
export function claim(taken, wanted, suffix = "_") {
  let name = wanted;
  while (taken.has(name)) name += suffix;
  taken.add(name);
  return name;
}

/** So that no text is taken for the mark of a protected region. */
const unmarked = (text) => text.replace(/mdd:(?=begin|end)/g, "mdd\\:");

export const templateLiteral = (text) => `\`${unmarked(text.replace(/[\\`]|\$(?=\{)/g, "\\$&"))}\``;

/** On one line if it fits, or else an item a line. */
export function listOf(open, items, close, indent = "") {
  const pad = open.endsWith("{") && items.length > 0 ? " " : "";
  const line = `${open}${pad}${items.join(", ")}${pad}${close}`;
  if (items.length === 0 || (indent.length + line.length <= WIDTH && !line.includes("\n"))) return line;
  return [open, ...items.map((item) => `${indent}  ${item},`), indent + close].join("\n");
}

export function unionOf(head, members, indent = "") {
  const line = `${head} = ${members.join(" | ") || "never"};`;
  if (indent.length + line.length <= WIDTH) return line;
  return `${head} =${members.map((member) => `\n${indent}  | ${member}`).join("")};`;
}

export function commentLines(text) {
  if (!text) return [];
  const safe = unmarked(text).replaceAll("*/", "*\\/");
  if (safe.length <= WIDTH - 11 && !/[\n\u2028\u2029]/.test(safe)) return [`/** ${safe} */`];
  const wrapped = (line) => line.match(/\s*\S.{0,110}(?=\s|$)|\s*\S+/g)?.map((part, at) => (at ? part.trim() : part));
  const lines = safe.split(/[\n\u2028\u2029]/).flatMap((line) => wrapped(line) ?? [""]);
  return ["/**", ...lines.map((line) => ` * ${line}`.trimEnd()), " */"];
}
