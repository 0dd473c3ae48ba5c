import { quote } from "../../diagnostics/index.js";
import {
  allFeatures,
  describeElement,
  type EAttribute,
  type EClass,
  type EReference,
  type EStructuralFeature,
  type ETypedElement,
  groupOf,
  isA,
  tableOf,
  valueTypeOf,
  xmlDetail,
} from "../../ecore/index.js";
import { type Findings, mention } from "./findings.js";
import type { Hierarchy } from "./hierarchy.js";

export function checkTypedElement(element: ETypedElement, findings: Findings): void {
  const { lowerBound, upperBound } = element;
  if (lowerBound < 0)
    findings.error("invalid-bounds", element, "lowerBound", `has the negative lowerBound ${lowerBound}`);
  if (upperBound === 0 || upperBound < -2) {
    const hint = "Use a number from 1 up, or -1 for any number.";
    findings.error(
      "invalid-bounds",
      element,
      "upperBound",
      `has the upperBound ${upperBound}, so it can hold nothing`,
      hint,
    );
  } else if (upperBound > 0 && lowerBound > upperBound) {
    const predicate = `needs at least ${lowerBound} values, but holds at most ${upperBound}`;
    findings.error(
      "invalid-bounds",
      element,
      "lowerBound",
      predicate,
      "Lower the lowerBound, or raise the upperBound.",
    );
  }
  if (!element.eType && !isA(element, "EOperation"))
    findings.error("missing-type", element, "name", "has no type", "Set its eType.");
}

function featureMapOf(feature: EStructuralFeature): EStructuralFeature | undefined {
  if (!feature.eContainingClass || xmlDetail(feature, "group") === undefined) return undefined;
  const table = tableOf(feature.eContainingClass);
  return groupOf(table, table.requireSlot(feature))?.feature;
}

/** A member of a feature map is marked transient, but is saved if the map is. */
function isNeverSaved(feature: EStructuralFeature): boolean {
  const seen = new Set<EStructuralFeature>();
  for (let next: EStructuralFeature | undefined = feature; next && !seen.has(next); next = featureMapOf(next)) {
    if (!next.transient) return false;
    seen.add(next);
  }
  return true;
}

export function checkAttribute(attribute: EAttribute, findings: Findings): void {
  const type = attribute.eAttributeType;
  if (!type || type.serializable || valueTypeOf(type).kind === "entry" || isNeverSaved(attribute)) return;
  const predicate = `would be saved, but values of its type ${quote(type.name)} cannot be`;
  findings.error(
    "unsavable-type",
    attribute,
    "eType",
    predicate,
    "Make the attribute transient, or the type serializable.",
  );
}

/** The first thing that is wrong with a pair of opposites, and what to do about it. */
function faultInOpposite(reference: EReference, opposite: EReference): [predicate: string, hint: string] | undefined {
  const { eType, eContainingClass } = reference;
  const other = `${mention(opposite, reference)} as its opposite`;
  if (opposite === reference)
    return ["is its own opposite", "Add a second reference for the way back, or remove the opposite."];
  if (eContainingClass && eType && !eType.$proxy && opposite.eContainingClass && opposite.eContainingClass !== eType) {
    const hint = `Give it the type ${quote(opposite.eContainingClass.name)}, or move the opposite to ${quote(eType.name)}.`;
    return [`has ${other}, which its type ${quote(eType.name)} does not itself declare`, hint];
  }
  if (eContainingClass && opposite.eOpposite !== reference) {
    const back = opposite.eOpposite ? `has ${describeElement(opposite.eOpposite)}` : "has none";
    return [
      `has ${other}, but that ${back}`,
      `Make ${quote(reference.name)} the opposite of ${quote(opposite.name)} too.`,
    ];
  }
  if (isNeverSaved(reference) && !isNeverSaved(opposite) && opposite.resolveProxies && !opposite.containment) {
    const hint = "Make both transient or neither, or turn off resolveProxies on the saved one (in Emfatic, !resolve).";
    return [`is transient, but has ${other}, which is saved and may lead into another file`, hint];
  }
  if (reference.containment && opposite.containment) {
    return [
      `has ${other}, and both are containments`,
      "Two objects cannot contain each other: make one a plain reference.",
    ];
  }
  return undefined;
}

function checkKeys(reference: EReference, type: EClass, findings: Findings): void {
  const features = reference.eKeys.length > 0 ? allFeatures(type) : [];
  for (const key of reference.eKeys.filter((attribute) => !attribute.$proxy && !features.includes(attribute))) {
    const predicate = `has the key ${mention(key, reference)}, which its type ${quote(type.name)} does not have`;
    findings.error("foreign-key", reference, "eKeys", predicate);
  }
}

function checkRoomForChildren(containment: EReference, type: EClass, hierarchy: Hierarchy, findings: Findings): void {
  const [rival] = hierarchy.features(
    type,
    ({ feature, isRequiredContainer }) => isRequiredContainer && (feature as EReference).eOpposite !== containment,
  );
  if (!rival) return;
  const predicate = `can never hold a valid ${quote(type.name)}, as ${mention(rival, containment)} requires another container`;
  findings.error(
    "container-conflict",
    containment,
    "eType",
    predicate,
    `Set the lowerBound of ${quote(rival.name)} to 0.`,
  );
}

export function checkReference(reference: EReference, hierarchy: Hierarchy, findings: Findings): void {
  const { eOpposite, eReferenceType: type, containment } = reference;
  const fault = eOpposite && !eOpposite.$proxy ? faultInOpposite(reference, eOpposite) : undefined;
  if (fault) findings.error("invalid-opposite", reference, "eOpposite", ...fault);
  if (reference.container && reference.upperBound !== 1) {
    const predicate = "leads to the container, and an object has only one";
    findings.error("several-containers", reference, "upperBound", predicate, "Set its upperBound to 1.");
  }
  if (reference.many && !reference.unique && (containment || eOpposite)) {
    const predicate = `${containment ? "is a containment" : "has an opposite"}, so it cannot hold an object twice`;
    findings.error("must-be-unique", reference, "unique", predicate, "Make it unique.");
  }
  if (!type || type.$proxy) return;
  checkKeys(reference, type, findings);
  if (containment && reference.eContainingClass) checkRoomForChildren(reference, type, hierarchy, findings);
}
