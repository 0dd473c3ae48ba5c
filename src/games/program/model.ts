// The program model: what every game language is lowered to, and what each printer prints.
import type { Position } from "../../diagnostics/index.js";

/** An `int` has 32 bits. A program keeps within them, or says with `wrap` and `times` that it may not. */
export type Type = "int" | "boolean" | "string" | "double" | { readonly item: Type };

/** `==` and `!=` are not for strings, and `/` is for doubles alone: see `sameText` and `quotient`. */
export type BinaryOperator =
  | "||"
  | "&&"
  | "|"
  | "^"
  | "&"
  | "=="
  | "!="
  | "<"
  | "<="
  | ">"
  | ">="
  | "<<"
  | ">>"
  | ">>>"
  | "+"
  | "-"
  | "*"
  | "/"
  | "%";

/** What each target language supplies. `+` also joins a string with a string or an int. */
export type Builtin =
  /** `(array) → int` */
  | "length"
  /** `(array, int length) → array`: a copy, cut or padded with zeros or empty strings. */
  | "resized"
  /** `(int[] array, int value, int from, int to)` */
  | "fill"
  /** `(string) → int` */
  | "textLength"
  /** `(string, int index) → int`: a UTF-16 unit. */
  | "charAt"
  /** `(string, int from, int to) → string` */
  | "substring"
  /** `(string, string prefix, int at) → boolean` */
  | "startsWith"
  /** `(string, string) → boolean` */
  | "sameText"
  /** `(string) → string`, whatever the locale. */
  | "lowerCase"
  /** `(int, int) → int` */
  | "min"
  | "max"
  /** `(int) → int` */
  | "abs"
  /** `(int, int) → int`, rounded towards zero. */
  | "quotient"
  /** `(int, int) → int`: the low 32 bits of the product. */
  | "times"
  /** `(int) → int`: the low 32 bits of a sum or a difference. */
  | "wrap"
  /** `(double) → int`, rounded towards zero. The double is within an int's range. */
  | "truncated"
  /** `(string)`: writes a line on a console program's terminal. */
  | "print"
  /** `() → string`: the next word that is typed there, or "" at the end of the input. */
  | "readWord"
  /** `(int place, string message)`: stops the program. `place` is an index into `places`, or -1. */
  | "fail";

export type Expression =
  | { readonly kind: "int" | "double"; readonly value: number }
  | { readonly kind: "boolean"; readonly value: boolean }
  | { readonly kind: "string"; readonly value: string }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "index"; readonly array: Expression; readonly index: Expression }
  | { readonly kind: "call"; readonly name: string; readonly operands: readonly Expression[] }
  | { readonly kind: "builtin"; readonly name: Builtin; readonly operands: readonly Expression[] }
  | { readonly kind: "unary"; readonly operator: "-" | "!"; readonly operand: Expression }
  | {
      readonly kind: "binary";
      readonly operator: BinaryOperator;
      readonly left: Expression;
      readonly right: Expression;
    }
  | {
      readonly kind: "conditional";
      readonly test: Expression;
      readonly whenTrue: Expression;
      readonly whenFalse: Expression;
    }
  /** Zeros, falses or empty strings. */
  | { readonly kind: "newArray"; readonly item: Type; readonly length: Expression }
  | { readonly kind: "array"; readonly item: Type; readonly items: readonly Expression[] }
  /** An array that nothing writes to, of any length. Only a field's value. */
  | { readonly kind: "table"; readonly item: "int"; readonly values: readonly number[] }
  | { readonly kind: "table"; readonly item: "string"; readonly values: readonly string[] };

export type Statement =
  /** No local has the name of a field, a function, or another local that is in sight. */
  | { readonly kind: "declare"; readonly type: Type; readonly name: string; readonly value: Expression }
  | { readonly kind: "assign"; readonly target: Expression; readonly value: Expression }
  | { readonly kind: "evaluate"; readonly value: Expression }
  | { readonly kind: "if"; readonly test: Expression; readonly whenTrue: Block; readonly whenFalse: Block }
  | { readonly kind: "while"; readonly test: Expression; readonly body: Block }
  /** Counts `name` up from `from` while it is below `below`, which is read anew each time. */
  | {
      readonly kind: "for";
      readonly name: string;
      readonly from: Expression;
      readonly below: Expression;
      readonly body: Block;
    }
  /** No case runs into the next, and an unlabelled `break` never stands directly in one. */
  | { readonly kind: "switch"; readonly value: Expression; readonly cases: readonly Case[] }
  | { readonly kind: "labelled"; readonly label: string; readonly body: Block }
  /** Leaves the labelled block, or else the nearest loop. */
  | { readonly kind: "break"; readonly label?: string }
  | { readonly kind: "continue" }
  | { readonly kind: "return"; readonly value?: Expression };

export type Block = readonly Statement[];

export interface Case {
  readonly value: number;
  readonly body: Block;
}

export interface Field {
  readonly name: string;
  readonly type: Type;
  /** It is never assigned, though an array's items may be. */
  readonly isConstant: boolean;
  /** It may use earlier fields, but calls no function. */
  readonly value: Expression;
  readonly comment?: string;
}

export interface Routine {
  readonly name: string;
  readonly isExported: boolean;
  readonly parameters: readonly { readonly name: string; readonly type: Type }[];
  readonly result: Type | "void";
  readonly body: Block;
  readonly comment?: string;
}

/** Names are ASCII identifiers that the compiler chose. A user's text stands only in strings and comments. */
export interface Program {
  readonly fields: readonly Field[];
  readonly routines: readonly Routine[];
  /** Where in the game's file each `fail` comes from. */
  readonly places: readonly Position[];
}
