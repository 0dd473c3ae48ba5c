// The value spaces of XML Schema: how each is spelt, and which of its values are equal, less or longer.

import { NAME_PART, NAME_START } from "../../xml/characters.js";
import { compareDurations, compareMoments, momentReader, readDuration } from "./calendar.js";

/** The namespace that a prefix stands for. That of "" is the default namespace. */
export type PrefixScope = (prefix: string) => string | undefined;

export interface Primitive {
  /** Completes "expected …". */
  readonly expected: string;
  /** A text that is the same for equal values, or undefined where `text` spells none. */
  read(text: string, scope: PrefixScope): string | undefined;
  /** Takes the results of `read`. NaN where neither is less. */
  compare?(a: string, b: string): number;
  /** What the length facets count in a result of `read`. */
  readonly length?: { readonly unit: string; of(key: string): number };
}

function readDecimal(text: string): string | undefined {
  const [whole, sign, digits = "", fraction = ""] = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?$/.exec(text) ?? [];
  if (!whole) return undefined;
  let places = fraction.length;
  while (fraction[places - 1] === "0") places--;
  const magnitude = `${digits.replace(/^0+/, "")}.${fraction.slice(0, places)}`;
  return sign === "-" && magnitude !== "." ? `-${magnitude}` : magnitude;
}

function compareDecimals(a: string, b: string): number {
  const sign = a.startsWith("-") ? -1 : 1;
  if (a.startsWith("-") !== b.startsWith("-")) return sign;
  return sign * (a.indexOf(".") - b.indexOf(".") || (a < b ? -1 : Number(a > b)));
}

/** The digits of a decimal's key that are not padding. */
export function digitsOf(key: string): { total: number; fraction: number } {
  return { total: key.replace(/[-.]/g, "").length, fraction: key.length - key.indexOf(".") - 1 };
}

function real(round: (value: number) => number): Primitive {
  const spelling = /^(?:[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?|-?INF|NaN)$/;
  return {
    expected: "a number",
    read: (text) => (spelling.test(text) ? String(round(Number(text.replace("INF", "Infinity")))) : undefined),
    compare: (a, b) => (a === b ? 0 : Number(a) - Number(b)),
  };
}

function moment(layout: string, expected: string): Primitive {
  return { expected, read: momentReader(layout), compare: compareMoments };
}

function readBase64(text: string): string | undefined {
  const packed = text.replaceAll(" ", "");
  const body = packed.replace(/(?:[AEIMQUYcgkosw048]=|[AQgw]==)$/, "");
  return packed.length % 4 === 0 && !/[^A-Za-z\d+/]/.test(body) ? packed : undefined;
}

/** Nearly any text is a URI once its spaces and the like are escaped. */
function readUri(text: string): string | undefined {
  const hasBadScheme = /^[^/?#:]*:/.test(text) && !/^[A-Za-z][A-Za-z\d+.-]*:/.test(text);
  return hasBadScheme || /%(?![\da-f]{2})/i.test(text) || text.indexOf("#") !== text.lastIndexOf("#")
    ? undefined
    : text;
}

/** The source of a regular expression, for the flag `u`, that matches a name without a colon. */
export const NC_NAME = `[${NAME_START}][${NAME_PART}]*`;

function qualifiedName(): Primitive {
  const spelling = new RegExp(`^(?:(${NC_NAME}):)?(${NC_NAME})$`, "u");
  return {
    expected: "a name, with a declared prefix or none",
    read(text, scope) {
      const [, prefix = "", name] = spelling.exec(text) ?? [];
      const namespace = scope(prefix) ?? (prefix ? undefined : "");
      return name === undefined || namespace === undefined ? undefined : `{${namespace}}${name}`;
    },
  };
}

const BOOLEANS = new Map([
  ["true", "true"],
  ["1", "true"],
  ["false", "false"],
  ["0", "false"],
]);

export function primitives(): Record<string, Primitive> {
  const characters = { unit: "character", of: (key: string) => [...key].length };
  return {
    string: { expected: "text", read: (text) => text, length: characters },
    anyURI: { expected: "a URI", read: readUri, length: characters },
    boolean: { expected: "true, false, 1 or 0", read: (text) => BOOLEANS.get(text) },
    decimal: { expected: "a decimal number without an exponent", read: readDecimal, compare: compareDecimals },
    float: real(Math.fround),
    double: real((value) => value),
    duration: { expected: "a duration such as P1Y2M3DT4H", read: readDuration, compare: compareDurations },
    dateTime: moment("YYYY-MM-DDThh:mm:ss", "a date and time such as 2014-01-31T12:00:00"),
    date: moment("YYYY-MM-DD", "a date such as 2014-01-31"),
    time: moment("hh:mm:ss", "a time such as 12:00:00"),
    gYearMonth: moment("YYYY-MM", "a year and month such as 2014-01"),
    gYear: moment("YYYY", "a year such as 2014"),
    gMonthDay: moment("--MM-DD", "a month and day such as --01-31"),
    gMonth: moment("--MM", "a month such as --01"),
    gDay: moment("---DD", "a day such as ---31"),
    hexBinary: {
      expected: "pairs of hexadecimal digits",
      read: (text) => (text.length % 2 === 0 && !/[^\da-f]/i.test(text) ? text.toUpperCase() : undefined),
      length: { unit: "byte", of: (key) => key.length / 2 },
    },
    base64Binary: {
      expected: "Base64",
      read: readBase64,
      length: { unit: "byte", of: (key) => Math.floor((key.replaceAll("=", "").length * 3) / 4) },
    },
    QName: qualifiedName(),
    NOTATION: qualifiedName(),
  };
}
