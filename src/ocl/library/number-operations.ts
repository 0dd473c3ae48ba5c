import { boundedInteger, integer, isInteger, type Numeric, toDouble, wholeToInteger } from "../values/numbers.js";
import { briefly } from "../values/print.js";
import { type Integer, Invalid, Real, UNLIMITED, type Value } from "../values/value.js";
import type { Operations } from "./library.js";
import { compare, comparisons } from "./ordering.js";

/** Works on numbers while the result is exact, and on bigints beyond. */
function exact(small: (a: number, b: number) => number, big: (a: bigint, b: bigint) => bigint) {
  return (a: Integer, b: Integer): Integer => {
    if (typeof a === "number" && typeof b === "number") {
      const result = small(a, b);
      // Adding zero turns a negative zero into a plain one.
      if (Number.isSafeInteger(result)) return result + 0;
    }
    return boundedInteger(big(BigInt(a), BigInt(b)));
  };
}

const addIntegers = exact(
  (a, b) => a + b,
  (a, b) => a + b,
);
const subtractIntegers = exact(
  (a, b) => a - b,
  (a, b) => a - b,
);
const multiplyIntegers = exact(
  (a, b) => a * b,
  (a, b) => a * b,
);
const quotient = exact(
  (a, b) => (a - (a % b)) / b,
  (a, b) => a / b,
);
const remainder = exact(
  (a, b) => a % b,
  (a, b) => a % b,
);

export function add(a: Numeric, b: Numeric): Numeric {
  return isInteger(a) && isInteger(b) ? addIntegers(a, b) : new Real(toDouble(a) + toDouble(b));
}

export const byZero = (): Invalid => new Invalid("it divides by zero");

function rounded(value: Numeric, round: (real: number) => number): Value {
  if (isInteger(value)) return value;
  return Number.isFinite(value.value)
    ? wholeToInteger(round(value.value))
    : new Invalid(`${briefly(value)} is not finite`);
}

function natural(value: Value, result: Value): Value {
  return isInteger(value) && value < 0 ? new Invalid(`${value} is no UnlimitedNatural`) : result;
}

export function numberOperations(): Operations {
  return {
    "Integer.+(Integer): Integer": addIntegers,
    "Integer.-(Integer): Integer": subtractIntegers,
    "Integer.*(Integer): Integer": multiplyIntegers,
    "Integer.-(): Integer": (a: Integer) => subtractIntegers(0, a),
    "Integer.abs(): Integer": (a: Integer) => (typeof a === "number" ? Math.abs(a) : integer(a < 0n ? -a : a)),
    "Integer.div(Integer): Integer": (a: Integer, b: Integer) => (b === 0 ? byZero() : quotient(a, b)),
    "Integer.mod(Integer): Integer": (a: Integer, b: Integer) => (b === 0 ? byZero() : remainder(a, b)),
    "Integer.max(Integer): Integer": (a: Integer, b: Integer) => (a < b ? b : a),
    "Integer.min(Integer): Integer": (a: Integer, b: Integer) => (b < a ? b : a),
    "Integer.toUnlimitedNatural(): UnlimitedNatural": (a: Integer) => natural(a, a),

    "Real.+(Real): Real": add,
    "Real.-(Real): Real": (a: Numeric, b: Numeric) => new Real(toDouble(a) - toDouble(b)),
    "Real.*(Real): Real": (a: Numeric, b: Numeric) => new Real(toDouble(a) * toDouble(b) + 0),
    "Real./(Real): Real": (a: Numeric, b: Numeric) =>
      toDouble(b) === 0 ? byZero() : new Real(toDouble(a) / toDouble(b) + 0),
    "Real.-(): Real": (a: Numeric) => new Real(0 - toDouble(a)),
    "Real.abs(): Real": (a: Numeric) => new Real(Math.abs(toDouble(a))),
    "Real.floor(): Integer": (a: Numeric) => rounded(a, Math.floor),
    "Real.round(): Integer": (a: Numeric) => rounded(a, Math.round),
    "Real.max(Real): Real": (a: Numeric, b: Numeric) => new Real(Math.max(toDouble(a), toDouble(b))),
    "Real.min(Real): Real": (a: Numeric, b: Numeric) => new Real(Math.min(toDouble(a), toDouble(b))),
    ...comparisons("Real"),

    "UnlimitedNatural.max(UnlimitedNatural): UnlimitedNatural": (a: Value, b: Value) =>
      natural(a, compare(a, b) < 0 ? b : a),
    "UnlimitedNatural.min(UnlimitedNatural): UnlimitedNatural": (a: Value, b: Value) =>
      natural(a, compare(b, a) < 0 ? b : a),
    "UnlimitedNatural.toInteger(): Integer": (a: Value) => (a === UNLIMITED ? null : a),
    ...comparisons("UnlimitedNatural"),
  };
}
