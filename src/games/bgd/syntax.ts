// The classes of metamodel/BGD.emf, as plain data.
import type * as Shared from "../imperative/syntax.js";
import type { Line, Node, OperatorLevels, Root } from "../imperative/syntax.js";

export const OPERATORS: OperatorLevels = [
  { binary: { or: "OR" } },
  { binary: { and: "AND" } },
  { unary: { not: "NOT" } },
  { binary: { equal: "=", unequal: "~=", less: "<", atMost: "<=", greater: ">", atLeast: ">=" } },
  { binary: { plus: "+", minus: "-" } },
  { binary: { times: "*", divide: "/", remainder: "%" } },
  { unary: { plus: "+", minus: "-" } },
];

export interface Game extends Root<"BGDGame">, Line<"BGDGame"> {
  readonly pieceTypes: readonly (Line<"PieceType"> & { readonly name: string; readonly limit: number })[];
  readonly board: Line<"Board"> & { readonly rows: number; readonly columns: number };
  readonly players: Line<"Players"> & { readonly count: number };
  readonly actions: readonly (Line<"Action"> & { readonly name: string })[];
  readonly globals: readonly Global[];
  readonly placements: readonly Placement[];
  readonly functions: readonly Definition[];
}

export interface Global extends Line<"Global"> {
  readonly name: string;
  readonly value: Expression;
}

export interface Placement extends Line<"Placement"> {
  readonly pieceType: string;
  readonly owner: number;
  readonly row: Expression;
  readonly column: Expression;
}

export interface Definition extends Line<"Function"> {
  readonly name: string;
  readonly parameters: readonly (Node<"Parameter"> & { readonly name: string })[];
  readonly body: readonly Statement[];
}

export interface ForEach extends Line<"ForEach"> {
  readonly variable: string;
  readonly array: Expression;
  readonly body: readonly Statement[];
}

export type Statement =
  | Shared.Assignment<Expression>
  | Shared.CallStatement<Expression>
  | (Line<"Return"> & { readonly value: Expression })
  | Line<"Break">
  | Line<"Continue">
  | Shared.If<Expression, Statement>
  | Shared.While<Expression, Statement>
  | Shared.For<Expression, Statement>
  | ForEach;

export interface Property extends Node<"Property"> {
  readonly owner: Expression;
  readonly name: string;
}

export interface Item extends Node<"Item"> {
  readonly array: Expression;
  readonly index: Expression;
}

export type Expression =
  | Shared.Literal
  | Shared.Variable
  | Shared.Call<Expression>
  | Shared.Unary<Expression>
  | Shared.Binary<Expression>
  | (Node<"DecimalLiteral"> & { readonly value: number })
  | Node<"Nil">
  | (Node<"PositionLiteral"> & { readonly row: Expression; readonly column: Expression })
  | (Node<"ArrayLiteral"> & { readonly items: readonly Expression[] })
  | Property
  | Item;
