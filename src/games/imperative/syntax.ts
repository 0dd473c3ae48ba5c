// What BGD and BGGL have in common, as plain data. Each kind is a class of both metamodels, with the same features.
import type { EObject } from "../../ecore/index.js";

export interface Node<Kind extends string = string> {
  readonly kind: Kind;
  /** Set by a parser. */
  readonly offset?: number;
  /** Set when the node was read from a model. */
  readonly source?: EObject;
}

export interface Line<Kind extends string = string> extends Node<Kind> {
  comment?: string;
  remark?: string;
}

export interface Root<Kind extends string = string> extends Node<Kind> {
  closingComment?: string;
}

type UnaryOperator = "not" | "minus" | "plus";
export type Comparison = "less" | "atMost" | "greater" | "atLeast";
export type Arithmetic = "plus" | "minus" | "times" | "divide" | "remainder";
export type BinaryOperator = "or" | "and" | "equal" | "unequal" | Comparison | Arithmetic;

/** A language's operators and their spellings, the loosest first. */
export type OperatorLevels = readonly (
  | { readonly binary: Readonly<Partial<Record<BinaryOperator, string>>> }
  | { readonly unary: Readonly<Partial<Record<UnaryOperator, string>>> }
)[];

export type Variable = Node<"Variable"> & { readonly name: string };

export interface Call<E> extends Node<"Call"> {
  readonly name: string;
  readonly arguments: readonly E[];
}

export interface Unary<E> extends Node<"Unary"> {
  readonly operator: UnaryOperator;
  readonly operand: E;
}

export interface Binary<E> extends Node<"Binary"> {
  readonly operator: BinaryOperator;
  readonly left: E;
  readonly right: E;
}

export type Literal =
  | (Node<"IntLiteral"> & { readonly value: number })
  | (Node<"StringLiteral"> & { readonly value: string })
  | (Node<"BooleanLiteral"> & { readonly value: boolean });

export interface Branch<E, S> extends Node<"Branch"> {
  readonly condition: E;
  readonly body: readonly S[];
}

export interface If<E, S> extends Line<"If"> {
  readonly branches: readonly Branch<E, S>[];
  readonly otherwise: readonly S[];
}

export interface While<E, S> extends Line<"While"> {
  readonly condition: E;
  readonly body: readonly S[];
}

export interface For<E, S> extends Line<"For"> {
  readonly variable: string;
  readonly first: E;
  readonly last: E;
  readonly body: readonly S[];
}

export type Assignment<E> = Line<"Assignment"> & { readonly target: E; readonly value: E };
export type CallStatement<E> = Line<"CallStatement"> & { readonly call: Call<E> };

export function spellingOf(levels: OperatorLevels, node: Unary<unknown> | Binary<unknown>): [string, level: number] {
  const spellings = levels.map((level): Partial<Record<string, string>> => {
    if (node.kind === "Unary") return "unary" in level ? level.unary : {};
    return "binary" in level ? level.binary : {};
  });
  const level = spellings.findIndex((it) => it[node.operator]);
  return [spellings[level]?.[node.operator] ?? node.operator, level];
}
