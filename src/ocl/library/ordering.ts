import { compareNumbers, isNumeric, type Numeric } from "../values/numbers.js";
import { Atom, Real, UNLIMITED, type Value } from "../values/value.js";
import type { Operations } from "./library.js";

function magnitude(value: Value): Numeric | undefined {
  if (isNumeric(value)) return value;
  if (value === UNLIMITED) return new Real(Number.POSITIVE_INFINITY);
  return value instanceof Atom && value.content instanceof Date ? value.content.getTime() : undefined;
}

/** Negative, zero or positive; NaN for values that have no order between them. */
export function compare(a: Value, b: Value): number {
  if (typeof a === "number" && typeof b === "number") return a - b;
  if (typeof a === "string" && typeof b === "string") return a < b ? -1 : a > b ? 1 : 0;
  const [x, y] = [magnitude(a), magnitude(b)];
  return x === undefined || y === undefined ? Number.NaN : compareNumbers(x, y);
}

/** The operations of a type whose values are ordered. */
export function comparisons(type: string): Operations {
  return {
    [`${type}.<(${type}): Boolean`]: (a: Value, b: Value) => compare(a, b) < 0,
    [`${type}.<=(${type}): Boolean`]: (a: Value, b: Value) => compare(a, b) <= 0,
    [`${type}.>(${type}): Boolean`]: (a: Value, b: Value) => compare(a, b) > 0,
    [`${type}.>=(${type}): Boolean`]: (a: Value, b: Value) => compare(a, b) >= 0,
    [`${type}.compareTo(${type}): Integer`]: (a: Value, b: Value) => Math.sign(compare(a, b)) || 0,
  };
}
