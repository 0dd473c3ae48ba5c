import type { DynamicObject, EObject } from "./object.js";

/** The features that `create` may be given. */
export type Initializer<T> = {
  [K in keyof T as IsMethod<Held<T[K]>> extends true ? never : K]?:
    | (Held<T[K]> extends readonly (infer Item)[] ? readonly Item[] : Held<T[K]>)
    | Absent<K>;
};

/** What a property holds. Generated code disguises a feature that hides a method as a function of this shape. */
export type Held<Member> = Member extends (this: { hiddenBy: infer Value }) => never ? Value : Member;

/** A feature whose name a class has twice has the type `any`, which gives `boolean` here. */
type IsMethod<Member> = Member extends (...args: never[]) => unknown ? true : false;

/** What an object literal has under a key that it leaves out: for `constructor` and its kin, not `undefined`. */
export type Absent<Key> =
  (Key extends keyof typeof Object.prototype ? (typeof Object.prototype)[Key] : never) | undefined;

/** Any part of a metamodel. */
export interface EModelElement extends EObject {
  eAnnotations: EAnnotation[];
  getEAnnotation(source: string): EAnnotation | null;
}

/** Further facts about a part of a metamodel, as keys and values under a source. */
export interface EAnnotation extends EModelElement {
  source: string | null;
  details: EStringToStringMapEntry[];
  eModelElement: EModelElement | null;
  contents: EObject[];
  references: EObject[];
}

/** One key and value of an annotation. */
export interface EStringToStringMapEntry extends EObject {
  key: string | null;
  value: string | null;
}

/** A part of a metamodel that has a name. */
export interface ENamedElement extends EModelElement {
  name: string | null;
}

/** A metamodel, or a package within one. */
export interface EPackage extends ENamedElement {
  nsURI: string | null;
  nsPrefix: string | null;
  eClassifiers: EClassifier[];
  eSubpackages: EPackage[];
  readonly eSuperPackage: EPackage | null;
  getEClassifier(name: string): EClassifier | null;
}

/** A class or a data type. */
export interface EClassifier extends ENamedElement {
  instanceClassName: string | null;
  instanceTypeName: string | null;
  readonly defaultValue: unknown;
  readonly ePackage: EPackage | null;
  eTypeParameters: ETypeParameter[];
  isInstance(value: unknown): boolean;
}

/** A class of a metamodel, whose instances have the type `T`. */
export interface EClass<T extends EObject = DynamicObject> extends EClassifier {
  abstract: boolean;
  interface: boolean;
  /** While this is empty, it reads as the classes of `eGenericSuperTypes`. */
  eSuperTypes: EClass<EObject>[];
  eGenericSuperTypes: EGenericType[];
  eOperations: EOperation[];
  eStructuralFeatures: EStructuralFeature[];
  readonly eAttributes: readonly EAttribute[];
  readonly eReferences: readonly EReference[];
  readonly eAllAttributes: readonly EAttribute[];
  readonly eAllReferences: readonly EReference[];
  readonly eAllContainments: readonly EReference[];
  readonly eAllOperations: readonly EOperation[];
  readonly eAllStructuralFeatures: readonly EStructuralFeature[];
  readonly eAllSuperTypes: readonly EClass[];
  readonly eAllGenericSuperTypes: readonly EGenericType[];
  readonly eIDAttribute: EAttribute | null;
  getEStructuralFeature(name: string): EStructuralFeature | null;
  isSuperTypeOf(other: EClass<EObject>): boolean;
  isInstance(value: unknown): value is T;
  create(values?: Initializer<T>): T;
}

/** A type of plain values, such as strings or numbers. */
export interface EDataType extends EClassifier {
  serializable: boolean;
}

/** A data type with a fixed list of values. */
export interface EEnum extends EDataType {
  eLiterals: EEnumLiteral[];
  getEEnumLiteral(nameOrValue: string | number): EEnumLiteral | null;
  getEEnumLiteralByLiteral(literal: string): EEnumLiteral | null;
}

/** One value of an enum. */
export interface EEnumLiteral extends ENamedElement {
  value: number;
  /** The text in files. While this is unset, it reads as the name. */
  literal: string | null;
  readonly eEnum: EEnum | null;
}

/** A feature, an operation or a parameter: what has a type and bounds. */
export interface ETypedElement extends ENamedElement {
  ordered: boolean;
  unique: boolean;
  lowerBound: number;
  /** -1 is unbounded, -2 unspecified. */
  upperBound: number;
  readonly many: boolean;
  readonly required: boolean;
  /** Where `eGenericType` is set, its erasure. Setting either clears the other. */
  eType: EClassifier | null;
  eGenericType: EGenericType | null;
}

/** An attribute or a reference. */
export interface EStructuralFeature extends ETypedElement {
  changeable: boolean;
  volatile: boolean;
  transient: boolean;
  defaultValueLiteral: string | null;
  readonly defaultValue: unknown;
  unsettable: boolean;
  derived: boolean;
  readonly eContainingClass: EClass | null;
}

/** A feature whose values are data. */
export interface EAttribute extends EStructuralFeature {
  iD: boolean;
  readonly eAttributeType: EDataType | null;
}

/** A feature whose values are objects, which it contains or links to. */
export interface EReference extends EStructuralFeature {
  containment: boolean;
  readonly container: boolean;
  resolveProxies: boolean;
  eOpposite: EReference | null;
  readonly eReferenceType: EClass | null;
  eKeys: EAttribute[];
}

/** An operation of a class. */
export interface EOperation extends ETypedElement {
  readonly eContainingClass: EClass | null;
  eTypeParameters: ETypeParameter[];
  eParameters: EParameter[];
  eExceptions: EClassifier[];
  eGenericExceptions: EGenericType[];
}

/** A parameter of an operation. */
export interface EParameter extends ETypedElement {
  readonly eOperation: EOperation | null;
}

/** A type parameter of a class, a data type or an operation. */
export interface ETypeParameter extends ENamedElement {
  eBounds: EGenericType[];
}

/** A type with its arguments, a type parameter, or a wildcard. */
export interface EGenericType extends EObject {
  eUpperBound: EGenericType | null;
  eTypeArguments: EGenericType[];
  readonly eRawType: EClassifier | null;
  eLowerBound: EGenericType | null;
  eTypeParameter: ETypeParameter | null;
  eClassifier: EClassifier | null;
}

/** Ecore's classes by name. */
export interface EcoreClasses {
  EAnnotation: EAnnotation;
  EAttribute: EAttribute;
  EClass: EClass;
  EClassifier: EClassifier;
  EDataType: EDataType;
  EEnum: EEnum;
  EEnumLiteral: EEnumLiteral;
  EFactory: EModelElement;
  EGenericType: EGenericType;
  EModelElement: EModelElement;
  ENamedElement: ENamedElement;
  EObject: EObject;
  EOperation: EOperation;
  EPackage: EPackage;
  EParameter: EParameter;
  EReference: EReference;
  EStringToStringMapEntry: EStringToStringMapEntry;
  EStructuralFeature: EStructuralFeature;
  ETypedElement: ETypedElement;
  ETypeParameter: ETypeParameter;
}

/** Whether `value` is an instance of the Ecore class of that name: `isA(type, "EEnum")`. */
export function isA<Name extends keyof EcoreClasses>(value: unknown, name: Name): value is EcoreClasses[Name] {
  return (value as EObject | null | undefined)?.$table?.ecoreKinds.has(name) === true;
}
