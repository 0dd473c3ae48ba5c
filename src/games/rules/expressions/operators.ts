import type { Binary, Span, Unary } from "../../../ocl/index.js";
import type { BinaryOperator } from "../../program/model.js";
import { binary, builtin, type Code, call, differs, int, known, not } from "../code/build.js";
import { Misuse } from "../misuse.js";
import { same } from "../values/aggregates.js";
import { both, without } from "../values/derived.js";
import { asScalar, boolean, integer, type Value } from "../values/value.js";
import { evaluate, evaluateAs, evaluateTest } from "./evaluate.js";
import { checkUnused, type Scope, startOf, valueFault } from "./scope.js";
import { concatenation } from "./texts.js";

export function evaluateUnary(node: Unary, scope: Scope): Value {
  if (node.operator !== "not")
    return integer(arithmetic("-", int(0), evaluateAs(node.operand, scope, "Integer").code, node, scope));
  const operand = evaluate(node.operand, scope);
  if (operand.type !== "Boolean" && operand.is === "scalar")
    throw new Misuse(
      "'not' applies only to what follows it directly, which is no Boolean.",
      "Write 'not (a = b)', or 'a <> b'.",
      "wrong-type",
    );
  return boolean(not(asScalar(operand, "Boolean").code));
}

const EXACTLY: Readonly<Record<string, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  div: (a, b) => Math.trunc(a / b),
  mod: (a, b) => a % b,
};

export function arithmetic(operator: string, left: Code, right: Code, node: Span, scope: Scope): Code {
  const [a, b] = [known(left), known(right)];
  const divides = operator === "div" || operator === "mod";
  if (divides && b === 0) {
    valueFault(scope, node, "This divides by zero.");
    return int(0);
  }
  if (a !== undefined && b !== undefined) {
    const exact = EXACTLY[operator]?.(a, b) as number;
    if (exact !== (exact | 0) && exact !== 0)
      valueFault(scope, node, "The result is beyond the 32 bits of a game's numbers.");
    return int(exact);
  }
  if (operator === "*") return builtin("times", left, right);
  if (!divides) return builtin("wrap", binary(left, operator as BinaryOperator, right));
  const divisor =
    b !== undefined || scope.out.isGrounding ? right : call("divisor", right, scope.out.place(startOf(scope, node)));
  return operator === "div" ? builtin("quotient", left, divisor) : binary(left, "%", divisor);
}

function logic({ operator, left, right }: Binary, scope: Scope): Code {
  const first = evaluateTest(left, scope);
  const second = (): Code => evaluateTest(right, scope);
  if (operator === "xor") return differs(first, second());
  // Each of the three is an `and` with some sides negated.
  const needed = operator === "or" ? not(first) : first;
  if (known(needed) === 0) checkUnused(scope, right, second);
  return operator === "and" ? both(scope.out, needed, second) : negated(both(scope.out, needed, () => not(second())));
}

function negated(code: Code): Code {
  return code.kind === "binary" && code.operator === "&&"
    ? binary(negated(code.left), "||", negated(code.right))
    : not(code);
}

export function evaluateBinary(node: Binary, scope: Scope): Value {
  const { operator } = node;
  if (["and", "or", "xor", "implies"].includes(operator)) return boolean(logic(node, scope));
  if (operator === "/")
    throw new Misuse("A game's numbers are whole, so there is no '/' outside a path.", "Write 'a div b'.");
  const [left, right] = [evaluate(node.left, scope), evaluate(node.right, scope)];
  if (operator === "=") return boolean(same(scope.out, left, right));
  if (operator === "<>") return boolean(not(same(scope.out, left, right)));
  if (operator === "+" && [left, right].some(({ type }) => type === "String" || type === "Text"))
    return concatenation(scope.game, left, right);
  if (operator === "-" && left.is === "collection" && right.is === "collection") return without(scope.out, left, right);
  if (left.type === "Boolean" && node.left.kind === "binary" && !(operator in EXACTLY))
    throw new Misuse("This compares the result of a test.", "Write 'a < b and b < c'.", "wrong-type");
  const [a, b] = [asScalar(left, "Integer").code, asScalar(right, "Integer").code];
  return operator in EXACTLY
    ? integer(arithmetic(operator, a, b, node, scope))
    : boolean(binary(a, operator as BinaryOperator, b));
}
