// BGD's types, which nobody writes down, and how they are worked out.
import { int, named, truth } from "../program/build.js";
import type { Expression, Type } from "../program/model.js";

/** In the order of the run-time support's codes for them. */
const SIMPLE = ["int", "double", "boolean", "string", "pos", "piece", "player", "NIL"] as const;
const NILLABLE: readonly string[] = ["string", "pos", "piece", "player"];

/** `unknown` is not worked out yet, or follows from an error. It fits anywhere. */
export type ValueType = (typeof SIMPLE)[number] | "unknown" | "nothing" | `${string}[]`;

export interface Value {
  readonly code: Expression;
  readonly type: ValueType;
}

export function itemTypeOf(type: ValueType): ValueType | undefined {
  return type.endsWith("[]") ? (type.slice(0, -2) as ValueType) : undefined;
}

export function isNumber(type: ValueType): boolean {
  return type === "int" || type === "double";
}

/** The narrowest type that holds the values of both, if there is one. */
export function commonType(a: ValueType, b: ValueType): ValueType | undefined {
  if (a === b || b === "unknown") return a;
  if (a === "unknown") return b;
  if (isNumber(a) && isNumber(b)) return "double";
  const [first, second] = [itemTypeOf(a), itemTypeOf(b)];
  if (first && second) {
    // An array of ints is no array of doubles, since a double could then be put into it.
    const item = isNumber(first) ? undefined : commonType(first, second);
    return item && `${item}[]`;
  }
  if (a === "NIL" && NILLABLE.includes(b)) return b;
  return b === "NIL" && NILLABLE.includes(a) ? a : undefined;
}

export function fits(type: ValueType, wanted: ValueType): boolean {
  return wanted === "unknown" || commonType(type, wanted) === wanted;
}

export function described(type: ValueType): string {
  if (itemTypeOf(type)) return `an array (${type})`;
  if (type === "boolean") return "YES or NO";
  return type === "NIL" || type === "nothing" ? type : `${type === "int" ? "an" : "a"} ${type}`;
}

/** All else is an int: a position and a piece are packed into one, and a string and an array are addresses. */
export function programType(type: ValueType): Type {
  return type === "double" || type === "boolean" ? type : "int";
}

export function typeCode(type: ValueType): number {
  const item = itemTypeOf(type);
  return item ? typeCode(item) + SIMPLE.length : Math.max(0, SIMPLE.indexOf(type as "int"));
}

/** What a variable holds if the assignment to it was passed by. Address 0 is an empty array. */
export function initialValue(type: ValueType): Expression {
  if (type === "boolean") return truth(false);
  return type === "NIL" || NILLABLE.includes(type) ? named("NIL") : int(0);
}

/** The type of a variable, a parameter or a result, which only ever widens. */
export interface Inferred {
  type: ValueType;
  readonly readers: Set<() => void>;
}

export function inferred(type: ValueType = "unknown"): Inferred {
  return { type, readers: new Set() };
}

/** Runs each job again whenever a type that it has read widens, until none does. */
export class Inference {
  readonly #pending = new Set<() => void>();
  #current = (): void => {};

  run(jobs: readonly (() => void)[]): void {
    for (const job of jobs) this.#pending.add(job);
    for (const job of this.#pending) {
      this.#pending.delete(job);
      this.#current = job;
      job();
    }
  }

  read(entry: Inferred): ValueType {
    entry.readers.add(this.#current);
    return entry.type;
  }

  /** False if no type holds both what the entry had and `type`. */
  widen(entry: Inferred, type: ValueType): boolean {
    const wider = commonType(this.read(entry), type);
    if (wider && wider !== entry.type) {
      entry.type = wider;
      for (const job of entry.readers) this.#pending.add(job);
    }
    return wider !== undefined;
  }
}
