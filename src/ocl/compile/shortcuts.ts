import type { Value } from "../values/value.js";

/** The result of an operator on two small Integers, or undefined where the library must decide. */
type Shortcut = (a: number, b: number) => Value | undefined;

/** Within 32 bits, all dialects agree. */
const narrow = (result: number): number | undefined => ((result | 0) === result ? result | 0 : undefined);

export const SHORTCUTS: Readonly<Record<string, Shortcut>> = {
  "+": (a, b) => narrow(a + b),
  "-": (a, b) => narrow(a - b),
  "*": (a, b) => narrow(a * b),
  "=": (a, b) => a === b,
  "<>": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};
