import { type EClassifier, EObject, enumOf, isA, tableOf, valueTypeOf } from "../../ecore/index.js";
import { Collection, type CollectionKind } from "./collection.js";
import { OclMap } from "./map.js";
import { isInteger } from "./numbers.js";
import { Atom, Real, Tuple, UNLIMITED, type Value } from "./value.js";

interface BasicType {
  readonly kind: "basic";
  readonly name: string;
}

/** A class, an enum, or a data type that is none of OCL's own. */
interface ModelType {
  readonly kind: "model";
  readonly classifier: EClassifier;
}

export interface CollectionType {
  readonly kind: "collection";
  readonly name: CollectionKind | "Collection";
  readonly element: Type;
}

export interface MapType {
  readonly kind: "map";
  readonly key: Type;
  readonly value: Type;
}

export interface TupleType {
  readonly kind: "tuple";
  readonly parts: ReadonlyMap<string, Type>;
}

/** The type of an expression whose value is the type `instance`. */
interface MetaType {
  readonly kind: "meta";
  readonly instance: Type;
}

export type Type = BasicType | ModelType | CollectionType | MapType | TupleType | MetaType;

const basic = (name: string): BasicType => ({ kind: "basic", name });

export const BOOLEAN = basic("Boolean");
export const INTEGER = basic("Integer");
export const REAL = basic("Real");
export const STRING = basic("String");
export const UNLIMITED_NATURAL = basic("UnlimitedNatural");
export const ANY = basic("OclAny");
/** Any object of a model. */
export const ELEMENT = basic("OclElement");
export const VOID = basic("OclVoid");
export const INVALID = basic("OclInvalid");
/** Stands where an error was reported, or the metamodel gives no type. It fits everywhere, so errors do not cascade. */
export const UNKNOWN = basic("?");

export const BASIC_TYPES = [BOOLEAN, INTEGER, REAL, STRING, UNLIMITED_NATURAL, ANY, ELEMENT, VOID, INVALID];

export function collectionType(name: CollectionType["name"], element: Type): CollectionType {
  return { kind: "collection", name, element };
}

export function metaType(instance: Type): MetaType {
  return { kind: "meta", instance };
}

/** The type that values of `classifier` have in OCL: EInt's is Integer. */
export function typeOfClassifier(classifier: EClassifier | null): Type {
  if (!classifier || classifier.$proxy) return UNKNOWN;
  switch (valueTypeOf(classifier).kind) {
    case "string":
      return STRING;
    case "boolean":
      return BOOLEAN;
    case "integer":
    case "bigint":
      return INTEGER;
    case "real":
    case "decimal":
      return REAL;
    default:
      if (classifier.instanceClassName === "java.lang.Object") return ANY;
      return { kind: "model", classifier: enumOf(classifier) ?? classifier };
  }
}

export function typeName(type: Type): string {
  switch (type.kind) {
    case "basic":
      return type.name;
    case "model":
      return type.classifier.name ?? "";
    case "collection":
      return `${type.name}(${typeName(type.element)})`;
    case "map":
      return `Map(${typeName(type.key)}, ${typeName(type.value)})`;
    case "tuple": {
      const parts = Array.from(type.parts, ([name, part]) => `${name} : ${typeName(part)}`);
      return `Tuple(${parts.sort().join(", ")})`;
    }
    case "meta":
      return `typeof(${typeName(type.instance)})`;
  }
}

export function classOf(type: Type): EClassifier | undefined {
  return type.kind === "model" && isA(type.classifier, "EClass") ? type.classifier : undefined;
}

export function isIterable(type: Type): boolean {
  return type.kind === "collection" || type.kind === "map";
}

export function conforms(type: Type, to: Type): boolean {
  if (type === to || to === ANY || type === UNKNOWN || to === UNKNOWN || type === INVALID) return true;
  if (type === VOID) return to !== INVALID;
  switch (to.kind) {
    case "basic":
      return to === REAL ? type === INTEGER : to === ELEMENT && (classOf(type) !== undefined || type.kind === "meta");
    case "model": {
      if (type.kind === "meta") return type.instance.kind === "model" && isOfType(type.instance.classifier, to);
      if (type === ELEMENT) return to.classifier.name === "EObject";
      if (type.kind !== "model") return false;
      const own = type.classifier;
      return (
        own === to.classifier ||
        (isA(own, "EClass") && isA(to.classifier, "EClass") && tableOf(own).conformsTo(to.classifier))
      );
    }
    case "collection":
      return (
        type.kind === "collection" && [type.name, "Collection"].includes(to.name) && conforms(type.element, to.element)
      );
    case "map":
      return type.kind === "map" && conforms(type.key, to.key) && conforms(type.value, to.value);
    case "tuple":
      return (
        type.kind === "tuple" &&
        type.parts.size === to.parts.size &&
        [...to.parts].every(([name, part]) => type.parts.has(name) && conforms(type.parts.get(name) as Type, part))
      );
    case "meta":
      return type.kind === "meta" && conforms(type.instance, to.instance);
  }
}

/** The most specific type that both conform to. */
export function commonType(a: Type, b: Type): Type {
  if (a === UNKNOWN || b === UNKNOWN) return UNKNOWN;
  if (conforms(a, b)) return b;
  if (conforms(b, a)) return a;
  if (a.kind === "collection" && b.kind === "collection") {
    return collectionType(a.name === b.name ? a.name : "Collection", commonType(a.element, b.element));
  }
  if (a.kind === "map" && b.kind === "map") {
    return { kind: "map", key: commonType(a.key, b.key), value: commonType(a.value, b.value) };
  }
  if (a.kind === "meta" && b.kind === "meta") return metaType(commonType(a.instance, b.instance));
  if (a.kind === "tuple" && b.kind === "tuple" && a.parts.size === b.parts.size) {
    if (![...a.parts.keys()].every((name) => b.parts.has(name))) return ANY;
    const parts = Array.from(a.parts, ([name, part]) => [name, commonType(part, b.parts.get(name) as Type)] as const);
    return { kind: "tuple", parts: new Map(parts) };
  }
  const [first, second] = [classOf(a), classOf(b)];
  if (!isA(first, "EClass") || !isA(second, "EClass")) return ANY;
  const shared = [...tableOf(first).lineage].findLast((type) => tableOf(second).lineage.has(type));
  return shared ? { kind: "model", classifier: shared } : ELEMENT;
}

/** A type as a value: the metamodel's own object, where it has one. */
export function typeToValue(type: Type): Value {
  return type.kind === "model" ? type.classifier : new Atom("OclType", typeName(type), type);
}

export function typeFromValue(value: Value): Type | undefined {
  if (isA(value, "EClass")) return { kind: "model", classifier: value };
  if (isA(value, "EClassifier")) return typeOfClassifier(value);
  return value instanceof Atom && value.sort === "OclType" ? (value.content as Type) : undefined;
}

function commonTypeOf(values: readonly Value[]): Type {
  return values.reduce<Type>((common, value) => commonType(common, typeOfValue(value)), VOID);
}

/** The most specific type of a value. */
export function typeOfValue(value: Value): Type {
  if (value === null) return VOID;
  if (typeof value === "boolean") return BOOLEAN;
  if (typeof value === "string") return STRING;
  if (isInteger(value)) return INTEGER;
  if (value instanceof Real) return REAL;
  if (value instanceof EObject) return { kind: "model", classifier: value.$table.eClass };
  if (value instanceof Collection) return collectionType(value.kind, commonTypeOf(value.items));
  if (value instanceof OclMap) {
    return { kind: "map", key: commonTypeOf(value.keys.items), value: commonTypeOf(value.values.items) };
  }
  if (value instanceof Tuple) {
    return { kind: "tuple", parts: new Map(Array.from(value.parts, ([name, part]) => [name, typeOfValue(part)])) };
  }
  if (!(value instanceof Atom)) return INVALID;
  const type = typeFromValue(value);
  return type ? metaType(type) : value === UNLIMITED ? UNLIMITED_NATURAL : ANY;
}

/** Whether `value` may stand where `type` is asked for. `null` always may. */
export function isOfType(value: Value, type: Type): boolean {
  if (type.kind === "model" && value !== null) {
    const { classifier } = type;
    if (isA(classifier, "EClass")) return value instanceof EObject && value.$table.conformsTo(classifier);
    if (isA(classifier, "EEnum")) return value instanceof EObject && value.$container === classifier;
    return value instanceof Atom && value.sort === valueTypeOf(classifier).kind;
  }
  if (type.kind === "collection" && value instanceof Collection) {
    return [value.kind, "Collection"].includes(type.name) && value.items.every((item) => isOfType(item, type.element));
  }
  return conforms(typeOfValue(value), type);
}
