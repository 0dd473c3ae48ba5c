import { count, quote } from "../../diagnostics/index.js";
import type { Call, Declaration, Iteration, Iterator } from "../syntax/ast.js";
import { isOrderedKind, isUniqueKind, kindOf } from "../values/collection.js";
import {
  ANY,
  BOOLEAN,
  collectionType,
  commonType,
  conforms,
  ELEMENT,
  INTEGER,
  type Type,
  typeName,
  UNKNOWN,
} from "../values/types.js";
import { check, checkDefinition } from "./checker.js";
import { coerce, requireBoolean } from "./conformance.js";
import { type Context, spanOf, type Typed, type Variable } from "./context.js";
import { isAssignable, leafType, overloadsFor } from "./library-types.js";
import { resolveType } from "./written-types.js";

const CONDITIONAL = ["select", "reject", "exists", "forAll", "one", "any"];

export function isIterationName(name: string, { environment }: Context): boolean {
  return name === "iterate" || Object.hasOwn(environment.dialect.iterations, name);
}

export function elementOf(type: Type): Type {
  return type.kind === "collection" ? type.element : type.kind === "map" ? type.key : UNKNOWN;
}

export function collectedType(source: Type, element: Type): Type {
  if (source === UNKNOWN) return UNKNOWN;
  const name = source.kind === "collection" ? source.name : "Set";
  return collectionType(name === "Collection" ? name : kindOf(isOrderedKind(name), false), element);
}

function declare(declaration: Declaration, actual: Type, context: Context): Variable {
  if (!declaration.type) return { name: declaration.name, type: actual };
  const type = resolveType(declaration.type, context);
  if (!isAssignable(actual, type)) {
    const message = `${quote(declaration.name)} is declared as ${typeName(type)}, but the members are of type ${typeName(actual)}.`;
    const { start } = declaration.type;
    if (conforms(type, actual))
      context.warn("loose-type", message, start, `Put '->selectByKind(${typeName(type)})' first.`);
    else context.error("type-mismatch", message, start);
  }
  return { name: declaration.name, type };
}

function closureType(source: Type, iterator: Type, body: Typed, context: Context): Type {
  const reached = body.type.kind === "collection" ? body.type.element : body.type;
  const element = commonType(iterator, reached);
  if ((element === ANY || element === ELEMENT) && element !== iterator && element !== reached) {
    const message = `'closure' must lead from ${typeName(iterator)} to ${typeName(iterator)} again, but leads to ${typeName(reached)}.`;
    context.error("type-mismatch", message, body.node.start);
  }
  return collectionType(kindOf(source.kind === "collection" && isOrderedKind(source.name), true), element);
}

function resultType(name: string, source: Type, iterator: Type, body: Typed, context: Context): Type {
  const element = elementOf(source);
  if (CONDITIONAL.includes(name)) requireBoolean(body, `The condition of '${name}'`, context);
  switch (name) {
    case "select":
    case "reject":
      return source;
    case "any":
      return conforms(iterator, element) ? iterator : element;
    case "collect":
      return collectedType(source, leafType(body.type));
    case "collectNested":
      return source.kind === "map" ? { ...source, value: body.type } : collectedType(source, body.type);
    case "collectBy":
      return { kind: "map", key: element, value: body.type };
    case "closure":
      return closureType(source, iterator, body, context);
    case "sortedBy": {
      if (body.type !== UNKNOWN && overloadsFor(context.environment.dialect.library, body.type, "<").length === 0) {
        const message = `'sortedBy' needs numbers, strings or dates to sort by, not values of type ${typeName(body.type)}.`;
        context.error("type-mismatch", message, body.node.start);
      }
      return collectionType(kindOf(true, source.kind !== "collection" || isUniqueKind(source.name)), element);
    }
    default:
      return BOOLEAN;
  }
}

function shapeProblem(node: Iteration | Call, context: Context): string | undefined {
  const { name } = node;
  if ((name === "iterate") !== (node.kind === "iteration" && !!node.accumulator)) {
    return name === "iterate"
      ? "It is written 'iterate(x; sum : Integer = 0 | sum + x)'."
      : "Only 'iterate' has an accumulator.";
  }
  if (node.kind === "call") return node.arguments.length === 1 ? undefined : `It is written '${name}(x | …)'.`;
  if (node.iterators.some(({ value }) => value)) return "Only the last variable may have a value.";
  const mayNest = context.environment.dialect.iterations[name]?.nests;
  return node.iterators.length > 1 && !mayNest
    ? `It has one variable, not ${count(node.iterators.length, "variable")}.`
    : undefined;
}

/** `source` is a collection or a map. A call is an iteration whose variable is implicit. */
export function checkIteration(source: Typed, node: Iteration | Call, context: Context): Typed {
  const { name, nameStart } = node;
  const problem = shapeProblem(node, context);
  if (problem) return context.error("iteration-form", `${quote(name)} cannot be used like this.`, nameStart, problem);

  const element = elementOf(source.type);
  const written = node.kind === "iteration" ? node.iterators : [];
  const implicit = context.hiddenVariable(element, true);
  const iterators: readonly Iterator[] =
    written.length > 0 ? written : [{ name: implicit.name, start: nameStart, end: nameStart }];
  const variables = written.flatMap(({ companion, ...iterator }) => [
    declare(iterator, element, context),
    ...(companion ? [declare(companion, source.type.kind === "map" ? source.type.value : INTEGER, context)] : []),
  ]);
  const inner = context.with(...(variables.length > 0 ? variables : [implicit]));
  const writtenBody = node.kind === "iteration" ? node.body : (node.arguments[0] as Iteration["body"]);
  const head = { kind: "iteration", name, nameStart, source: source.node, iterators, ...spanOf(node) } as const;

  if (node.kind === "call" || !node.accumulator) {
    const body = check(writtenBody, inner);
    return {
      node: { ...head, body: body.node },
      type: resultType(name, source.type, variables[0]?.type ?? element, body, context),
    };
  }
  const initial = checkDefinition(node.accumulator, context);
  const accumulator = { ...node.accumulator, value: initial.node };
  const step = check(writtenBody, inner.with({ name: accumulator.name, type: initial.type }));
  const body = accumulator.type ? coerce(step, initial.type, "The body of 'iterate'", context) : step;
  return { node: { ...head, accumulator, body: body.node }, type: commonType(initial.type, body.type) };
}
