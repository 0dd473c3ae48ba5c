import { quote } from "../../../diagnostics/index.js";
import {
  Collection,
  Invalid,
  javaRegex,
  javaReplace,
  matchesIn,
  type Operations,
  Real,
  standardDialect,
  type Value,
} from "../../../ocl/index.js";
import type { Machine } from "../machine.js";

/** Unlike OCL's, it may be empty. */
function substring(text: string, first: number, last: number): Value {
  if (first >= 1 && first <= last + 1 && last <= text.length) return text.slice(first - 1, last);
  return new Invalid(`${quote(text)} has no characters ${first} to ${last}`);
}

/** As Java's: groups give no parts, and empty parts at the end are dropped. */
function split(text: string, pattern: string): Value {
  const regex = javaRegex(pattern);
  if (regex instanceof Invalid) return regex;
  const parts: string[] = [];
  let start = 0;
  for (const { 0: separator, index } of matchesIn(text, regex)) {
    if (index + separator.length === 0) continue;
    parts.push(text.slice(start, index));
    start = index + separator.length;
  }
  parts.push(text.slice(start));
  while (text !== "" && parts.at(-1) === "") parts.pop();
  return new Collection("Sequence", parts);
}

function toReal(text: string): Value {
  const [, numeral] =
    /^\s*([+-]?(?:NaN|Infinity|(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?))[dDfF]?\s*$/.exec(text) ?? [];
  return numeral ? new Real(Number(numeral)) : new Invalid(`${quote(text)} is no Real`);
}

const CLASSIC: Operations = {
  "String.indexOf(String)": (text: string, part: string) => text.indexOf(part),
  "String.lastIndexOf(String)": (text: string, part: string) => text.lastIndexOf(part),
  "String.replaceAll(String, String)": (text: string, character: string, by: string) =>
    character && by ? text.replaceAll(character.charAt(0), () => by.charAt(0)) : new Invalid("it needs two characters"),
};

export function stringOperations(machine: Machine): Operations {
  const standard = standardDialect().library;
  return {
    "String.substring(Integer, Integer)": substring,
    "String.split(String)": split,
    "String.regexReplaceAll(String, String)": (text: string, pattern: string, by: string) =>
      javaReplace(text, pattern, by),
    "String.toSequence()": (text: string) => standard.dispatcher("characters", 0)(text),
    "String.toInteger()": (text: string) =>
      standard.dispatcher("toInteger", 0)(text) ?? new Invalid(`${quote(text)} is no Integer`),
    "String.toReal()": toReal,
    "String.toBoolean()": (text: string) => text.toLowerCase() === "true",
    // These are methods of Java's String, to which ATL passes on what it does not know.
    "String.length()": (text: string) => text.length,
    "String.isEmpty()": (text: string) => text === "",
    "String.contains(String)": (text: string, part: string) => text.includes(part),
    "String.equals(OclAny)": (text: string, other: Value) => text === other,
    "String.replace(String, String)": (text: string, part: string, by: string) => text.replaceAll(part, () => by),
    "String.substring(Integer)": (text: string, skipped: number) => substring(text, skipped + 1, text.length),
    ...(!machine.hasOclStrings && CLASSIC),
  };
}
