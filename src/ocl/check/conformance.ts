// What happens where a value must be of some type.

import { quote } from "../../diagnostics/index.js";
import { isA } from "../../ecore/index.js";
import type { Binary, Call } from "../syntax/ast.js";
import { ANY, BOOLEAN, classOf, commonType, conforms, ELEMENT, STRING, type Type, typeName } from "../values/types.js";
import { type Context, libraryCall, type Typed } from "./context.js";
import { asMap } from "./entry-maps.js";
import { isAssignable } from "./library-types.js";

/** What to do about a collection that stands where one value is needed. */
export function collectionHint({ node, type }: Typed, context: Context): string | undefined {
  if (type.kind !== "collection") return undefined;
  if (node.kind === "iteration" && node.isImplicit && node.body.kind === "call") {
    const { name } = node.body;
    const arrow = name === "oclIsUndefined" ? "isEmpty" : name;
    return `'.${name}()' is applied to each member. For the collection itself, write '->${arrow}()'.`;
  }
  if (node.kind === "iteration" && node.isImplicit && node.source) {
    return `${quote(context.textOf(node.source))} is a collection, so this has a value for each member. Test them with '->forAll(…)' or '->exists(…)'.`;
  }
  return undefined;
}

function conditionHint(typed: Typed, context: Context): string | undefined {
  const { node, type } = typed;
  if (node.kind === "iteration" && (node.name === "select" || node.name === "reject")) {
    return `'${node.name}' gives the members that are left. To test them, write '->forAll(…)' or '->exists(…)', or add '->isEmpty()'.`;
  }
  if (type.kind === "collection")
    return collectionHint(typed, context) ?? "Add '->notEmpty()' to test whether it has members.";
  return classOf(type) ? "Add '<> null' to test whether it is set." : undefined;
}

/** `role` starts a sentence: "The condition". */
export function requireBoolean(typed: Typed, role: string, context: Context): Typed {
  if (conforms(typed.type, BOOLEAN)) return typed;
  const message = `${role} must be a Boolean, but is of type ${typeName(typed.type)}.`;
  return context.error("type-mismatch", message, typed.node.start, conditionHint(typed, context));
}

/**
 * Fits a value to the type that is declared for it. Eclipse runs some texts that it marks as wrong: another kind of
 * collection, or a declared type that is too narrow. Those get a warning. A feature's or an operation's body may give
 * any kind of collection, or one value for many: that is what `convertsFreely` allows.
 */
export function coerce(typed: Typed, type: Type, role: string, context: Context, convertsFreely = false): Typed {
  const { node, type: actual } = typed;
  if (isAssignable(actual, type)) return { node, type };
  const map = type.kind === "map" && asMap(typed);
  if (map) return coerce(map, type, role, context);
  const namesake = typeName(type) === typeName(actual) ? " from another package" : "";
  const message = `${role} must be of type ${typeName(type)}, but is of type ${typeName(actual)}${namesake}.`;
  const isRelated = (a: Type, b: Type): boolean => isAssignable(a, b) || (b.kind !== "basic" && conforms(b, a));
  if (type.kind === "collection" && (actual.kind === "collection" || convertsFreely)) {
    const element = actual.kind === "collection" ? actual.element : actual;
    const members = actual.kind === "collection" ? node : libraryCall(node, "oclAsSet");
    if (isRelated(element, type.element)) {
      const isSameKind = type.name === "Collection" || (actual.kind === "collection" && actual.name === type.name);
      const hint = isSameKind ? `Add '->selectByKind(${typeName(type.element)})'.` : `Add '->as${type.name}()'.`;
      if (!convertsFreely || !isAssignable(element, type.element))
        context.warn("loose-type", message, node.start, hint);
      return { node: isSameKind ? members : libraryCall(members, `as${type.name}`), type };
    }
  } else if (isRelated(actual, type)) {
    context.warn("loose-type", message, node.start, `Add '.oclAsType(${typeName(type)})'.`);
    return { node, type };
  }
  const isOneOfMany = actual.kind === "collection" && isAssignable(actual.element, type);
  const hint = isOneOfMany ? "Take one member with '->any(…)'." : type === STRING ? "Add '.toString()'." : undefined;
  return { node: context.error("type-mismatch", message, node.start, hint).node, type };
}

/** Whether no value but null is of both types. Two classes may always get a common subclass. */
function areDisjoint(a: Type, b: Type): boolean {
  if (a.kind === "collection" && b.kind === "collection")
    return a.name !== b.name && ![a.name, b.name].includes("Collection");
  if (isAssignable(a, b) || isAssignable(b, a) || a.kind === "meta" || b.kind === "meta") return false;
  return commonType(a, b) === ANY && a !== ELEMENT && b !== ELEMENT && (a.kind !== "tuple" || b.kind !== "tuple");
}

/** `x->oclIsKindOf(Book)` asks whether a collection is a Book. */
export function warnOfFutileTypeTest(source: Typed, node: Call, [target]: readonly Typed[], context: Context): void {
  const wanted = target?.type.kind === "meta" ? target.type.instance : undefined;
  if (source.type.kind !== "collection" || wanted?.kind !== "model" || !/^ocl(?:Is\w+Of|AsType)$/.test(node.name))
    return;
  const message = `After '->', ${quote(node.name)} concerns a collection, which is never of type ${typeName(wanted)}.`;
  context.warn("never-of-type", message, node.nameStart, `Write '.${node.name}(${typeName(wanted)})'.`);
}

export function warnOfFutileComparison(node: Binary, left: Typed, right: Typed, context: Context): void {
  if (!areDisjoint(left.type, right.type)) return;
  const eEnum = [left.type, right.type].find((type) => type.kind === "model" && isA(type.classifier, "EEnum"));
  const hint = eEnum
    ? `A literal is written '${typeName(eEnum)}::name'.`
    : (collectionHint(left, context) ?? collectionHint(right, context));
  const message = `Values of type ${typeName(left.type)} never equal values of type ${typeName(right.type)}.`;
  context.warn("never-equal", message, node.operatorStart, hint);
}
