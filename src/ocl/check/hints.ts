// What to tell someone who has named a member that is not there.
import { closest, didYouMean, quote, quoteList } from "../../diagnostics/index.js";
import { tableOf } from "../../ecore/index.js";
import type { Member } from "../syntax/ast.js";
import { ANY, classOf, collectionType, conforms, ELEMENT, type Type, typeName } from "../values/types.js";
import type { Context, Typed } from "./context.js";
import { operationNames, propertyNames } from "./members.js";

/** Names from other languages. */
const SYNONYMS: Readonly<Record<string, string>> = {
  length: "size",
  contains: "includes",
  containsAll: "includesAll",
  filter: "select",
  map: "collect",
  every: "forAll",
  some: "exists",
  find: "any",
  get: "at",
  add: "including",
  remove: "excluding",
  sort: "sortedBy",
  isNotEmpty: "notEmpty",
  split: "tokenize",
  instanceOf: "oclIsKindOf",
  isKindOf: "oclIsKindOf",
  isTypeOf: "oclIsTypeOf",
  isUndefined: "oclIsUndefined",
};

export function describeType(type: Type): string {
  return classOf(type) ? `Class ${quote(typeName(type))}` : `Type ${typeName(type)}`;
}

/** A subclass that has what the class itself lacks. */
function castHint(type: Type, name: string, context: Context): string | undefined {
  if (!classOf(type) && type !== ELEMENT && type !== ANY) return undefined;
  const owners = context.environment.namespace.classes.filter(
    (eClass) =>
      [...eClass.eStructuralFeatures, ...eClass.eOperations].some((member) => member.name === name) &&
      !tableOf(eClass).ecoreName &&
      conforms({ kind: "model", classifier: eClass }, type),
  );
  const [first] = owners;
  return (
    first &&
    `${quoteList(
      owners.map((owner) => owner.name),
      "and",
    )} ${owners.length > 1 ? "have" : "has"} it: write '.oclAsType(${first.name}).${name}'.`
  );
}

export function propertyHint(type: Type, name: string, context: Context): string | undefined {
  context.environment.onMissing?.(name, [type], context);
  const names = propertyNames(type, context);
  const isOperation = operationNames(type, context).includes(name);
  if (isOperation) return `It is an operation: write '${name}()'.`;
  const listed = names.length > 0 ? `It has ${quoteList(names, "and")}.` : undefined;
  return castHint(type, name, context) ?? didYouMean(name, names) ?? listed;
}

export function isCollectionOperation(name: string, context: Context): boolean {
  return operationNames(collectionType("Sequence", ANY), context).includes(name);
}

export function operationHint({ type }: Typed, { name }: Member, context: Context): string | undefined {
  context.environment.onMissing?.(name, [type], context);
  const names = operationNames(type, context);
  const synonym = Object.hasOwn(SYNONYMS, name) ? SYNONYMS[name] : undefined;
  if (synonym && names.includes(synonym)) return `OCL calls it '${synonym}'.`;
  if (propertyNames(type, context).includes(name)) return `It is a feature: write '${name}', without parentheses.`;
  if (type.kind === "collection") {
    const conversion = ["Sequence", "OrderedSet"].find((kind) =>
      operationNames(collectionType(kind as "Sequence", ANY), context).includes(name),
    );
    if (conversion)
      return `Write '->as${conversion}()->${name}(…)'${type.name === "Set" || type.name === "Bag" ? ", or order it with '->sortedBy(…)'" : ""}.`;
    if (operationNames(type.element, context).includes(name))
      return `It is an operation of each member: write '.${name}(…)'.`;
  }
  if (name === "allInstances") return `It is an operation of a type: write '${typeName(type)}.allInstances()'.`;
  const nearest = closest(name, names);
  if (!nearest && type.kind !== "collection" && isCollectionOperation(name, context))
    return `A collection's operations follow an arrow: write '->${name}(…)'.`;
  return castHint(type, name, context) ?? (nearest && `Did you mean '${nearest}'?`);
}
