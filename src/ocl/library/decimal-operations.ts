import { spend } from "../limits.js";
import type { Collection } from "../values/collection.js";
import {
  addDecimals,
  type Decimal,
  divideDecimals,
  fromDecimal,
  multiplyDecimals,
  subtractDecimals,
  toDecimal,
} from "../values/decimal.js";
import { isInteger, type Numeric, toDouble } from "../values/numbers.js";
import { Real } from "../values/value.js";
import { overNumbers } from "./collection-operations.js";
import type { Operations } from "./library.js";
import { add, byZero } from "./number-operations.js";

const STEPS_AN_OPERATION = 40;

const isPlainWhole = (value: Numeric): boolean =>
  Number.isSafeInteger(toDouble(value)) && !(value instanceof Real && value.exact);

function inDecimal(rough: (a: number, b: number) => number, exact: (a: Decimal, b: Decimal) => Decimal) {
  return (a: Numeric, b: Numeric): Real => {
    const [x, y] = [toDouble(a), toDouble(b)];
    const estimate = new Real(rough(x, y) + 0);
    if ((isPlainWhole(a) && isPlainWhole(b) && isPlainWhole(estimate)) || !Number.isFinite(x - y)) return estimate;
    spend(STEPS_AN_OPERATION);
    return fromDecimal(exact(toDecimal(a), toDecimal(b)));
  };
}

/** Replaces the arithmetic of doubles. */
export function decimalOperations(): Operations {
  const plus = inDecimal((a, b) => a + b, addDecimals);
  const minus = inDecimal((a, b) => a - b, subtractDecimals);
  const over = inDecimal((a, b) => a / b, divideDecimals);
  return {
    "Real.+(Real): Real": plus,
    "Real.-(Real): Real": minus,
    "Real.*(Real): Real": inDecimal((a, b) => a * b, multiplyDecimals),
    "Real./(Real): Real": (a: Numeric, b: Numeric) => (toDouble(b) === 0 ? byZero() : over(a, b)),
    "Real.-(): Real": (a: Numeric) => minus(0, a),
    "Real.abs(): Real": (a: Numeric) => (toDouble(a) < 0 ? minus(0, a) : a),
    "Collection.sum(): Number(T)": (self: Collection) =>
      overNumbers(self, (a, b) => (isInteger(a) && isInteger(b) ? add(a, b) : plus(a, b)), 0),
  };
}
