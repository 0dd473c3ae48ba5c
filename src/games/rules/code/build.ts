// Makes expressions of the program model, and works out at once those whose operands are known.
import { codeOf, int, named, type Operand, text, truth } from "../../program/build.js";
import { ofLiterals } from "../../program/fold.js";
import type { BinaryOperator, Expression as Code } from "../../program/model.js";

export { builtin, call } from "../../program/build.js";
export { type Code, codeOf, int, named, type Operand, text, truth };

export const TRUE = truth(true);
export const FALSE = truth(false);

/** The value of a literal, with true as 1. */
export function known(code: Code): number | undefined {
  return code.kind === "int" || code.kind === "boolean" ? Number(code.value) : undefined;
}

export function item(array: string | Code, index: Operand): Code {
  return { kind: "index", array: typeof array === "string" ? named(array) : array, index: codeOf(index) };
}

export function binary(first: Operand, operator: BinaryOperator, second: Operand): Code {
  const [left, right] = [codeOf(first), codeOf(second)];
  const [a, b] = [known(left), known(right)];
  const folded = a === undefined || b === undefined ? undefined : ofLiterals(operator, left, right);
  if (folded) return folded;
  if (operator === "*" ? b === 1 : b === 0 && "+-|".includes(operator)) return left;
  if (operator === "*" ? a === 1 : a === 0 && "+|".includes(operator)) return right;
  return { kind: "binary", operator, left, right };
}

export const plus = (a: Operand, b: Operand): Code => binary(a, "+", b);
export const equal = (a: Operand, b: Operand): Code => binary(a, "==", b);
export const differs = (a: Operand, b: Operand): Code => binary(a, "!=", b);

const OPPOSITES: Partial<Record<BinaryOperator, BinaryOperator>> = {
  "==": "!=",
  "!=": "==",
  "<": ">=",
  ">=": "<",
  ">": "<=",
  "<=": ">",
};

export function not(code: Code): Code {
  if (code.kind === "boolean") return truth(!code.value);
  if (code.kind === "unary" && code.operator === "!") return code.operand;
  const opposite = code.kind === "binary" && OPPOSITES[code.operator];
  return opposite ? { ...code, operator: opposite } : { kind: "unary", operator: "!", operand: code };
}

/** No operand has an effect, so one that decides the result replaces the others. */
function junction(operator: "&&" | "||", operands: readonly Code[]): Code {
  const decisive = operator === "||";
  if (operands.some((operand) => known(operand) === Number(decisive))) return truth(decisive);
  const open = operands.filter((operand) => known(operand) === undefined);
  return open.length === 0 ? truth(!decisive) : open.reduce((left, right) => binary(left, operator, right));
}

export const and = (...operands: Code[]): Code => junction("&&", operands);
export const or = (...operands: Code[]): Code => junction("||", operands);

export function conditional(test: Code, first: Operand, second: Operand): Code {
  const [whenTrue, whenFalse] = [codeOf(first), codeOf(second)];
  if (known(test) !== undefined) return known(test) ? whenTrue : whenFalse;
  if (known(whenTrue) !== undefined && known(whenTrue) === known(whenFalse)) return whenTrue;
  return { kind: "conditional", test, whenTrue, whenFalse };
}

/** Joins texts. The first part is a string, and the others may be ints. */
export function joined(...parts: (string | Code)[]): Code {
  return parts
    .map((part) => (typeof part === "string" ? text(part) : part))
    .reduce((left, right) =>
      left.kind === "string" && right.kind === "string"
        ? text(left.value + right.value)
        : { kind: "binary", operator: "+", left, right },
    );
}
