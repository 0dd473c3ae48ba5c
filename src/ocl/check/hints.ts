// What to tell someone who has named a member that is not there.
import { didYouMean, quote, quoteList } from "../../diagnostics/index.js";
import { isA, tableOf } from "../../ecore/index.js";
import type { Call, Iteration, Member } from "../syntax/ast.js";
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

export function lostSupertypeHint(type: Type): string | undefined {
  const eClass = classOf(type);
  const lineage = isA(eClass, "EClass") ? [...tableOf(eClass).lineage] : [];
  const lost = lineage.flatMap(({ eSuperTypes }) => eSuperTypes.flatMap(({ $proxy }) => $proxy ?? []))[0];
  return (
    lost &&
    `Its supertype ${quote(lost.written)} cannot be found. Name that metamodel with -m, or its folder with --map.`
  );
}

export function propertyHint(type: Type, name: string, context: Context): string | undefined {
  context.environment.onMissing?.(name, [type], context);
  const owner = type.kind === "meta" && type.instance.kind === "model" ? type.instance.classifier : undefined;
  if (isA(owner, "EEnum") && owner.eLiterals.some((literal) => literal.name === name))
    return `An enum literal is written '${owner.name}::${name}'.`;
  if (isA(owner, "EClass") && tableOf(owner).slotNamed(name))
    return `A feature is read from an object, as in 'self.${name}' or '${owner.name}.allInstances().${name}'.`;
  const names = propertyNames(type, context);
  const isOperation = operationNames(type, context).includes(name);
  if (isOperation) return `It is an operation: write '${name}()'.`;
  const listed = names.length > 0 ? `It has ${quoteList(names, "and")}.` : undefined;
  return castHint(type, name, context) ?? lostSupertypeHint(type) ?? didYouMean(name, names) ?? listed;
}

export function isCollectionOperation(name: string, context: Context): boolean {
  return operationNames(collectionType("Sequence", ANY), context).includes(name);
}

/** For `->sum(cost)` and `->count(i | i.cost > 1)`, as other languages have them. */
export function aggregationHint({ type }: Typed, node: Call | Iteration, context: Context): string | undefined {
  const { name } = node;
  if (type.kind !== "collection" || context.environment.definitions.find(type, name).length > 0) return undefined;
  if (node.kind === "iteration" && (name === "count" || name === "size")) return "Write '->select(…)->size()'.";
  const hasBody = node.kind === "iteration" || node.arguments.length === 1;
  return hasBody && ["sum", "max", "min"].includes(name) ? `Write '->collect(…)->${name}()'.` : undefined;
}

export function operationHint({ type }: Typed, { name }: Member, context: Context): string | undefined {
  context.environment.onMissing?.(name, [type], context);
  const names = operationNames(type, context);
  const synonym = Object.hasOwn(SYNONYMS, name) ? SYNONYMS[name] : undefined;
  if (synonym && names.includes(synonym)) return `OCL calls it '${synonym}'.`;
  if (propertyNames(type, context).includes(name)) return `It is a feature: write '${name}', without parentheses.`;
  if (type.kind === "collection") {
    if (name === "allInstances" && type.element.kind === "meta") return "It follows a dot: write '.allInstances()'.";
    if (name === "average" || name === "avg") return "Divide '->sum()' by '->size()'.";
    const conversion = ["Sequence", "OrderedSet"].find((kind) =>
      operationNames(collectionType(kind as "Sequence", ANY), context).includes(name),
    );
    if (conversion)
      return `Write '->as${conversion}()->${name}(…)'${type.name === "Set" || type.name === "Bag" ? ", or order it with '->sortedBy(…)'" : ""}.`;
    if (operationNames(type.element, context).includes(name))
      return `It is an operation of each member: write '.${name}(…)'.`;
  }
  if (name === "allInstances") return `It is an operation of a type: write '${typeName(type)}.allInstances()'.`;
  const nearest = didYouMean(name, names);
  if (!nearest && type.kind !== "collection" && isCollectionOperation(name, context))
    return `A collection's operations follow an arrow: write '->${name}(…)'.`;
  return castHint(type, name, context) ?? nearest;
}
