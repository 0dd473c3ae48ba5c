// Works out what is constant in an expression.
import { isPure } from "./facts.js";
import type { BinaryOperator, Builtin, Expression } from "./model.js";

type Arithmetic = (a: number, b: number) => number | undefined;

const COMPARISONS: Partial<Record<BinaryOperator, (a: number, b: number) => boolean>> = {
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

const ON_INTS: Partial<Record<BinaryOperator | Builtin, Arithmetic>> = {
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "&": (a, b) => a & b,
  "<<": (a, b) => a << b,
  ">>": (a, b) => a >> b,
  ">>>": (a, b) => a >>> b,
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": Math.imul,
  "%": (a, b) => (b === 0 ? undefined : a % b),
  quotient: (a, b) => (b === 0 ? undefined : a / b),
  times: Math.imul,
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
  wrap: (a) => a,
};

const ON_DOUBLES: Partial<Record<BinaryOperator, Arithmetic>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
};

/** `constants` has the values of the fields that are written out wherever they are used. */
export function folded(expression: Expression, constants: ReadonlyMap<string, Expression>): Expression {
  const fold = (part: Expression): Expression => folded(part, constants);
  switch (expression.kind) {
    case "name":
      return constants.get(expression.name) ?? expression;
    case "index":
      return { kind: "index", array: fold(expression.array), index: fold(expression.index) };
    case "call":
      return { ...expression, operands: expression.operands.map(fold) };
    case "builtin":
      return builtin(expression.name, expression.operands.map(fold));
    case "unary":
      return expression.operator === "!" ? negation(fold(expression.operand)) : negative(fold(expression.operand));
    case "binary":
      return binary(expression.operator, fold(expression.left), fold(expression.right));
    case "conditional": {
      const test = fold(expression.test);
      if (test.kind === "boolean") return fold(test.value ? expression.whenTrue : expression.whenFalse);
      return { kind: "conditional", test, whenTrue: fold(expression.whenTrue), whenFalse: fold(expression.whenFalse) };
    }
    case "newArray":
      return { ...expression, length: fold(expression.length) };
    case "array":
      return { ...expression, items: expression.items.map(fold) };
    default:
      return expression;
  }
}

export function negation(operand: Expression): Expression {
  if (operand.kind === "boolean") return { kind: "boolean", value: !operand.value };
  if (operand.kind === "unary" && operand.operator === "!") return operand.operand;
  if (operand.kind === "binary" && operand.operator === "==") return { ...operand, operator: "!=" };
  if (operand.kind === "binary" && operand.operator === "!=") return { ...operand, operator: "==" };
  return { kind: "unary", operator: "!", operand };
}

function negative(operand: Expression): Expression {
  if (operand.kind === "int") return { kind: "int", value: -operand.value | 0 };
  if (operand.kind === "double") return { kind: "double", value: -operand.value };
  return { kind: "unary", operator: "-", operand };
}

function builtin(name: Builtin, operands: readonly Expression[]): Expression {
  const [first, second = first] = operands;
  const value =
    first?.kind === "int" && second?.kind === "int" ? ON_INTS[name]?.(first.value, second.value) : undefined;
  return value === undefined ? { kind: "builtin", name, operands } : { kind: "int", value: value | 0 };
}

function binary(operator: BinaryOperator, left: Expression, right: Expression): Expression {
  if (operator === "&&" || operator === "||") {
    const deciding = operator === "||";
    if (left.kind === "boolean") return left.value === deciding ? left : right;
    if (right.kind === "boolean" && right.value !== deciding) return left;
    if (right.kind === "boolean" && isPure(left)) return right;
  }
  return ofLiterals(operator, left, right) ?? { kind: "binary", operator, left, right };
}

export function ofLiterals(operator: BinaryOperator, left: Expression, right: Expression): Expression | undefined {
  if (left.kind === "string" && (right.kind === "string" || right.kind === "int"))
    return { kind: "string", value: left.value + right.value };
  if (!("value" in left && "value" in right) || left.kind === "string" || right.kind === "string") return undefined;
  const [a, b] = [Number(left.value), Number(right.value)];
  const compare = COMPARISONS[operator];
  if (compare) return { kind: "boolean", value: compare(a, b) };
  const isDouble = left.kind === "double" || right.kind === "double" || operator === "/";
  const value = (isDouble ? ON_DOUBLES : ON_INTS)[operator]?.(a, b);
  if (value === undefined) return undefined;
  if (left.kind === "boolean") return { kind: "boolean", value: value !== 0 };
  return isDouble ? { kind: "double", value } : { kind: "int", value: value | 0 };
}
