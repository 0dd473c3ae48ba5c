// Gives each expression a type, reports what is wrong, and spells out what OCL leaves implicit.

import { quote } from "../../diagnostics/index.js";
import type {
  Binary,
  CollectionLiteral,
  Declaration,
  Expression,
  MapLiteral,
  TupleLiteral,
  Unary,
} from "../syntax/ast.js";
import {
  BOOLEAN,
  classOf,
  collectionType,
  commonType,
  INTEGER,
  STRING,
  type Type,
  typeName,
  typeOfValue,
  UNKNOWN,
  VOID,
} from "../values/types.js";
import { coerce, collectionHint, requireBoolean, warnOfFutileComparison } from "./conformance.js";
import { checkConstruction } from "./constructions.js";
import { type Context, spanOf, type Typed } from "./context.js";
import { overloadsFor, resultOf } from "./library-types.js";
import { operationCandidates } from "./members.js";
import { checkName, checkSourcelessCall } from "./names.js";
import { checkNavigation, chooseCandidate, typeLiteral } from "./navigation.js";
import { resolveConstructor, resolveType } from "./written-types.js";

const LOGICAL = ["and", "or", "xor", "implies", "not"];
const RELATIONAL = ["=", "<>", "<", ">", "<=", ">="];

/** The value of a variable or a tuple's part, with its declared type if it has one. */
export function checkDefinition({ name, type, value }: Declaration, context: Context): Typed {
  const declared = type && resolveType(type, context);
  const typed = check(value as Expression, context);
  return declared ? coerce(typed, declared, `The value of ${quote(name)}`, context) : typed;
}

function operatorHint(operator: string, operands: readonly Typed[], context: Context): string | undefined {
  const types = operands.map(({ type }) => type);
  const ofCollection = operands.map((operand) => collectionHint(operand, context)).find(Boolean);
  if (ofCollection) return ofCollection;
  if (operator === "+" && types.includes(STRING)) return "Turn the other operand into text with '.toString()'.";
  if (types.every((type) => type.kind === "collection")) {
    return operator === "+"
      ? "Join collections with '->union(…)'."
      : operator === "-"
        ? "Write '->excludingAll(…)'."
        : undefined;
  }
  if (types.some((type) => type.kind === "collection")) return "The number of members is '->size()'.";
  return types[0] === BOOLEAN && RELATIONAL.includes(operator)
    ? "Comparisons do not chain: write 'a < b and b < c'."
    : undefined;
}

function operatorType(node: Unary | Binary, operands: readonly Typed[], context: Context): Type {
  const { operator } = node;
  if (LOGICAL.includes(operator)) {
    for (const operand of operands) requireBoolean(operand, `The operand of '${operator}'`, context);
    return BOOLEAN;
  }
  const [receiver, ...args] = operands.map(({ type }) => type) as [Type, ...Type[]];
  const fallback = RELATIONAL.includes(operator) ? BOOLEAN : UNKNOWN;
  if (receiver === UNKNOWN || args.includes(UNKNOWN)) return fallback;
  for (const overload of overloadsFor(context.environment.dialect.library, receiver, operator)) {
    const result = resultOf(overload, receiver, args);
    if (result) return result;
  }
  const message = `'${operator}' cannot be applied to ${[receiver, ...args].map(typeName).join(" and ")}.`;
  context.error(
    "wrong-operands",
    message,
    node.kind === "binary" ? node.operatorStart : node.start,
    operatorHint(operator, operands, context),
  );
  return fallback;
}

/** `and2` and its kin are the conditionals that they abbreviate, so a null operand makes them invalid. */
function twoValued(node: Unary | Binary): Expression {
  const span = spanOf(node);
  const [yes, no] = [true, false].map((value): Expression => ({ kind: "literal", value, ...span })) as [
    Expression,
    Expression,
  ];
  const choose = (condition: Expression, whenTrue: Expression, whenFalse: Expression): Expression => ({
    kind: "if",
    condition,
    whenTrue,
    whenFalse,
    ...span,
  });
  if (node.kind === "unary") return choose(node.operand, no, yes);
  const [left, right] = [choose(node.left, yes, no), choose(node.right, yes, no)];
  if (node.operator === "xor2") return { ...node, operator: "xor", left, right };
  return node.operator === "or2" ? choose(left, yes, right) : choose(left, right, node.operator === "and2" ? no : yes);
}

function checkBinary(node: Binary, context: Context): Typed {
  const [left, right] = [check(node.left, context), check(node.right, context)];
  const { operator: name, operatorStart: nameStart } = node;
  if (name === "=" || name === "<>") warnOfFutileComparison(node, left, right, context);
  else if (classOf(left.type)) {
    // A class may have an operation that is named like the operator.
    const declared = chooseCandidate(operationCandidates(left, { name, nameStart, ...spanOf(node) }, context), [right]);
    if (declared) return declared;
  }
  return { node: { ...node, left: left.node, right: right.node }, type: operatorType(node, [left, right], context) };
}

/** The type of a literal's members: the written one, or else what they have in common. */
function memberType(members: readonly Typed[], written: Type | undefined, context: Context): Type {
  if (!written) return members.reduce<Type>((common, { type }) => commonType(common, type), VOID);
  for (const member of members) coerce(member, written, "This member", context);
  return written;
}

function checkCollection(node: CollectionLiteral, context: Context): Typed {
  const written = resolveConstructor(node.type, context);
  if (written.kind !== "collection" || written.name === "Collection") {
    const message = `${quote(context.textOf(node.type))} has no literals.`;
    return context.error("abstract-type", message, node.start, "Write a Set, an OrderedSet, a Bag or a Sequence.");
  }
  const bound = (end: Expression): Typed => coerce(check(end, context), INTEGER, "The end of a range", context);
  const checked = node.items.map(({ first, last }) =>
    last ? { first: bound(first), last: bound(last) } : { first: check(first, context) },
  );
  const members = checked.map(({ first }) => first);
  return {
    node: { ...node, items: checked.map(({ first, last }) => ({ first: first.node, last: last?.node })) },
    type: collectionType(
      written.name,
      memberType(members, node.type.arguments.length > 0 ? written.element : undefined, context),
    ),
  };
}

function checkMap(node: MapLiteral, context: Context): Typed {
  const written = node.type.arguments.length > 0 ? resolveType(node.type, context) : undefined;
  const declared = written?.kind === "map" ? written : undefined;
  const keys = node.entries.map(({ key }) => check(key, context));
  const values = node.entries.map(({ value }) => check(value, context));
  return {
    node: { ...node, entries: keys.map((key, index) => ({ key: key.node, value: (values[index] as Typed).node })) },
    type: {
      kind: "map",
      key: memberType(keys, declared?.key, context),
      value: memberType(values, declared?.value, context),
    },
  };
}

function checkTuple(node: TupleLiteral, context: Context): Typed {
  const types = new Map<string, Type>();
  const parts = node.parts.map((part) => {
    if (types.has(part.name))
      context.error("duplicate-name", `The tuple has two parts ${quote(part.name)}.`, part.start);
    const { node: value, type } = checkDefinition(part, context);
    types.set(part.name, type);
    return { ...part, value };
  });
  return { node: { ...node, parts }, type: { kind: "tuple", parts: types } };
}

export function check(node: Expression, context: Context): Typed {
  if ("operator" in node && node.operator.endsWith("2")) return check(twoValued(node), context);
  switch (node.kind) {
    case "literal":
      return { node, type: typeOfValue(node.value) };
    case "name":
      return checkName(node, context);
    case "type":
      return typeLiteral(resolveType(node.type, context), node);
    case "collection":
      return checkCollection(node, context);
    case "map":
      return checkMap(node, context);
    case "tuple":
      return node.type ? checkConstruction(node, node.type, context) : checkTuple(node, context);
    case "property":
      return checkNavigation(check(node.source, context), node, context);
    case "call":
    case "iteration":
      return node.source
        ? checkNavigation(check(node.source, context), node, context)
        : checkSourcelessCall(node, context);
    case "unary": {
      const operand = check(node.operand, context);
      return { node: { ...node, operand: operand.node }, type: operatorType(node, [operand], context) };
    }
    case "binary":
      return checkBinary(node, context);
    case "if": {
      const condition = requireBoolean(check(node.condition, context), "The condition of 'if'", context).node;
      const [whenTrue, whenFalse] = [check(node.whenTrue, context), check(node.whenFalse, context)];
      return {
        node: { ...node, condition, whenTrue: whenTrue.node, whenFalse: whenFalse.node },
        type: commonType(whenTrue.type, whenFalse.type),
      };
    }
    case "let": {
      const { node: value, type } = checkDefinition(node.variable, context);
      const body = check(
        node.body,
        context.with({ name: node.variable.name, type, isImplicit: node.variable.name === "self" }),
      );
      return { node: { ...node, variable: { ...node.variable, value }, body: body.node }, type: body.type };
    }
    case "previous": {
      const operand = check(node.operand, context);
      if (!context.isPostcondition)
        context.error("misplaced-pre", "'@pre' may stand only in a postcondition.", node.operand.end);
      return { node: { ...node, operand: operand.node }, type: operand.type };
    }
    case "native":
      return { node, type: UNKNOWN };
  }
}
