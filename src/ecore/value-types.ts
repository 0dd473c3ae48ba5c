import { quoteList } from "../diagnostics/index.js";
import { formatDate, parseDate } from "./dates.js";
import { formatJavaReal, toFloat } from "./java-numbers.js";
import type { EEnum, EEnumLiteral } from "./metaclasses.js";

/**
 * How values are held: `integer` and `real` as numbers, `bigint` (64 bits or more) as bigint, `decimal` as its exact
 * text, `enum` as the literal's name, `date` as Date, `bytes` as Uint8Array, `entry` as a FeatureMapEntry.
 */
export type ValueKind =
  "string" | "boolean" | "integer" | "bigint" | "real" | "decimal" | "enum" | "date" | "bytes" | "entry" | "any";

/** The values of one data type, and their text in files. */
export interface ValueType {
  readonly kind: ValueKind;
  /** Completes "expected …". */
  readonly expected: string;
  /** What an unset attribute reads as. */
  readonly zero: unknown;
  /** The value that `text` spells, or undefined. */
  parse(text: string): unknown;
  format(value: unknown): string;
  /** `value` as it is held, or undefined if it is none of this type. */
  coerce(value: unknown): unknown;
}

const INTEGER = /^\s*[+-]?\d+\s*$/;
const DECIMAL = /^\s*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?\s*$/;

export const STRING: ValueType = {
  kind: "string",
  expected: "a string",
  zero: null,
  parse: (text) => text,
  format: (value) => value as string,
  coerce: (value) => (typeof value === "string" ? value : undefined),
};

/** A Java type that mdd does not know. Its text is kept as it is. */
export const ANY: ValueType = { ...STRING, kind: "any", expected: "a value", format: String, coerce: (value) => value };

export const ENTRY: ValueType = {
  ...ANY,
  kind: "entry",
  expected: "an entry { feature, value }",
  parse: () => undefined,
  coerce: (value) => (typeof value === "object" && value && "feature" in value && "value" in value ? value : undefined),
};

function booleans(trues: RegExp, falses: RegExp): ValueType {
  return {
    kind: "boolean",
    expected: "true or false",
    zero: false,
    parse: (text) => (trues.test(text) ? true : falses.test(text) ? false : undefined),
    format: String,
    coerce: (value) => (typeof value === "boolean" ? value : undefined),
  };
}

export const BOOLEAN = booleans(/^\s*true\s*$/i, /^\s*false\s*$/i);
export const XML_BOOLEAN = booleans(/^\s*(true|1)\s*$/, /^\s*(false|0)\s*$/);

export function integers(bits: number): ValueType {
  const limit = 2 ** (bits - 1);
  const within = (value: number): number | undefined => (value >= -limit && value < limit ? value | 0 : undefined);
  return {
    kind: "integer",
    expected: `a whole number from ${-limit} to ${limit - 1}`,
    zero: 0,
    parse: (text) => (INTEGER.test(text) ? within(Number(text)) : undefined),
    format: String,
    coerce: (value) => (typeof value === "bigint" || Number.isInteger(value) ? within(Number(value)) : undefined),
  };
}

function bigIntegers(expected: string, fits: (value: bigint) => boolean): ValueType {
  const within = (value: bigint): bigint | undefined => (fits(value) ? value : undefined);
  return {
    kind: "bigint",
    expected,
    zero: 0n,
    parse: (text) => (INTEGER.test(text) ? within(BigInt(text)) : undefined),
    format: String,
    coerce: (value) =>
      typeof value === "bigint" || Number.isSafeInteger(value) ? within(BigInt(value as number)) : undefined,
  };
}

export const LONG = bigIntegers("a whole number of at most 64 bits", (value) => BigInt.asIntN(64, value) === value);
export const BIG_INTEGER = bigIntegers("a whole number", () => true);

function reals(infinity: string, round: (value: number) => number): ValueType {
  return {
    kind: "real",
    expected: "a number",
    zero: 0,
    parse(text) {
      const spelt = text.trim().replace(/(?<=[\d.])[dDfF]$/, "");
      if (DECIMAL.test(spelt)) return round(Number(spelt));
      return /^(NaN|[+-]?(INF|Infinity))$/.test(spelt) ? Number(spelt.replace("INF", "Infinity")) : undefined;
    },
    format: (value) => formatJavaReal(value as number).replace("Infinity", infinity),
    coerce: (value) => (typeof value === "number" || typeof value === "bigint" ? round(Number(value)) : undefined),
  };
}

export const DOUBLE = reals("Infinity", (value) => value);
export const FLOAT = reals("Infinity", toFloat);
export const XML_DOUBLE = reals("INF", (value) => value);

export const BIG_DECIMAL: ValueType = {
  ...STRING,
  kind: "decimal",
  expected: "a decimal number",
  parse: (text) => (DECIMAL.test(text) ? text.trim() : undefined),
  coerce: (value) =>
    ["string", "number", "bigint"].includes(typeof value) ? BIG_DECIMAL.parse(`${value}`) : undefined,
};

/** EMF writes a character as its code. */
export const CHARACTER: ValueType = {
  kind: "string",
  expected: "one character",
  zero: "\0",
  parse: (text) => (/^\d{1,5}$/.test(text) ? String.fromCharCode(Number(text)) : CHARACTER.coerce(text)),
  format: (value) => String((value as string).charCodeAt(0)),
  coerce: (value) => (typeof value === "string" && value.length === 1 ? value : undefined),
};

export const DATE: ValueType = {
  kind: "date",
  expected: "a date such as 2014-01-31 or 2014-01-31T12:00:00.000+0100",
  zero: null,
  parse: parseDate,
  format: (value) => formatDate(value as Date),
  coerce: (value) => (value instanceof Date && !Number.isNaN(value.getTime()) ? value : undefined),
};

export const BYTES: ValueType = {
  kind: "bytes",
  expected: "bytes, as pairs of hexadecimal digits",
  zero: null,
  // As in EMF, a last digit that stands alone is a byte.
  parse: (text) =>
    !/[^\da-f]/i.test(text)
      ? Uint8Array.from({ length: Math.ceil(text.length / 2) }, (_, at) =>
          Number.parseInt(text.slice(2 * at, 2 * at + 2), 16),
        )
      : undefined,
  format: (value) =>
    Array.from(value as Uint8Array, (byte) => byte.toString(16).toUpperCase().padStart(2, "0")).join(""),
  coerce: (value) => (value instanceof Uint8Array ? value : undefined),
};

export function enumValue(literal: EEnumLiteral): string {
  return literal.name ?? literal.literal ?? "";
}

export function enumeration(eEnum: EEnum): ValueType {
  const names = new Map<string, string>();
  const texts = new Map<unknown, string>();
  // Literals may be added after the first use, so a miss reads them again.
  const lookUp = <Key>(map: Map<Key, string>, key: Key): string | undefined => {
    const known = map.get(key);
    if (known !== undefined) return known;
    for (const literal of eEnum.eLiterals.toReversed()) {
      names.set(literal.literal ?? "", enumValue(literal));
      texts.set(enumValue(literal), literal.literal ?? "");
    }
    return map.get(key);
  };
  return {
    kind: "enum",
    get expected() {
      return quoteList(eEnum.eLiterals.map((literal) => literal.literal));
    },
    get zero() {
      return eEnum.eLiterals[0] ? enumValue(eEnum.eLiterals[0]) : null;
    },
    parse: (text) => lookUp(names, text),
    format: (value) => lookUp(texts, value) ?? String(value),
    coerce(value) {
      const name = eEnum === (value as EEnumLiteral).$container ? enumValue(value as EEnumLiteral) : value;
      return lookUp(texts, name) === undefined ? undefined : name;
    },
  };
}

/** Equality of attribute values, and identity of objects. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (a instanceof Date) return b instanceof Date && a.getTime() === b.getTime();
  if (a instanceof Uint8Array) return b instanceof Uint8Array && a.length === b.length && a.every((x, i) => x === b[i]);
  return Object.is(a, b);
}
