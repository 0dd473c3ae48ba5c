import {
  type EClass,
  type EClassifier,
  type EGenericType,
  type EOperation,
  type EPackage,
  type EStructuralFeature,
  isA,
} from "./metaclasses.js";
import type { EObject } from "./object.js";

export type AnyClass = EClass<EObject>;

/** The `instanceClassName` that makes a class the entry of a map. */
export const MAP_ENTRY_CLASS = "java.util.Map$Entry";

/** The classifier that stands for a generic type, or null where nothing bounds it. */
export function erasure(type: EGenericType): EClassifier | null {
  const seen = new Set<EGenericType>();
  for (let next: EGenericType | null = type; next && !seen.has(next); ) {
    if (next.eClassifier) return next.eClassifier;
    seen.add(next);
    next = next.eTypeParameter ? (next.eTypeParameter.eBounds[0] ?? null) : next.eUpperBound;
  }
  return null;
}

export function directSuperTypes(eClass: AnyClass): AnyClass[] {
  const types = new Set([...eClass.eSuperTypes, ...eClass.eGenericSuperTypes.map(erasure)]);
  return [...types].filter((type) => isA(type, "EClass") && type.$proxy === null) as AnyClass[];
}

/** All supertypes in EMF's order, each after its own. A class on a cycle is among its own supertypes. */
export function allSuperTypes(
  eClass: AnyClass,
  above: (type: AnyClass) => readonly AnyClass[] = directSuperTypes,
): AnyClass[] {
  const ordered: AnyClass[] = [];
  const entered = new Set<AnyClass>();
  const way = [{ type: eClass, next: 0, supers: above(eClass) }];
  for (let step = way[0]; step; step = way[way.length - 1]) {
    const type = step.supers[step.next++];
    if (!type) {
      way.pop();
      if (way.length > 0) ordered.push(step.type);
    } else if (entered.size < entered.add(type).size) way.push({ type, next: 0, supers: above(type) });
  }
  return ordered;
}

/** The supertypes, then the class itself. */
export function lineage(eClass: AnyClass): AnyClass[] {
  return [...allSuperTypes(eClass).filter((type) => type !== eClass), eClass];
}

export function allFeatures(eClass: AnyClass): EStructuralFeature[] {
  return lineage(eClass).flatMap((type) => [...type.eStructuralFeatures]);
}

export function allOperations(eClass: AnyClass): EOperation[] {
  return lineage(eClass).flatMap((type) => [...type.eOperations]);
}

export function isOverrideOf(operation: EOperation, other: EOperation): boolean {
  const [own, theirs] = [operation.eParameters, other.eParameters];
  return (
    operation.name === other.name &&
    own.length === theirs.length &&
    own.every((parameter, index) => parameter.eType === theirs[index]?.eType)
  );
}

/** The packages among `roots`, and all that are nested in them. */
export function allPackages(roots: readonly EObject[]): EPackage[] {
  const packages = new Set(roots.filter((root) => isA(root, "EPackage")));
  for (const ePackage of packages) for (const nested of ePackage.eSubpackages) packages.add(nested);
  return [...packages];
}

export function classesOf(packages: readonly EPackage[]): EClass[] {
  return packages.flatMap((ePackage) => ePackage.eClassifiers.filter((type) => isA(type, "EClass")));
}

export function isConcrete(eClass: AnyClass): boolean {
  return !eClass.abstract && !eClass.interface;
}

/** Metamodels that were made from KM3 have no `nsURI`; as in ATL, the name stands in. */
export function namespaceOf(ePackage: EPackage): string {
  return ePackage.nsURI ?? ePackage.name ?? "";
}

export function isMapEntryClass(type: EClassifier | null): boolean {
  return isA(type, "EClass") && /^java\.util\.Map[$.]Entry$/.test(type.instanceClassName ?? "");
}
