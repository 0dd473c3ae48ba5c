// Where Eclipse's older evaluator, with its default options, departs from the Pivot one.
import type { Collection } from "../values/collection.js";
import { briefly } from "../values/print.js";
import { Invalid, type Value } from "../values/value.js";
import { any, closure, type Iterations, searching } from "./iterations.js";
import type { Library, Operations } from "./library.js";

export function classicOperations(standard: Library): Operations {
  const parsing = (name: string) => (text: string) =>
    standard.dispatcher(name, 0)(text) ?? new Invalid(`${briefly(text)} is no such number`);
  const extreme = (name: string) => (self: Collection) => (self.size > 0 ? standard.dispatcher(name, 0)(self) : null);
  const ofNull = (): Value => new Invalid("an operand is null");
  return {
    "Sequence.union(Sequence(T)): Sequence(T)": (self: Collection, other: Collection) => self.plus(other.items),
    "Collection.max(): Number(T)": extreme("max"),
    "Collection.min(): Number(T)": extreme("min"),
    "String.toBoolean(): Boolean": (text: string) => text === "true",
    "String.toInteger(): Integer": parsing("toInteger"),
    "String.toReal(): Real": parsing("toReal"),
    "OclVoid.not(): Boolean": ofNull,
    "OclVoid.xor(OclAny): Boolean": ofNull,
    "Boolean.xor(OclVoid): Boolean": ofNull,
  };
}

export function classicIterations(): Iterations {
  return {
    any: any(() => null),
    closure: closure(false),
    exists: { ...searching(true, 1, (found) => found.length > 0), nests: true },
    forAll: { ...searching(false, 1, (found) => found.length === 0), nests: true },
  };
}
