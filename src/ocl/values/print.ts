import { shortened } from "../../diagnostics/index.js";
import { describeObject, EObject, enumValue, formatJavaReal, isA } from "../../ecore/index.js";
import { spend } from "../limits.js";
import { Collection } from "./collection.js";
import { OclMap } from "./map.js";
import { Atom, Invalid, Real, Tuple, type Value } from "./value.js";

interface PrintOptions {
  readonly object?: (object: EObject) => string;
  /** Of each collection; the rest are counted. */
  readonly mostMembers?: number;
  readonly longestString?: number;
}

export const BRIEF: PrintOptions = { mostMembers: 5, longestString: 80 };

const ESCAPES: Readonly<Record<string, string>> = { "\b": "b", "\t": "t", "\n": "n", "\f": "f", "\r": "r" };

function printString(text: string): string {
  const escaped = text.replace(/['\\\p{Cc}\u2028\u2029]/gu, (character) => {
    if (character === "'" || character === "\\") return `\\${character}`;
    return `\\${ESCAPES[character] ?? `u${character.charCodeAt(0).toString(16).padStart(4, "0")}`}`;
  });
  return `'${escaped}'`;
}

/** Values that print as a name: enum literals, and atoms. */
function printName(value: Value): string | undefined {
  if (isA(value, "EEnumLiteral")) return `${value.eEnum?.name}::${enumValue(value)}`;
  return value instanceof Atom ? value.text : undefined;
}

/** As an OCL literal, on one line. An object has none, and is described. */
export function printValue(value: Value, options: PrintOptions = {}): string {
  const { object = describeObject, mostMembers = Number.POSITIVE_INFINITY, longestString } = options;
  const print = (inner: Value): string => printValue(inner, options);
  const braces = <Item>(name: string, items: readonly Item[], show: (item: Item) => string): string => {
    const shown = items.slice(0, mostMembers).map((item) => show(item));
    if (items.length > shown.length) shown.push(`… ${items.length - shown.length} more`);
    return `${name}{${shown.join(", ")}}`;
  };
  spend(10);
  if (typeof value === "string") {
    return printString(longestString ? shortened(value, longestString) : value);
  }
  if (value instanceof Real) return formatJavaReal(value.value);
  if (value instanceof Collection) return braces(value.kind, value.items, print);
  if (value instanceof Tuple) return braces("Tuple", [...value.parts], ([name, part]) => `${name} = ${print(part)}`);
  if (value instanceof OclMap)
    return braces("Map", value.entries(), ([key, held]) => `${print(key)} with ${print(held)}`);
  if (value instanceof Invalid) return "invalid";
  return printName(value) ?? (value instanceof EObject ? object(value) : String(value));
}

/** Short enough for a message. */
export function briefly(value: Value): string {
  return printValue(value, BRIEF);
}

/** OCL's `toString()`. */
export function textOf(value: Value): string {
  if (typeof value === "string") return value;
  if (isA(value, "EEnumLiteral")) return enumValue(value);
  return isA(value, "EClassifier") ? (value.name ?? "") : printValue(value);
}
