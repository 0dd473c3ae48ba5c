import { EObject } from "../../ecore/index.js";
import { spend } from "../limits.js";
import { Collection } from "./collection.js";
import { OclMap } from "./map.js";
import { wholeToInteger } from "./numbers.js";
import { Atom, Real, Tuple, type Value } from "./value.js";

/** Equal values have the same key, as a JavaScript Map compares them. */
export type Key = null | boolean | string | number | bigint | EObject;

/** Starts the key of a composite value. A string that starts with it gets a second. */
const MARK = "\0";

const serials = new WeakMap<EObject, number>();
let lastSerial = 0;

export function keyOf(value: Value): Key {
  if (typeof value === "string") return value.startsWith(MARK) ? MARK + value : value;
  if (typeof value !== "object" || value === null || value instanceof EObject) return value;
  if (value instanceof Real) return keyOfReal(value);
  return MARK + spell(value);
}

function keyOfReal({ value, exact }: Real): Key {
  if (!exact) return Number.isInteger(value) ? wholeToInteger(value) : value;
  const { digits, exponent } = exact;
  return exponent < 0 ? `${MARK}${digits}e${exponent}` : digits * 10n ** BigInt(exponent);
}

function spell(value: Value): string {
  spend(4);
  if (typeof value === "string") return JSON.stringify(value);
  if (value instanceof EObject) {
    if (!serials.has(value)) serials.set(value, ++lastSerial);
    return `#${serials.get(value)}`;
  }
  if (value instanceof Collection) {
    const items = value.items.map(spell);
    return `${value.kind}{${value.isOrdered ? items : items.sort()}}`;
  }
  if (value instanceof Tuple) return `Tuple{${spellPairs(value.parts)}}`;
  if (value instanceof OclMap) return `Map{${spellPairs(value.entries())}}`;
  return value instanceof Atom
    ? `${value.sort}${spell(value.text)}`
    : String(value instanceof Real ? keyOf(value) : value);
}

function spellPairs(pairs: Iterable<readonly [Value, Value]>): string {
  return Array.from(pairs, ([key, value]) => `${spell(key)}=${spell(value)}`)
    .sort()
    .join();
}

/** OCL's `=`, for values other than `invalid`. */
export function equal(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a === null || b === null || typeof a === "string" || typeof b === "string") return false;
  if (a instanceof Collection) {
    if (!(b instanceof Collection) || a.kind !== b.kind || a.size !== b.size) return false;
    spend(a.size);
    if (a.isOrdered) return a.items.every((item, index) => equal(item, b.items[index] as Value));
    if (a.isUnique) return a.items.every((item) => b.has(item));
  }
  return !(a instanceof EObject) && keyOf(a) === keyOf(b);
}
