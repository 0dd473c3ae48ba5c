// OCL's expressions, as values of a game.
import { count, quote } from "../../../diagnostics/index.js";
import type { EObject } from "../../../ecore/index.js";
import type { CollectionLiteral, Conditional, Expression, Literal } from "../../../ocl/index.js";
import { expressionOf } from "../../text/fragments.js";
import { type Code, known, truth } from "../code/build.js";
import { MAX_WORK } from "../limits.js";
import { Misuse, placed, withPlace } from "../misuse.js";
import { branch } from "../values/branch.js";
import { list } from "../values/collections.js";
import { concatenated, range } from "../values/derived.js";
import { COLLECTION_KINDS, type CollectionKind, type SimpleType } from "../values/types.js";
import { asScalar, boolean, held, integer, type Scalar, scalar, tuple, type Value } from "../values/value.js";
import { evaluateCall, evaluateIteration } from "./calls.js";
import { property } from "./members.js";
import { evaluateName } from "./names.js";
import { evaluateBinary, evaluateUnary } from "./operators.js";
import { checkUnused, naming, present, type Scope, startOf } from "./scope.js";
import { asText } from "./texts.js";
import { conformed, resolveType } from "./written-types.js";

export function evaluate(node: Expression, scope: Scope): Value {
  try {
    if (++scope.game.work > MAX_WORK)
      throw new Misuse(`Compiling the rules takes more than ${count(MAX_WORK, "step")}.`, undefined, "too-large");
    return evaluateNode(node, scope);
  } catch (problem) {
    const start = "nameStart" in node ? node.nameStart : "operatorStart" in node ? node.operatorStart : node.start;
    throw withPlace(problem, () => startOf(scope, { start }));
  }
}

/** Evaluates, and then converts with faults placed at the expression. */
export function evaluateTo<T>(node: Expression, scope: Scope, convert: (value: Value) => T): T {
  const value = evaluate(node, scope);
  return placed(
    () => startOf(scope, node),
    () => convert(value),
  );
}

export function evaluateAs(node: Expression, scope: Scope, type: SimpleType): Scalar {
  return evaluateTo(node, scope, (value) => asScalar(value, type));
}

export const evaluateTest = (node: Expression, scope: Scope): Code => evaluateAs(node, scope, "Boolean").code;

/** The expression in an attribute of the model. */
export function readTo<T>(
  object: EObject,
  feature: string,
  scope: Scope,
  convert: (value: Value) => T,
  index?: number,
): T {
  const fragment = present(expressionOf(object, feature, index), object, feature);
  return evaluateTo(fragment.tree, { ...scope, fragment }, convert);
}

export function readAs(object: EObject, feature: string, scope: Scope, type: SimpleType): Scalar {
  return readTo(object, feature, scope, (value) => asScalar(value, type));
}

function evaluateNode(node: Expression, scope: Scope): Value {
  switch (node.kind) {
    case "literal":
      return evaluateLiteral(node, scope);
    case "name":
      return evaluateName(node.path.join("::"), scope);
    case "collection":
      return evaluateCollection(node, scope);
    case "tuple":
      return tuple(new Map(node.parts.map(({ name, value }) => [name, evaluate(value as Expression, scope)])));
    case "property":
      if (node.isArrow) throw new Misuse(`After '->' comes an operation, such as ${quote(`${node.name}()`)}.`);
      return property(evaluate(node.source, scope), node.name, scope);
    case "call":
      return evaluateCall(node, scope);
    case "iteration":
      return evaluateIteration(node, scope);
    case "unary":
      return evaluateUnary(node, scope);
    case "binary":
      return evaluateBinary(node, scope);
    case "if":
      return evaluateConditional(node, scope);
    case "let": {
      const { name, type, value } = node.variable;
      const given = evaluateTo(value as Expression, scope, (one) =>
        conformed(scope.out, one, type && resolveType(type)),
      );
      return evaluate(node.body, naming(scope, name, held(scope.out, name, given)));
    }
    default:
      throw new Misuse("A game's rules cannot use this part of OCL.");
  }
}

function evaluateLiteral({ value }: Literal, { game }: Scope): Value {
  if (typeof value === "boolean") return boolean(truth(value));
  if (typeof value === "string") return scalar("String", game.strings.of(value));
  if (typeof value === "number" && value === (value | 0)) return integer(value);
  if (value === null) throw new Misuse("A game has no null.", "Write 'nowhere', 'nobody' or 'nothing'.");
  throw new Misuse("A game's numbers are whole, and at most 2,147,483,647.");
}

function evaluateCollection({ type, items }: CollectionLiteral, scope: Scope): Value {
  const { out } = scope;
  const [kind = ""] = type.path;
  if (!COLLECTION_KINDS.includes(kind)) throw new Misuse("Write Set, OrderedSet, Bag or Sequence.");
  const parts = items.map(({ first, last }) =>
    last
      ? range(out, evaluateAs(first, scope, "Integer").code, evaluateAs(last, scope, "Integer").code)
      : list(out, "Sequence", [evaluate(first, scope)]),
  );
  const [only] = parts;
  const all =
    only && parts.length === 1 && kind === "Sequence" ? only : concatenated(out, kind as CollectionKind, parts);
  return conformed(out, all, type.arguments.length > 0 ? resolveType(type) : undefined);
}

function evaluateConditional({ condition, whenTrue, whenFalse }: Conditional, scope: Scope): Value {
  const test = evaluateTest(condition, scope);
  if (known(test) === undefined)
    return branch(
      scope.out,
      test,
      () => evaluate(whenTrue, scope),
      () => evaluate(whenFalse, scope),
      (one) => asText(one, scope.game),
    );
  const [taken, other] = known(test) ? [whenTrue, whenFalse] : [whenFalse, whenTrue];
  checkUnused(scope, other, () => evaluate(other, scope));
  return evaluate(taken, scope);
}
