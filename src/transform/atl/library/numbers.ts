import {
  type Integer,
  integer,
  type Numeric,
  type Operations,
  Real,
  standardDialect,
  toDouble,
  type Value,
} from "../../../ocl/index.js";
import type { Machine } from "../machine.js";

const isInt = (value: Integer): value is number => typeof value === "number" && (value | 0) === value;

/** As Java's `int`. A wider operand, which only a model can supply, keeps the result exact. */
function wrapping(operator: string, combine: (a: number, b: number) => number): (a: Integer, b: Integer) => Value {
  return (a, b) => (isInt(a) && isInt(b) ? combine(a, b) | 0 : standardDialect().library.dispatcher(operator, 1)(a, b));
}

const FUNCTIONS: Readonly<Record<string, (value: number) => number>> = {
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
  exp: Math.exp,
  log: Math.log,
  sqrt: Math.sqrt,
  toDegrees: (radians) => radians * (180 / Math.PI),
  toRadians: (degrees) => degrees * (Math.PI / 180),
};

/** As Java's casts: an Integer loses its high bits, and a Real stops at the bounds. */
function narrowed(self: Numeric, bits: 32 | 64): Integer {
  const bound = 1n << BigInt(bits - 1);
  const clamped = (real: number): bigint => {
    const whole = BigInt(Math.trunc(Math.max(-Number(bound), Math.min(Number(bound), real || 0))));
    return whole < bound ? whole : bound - 1n;
  };
  return integer(self instanceof Real ? clamped(self.value) : BigInt.asIntN(bits, BigInt(self)));
}

/** Methods of Java's numbers, to which ATL passes on what it does not know. */
const JAVA_METHODS: Operations = {
  "Real.intValue()": (self: Numeric) => narrowed(self, 32),
  "Real.longValue()": (self: Numeric) => narrowed(self, 64),
  "Real.doubleValue()": (self: Numeric) => new Real(toDouble(self)),
  "Real.floatValue()": (self: Numeric) => new Real(Math.fround(toDouble(self))),
  "Real.isNaN()": (self: Numeric) => Number.isNaN(toDouble(self)),
  "Real.isInfinite()": (self: Numeric) => Math.abs(toDouble(self)) === Number.POSITIVE_INFINITY,
  "Real.equals(Real)": isSameNumber,
};

export function numberOperations(machine: Machine): Operations {
  const functions = Object.entries(FUNCTIONS).map(([name, apply]) => [
    `Real.${name}()`,
    (self: Numeric) => new Real(apply(toDouble(self))),
  ]);
  return {
    "Integer.+(Integer)": wrapping("+", (a, b) => a + b),
    "Integer.-(Integer)": wrapping("-", (a, b) => a - b),
    "Integer.*(Integer)": wrapping("*", Math.imul),
    "Integer.toHexString()": (self: Integer) => BigInt.asUintN(isInt(self) ? 32 : 64, BigInt(self)).toString(16),
    "Integer.toBinaryString()": (self: Integer) => BigInt.asUintN(isInt(self) ? 32 : 64, BigInt(self)).toString(2),
    "Real./(Real)": (a: Numeric, b: Numeric) => new Real(toDouble(a) / toDouble(b)),
    ...Object.fromEntries(functions),
    ...JAVA_METHODS,
    "Real.<>(Real)": (a: Numeric, b: Numeric) => !isSameNumber(a, b),
    ...(machine.integersAreNoReals && { "Real.=(Real)": isSameNumber }),
  };
}

/** As Java's `equals`, for which no Integer is a Real. On EMFVM, both `1 = 1.0` and `1 <> 1.0` hold. */
function isSameNumber(a: Numeric, b: Numeric): boolean {
  return a instanceof Real && b instanceof Real ? a.value === b.value : a === b;
}
