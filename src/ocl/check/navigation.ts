// `source.member` and `source->member`, with OCL's shorthands spelt out.

import { quote } from "../../diagnostics/index.js";
import type { Call, Expression, Iteration, Member, PropertyAccess } from "../syntax/ast.js";
import { Collection, isOrderedKind } from "../values/collection.js";
import { OclMap } from "../values/map.js";
import {
  classOf,
  collectionType,
  conforms,
  isIterable,
  metaType,
  STRING,
  type Type,
  typeName,
  typeToValue,
  UNKNOWN,
} from "../values/types.js";
import { check } from "./checker.js";
import { collectionHint, warnOfFutileTypeTest } from "./conformance.js";
import { type Context, libraryCall, reference, spanOf, type Typed } from "./context.js";
import { asMap } from "./entry-maps.js";
import { aggregationHint, describeType, isCollectionOperation, operationHint, propertyHint } from "./hints.js";
import { checkIteration, collectedType, elementOf, isIterationName } from "./iterations.js";
import { leafType } from "./library-types.js";
import { bound, type Candidate, findProperty, operationCandidates } from "./members.js";
import { implicitOpposite } from "./opposites.js";
import { reportUnknownType, typeAt } from "./written-types.js";

type Navigation = PropertyAccess | Call | Iteration;

const TAKES_TYPE = /^(?:ocl(?:Is|As)\w*(?:Of|Type)|selectBy(?:Kind|Type))$/;

const nullAt = ({ end }: Expression): Expression => ({ kind: "literal", value: null, start: end, end });

/** Where a type is expected, a name means the type, even if a feature is called the same. */
export function checkArguments(node: Call, context: Context): Typed[] {
  return node.arguments.map((argument) => {
    const isName = argument.kind === "name" && !context.variables.some(({ name }) => name === argument.path[0]);
    const type = isName && TAKES_TYPE.test(node.name) ? typeAt(argument.path, context) : undefined;
    return type ? typeLiteral(type, argument) : check(argument, context);
  });
}

export function typeLiteral(type: Type, node: Pick<Expression, "start" | "end">): Typed {
  return {
    node: { kind: "literal", value: typeToValue(type), ...spanOf(node) },
    type: type === UNKNOWN ? type : metaType(type),
  };
}

export function chooseCandidate(candidates: readonly Candidate[], args: readonly Typed[]): Typed | undefined {
  for (const isLenient of [false, true]) {
    for (const candidate of candidates) {
      const result = candidate.apply(args, isLenient);
      if (result) return result;
    }
  }
  return undefined;
}

export function reportMisfit(
  candidates: readonly Candidate[],
  source: Typed,
  node: Member,
  args: readonly Typed[],
  context: Context,
): Typed {
  const forms = [...new Set(candidates.map(({ parameters }) => parameters))];
  const given = `(${args.map(({ type }) => typeName(type)).join(", ")})`;
  const message = forms.includes(given)
    ? `${quote(node.name)} cannot be applied to a value of type ${typeName(source.type)}.`
    : `${quote(node.name)} takes ${forms.join(" or ")}, but is given ${given}.`;
  return context.error(
    "wrong-arguments",
    message,
    node.nameStart,
    args.map((argument) => collectionHint(argument, context)).find(Boolean),
  );
}

/** OCL 2.4 keeps the order in the union of ordered collections, which Eclipse types as unordered. */
function orderedUnion({ node, type }: Typed, written: Expression | null): Typed | undefined {
  if (written?.kind !== "call" || written.name !== "union" || type.kind !== "collection" || isOrderedKind(type.name))
    return undefined;
  const kind = type.name === "Set" ? "OrderedSet" : "Sequence";
  return { node: libraryCall(node, `as${kind}`), type: collectionType(kind, type.element) };
}

function checkCall(source: Typed, node: Call, context: Context): Typed {
  let candidates = operationCandidates(source, node, context);
  const ordered = candidates.length === 0 && orderedUnion(source, node.source);
  if (ordered) candidates = operationCandidates(ordered, node, context);
  const misuse = aggregationHint(source, node, context);
  if (misuse) return context.error("wrong-arguments", `${quote(node.name)} is no iteration.`, node.nameStart, misuse);
  const map = asMap(source);
  // The argument of a mistyped iteration would only add errors about its implicit variable.
  const args = candidates.length > 0 || map || source.type === UNKNOWN ? checkArguments(node, context) : [];
  if (map && (candidates.length === 0 || (args[0] && conforms(args[0].type, map.type.key)))) {
    candidates = [...operationCandidates(map, node, context), ...candidates];
  }
  const chosen = chooseCandidate(candidates, args);
  if (chosen) {
    warnOfFutileTypeTest(source, node, args, context);
    return chosen;
  }
  if (source.type === UNKNOWN) {
    return { node: { ...node, source: source.node, arguments: args.map((argument) => argument.node) }, type: UNKNOWN };
  }
  if (candidates.length > 0) return reportMisfit(candidates, source, node, args, context);
  const message = `${describeType(source.type)} has no operation ${quote(node.name)}.`;
  return context.error("unknown-operation", message, node.nameStart, operationHint(source, node, context));
}

/** A member of the source itself. */
export function checkMember(source: Typed, node: Navigation, context: Context): Typed {
  const { name, nameStart } = node;
  const { type } = source;
  if (node.kind === "property") {
    const found = findProperty(source, node, context) ?? implicitOpposite(source, name, node, context);
    const message = `${describeType(type)} has no ${type.kind === "tuple" ? "part" : "feature"} ${quote(name)}.`;
    return found ?? context.error("unknown-feature", message, nameStart, propertyHint(type, name, context));
  }
  const iterates = isIterationName(name, context) && (isIterable(type) || type === UNKNOWN);
  const namesValues = node.kind === "iteration" && node.iterators.some(({ companion }) => companion);
  if (iterates) return checkIteration((namesValues && asMap(source)) || source, node, context);
  if (node.kind === "call") return checkCall(source, node, context);
  return context.error(
    "unknown-operation",
    `There is no iteration ${quote(name)}.`,
    nameStart,
    aggregationHint(source, node, context) ?? operationHint(source, node, context),
  );
}

function asCollection(source: Typed): Typed {
  if (isIterable(source.type)) return source;
  if (source.type !== UNKNOWN)
    return { node: libraryCall(source.node, "oclAsSet"), type: collectionType("Set", source.type) };
  const wrapped = bound(source.node, [source], (value) =>
    value instanceof Collection || value instanceof OclMap
      ? value
      : new Collection("Set", value === null ? [] : [value]),
  );
  return { node: wrapped, type: UNKNOWN };
}

function withoutNull({ node, type }: Typed): Typed {
  return { node: libraryCall(node, "excluding", nullAt(node)), type };
}

/** `collection.member` is `collection->collect(each | each.member)`. */
function implicitCollect(source: Typed, node: Navigation, context: Context): Typed {
  const each = context.hiddenVariable(elementOf(source.type));
  const body = checkNavigation(reference(each, source.node), node, context.with(each));
  const iterators = [{ name: each.name, ...spanOf(source.node) }];
  return {
    node: {
      kind: "iteration",
      name: "collect",
      nameStart: node.nameStart,
      isImplicit: true,
      source: source.node,
      iterators,
      body: body.node,
      ...spanOf(node),
    },
    type: body.type === UNKNOWN ? UNKNOWN : collectedType(source.type, leafType(body.type)),
  };
}

/** `x?.member` is `let it = x in if it = null then null else it.member endif`. */
function safely(source: Typed, node: Navigation, context: Context): Typed {
  const held = context.hiddenVariable(source.type);
  const it = reference(held, source.node);
  const member = checkMember(it, node, context.with(held));
  const span = spanOf(node);
  const nothing = nullAt(source.node);
  const body: Expression = {
    kind: "if",
    condition: libraryCall(it.node, "=", nothing),
    whenTrue: nothing,
    whenFalse: member.node,
    ...span,
  };
  return {
    node: { kind: "let", variable: { name: held.name, value: source.node, ...span }, body, ...span },
    type: member.type,
  };
}

/** Whether `source.name(…)` can only have been meant as `source->name(…)`. */
function lacksArrow(source: Typed, node: Navigation, context: Context): boolean {
  if (node.kind === "property" || source.type === UNKNOWN) return false;
  if (node.kind === "iteration") return isIterationName(node.name, context);
  const member = { node: source.node, type: isIterable(source.type) ? leafType(elementOf(source.type)) : source.type };
  return (
    member.type !== UNKNOWN &&
    operationCandidates(member, node, context).length === 0 &&
    isCollectionOperation(node.name, context)
  );
}

function reportMissingArrow(source: Typed, node: Navigation, context: Context): void {
  const text = context.textOf(source.node);
  const rewritten = `'${text.length > 40 ? "…" : text}->${node.name}(${node.kind === "call" && node.arguments.length === 0 ? "" : "…"})'`;
  const type = typeName(source.type);
  const others = classOf(source.type)
    ? ` All of them are '${type}.allInstances()'.`
    : source.type === STRING
      ? " Its length is '.size()', and its characters are '.characters()'."
      : "";
  const hint = isIterable(source.type)
    ? `Write ${rewritten}.`
    : `${quote(text)} is one ${type}, and ${rewritten} takes it as a set of one.${others}`;
  context.error(
    "missing-arrow",
    `${quote(node.name)} is an operation of collections, so it follows '->', not '.'.`,
    node.nameStart,
    hint,
  );
}

/** `x.Base::name` looks for the member as if `x` were a Base. */
function qualified(source: Typed, { qualifier, nameStart }: Member, context: Context): Typed {
  if (!qualifier || isIterable(source.type)) return source;
  const type = typeAt(qualifier, context) ?? reportUnknownType(qualifier, nameStart, context);
  if (conforms(source.type, type)) return { node: source.node, type };
  return context.error("type-mismatch", `${describeType(source.type)} is no ${typeName(type)}.`, nameStart);
}

export function checkNavigation(written: Typed, node: Navigation, context: Context): Typed {
  const bare = node.name.replace(/^_/, "");
  if (node.isArrow && bare !== node.name && isCollectionOperation(bare, context))
    return checkNavigation(written, { ...node, name: bare }, context);
  const source = qualified(written, node, context);
  const isArrowMissing = !node.isArrow && lacksArrow(source, node, context);
  // The rest is checked as if it were there, so that one reading shows all that is wrong.
  if (isArrowMissing) reportMissingArrow(source, node, context);
  if (node.isArrow && node.kind === "property") {
    const hint = isCollectionOperation(node.name, context)
      ? `Write '->${node.name}()'.`
      : `A feature follows a dot: write '.${node.name}'.`;
    return context.error(
      "misplaced-arrow",
      `'->' must be followed by an operation, with parentheses.`,
      node.nameStart,
      hint,
    );
  }
  if (node.isArrow || isArrowMissing) {
    const collection = asCollection(source);
    return checkMember(node.isSafe ? withoutNull(collection) : collection, node, context);
  }
  if (isIterable(source.type))
    return implicitCollect(node.isSafe ? withoutNull(source) : source, { ...node, isSafe: false }, context);
  return node.isSafe ? safely(source, node, context) : checkMember(source, node, context);
}
