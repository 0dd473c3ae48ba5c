// What the parser and the printers need to know about the program model.
import type { BinaryOperator, Builtin, Expression, Type } from "./model.js";

/** How tightly each operator binds, in C and in every target language. */
export const PRECEDENCE: Readonly<Record<BinaryOperator, number>> = {
  "||": 2,
  "&&": 3,
  "|": 4,
  "^": 5,
  "&": 6,
  "==": 7,
  "!=": 7,
  "<": 8,
  "<=": 8,
  ">": 8,
  ">=": 8,
  "<<": 9,
  ">>": 9,
  ">>>": 9,
  "+": 10,
  "-": 10,
  "*": 11,
  "/": 11,
  "%": 11,
};

/** The result of each builtin; `first` is the type of its first operand. */
export const BUILTIN_RESULTS: Readonly<Record<Builtin, Type | "void" | "first">> = {
  length: "int",
  resized: "first",
  fill: "void",
  textLength: "int",
  charAt: "int",
  substring: "string",
  startsWith: "boolean",
  sameText: "boolean",
  lowerCase: "string",
  min: "int",
  max: "int",
  abs: "int",
  quotient: "int",
  times: "int",
  wrap: "int",
  truncated: "int",
  print: "void",
  readWord: "string",
  fail: "void",
};

const WITH_EFFECTS: ReadonlySet<Builtin> = new Set(["fill", "print", "readWord", "fail"]);

export function isBuiltin(name: string): name is Builtin {
  return Object.hasOwn(BUILTIN_RESULTS, name);
}

export function operandsOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case "index":
      return [expression.array, expression.index];
    case "call":
    case "builtin":
      return expression.operands;
    case "unary":
      return [expression.operand];
    case "binary":
      return [expression.left, expression.right];
    case "conditional":
      return [expression.test, expression.whenTrue, expression.whenFalse];
    case "newArray":
      return [expression.length];
    case "array":
      return expression.items;
    default:
      return [];
  }
}

/** Whether it makes no difference how often the expression is evaluated. */
export function isPure(expression: Expression): boolean {
  if (expression.kind === "call" || (expression.kind === "builtin" && WITH_EFFECTS.has(expression.name))) return false;
  return operandsOf(expression).every(isPure);
}
