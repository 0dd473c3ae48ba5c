import {
  COLLECTION_KINDS,
  Collection,
  checkSize,
  Invalid,
  OclMap,
  type Operations,
  standardDialect,
  Tuple,
  type Value,
} from "../../../ocl/index.js";
import type { Machine } from "../machine.js";

function subSequence(self: Collection, first: number, last: number): Value {
  if (first >= 1 && last <= self.size) return new Collection(self.kind, self.items.slice(first - 1, Math.max(0, last)));
  return first > last ? new Collection(self.kind, []) : new Invalid(`there are no places ${first} to ${last}`);
}

function includingRange(self: Collection, first: number, last: number): Collection {
  checkSize(last - first);
  return self.plus(Array.from({ length: last - first + 1 }, (_, index) => first + index));
}

/** A collection of any kind has an order here, so all have these. */
function operationsOfKind(kind: string): Operations {
  const standard = standardDialect().library;
  return {
    [`${kind}.union(Collection)`]: (self: Collection, other: Collection) => self.plus(other.items),
    [`${kind}.append(OclAny)`]: (self: Collection, value: Value) => self.plus([value]),
    [`${kind}.first()`]: (self: Collection) => self.at(0) ?? null,
    [`${kind}.last()`]: (self: Collection) => (self.size > 0 ? (self.at(self.size - 1) as Value) : null),
    [`${kind}.indexOf(OclAny)`]: (self: Collection, value: Value) => self.indexOf(value) + 1,
    [`${kind}.subSequence(Integer, Integer)`]: subSequence,
    [`${kind}.-(Collection)`]: (self: Collection, other: Collection) =>
      standard.dispatcher("excludingAll", 1)(self, other),
  };
}

export function collectionOperations(machine: Machine): Operations {
  const standard = standardDialect().library;
  const sum = (self: Collection): Value => {
    if (self.size === 0) return machine.emptySumIsZero ? 0 : null;
    const isText = self.items.every((item) => typeof item === "string");
    return isText ? self.items.join("") : standard.dispatcher("sum", 0)(self);
  };
  return {
    ...Object.assign({}, ...COLLECTION_KINDS.map(operationsOfKind)),
    "Collection.sum()": sum,
    "Collection.includingRange(Integer, Integer)": includingRange,
    "Collection.contains(OclAny)": (self: Collection, value: Value) => self.has(value),
    "Collection.lastIndexOf(OclAny)": (self: Collection, value: Value) =>
      self.has(value) ? self.size - new Collection("Sequence", self.items.toReversed()).indexOf(value) : 0,
    "Unique.symetricDifference(Unique)": (self: Collection, other: Collection) =>
      standard.dispatcher("symmetricDifference", 1)(self, other),

    "Map.get(OclAny)": (self: OclMap, key: Value) => self.get(key) ?? null,
    "Map.getKeys()": (self: OclMap) => self.keys,
    "Map.getValues()": (self: OclMap) => self.values,
    "Map.containsKey(OclAny)": (self: OclMap, key: Value) => self.keys.has(key),
    "Map.containsValue(OclAny)": (self: OclMap, value: Value) => self.values.has(value),
    "Map.union(Map)": (self: OclMap, other: OclMap) => OclMap.of([...self.entries(), ...other.entries()]),
    "Map.toTuple()": (self: OclMap) => new Tuple(new Map(self.entries().map(([key, value]) => [String(key), value]))),
    "Tuple.asMap()": (self: Tuple) => OclMap.of(self.parts),
  };
}
