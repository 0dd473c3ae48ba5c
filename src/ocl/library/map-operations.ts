import type { Collection } from "../values/collection.js";
import { equal } from "../values/equality.js";
import { OclMap } from "../values/map.js";
import { briefly } from "../values/print.js";
import { Invalid, type Value } from "../values/value.js";
import type { Operations } from "./library.js";

function hasEntry(map: OclMap, key: Value, value: Value): boolean {
  const held = map.get(key);
  return held !== undefined && equal(held, value);
}

export function mapOperations(): Operations {
  return {
    "Map.size(): Integer": (self: OclMap) => self.size,
    "Map.isEmpty(): Boolean": (self: OclMap) => self.size === 0,
    "Map.notEmpty(): Boolean": (self: OclMap) => self.size > 0,
    "Map.keys(): Set(K)": (self: OclMap) => self.keys,
    "Map.values(): Bag(V)": (self: OclMap) => self.values,
    "Map.at(OclAny): V": (self: OclMap, key: Value) =>
      self.keys.has(key) ? (self.get(key) as Value) : new Invalid(`the Map has no key ${briefly(key)}`),
    "Map.includes(OclAny): Boolean": (self: OclMap, key: Value) => self.keys.has(key),
    "Map.excludes(OclAny): Boolean": (self: OclMap, key: Value) => !self.keys.has(key),
    "Map.includes(OclAny, OclAny): Boolean": hasEntry,
    "Map.excludes(OclAny, OclAny): Boolean": (self: OclMap, key: Value, value: Value) => !hasEntry(self, key, value),
    "Map.includesValue(OclAny): Boolean": (self: OclMap, value: Value) => self.values.has(value),
    "Map.excludesValue(OclAny): Boolean": (self: OclMap, value: Value) => !self.values.has(value),
    "Map.includesAll(Collection(U)): Boolean": (self: OclMap, keys: Collection) =>
      keys.items.every((key) => self.keys.has(key)),
    "Map.excludesAll(Collection(U)): Boolean": (self: OclMap, keys: Collection) =>
      !keys.items.some((key) => self.keys.has(key)),
    "Map.includesMap(Map(U, W)): Boolean": (self: OclMap, other: OclMap) =>
      other.entries().every((entry) => hasEntry(self, ...entry)),
    "Map.excludesMap(Map(U, W)): Boolean": (self: OclMap, other: OclMap) =>
      !other.entries().some((entry) => hasEntry(self, ...entry)),
    "Map.including(K, V): Map(K, V)": (self: OclMap, key: Value, value: Value) => self.with(key, value),
    "Map.includingMap(Map(K, V)): Map(K, V)": (self: OclMap, other: OclMap) =>
      OclMap.of([...self.entries(), ...other.entries()]),
    "Map.excluding(OclAny): Map(K, V)": (self: OclMap, key: Value) => self.filter((own) => !equal(own, key)),
    "Map.excluding(OclAny, OclAny): Map(K, V)": (self: OclMap, key: Value, value: Value) =>
      self.filter((own, held) => !(equal(own, key) && equal(held, value))),
    "Map.excludingAll(Collection(U)): Map(K, V)": (self: OclMap, keys: Collection) =>
      self.filter((key) => !keys.has(key)),
    "Map.excludingMap(Map(U, W)): Map(K, V)": (self: OclMap, other: OclMap) =>
      self.filter((key, held) => !hasEntry(other, key, held)),
  };
}
