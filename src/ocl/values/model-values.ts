// Between the kernel's values and OCL's.

import {
  type EClassifier,
  EObject,
  type ETypedElement,
  enumOf,
  enumValue,
  type FeatureMapEntry,
  isA,
  Resource,
  type ValueType,
  valueTypeOf,
} from "../../ecore/index.js";
import { Collection, type CollectionKind, kindOf } from "./collection.js";
import { parseReal } from "./decimal.js";
import { OclMap } from "./map.js";
import { integer, isNumeric, toDouble } from "./numbers.js";
import { Atom, Real, Tuple, type Value } from "./value.js";

export type Import = (held: unknown) => Value;

export function collectionKindOf(element: ETypedElement): CollectionKind {
  return kindOf(element.ordered, element.unique);
}

/** For a value whose type nothing declares. A whole number counts as an Integer. */
export function fromJavaScript(held: unknown): Value {
  if (held === undefined || held === null) return null;
  if (typeof held === "string" || typeof held === "boolean" || held instanceof EObject) return held;
  if (typeof held === "number") return Number.isSafeInteger(held) ? held : new Real(held);
  if (typeof held === "bigint") return integer(held);
  if (Array.isArray(held)) return new Collection("Sequence", held.map(fromJavaScript));
  if (held instanceof Set) return Collection.of("Set", Array.from(held, fromJavaScript));
  if (held instanceof Map)
    return OclMap.of(Array.from(held, ([key, value]) => [fromJavaScript(key), fromJavaScript(value)]));
  if (held instanceof Date) return new Atom("date", held.toJSON(), held);
  if (Object.getPrototypeOf(held) !== Object.prototype)
    return new Atom("any", held instanceof Resource ? held.name : String(held), held);
  return new Tuple(new Map(Object.entries(held).map(([name, part]) => [name, fromJavaScript(part)])));
}

function importerOfPresent(type: EClassifier | null, valueType: ValueType): Import | undefined {
  switch (valueType.kind) {
    case "string":
    case "boolean":
    case "integer":
      return undefined;
    case "real":
      return (held) => new Real(held as number);
    case "decimal":
      return (held) => parseReal(held as string);
    case "enum": {
      const literals = new Map<unknown, Value>();
      return (held) => {
        if (!literals.has(held))
          literals.set(held, enumOf(type)?.eLiterals.find((one) => enumValue(one) === held) ?? null);
        return literals.get(held) ?? null;
      };
    }
    case "bytes":
      return (held) => new Atom("bytes", valueType.format(held), held);
    case "entry":
      return (held) => {
        const { feature, value } = held as FeatureMapEntry;
        return fromJavaScript({ feature, value });
      };
    default:
      return isA(type, "EClass") ? undefined : fromJavaScript;
  }
}

/** Converts one of the kernel's values of `type`. Undefined where OCL holds them as the kernel does. */
export function itemImporter(type: EClassifier | null): Import | undefined {
  const convert = importerOfPresent(type, valueTypeOf(type));
  return convert && ((held) => (held === null || held === undefined ? null : convert(held)));
}

/** Converts what a feature holds or an operation returns. A list may be shared with the kernel, not copied. */
export function importer(element: ETypedElement, isMany = element.many): Import {
  const convert = itemImporter(element.eType);
  if (!isMany) return convert ?? ((held) => (held ?? null) as Value);
  const kind = collectionKindOf(element);
  return (held) => {
    const items = (held ?? []) as readonly Value[];
    return new Collection(kind, convert ? items.map(convert) : items);
  };
}

/** A value as properties hold it: a collection is an array, a tuple a plain object, an enum literal its name. */
export function toJavaScript(value: Value, keepsLiterals = false): unknown {
  const convert = (inner: Value): unknown => toJavaScript(inner, keepsLiterals);
  if (value instanceof Real) return value.value;
  if (value instanceof Collection) return value.items.map(convert);
  if (value instanceof Tuple)
    return Object.fromEntries(Array.from(value.parts, ([name, part]) => [name, convert(part)]));
  if (value instanceof OclMap) return new Map(value.entries().map(([key, held]) => [convert(key), convert(held)]));
  if (value instanceof Atom) return value.sort === "OclType" ? value.text : value.content;
  return !keepsLiterals && isA(value, "EEnumLiteral") ? enumValue(value) : value;
}

/** Converts a value to what the kernel holds for a feature, a parameter or a result. */
export function exporter(element: ETypedElement): (value: Value) => unknown {
  const valueType = valueTypeOf(element.eType);
  const one = (value: Value): unknown => {
    const held =
      isNumeric(value) && valueType.kind === "real" ? toDouble(value) : toJavaScript(value, valueType.kind !== "enum");
    return held === null ? null : (valueType.coerce(held) ?? held);
  };
  if (!element.many) return one;
  return (value) => (value instanceof Collection ? value.items : [value]).filter((item) => item !== null).map(one);
}
