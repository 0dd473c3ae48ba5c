import { EObject, enumValue, isA, labelOf, positionOf } from "../../ecore/index.js";
import {
  Atom,
  Collection,
  Invalid,
  OclMap,
  objectWithPlace,
  printValue,
  Real,
  spend,
  Tuple,
  type Type,
  textOf,
  type Value,
} from "../../ocl/index.js";

/** Gives one line. */
export type Presenter = (value: Value, type: Type) => string;

function holdsTypes(type: Type): boolean {
  return type.kind === "collection" ? holdsTypes(type.element) : type.kind === "meta";
}

/** A class is an object of its metamodel, but where it is meant as a type, its name is its literal. */
export const asLiteral: Presenter = (value, type) =>
  printValue(value, { object: holdsTypes(type) ? textOf : objectWithPlace });

export function asJson(value: Value): string {
  spend(10);
  const record = (entries: Iterable<readonly [string, Value]>): string =>
    `{${Array.from(entries, ([name, part]) => `${JSON.stringify(name)}:${asJson(part)}`)}}`;
  // JSON.stringify has no way to write an exact integer beyond 2^53.
  if (typeof value === "bigint") return String(value);
  if (value instanceof Real) return JSON.stringify(Number.isFinite(value.value) ? value.value : String(value.value));
  if (value instanceof Collection) return `[${value.items.map(asJson)}]`;
  if (value instanceof Tuple) return record(value.parts);
  if (value instanceof OclMap)
    return `[${value.entries().map(([key, held]) => record(Object.entries({ key, value: held })))}]`;
  if (value instanceof Invalid) return JSON.stringify({ invalid: value.reason });
  if (value instanceof Atom) return JSON.stringify(value.text);
  if (isA(value, "EEnumLiteral")) return JSON.stringify(enumValue(value));
  if (!(value instanceof EObject)) return JSON.stringify(value);
  const { file, line, column } = positionOf(value) ?? {};
  return JSON.stringify({ eClass: value.$table.name, name: labelOf(value), file, line, column });
}
