import { count } from "../../diagnostics/index.js";
import { LimitExceeded, MAX_INTEGER_DIGITS, spend } from "../limits.js";
import { parseReal, subtractDecimals, toDecimal } from "./decimal.js";
import { type Integer, Real, type Value } from "./value.js";

export type Numeric = Integer | Real;

const LARGEST_SAFE = BigInt(Number.MAX_SAFE_INTEGER);

export function isInteger(value: Value): value is Integer {
  return typeof value === "number" || typeof value === "bigint";
}

export function isNumeric(value: Value): value is Numeric {
  return isInteger(value) || value instanceof Real;
}

/** The one form that each Integer has. */
export function integer(value: bigint): Integer {
  return value >= -LARGEST_SAFE && value <= LARGEST_SAFE ? Number(value) : value;
}

/** As `integer`, for a result that may have grown. */
export function boundedInteger(value: bigint): Integer {
  const digits = value.toString(16).length * Math.log10(16);
  if (digits > MAX_INTEGER_DIGITS)
    throw new LimitExceeded(`makes a number of more than ${count(MAX_INTEGER_DIGITS, "digit")}`);
  spend(digits);
  return integer(value);
}

/** `whole` must be finite. */
export function wholeToInteger(whole: number): Integer {
  return Number.isSafeInteger(whole) ? whole + 0 : BigInt(whole);
}

export function toDouble(value: Numeric): number {
  return value instanceof Real ? value.value : Number(value);
}

/** `text` must be a decimal numeral. */
export function parseNumber(text: string): Numeric {
  return /[.eE]/.test(text) ? parseReal(text) : integer(BigInt(text));
}

/** Negative, zero or positive; NaN if either is. */
export function compareNumbers(a: Numeric, b: Numeric): number {
  const [x, y] = [a instanceof Real ? a.value : a, b instanceof Real ? b.value : b];
  const hasMoreDigits = (a instanceof Real && a.exact) || (b instanceof Real && b.exact);
  if (hasMoreDigits && Number(x) === Number(y))
    return Math.sign(Number(subtractDecimals(toDecimal(a), toDecimal(b)).digits));
  return x < y ? -1 : x > y ? 1 : x <= y ? 0 : Number.NaN;
}
