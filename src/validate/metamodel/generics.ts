// The rules for each use of a type. EMF holds them for plain links to a type as well as for generic types.
import { count, quote } from "../../diagnostics/index.js";
import {
  type AnyClass,
  describeElement,
  directSuperTypes,
  type EClassifier,
  type EGenericType,
  type EObject,
  type ETypeParameter,
  isA,
  isJavaPrimitive,
} from "../../ecore/index.js";
import {
  ancestry,
  bindingsOf,
  Comparison,
  type Instance,
  isWildcard,
  type PlainTypeFeature,
  plainTypes,
} from "./bounds.js";
import type { Findings } from "./findings.js";
import type { Hierarchy } from "./hierarchy.js";

const DEEPEST_SHOWN = 4;

/** As Java would write it. */
function show(type: EGenericType, depth = 0): string {
  if (depth > DEEPEST_SHOWN) return "…";
  const name = (type.eClassifier ?? type.eTypeParameter)?.name ?? "?";
  const typeArguments = type.eTypeArguments.map((argument) => show(argument, depth + 1));
  const upper = type.eUpperBound ? ` extends ${show(type.eUpperBound, depth + 1)}` : "";
  const lower = type.eLowerBound ? ` super ${show(type.eLowerBound, depth + 1)}` : "";
  return name + (typeArguments.length > 0 ? `<${typeArguments.join(", ")}>` : "") + upper + lower;
}

/** `user` names the classifier, as the value of `feature` or through a generic type in it. */
function checkUse(classifier: EClassifier, user: EObject, feature: string, findings: Findings): void {
  const isOwnType = feature === "eType" || feature === "eGenericType";
  if (isOwnType && isA(user, "EAttribute") && isA(classifier, "EClass")) {
    const predicate = `has ${describeElement(classifier)} as its type, but an attribute needs a data type`;
    findings.error("wrong-type", user, feature, predicate, "Make it a reference.");
  } else if (isOwnType && isA(user, "EReference") && isA(classifier, "EDataType")) {
    const predicate = `has ${describeElement(classifier)} as its type, but a reference needs a class`;
    findings.error("wrong-type", user, feature, predicate, "Make it an attribute.");
  } else if (!isOwnType && isJavaPrimitive(classifier)) {
    const predicate = `uses the primitive type ${quote(classifier.name)} where Java needs a class`;
    findings.error("primitive-type", user, feature, predicate, "Use its object type, such as EIntegerObject for EInt.");
  }
}

function warnIfRaw(classifier: EClassifier, user: EObject, feature: string, findings: Findings): void {
  const wanted = classifier.eTypeParameters.length;
  if (wanted === 0) return;
  findings.warning(
    "raw-type",
    user,
    feature,
    `uses ${quote(classifier.name)} without its ${count(wanted, "type argument")}`,
  );
}

/** Checks the types that `user` names without a generic type. */
export function checkPlainTypes(user: EObject, feature: PlainTypeFeature, findings: Findings): void {
  for (const classifier of plainTypes(user, feature)) {
    checkUse(classifier, user, feature, findings);
    warnIfRaw(classifier, user, feature, findings);
  }
}

/** A parameter is known inside what declares it, but can be the bound only of the parameters after it. */
function isInScope(parameter: ETypeParameter, type: EGenericType): boolean {
  const owner = parameter.$container;
  let part: EObject | null = type;
  while (part && part.$container !== owner) part = part.$container;
  if (!part || !owner) return false;
  if (!isA(part, "ETypeParameter") || type.$container !== part) return true;
  const parameters = (owner as EClassifier).eTypeParameters;
  return parameters.indexOf(part) > parameters.indexOf(parameter);
}

/** What is wrong with the parts that a generic type has, given its place. */
function faultsInShape(type: EGenericType): (string | false | null)[] {
  const { eClassifier, eTypeParameter, eUpperBound, eLowerBound, $container: user } = type;
  const place = type.$containment?.name;
  const isArgument = place === "eTypeArguments";
  const isSuperType = place === "eGenericSuperTypes";
  const mayBeWildcard = !place || (isArgument && user?.$containment?.name !== "eGenericSuperTypes");
  return [
    eClassifier && eTypeParameter && "names both a classifier and a type parameter",
    eTypeParameter &&
      !eTypeParameter.$proxy &&
      !isInScope(eTypeParameter, type) &&
      `uses ${describeElement(eTypeParameter)}, which is not known there`,
    isSuperType && !isA(eClassifier, "EClass") && `is ${quote(show(type))}, but a supertype must be a class`,
    !isSuperType &&
      !mayBeWildcard &&
      isWildcard(type) &&
      "is a wildcard, where a classifier or a type parameter is needed",
    (eUpperBound ?? eLowerBound) &&
      !(isArgument && isWildcard(type)) &&
      "has a bound, which only a wildcard among type arguments may have",
    eUpperBound && eLowerBound && "has both an upper and a lower bound",
    !eClassifier && type.eTypeArguments.length > 0 && "has type arguments, but names no classifier that takes them",
  ];
}

function checkArguments(type: EGenericType, classifier: EClassifier, findings: Findings): void {
  const [given, parameters] = [type.eTypeArguments.length, classifier.eTypeParameters];
  if (given === 0) warnIfRaw(classifier, type, "eClassifier", findings);
  else if (given !== parameters.length) {
    const predicate = `is ${quote(show(type))}, but ${quote(classifier.name)} takes ${count(parameters.length, "type argument")}`;
    findings.error("type-arguments", type, "eClassifier", predicate);
  }
  const bindings = bindingsOf({ type });
  for (const [parameter, argument] of bindings) {
    if (show(argument.type) === "?") continue;
    const broken = parameter.eBounds.find((bound) => !new Comparison().isWithin(argument, { type: bound, bindings }));
    if (!broken) continue;
    const predicate = `gives ${quote(show(argument.type))} for ${describeElement(parameter)}, which must extend ${quote(show(broken))}`;
    findings.error("type-arguments", argument.type, "eClassifier", predicate);
  }
}

export function checkGenericType(type: EGenericType, findings: Findings): void {
  for (const fault of faultsInShape(type))
    if (fault) findings.error("invalid-generic-type", type, "eClassifier", fault);
  const { eClassifier, $container: user, $containment: place } = type;
  if (!eClassifier || eClassifier.$proxy) return;
  if (user && place) checkUse(eClassifier, place.name === "eGenericType" ? user : type, place.name, findings);
  checkArguments(type, eClassifier, findings);
}

/** Two ways in which the class inherits from one generic class, with different type arguments. */
function conflictIn(eClass: AnyClass): [Instance, Instance] | undefined {
  for (const ways of ancestry(eClass).values()) {
    const [first, ...others] = ways.filter((way) => way !== null && way.type.eTypeArguments.length > 0) as Instance[];
    const other = first && others.find((way) => !new Comparison().isSame(first, way));
    if (other) return [first, other];
  }
  return undefined;
}

export function checkSuperTypes(eClass: AnyClass, hierarchy: Hierarchy, findings: Findings): void {
  checkPlainTypes(eClass, "eSuperTypes", findings);
  const named = [...plainTypes(eClass, "eSuperTypes"), ...eClass.eGenericSuperTypes.map((type) => type.eClassifier)];
  const repeated = named.find((type, at) => isA(type, "EClass") && named.indexOf(type) < at);
  if (repeated) {
    findings.error("duplicate-supertype", eClass, "eSuperTypes", `extends ${quote(repeated.name)} twice`);
    return;
  }
  // A conflict arises where lines of inheritance meet, and is reported only there.
  const mayConflict = named.length > 1 && hierarchy.lineage(eClass).some((one) => one.hasGenericSuperTypes);
  const conflict = mayConflict && conflictIn(eClass);
  if (!conflict || directSuperTypes(eClass).some(conflictIn)) return;
  const [a, b] = conflict.map(
    ({ type }) => `${quote(show(type))} through ${describeElement(type.$container as EObject)}`,
  );
  findings.error(
    "conflicting-supertypes",
    eClass,
    "eSuperTypes",
    `inherits both ${a} and ${b}, with different type arguments`,
  );
}
