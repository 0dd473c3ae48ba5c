// Eclipse computes Reals in decimal, so that `0.1 + 0.2 = 0.3`.
import { type Integer, Real } from "./value.js";

/** `digits` times ten to the `exponent`. */
export interface Decimal {
  readonly digits: bigint;
  readonly exponent: number;
}

/** As Java's DECIMAL128, which Eclipse divides with. */
const PRECISION = 34;

/** `text` must be a decimal numeral. It is cut to PRECISION digits, and has no trailing zeros. */
function parseDecimal(text: string): Decimal {
  const [mantissa = "", power = "0"] = text.toLowerCase().split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  const all = (whole + fraction).replace(/^[+-]?0*/, "");
  const kept = all.slice(0, PRECISION).replace(/0+$/, "");
  if (kept === "") return { digits: 0n, exponent: 0 };
  return {
    digits: BigInt(text.startsWith("-") ? `-${kept}` : kept),
    exponent: Number(power) - fraction.length + all.length - kept.length,
  };
}

/** The Real that a decimal numeral spells. */
export function parseReal(text: string): Real {
  const value = Number(text);
  // Up to 15 digits, the shortest numeral of the double is the one that it came from.
  if (text.length <= 15 || value === 0 || !Number.isFinite(value)) return new Real(value);
  const [exact, nearest] = [parseDecimal(text), parseDecimal(String(value))];
  return new Real(value, exact.digits === nearest.digits && exact.exponent === nearest.exponent ? undefined : exact);
}

/** `value` must be finite. */
export function toDecimal(value: Integer | Real): Decimal {
  return value instanceof Real
    ? (value.exact ?? parseDecimal(String(value.value)))
    : { digits: BigInt(value), exponent: 0 };
}

export function fromDecimal({ digits, exponent }: Decimal): Real {
  return parseReal(`${digits}e${exponent}`);
}

export function addDecimals(a: Decimal, b: Decimal): Decimal {
  const exponent = Math.min(a.exponent, b.exponent);
  const scaled = (term: Decimal): bigint => term.digits * 10n ** BigInt(term.exponent - exponent);
  return { digits: scaled(a) + scaled(b), exponent };
}

export function subtractDecimals(a: Decimal, b: Decimal): Decimal {
  return addDecimals(a, { digits: -b.digits, exponent: b.exponent });
}

export function multiplyDecimals(a: Decimal, b: Decimal): Decimal {
  return { digits: a.digits * b.digits, exponent: a.exponent + b.exponent };
}

export function divideDecimals(a: Decimal, b: Decimal): Decimal {
  const shift = PRECISION + String(b.digits).length;
  return { digits: (a.digits * 10n ** BigInt(shift)) / b.digits, exponent: a.exponent - b.exponent - shift };
}
