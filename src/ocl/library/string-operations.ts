import { quote } from "../../diagnostics/index.js";
import { checkSize, spend } from "../limits.js";
import { Collection } from "../values/collection.js";
import { parseReal } from "../values/decimal.js";
import { integer } from "../values/numbers.js";
import { Invalid, type Value } from "../values/value.js";
import { javaMatches, javaReplace } from "./java-regex.js";
import type { Implementation, Operations } from "./library.js";
import { comparisons } from "./ordering.js";

const WHITE_SPACE = " \t\n\r\f";
const CHARACTERS_A_STEP = 8;

function substring(text: string, first: number, last: number): Value {
  if (first >= 1 && first <= last && last <= text.length) return text.slice(first - 1, last);
  return new Invalid(
    `${quote(text)} has no ${first === last ? `character ${first}` : `characters ${first} to ${last}`}`,
  );
}

function characters(text: string): Collection {
  checkSize(text.length);
  return Collection.of("Sequence", text.split(""));
}

function tokenize(text: string, delimiters = WHITE_SPACE, keepsDelimiters = false): Collection {
  checkSize(text.length);
  const tokens: string[] = [];
  let token = "";
  for (const character of text) {
    if (delimiters.includes(character)) {
      tokens.push(token, keepsDelimiters ? character : "");
      token = "";
    } else token += character;
  }
  return Collection.of("Sequence", [...tokens, token].filter(Boolean));
}

/** As Java's: all characters up to the space go, and no others. */
function trim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && text.charAt(start) <= " ") start++;
  while (start < end && text.charAt(end - 1) <= " ") end--;
  return text.slice(start, end);
}

const upper = (text: string): string => text.toUpperCase();
const lower = (text: string): string => text.toLowerCase();
const concat = (a: string, b: string): string => a + b;

/** The operations that read the whole string. */
const SCANS: Operations = {
  "String.characters(): Sequence(String)": characters,
  "String.equalsIgnoreCase(String): Boolean": (a: string, b: string) => lower(upper(a)) === lower(upper(b)),
  "String.indexOf(String): Integer": (text: string, part: string) => text.indexOf(part) + 1,
  "String.lastIndexOf(String): Integer": (text: string, part: string) => text.lastIndexOf(part) + 1,
  "String.matches(String): Boolean": javaMatches,
  "String.replaceAll(String, String): String": (text: string, pattern: string, by: string) =>
    javaReplace(text, pattern, by),
  "String.replaceFirst(String, String): String": (text: string, pattern: string, by: string) =>
    javaReplace(text, pattern, by, 1),
  "String.substituteAll(String, String): String": (text: string, part: string, by: string) =>
    text.replaceAll(part, () => by),
  "String.substituteFirst(String, String): String": (text: string, part: string, by: string) =>
    text.includes(part) ? text.replace(part, () => by) : new Invalid(`${quote(text)} does not contain ${quote(part)}`),
  "String.toBoolean(): Boolean": (text: string) => (text === "true" ? true : text === "false" ? false : null),
  "String.toInteger(): Integer": (text: string) => (/^[+-]?\d+$/.test(text) ? integer(BigInt(text)) : null),
  "String.toReal(): Real": (text: string) =>
    /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/.test(text) ? parseReal(text) : null,
  "String.toLower(): String": lower,
  "String.toLowerCase(): String": lower,
  "String.toUpper(): String": upper,
  "String.toUpperCase(): String": upper,
  "String.tokenize(): Sequence(String)": tokenize,
  "String.tokenize(String): Sequence(String)": tokenize,
  "String.tokenize(String, Boolean): Sequence(String)": tokenize,
  "String.trim(): String": trim,
};

function charged(run: Implementation): Implementation {
  return (text: string, a, b) => {
    spend(text.length / CHARACTERS_A_STEP);
    return run(text as never, a, b);
  };
}

export function stringOperations(): Operations {
  return {
    "String.+(String): String": concat,
    "String.concat(String): String": concat,
    "String.size(): Integer": (text: string) => text.length,
    "String.at(Integer): String": (text: string, place: number) => substring(text, place, place),
    "String.substring(Integer, Integer): String": substring,
    "String.startsWith(String): Boolean": (text: string, part: string) => text.startsWith(part),
    "String.endsWith(String): Boolean": (text: string, part: string) => text.endsWith(part),
    ...comparisons("String"),
    ...Object.fromEntries(Object.entries(SCANS).map(([signature, run]) => [signature, charged(run)])),
  };
}
