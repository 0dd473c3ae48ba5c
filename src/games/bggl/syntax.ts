// The classes of metamodel/BGGL.emf, as plain data.
import type * as Shared from "../imperative/syntax.js";
import type { Line, Node, OperatorLevels, Root } from "../imperative/syntax.js";

export const OPERATORS: OperatorLevels = [
  { binary: { or: "||" } },
  { binary: { and: "&&" } },
  { binary: { equal: "==", unequal: "!=" } },
  { binary: { less: "<", atMost: "<=", greater: ">", atLeast: ">=" } },
  { binary: { plus: "+", minus: "-" } },
  { binary: { times: "*", divide: "/", remainder: "%" } },
  { unary: { not: "!", minus: "-" } },
];
/** The level of `+` and `-`, which is the loosest that a slice or a length may hold. */
export const SUM = 4;

export const TYPES = ["int", "boolean", "string", "piece", "player", "move"] as const;
/** These three are in the order of the run-time support's codes for them. */
export const AXES = { row: "_", column: "|", falling: "\\", rising: "/" } as const;
export const MOVE_KINDS = { put: "+", remove: "-", shift: "^" } as const;
export const DIRECTIONS = ["any", "diag", "horiz", "vert"] as const;

export interface Program extends Root<"BGGLProgram"> {
  readonly members: readonly Member[];
  readonly game: Line<"GameBlock"> & { readonly body: readonly Statement[] };
}

export type Member = Declaration | Definition;
export type Parameter = Node<"Parameter"> & { readonly type: string; readonly name: string };

interface Routine {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly body: readonly Statement[];
}

export type Definition =
  | (Line<"Function"> & Routine & { readonly result?: string })
  | (Line<"Rule"> & Routine & { readonly pieces: readonly Shared.Variable[] });

export type Declarator = Node<"Declarator"> & { readonly name: string; readonly value?: Expression };

export interface Declaration extends Line<"Declaration"> {
  readonly type: string;
  readonly declarators: readonly Declarator[];
}

export type Statement =
  | Declaration
  | Shared.Assignment<Expression>
  | Shared.CallStatement<Expression>
  | (Line<"Print"> & { readonly value: Expression })
  | (Line<"Apply"> & { readonly move: Expression })
  | (Line<"Return"> & { readonly value?: Expression })
  | Shared.If<Expression, Statement>
  | Shared.While<Expression, Statement>
  | Shared.For<Expression, Statement>;

export type ListLiteral = Node<"ListLiteral"> & { readonly items: readonly Expression[] };

export interface MoveLiteral extends Node<"MoveLiteral"> {
  readonly action: keyof typeof MOVE_KINDS;
  readonly piece: Expression;
  readonly coordinates: readonly Expression[];
}

export interface Test extends Node<"Test"> {
  readonly length?: Expression;
  readonly direction: (typeof DIRECTIONS)[number];
  readonly jumps?: Expression;
  readonly landsOnEmpty?: Expression;
}

export type Expression =
  | Shared.Literal
  | Shared.Variable
  | Shared.Call<Expression>
  | Shared.Unary<Expression>
  | Shared.Binary<Expression>
  | Node<"NoPiece">
  | Node<"TheBoard">
  | (Node<"Judgement"> & { readonly rule: Shared.Call<Expression>; readonly move: Expression })
  | ListLiteral
  | (Node<"BoardLiteral"> & { readonly rows: readonly ListLiteral[] })
  | (Node<"Slice"> & { readonly axis: keyof typeof AXES; readonly index: Expression })
  | MoveLiteral
  | (Node<"Input"> & { readonly prompt: string; readonly type: string })
  | Test;
