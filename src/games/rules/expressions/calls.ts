import { count, didYouMean, quote } from "../../../diagnostics/index.js";
import type { Call, Expression, Iteration } from "../../../ocl/index.js";
import { builtin, int, known } from "../code/build.js";
import { Misuse } from "../misuse.js";
import { can } from "../steps/offers.js";
import { lesserOrGreater } from "../values/aggregates.js";
import { anyValueOf, asCollection } from "../values/derived.js";
import { asScalar, boolean, type Collection, held, integer, type Scalar, type Value } from "../values/value.js";
import { FUNCTIONS } from "./built-ins.js";
import { COLLECTION_OPERATIONS } from "./collection-operations.js";
import { definitionValue } from "./definitions.js";
import { evaluate, evaluateAs, evaluateTo } from "./evaluate.js";
import { hintForWord } from "./everyday-words.js";
import { type Body, ITERATIONS, iterate } from "./iterations.js";
import { followed, gone, ofEach, unknownMember } from "./members.js";
import { holderKindOf, isOwnWay, namesInSight } from "./names.js";
import { arithmetic } from "./operators.js";
import { cellsOf, isReachedBy } from "./pieces.js";
import { checkUnused, moverIn, naming, type Scope } from "./scope.js";
import { concatenation } from "./texts.js";

function checkArity({ name, arguments: given }: Call, [least, most]: readonly [number, number]): void {
  if (given.length >= least && given.length <= most) return;
  const wanted = least === most ? count(least, "argument") : `${least} to ${most} arguments`;
  const hint = name === "count" ? "For the number of all items, write '->size()'." : undefined;
  throw new Misuse(`${quote(name)} takes ${wanted}, but is given ${given.length}.`, hint);
}

interface Method {
  readonly of: Scalar["type"] | "any";
  readonly takes: readonly Scalar["type"][];
  readonly optional?: number;
  apply(source: Scalar, given: readonly Scalar[], scope: Scope, node: Call): Value;
}

const ofTwoIntegers = (apply: (a: Scalar, b: Scalar, scope: Scope, node: Call) => Scalar["code"]): Method => ({
  of: "Integer",
  takes: ["Integer"],
  apply: (source, [other], scope, node) => integer(apply(source, other as Scalar, scope, node)),
});

const METHODS = new Map<string, Method>([
  [
    "go",
    {
      of: "Cell",
      takes: ["Direction", "Integer"],
      optional: 1,
      apply: (from, [way, steps], { game }) => gone(from.code, (way as Scalar).code, steps?.code ?? int(1), game),
    },
  ],
  [
    "reachedBy",
    {
      of: "Cell",
      takes: ["Player"],
      apply: (target, [by], { game }) => boolean(isReachedBy(target, by as Scalar, game)),
    },
  ],
  [
    "cells",
    { of: "Player", takes: ["Kind"], optional: 1, apply: (player, [kind], scope) => cellsOf(player, kind, scope) },
  ],
  [
    "abs",
    {
      of: "Integer",
      takes: [],
      apply: ({ code }) => integer(known(code) === undefined ? builtin("abs", code) : Math.abs(known(code) ?? 0)),
    },
  ],
  ["min", ofTwoIntegers((a, b) => lesserOrGreater("min", a.code, b.code))],
  ["max", ofTwoIntegers((a, b) => lesserOrGreater("max", a.code, b.code))],
  ["div", ofTwoIntegers((a, b, scope, node) => arithmetic("div", a.code, b.code, node, scope))],
  ["mod", ofTwoIntegers((a, b, scope, node) => arithmetic("mod", a.code, b.code, node, scope))],
  ["toString", { of: "any", takes: [], apply: (source, _, { game }) => concatenation(game, source) }],
  [
    "concat",
    { of: "any", takes: ["String"], apply: (source, given, { game }) => concatenation(game, source, ...given) },
  ],
]);

const argumentsOf = (node: Call, scope: Scope): Value[] => node.arguments.map((one) => evaluate(one, scope));

/** An operation that may also be named bare, where its source is implicit. */
function ownCall(source: Value, node: Call, scope: Scope): Value | undefined {
  if (source.is !== "scalar") return undefined;
  const { name } = node;
  const isOwn =
    scope.game.outline.definitions.has(name) && holderKindOf(scope.game, name) === source.type.toLowerCase();
  if (isOwn) return definitionValue(name, source, argumentsOf(node, scope), scope);
  const method = source.type === "Cell" && isOwnWay(scope.game, name) ? undefined : METHODS.get(name);
  if (!method || (method.of !== "any" && method.of !== source.type)) return undefined;
  const { takes, optional = 0 } = method;
  checkArity(node, [takes.length - optional, takes.length]);
  return method.apply(
    source,
    node.arguments.map((one, index) => evaluateAs(one, scope, takes[index] as Scalar["type"])),
    scope,
    node,
  );
}

function evaluateCan(node: Call, scope: Scope): Value {
  checkArity(node, [1, 2]);
  const [action, player] = node.arguments;
  if (action?.kind !== "name") throw new Misuse("'can' takes the name of an action.");
  const who = player ? held(scope.out, "player", evaluateAs(player, scope, "Player")) : moverIn(scope);
  return boolean(can(scope.game, action.path.join("::"), who));
}

function freeCall(node: Call, scope: Scope): Value | undefined {
  const { name } = node;
  const holder = scope.game.outline.definitions.has(name) && holderKindOf(scope.game, name);
  if (holder === "game") return definitionValue(name, undefined, argumentsOf(node, scope), scope);
  for (const source of scope.implicit) {
    const found = ownCall(source, node, scope);
    if (found) return found;
  }
  if (holder === "player") return definitionValue(name, moverIn(scope), argumentsOf(node, scope), scope);
  if (name === "can") return evaluateCan(node, scope);
  const known = FUNCTIONS.get(name);
  if (known) checkArity(node, known.arity);
  return known?.apply(scope, ...argumentsOf(node, scope));
}

function dotCall(source: Value, node: Call, scope: Scope): Value {
  if (source.is === "collection") return ofEach(source, scope, (one) => dotCall(one, node, scope));
  const own = ownCall(source, node, scope);
  if (own) return own;
  const way = source.type === "Cell" && freeCall(node, scope);
  const reached = way && followed(asScalar(source, "Cell"), way, scope);
  if (reached) return reached;
  throw unknownMember(source, node.name, scope, [...METHODS.keys(), "slide", "leaps"]);
}

function iteration(name: string, source: Collection, node: Expression, scopeFor: (item: Value) => Scope): Value {
  const apply = ITERATIONS.get(name);
  const scope = scopeFor(integer(0));
  if (!apply)
    throw new Misuse(
      `There is no iteration ${quote(name)}.`,
      hintForWord(name) ?? didYouMean(name, ITERATIONS.keys()),
      "unknown-name",
    );
  const body: Body = (item, convert) => evaluateTo(node, scopeFor(item), convert);
  const { items, type } = source;
  if (items?.length === 0 && type.item !== "Any")
    checkUnused(scope, node, () => body(anyValueOf(scope.out, type.item), (value) => value));
  return apply(scope.out, source, body);
}

function arrowCall(source: Collection, node: Call, scope: Scope): Value {
  const {
    name,
    arguments: [body],
  } = node;
  if (ITERATIONS.has(name)) {
    checkArity(node, [1, 1]);
    return iteration(name, source, body as Expression, (item) => ({ ...scope, implicit: [item, ...scope.implicit] }));
  }
  const operation = COLLECTION_OPERATIONS.get(name);
  if (!operation) {
    const hint = hintForWord(name) ?? didYouMean(name, [...COLLECTION_OPERATIONS.keys(), ...ITERATIONS.keys()]);
    throw new Misuse(`A game's collections have no operation ${quote(name)}.`, hint, "unknown-name");
  }
  const arity = operation.length - 2;
  checkArity(node, [arity, arity]);
  return operation(scope.out, source, ...argumentsOf(node, scope).map((one) => held(scope.out, "operand", one)));
}

const sourceOf = (node: Expression, scope: Scope): Collection =>
  evaluateTo(node, scope, (value) => asCollection(scope.out, value));

export function evaluateCall(node: Call, scope: Scope): Value {
  if (node.source)
    return node.isArrow
      ? arrowCall(sourceOf(node.source, scope), node, scope)
      : dotCall(evaluate(node.source, scope), node, scope);
  const found = freeCall(node, scope);
  if (found) return found;
  if (ITERATIONS.has(node.name) || (COLLECTION_OPERATIONS.has(node.name) && !METHODS.has(node.name)))
    throw new Misuse(
      `${quote(node.name)} needs a collection before it, and '->'.`,
      `Name the collection, as in 'line | line->${node.name}(…)'.`,
    );
  const hint =
    hintForWord(node.name) ??
    didYouMean(node.name, ["can", ...FUNCTIONS.keys(), ...METHODS.keys(), ...namesInSight(scope)]);
  throw new Misuse(`There is no function ${quote(node.name)}.`, hint, "unknown-name");
}

export function evaluateIteration(node: Iteration, scope: Scope): Value {
  const { name, iterators, accumulator, body } = node;
  if (!node.source) throw new Misuse(`${quote(name)} needs a collection before it, and '->'.`);
  const source = sourceOf(node.source, scope);
  const [first, ...others] = iterators;
  if (!first || iterators.some(({ companion }) => companion))
    throw new Misuse("An iteration names its item, as in 'c | …'.");
  const scopeFor = (item: Value): Scope => naming(scope, first.name, item);
  if (name === "iterate" && accumulator?.value) {
    const step = (item: Value, sum: Value): Value => evaluate(body, naming(scopeFor(item), accumulator.name, sum));
    return iterate(scope.out, source, evaluate(accumulator.value, scope), step);
  }
  if (others.length === 0) return iteration(name, source, body, scopeFor);
  if (name !== "exists" && name !== "forAll") throw new Misuse("Only 'exists' and 'forAll' take several variables.");
  // The name cannot be written, so it hides none of the game's.
  const again: Expression = { kind: "name", path: ["the source"], start: node.start, end: node.end };
  const inner: Iteration = { ...node, source: again, iterators: others };
  return iteration(name, source, inner, (item) => naming(scopeFor(item), "the source", source));
}
