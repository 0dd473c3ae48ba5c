// What an expression is while it is compiled. A value that does not depend on the state is worked out at once; any
// other is the code that gives it. A collection is a way to write a loop, and is never an object at run time.
import type { Type as ProgramType } from "../../program/model.js";
import { type Code, codeOf, conditional, differs, int, known, type Operand, text, truth } from "../code/build.js";
import type { Emitter } from "../code/emitter.js";
import { type CollectionType, isOrdered, type SimpleType, type TupleType, type Type, wrongType } from "./types.js";

/** Cells, players, kinds, directions and strings are numbered from 1. Zero is `nowhere`, `nobody`, `nothing` or ''. */
export interface Scalar {
  readonly is: "scalar";
  readonly type: SimpleType;
  readonly code: Code;
  /** What is sure to stand on a cell, for as long as the state is not changed. */
  readonly occupant?: { readonly owner: Scalar; readonly kind?: number };
}

/** One of several constants, chosen at run time. */
export interface Picked {
  readonly among: readonly Value[];
  readonly index: Code;
}

export type Visitor = (item: Value) => void;

export interface Collection {
  readonly is: "collection";
  readonly type: CollectionType;
  /** Writes code that runs what `visit` writes for each item. */
  each(visit: Visitor): void;
  /** The most items that it can have, which may be Infinity. */
  readonly bound: number;
  /** Where their number is known. */
  readonly items?: readonly Value[];
  readonly picked?: Picked;
  /** A cheaper `each`, which may meet an item more than once. */
  readonly eachLoosely?: (visit: Visitor) => void;
  /** Quicker ways than a loop. `at` counts from 0, and does not check. */
  readonly has?: (item: Scalar) => Code;
  readonly size?: () => Code;
  readonly at?: (index: Code) => Value;
}

export interface Tuple {
  readonly is: "tuple";
  readonly type: TupleType;
  readonly parts: ReadonlyMap<string, Value>;
  readonly picked?: Picked;
}

export type Route =
  | { readonly kind: "step" | "slide"; readonly direction: Code }
  | { readonly kind: "test"; readonly test: (cell: Scalar) => Code }
  | { readonly kind: "sequence" | "either"; readonly parts: readonly Route[] }
  | { readonly kind: "repeat"; readonly body: Route; readonly atLeastOnce: boolean }
  | { readonly kind: "any"; readonly among: Collection; readonly body: (item: Value) => Route };

export interface Path {
  readonly is: "path";
  readonly type: "Path";
  readonly route: Route;
}

export type Value = Scalar | Collection | Tuple | Path;

export const scalar = (type: SimpleType, code: Operand): Scalar => ({ is: "scalar", type, code: codeOf(code) });
export const integer = (code: Operand): Scalar => scalar("Integer", code);
export const boolean = (code: Code): Scalar => scalar("Boolean", code);
export const cell = (code: Operand): Scalar => scalar("Cell", code);
export const path = (route: Route): Path => ({ is: "path", type: "Path", route });

export function tuple(parts: ReadonlyMap<string, Value>): Tuple {
  const types = new Map([...parts].map(([name, part]) => [name, part.type]));
  return { is: "tuple", type: { kind: "Tuple", parts: types }, parts };
}

/** The value that stands where there is none. */
export function noneOf(type: Type): Value {
  if (type === "Path") return path({ kind: "either", parts: [] });
  if (type === "Any") return integer(0);
  if (typeof type === "string") return scalar(type, type === "Text" ? text("") : type === "Boolean" ? truth(false) : 0);
  if (type.kind !== "Tuple") return { is: "collection", type, items: [], bound: 0, each: () => {} };
  return tuple(new Map([...type.parts].map(([name, part]) => [name, noneOf(part)])));
}

/** A scalar as the int that a slot of the state holds, and back. */
export const stored = ({ type, code }: Scalar): Code => (type === "Boolean" ? conditional(code, 1, 0) : code);
export const loaded = (type: SimpleType, code: Code): Scalar =>
  scalar(type, type === "Boolean" ? differs(code, int(0)) : code);

export function programType(type: SimpleType): ProgramType {
  return type === "Boolean" ? "boolean" : type === "Text" ? "string" : "int";
}

/** A value that may be used many times without being worked out again. */
export function held<T extends Value>(out: Emitter, hint: string, value: T): T {
  return value.is === "scalar" ? { ...value, code: out.hold(hint, value.code, programType(value.type)) } : value;
}

const keys = new WeakMap<Value, string | undefined>();

/** The same text for equal constants, and undefined for what depends on the state. */
export function constantKey(value: Value): string | undefined {
  if (value.is === "scalar") return known(value.code)?.toString();
  if (value.is === "path") return undefined;
  if (!keys.has(value)) {
    const members =
      value.is === "tuple" ? [...value.parts.keys()].sort().map((name) => value.parts.get(name) as Value) : value.items;
    const parts = members?.map(constantKey);
    if (value.is === "collection" && !isOrdered(value.type)) parts?.sort();
    keys.set(value, !parts || parts.includes(undefined) ? undefined : `(${parts.join()})`);
  }
  return keys.get(value);
}

export const isConstant = (value: Value): boolean => constantKey(value) !== undefined;

/** The number of a scalar that is known to be constant. */
export const numberOf = (value: Value): number => known((value as Scalar).code) as number;

export function asScalar(value: Value, type: SimpleType): Scalar {
  if (value.is === "scalar" && value.type === type) return value;
  const isMany = value.is === "collection" && value.type.item === type;
  const hint = type === "Boolean" ? "Ask '->exists(…)' or '->forAll(…)'." : "Take one with '->first()' or '->any(…)'.";
  throw wrongType(type === "Integer" ? "an Integer" : `a ${type}`, value.type, isMany ? hint : undefined);
}
