import { isSet, readStored, unset, write } from "./access.js";
import { invoke } from "./behaviour.js";
import { allContents, contentsOf, resourceOf } from "./contents.js";
import { valueTypeOf } from "./data-types.js";
import { create, isInstanceOf, tableOf } from "./feature-table.js";
import { allFeatures, allOperations, allSuperTypes, erasure, isOverrideOf, lineage } from "./inheritance.js";
import { readProperty } from "./list-view.js";
import {
  type EClass,
  type EClassifier,
  type EcoreClasses,
  type EDataType,
  type EGenericType,
  type EOperation,
  type EStructuralFeature,
  isA,
} from "./metaclasses.js";
import type { EObject } from "./object.js";
import { defaultValueOf, isMany } from "./slot.js";
import { forEachLink, resolveAll } from "./usages.js";

type Behaviour = {
  [Name in keyof EcoreClasses]?: Record<string, (self: EcoreClasses[Name], ...args: never[]) => unknown>;
};

const attributes = (features: readonly EStructuralFeature[]): EObject[] => features.filter((f) => isA(f, "EAttribute"));
const references = (features: readonly EStructuralFeature[]): EObject[] => features.filter((f) => isA(f, "EReference"));
const stored = (object: EObject, name: string): unknown => readStored(object, object.$table.requireSlot(name));

function isInstance(type: EClassifier | null, value: unknown): boolean {
  if (value === null || value === undefined) return false;
  return isA(type, "EClass") ? isInstanceOf(value, type) : valueTypeOf(type).coerce(value) !== undefined;
}

function crossReferences(object: EObject): EObject[] {
  const targets: EObject[] = [];
  resolveAll(object);
  forEachLink(object, (target) => targets.push(target));
  return targets;
}

/** The bodies of Ecore's derived features and operations. `classifier` finds Ecore's own types. */
export function ecoreBehaviour(classifier: (name: string) => EClassifier): Behaviour {
  const factories = new WeakMap<EObject, EObject>();
  const rawType = (type: EGenericType): EClassifier =>
    erasure(type) ?? classifier(isA(type.$container, "EReference") ? "EObject" : "EJavaObject");
  return {
    EObject: {
      eClass: (self) => self.$table.eClass,
      eIsProxy: (self) => self.$proxy !== null,
      eResource: resourceOf,
      eContainer: (self) => self.$container,
      eContainingFeature: (self) => self.$containment?.view?.map.feature ?? self.$containment?.feature ?? null,
      eContainmentFeature: (self) => self.$containment?.feature ?? null,
      eContents: contentsOf,
      eAllContents: (self) => allContents(contentsOf(self)),
      eCrossReferences: crossReferences,
      eGet: (self, feature: EStructuralFeature) => readProperty(self, self.$table.requireSlot(feature)),
      eSet: (self, feature: EStructuralFeature, value: unknown) => write(self, self.$table.requireSlot(feature), value),
      eIsSet: (self, feature: EStructuralFeature) => isSet(self, self.$table.requireSlot(feature)),
      eUnset: (self, feature: EStructuralFeature) => unset(self, self.$table.requireSlot(feature)),
      eInvoke: invoke,
    },
    EModelElement: {
      getEAnnotation: (self, source: string) => self.eAnnotations.find((one) => one.source === source) ?? null,
    },
    EPackage: {
      getEClassifier: (self, name: string) => self.eClassifiers.find((type) => type.name === name) ?? null,
      eFactoryInstance(self) {
        const factory = factories.get(self) ?? create(classifier("EFactory") as EClass);
        factory.$values[factory.$table.requireSlot("ePackage").index] = self;
        factories.set(self, factory);
        return factory;
      },
    },
    EFactory: {
      create: (_, eClass: EClass) => create(eClass),
      createFromString: (_, type: EDataType, text: string) => valueTypeOf(type).parse(text) ?? null,
      convertToString: (_, type: EDataType, value: unknown) =>
        value === null ? null : valueTypeOf(type).format(value),
    },
    EClassifier: {
      instanceClassName: (self) => (stored(self, "instanceTypeName") as string | null)?.replace(/<.*>/s, ""),
      instanceTypeName: (self) => stored(self, "instanceClassName"),
      instanceClass: (self) => self.instanceClassName,
      defaultValue: (self) => valueTypeOf(self).zero,
      isInstance,
      getClassifierID: (self) => self.ePackage?.eClassifiers.indexOf(self) ?? -1,
    },
    EClass: {
      eSuperTypes: (self) => self.eGenericSuperTypes.map(erasure).filter((type) => isA(type, "EClass")),
      eAllSuperTypes: allSuperTypes,
      eAllGenericSuperTypes: (self) => lineage(self).flatMap((type) => [...type.eGenericSuperTypes]),
      eAttributes: (self) => attributes(self.eStructuralFeatures),
      eReferences: (self) => references(self.eStructuralFeatures),
      eAllAttributes: (self) => attributes(allFeatures(self)),
      eAllReferences: (self) => references(allFeatures(self)),
      eAllContainments: (self) => self.eAllReferences.filter((reference) => reference.containment),
      eAllStructuralFeatures: allFeatures,
      eAllOperations: allOperations,
      eIDAttribute: (self) => self.eAllAttributes.find((attribute) => attribute.iD),
      isSuperTypeOf: (self, other: EClass) => lineage(other).includes(self),
      getFeatureCount: (self) => allFeatures(self).length,
      getFeatureID: (self, feature: EStructuralFeature) => allFeatures(self).indexOf(feature),
      getEStructuralFeature: (self, key: string | number) =>
        (typeof key === "number" ? allFeatures(self)[key] : tableOf(self).slotNamed(key)?.feature) ?? null,
      getFeatureType: (_, feature: EStructuralFeature) =>
        feature.eGenericType ?? create(classifier("EGenericType") as EClass, { eClassifier: feature.eType }),
      getOperationCount: (self) => allOperations(self).length,
      getEOperation: (self, index: number) => allOperations(self)[index] ?? null,
      getOperationID: (self, operation: EOperation) => allOperations(self).indexOf(operation),
      getOverride: (self, operation: EOperation) =>
        allOperations(self).findLast((other) => other !== operation && isOverrideOf(other, operation)) ?? null,
    },
    EEnum: {
      getEEnumLiteral: (self, key: string | number) =>
        self.eLiterals.find((literal) => literal.name === key || literal.value === key) ?? null,
      getEEnumLiteralByLiteral: (self, text: string) => self.eLiterals.find(({ literal }) => literal === text) ?? null,
    },
    EEnumLiteral: { literal: (self) => self.name, instance: (self) => self },
    ETypedElement: {
      many: isMany,
      required: (self) => self.lowerBound >= 1,
      eType: (self) => self.eGenericType && rawType(self.eGenericType),
    },
    EStructuralFeature: {
      defaultValue: (self) => defaultValueOf(self),
      getFeatureID: (self) => self.eContainingClass?.eAllStructuralFeatures.indexOf(self) ?? -1,
      getContainerClass: (self) => self.eContainingClass?.instanceClassName ?? null,
    },
    EAttribute: { eAttributeType: ({ eType }) => (isA(eType, "EDataType") ? eType : null) },
    EReference: {
      container: (self) => self.eOpposite?.containment === true,
      eReferenceType: ({ eType }) => (isA(eType, "EClass") ? eType : null),
    },
    EOperation: {
      eExceptions: (self) => self.eGenericExceptions.map(rawType),
      getOperationID: (self) => self.eContainingClass?.eAllOperations.indexOf(self) ?? -1,
      isOverrideOf,
    },
    EGenericType: { eRawType: rawType, isInstance: (self, value: unknown) => isInstance(rawType(self), value) },
  };
}
