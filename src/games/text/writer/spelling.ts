// How names, strings and expressions are written, so that they are read back the same.
import { isWord, RESERVED_WORDS } from "../../../ocl/index.js";
import { asEmbedded, EXPRESSION } from "../embedding.js";
import { charactersOf } from "../reader/builder.js";

/** Stands for a space at which a line may break. */
export const BREAK = "\u0001";

const RESERVED = [...RESERVED_WORDS, "div", "mod"];
const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\t": "\\t", "\r": "\\r", "\\": "\\\\" };
/** What fits on a line after `description`. */
const LONGEST_STRING = 104;
const LONGEST_PIECE = 90;

function quoted(text: string, mark: string): string {
  const escaped = text.replace(
    /[\\\p{Cc}\p{Cs}\u2028\u2029\ufeff]/gu,
    (character) => ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return mark + escaped.replaceAll(mark, `\\${mark}`) + mark;
}

export const string = (text: string): string => quoted(text, "'");

/** In several strings, where it is too long for a line. */
export function longString(text: string): string {
  if (text.length <= LONGEST_STRING) return string(text);
  const pieces = text.match(new RegExp(`.{1,${LONGEST_PIECE}}$|.{1,${LONGEST_PIECE}}[ /]|.{${LONGEST_PIECE}}`, "gsu"));
  return (pieces ?? []).map(string).join(BREAK);
}

/** `keywords` are the words that would mean something else in the name's place. */
export function name(text: string | null | undefined, keywords: Iterable<string> = []): string {
  if (text === null || text === undefined) return "?";
  return isWord(text) && ![...RESERVED, ...keywords].includes(text) ? text : quoted(text, '"');
}

export function names(members: readonly { name: string | null }[], keywords = ["none"]): string {
  return members.length > 0 ? members.map((member) => name(member.name, keywords)).join(`,${BREAK}`) : "none";
}

export function symbols(list: readonly string[]): string {
  const characters = charactersOf(list.join(""));
  const isPlain = characters.length === list.length && characters.every((one, index) => one === list[index]);
  return isPlain ? string(list.join("")) : `[${list.map(string).join(`,${BREAK}`)}]`;
}

export const verbatim = (text: string): string => `?${string(text)}`;

export function fragment(text: string | null, embedding = EXPRESSION): string {
  return text === null ? "?" : (asEmbedded(text, embedding)?.join(BREAK) ?? verbatim(text));
}

/** `keyword value`, or nothing for an unset value. */
export function option(keyword: string, text: string | null, embedding = EXPRESSION): string | undefined {
  return text === null ? undefined : `${keyword} ${fragment(text, embedding)}`;
}

export function words(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(BREAK);
}

/** For what has no line of its own to put a comment above. */
export function documented({ documentation }: { documentation: string | null }, text: string): string {
  return documentation === null ? text : `@${string(documentation)}${BREAK}${text}`;
}
