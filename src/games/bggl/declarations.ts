// BGGL's types, and the names that a whole program can see.
import { Identifiers, Places } from "../imperative/lowering.js";
import type { Node } from "../imperative/syntax.js";
import { int, text, truth } from "../program/build.js";
import type { Expression, Field, Type } from "../program/model.js";
import type { Definition, TYPES } from "./syntax.js";

type VariableType = (typeof TYPES)[number];
/** What a list may hold, in the order of the run-time support's codes. */
export const ITEM_TYPES = ["int", "boolean", "piece", "player"] as const;
export type ItemType = (typeof ITEM_TYPES)[number];

/** `unknown` follows from an error, and fits anywhere. */
export type ValueType = VariableType | "board" | `list of ${ItemType}s` | "nothing" | "unknown";

export interface Value {
  readonly code: Expression;
  readonly type: ValueType;
}

export function described(type: ValueType): string {
  return type === "int" ? "an int" : `a ${type}`;
}

/** A piece and a player are numbered from 1. A move, a list and a board are arrays of ints. */
export function programType(type: ValueType): Type {
  return type === "boolean" || type === "string" ? type : type === "move" ? { item: "int" } : "int";
}

export function initialValue(type: ValueType): Expression {
  if (type === "move") return { kind: "name", name: "NO_MOVE" };
  return type === "boolean" ? truth(false) : type === "string" ? text("") : int(0);
}

export interface Named extends Value {
  readonly node: Node;
}

export interface Signature {
  readonly node: Definition;
  readonly identifier: string;
}

export class Declarations {
  readonly places = new Places();
  /** A constant's code is its number, and a variable's is its name. */
  readonly globals = new Map<string, Named>();
  readonly routines = new Map<string, Signature>();
  /** The names of the constants, after that of none. */
  readonly names = { piece: ["_"], player: ["none"] };
  /** Board literals of constants alone. As code, a large one would not fit in a Java method. */
  readonly boards: Field[] = [];
  readonly globalIdentifiers = new Identifiers("global");
}
