// What a front needs to draw and describe a game. It is plain JSON, so it can go to a worker or a page.

export interface GameInfo {
  readonly name: string;
  readonly description: string;
  /** The name of each seat. */
  readonly players: readonly string[];
  readonly board: BoardInfo;
  readonly kinds: readonly KindInfo[];
  readonly actions: readonly ActionInfo[];
  readonly variables: readonly VariableInfo[];
  readonly parameters: readonly ParameterInfo[];
  /** What `Engine.fired` counts. */
  readonly rules: readonly { readonly name: string; readonly kind: "action" | "rule" | "goal" }[];
  /** Whether a result may depend on how a position was reached, so that `Engine.hash` does not tell it. */
  readonly usesHistory: boolean;
  readonly puzzle?: Puzzle;
}

export interface BoardInfo {
  readonly shape: "grid" | "hex" | "graph";
  /** Of a grid: its length in each dimension. */
  readonly sizes: readonly number[];
  readonly hasStacks: boolean;
  /** From the left, and from the bottom. Empty where cells are not named by column and row. */
  readonly columnLabels: readonly string[];
  readonly rowLabels: readonly string[];
  /** In reading order: the first layer's top row first. */
  readonly cells: readonly CellInfo[];
  /** Of a graph: the pairs of cells that a direction joins. */
  readonly links: readonly (readonly [number, number])[];
}

export interface CellInfo {
  readonly name: string;
  /** Where it is drawn: `x` to the right and `y` upwards, from 1. On a hexagonal board, `x` goes in halves. */
  readonly x: number;
  readonly y: number;
  /** From 0; above 0 only on a grid of three or more dimensions. */
  readonly layer: number;
  /** It lies beside the board, as a bar or a reserve does, and its `x` and `y` mean nothing. */
  readonly isBeside: boolean;
}

export interface KindInfo {
  readonly name: string;
  /** One for each seat, then one for a piece with no owner. */
  readonly symbols: readonly string[];
  /** Likewise; the symbols, where the model gives no glyphs. */
  readonly glyphs: readonly string[];
}

export type ValueType = "Integer" | "Boolean" | "String" | "Cell" | "Player" | "Kind" | "Direction";

export interface ActionInfo {
  readonly name: string;
  readonly isChance: boolean;
  /** Each is one word of a step's text. */
  readonly choices: readonly { readonly name: string; readonly type: ValueType }[];
}

export interface VariableInfo {
  readonly name: string;
  readonly per: "game" | "player" | "cell";
  /** Its type, or that of its items. */
  readonly type: ValueType;
  readonly isCollection: boolean;
  /** The name of the element that holds it, such as a pair of dice, if that is on the table. Else "". */
  readonly element: string;
  /** Whether it holds what chance has picked, as a die does. */
  readonly isRolled: boolean;
  /** Whether players see it beside the board. Others are the rules' own bookkeeping. */
  readonly isShown: boolean;
}

export interface ParameterInfo {
  readonly name: string;
  readonly documentation: string;
  readonly type: "Integer" | "Boolean" | "String" | "other";
  /** As `--set` takes it. */
  readonly value: string;
  /** The values that it may have, if the game says. */
  readonly choices?: readonly string[];
}

/** A game whose blank cells are filled with numbers. */
export interface Puzzle {
  /** The name of the action, whose steps are a cell's name and a symbol. */
  readonly action: string;
  readonly values: readonly number[];
  /** How each value is written. */
  readonly symbols: readonly string[];
  /** What must hold once every cell is filled. */
  readonly constraints: readonly { readonly rule: string; readonly term: Term }[];
}

/** A formula over the values of cells. `+`, `and`, `or` and `distinct` take any number of operands. */
export type Term =
  | number
  | boolean
  | { readonly cell: number }
  | { readonly operator: TermOperator; readonly operands: readonly Term[] };

export type TermOperator =
  | "+"
  | "-"
  | "*"
  | "div"
  | "mod"
  | "abs"
  | "min"
  | "max"
  | "="
  | "<>"
  | "<"
  | "<="
  | ">"
  | ">="
  | "and"
  | "or"
  | "not"
  | "if"
  | "distinct";
