// What the forms call the parts of a game.

export interface FieldWords {
  readonly feature: string;
  /** What stands before the field. */
  readonly label: string;
  readonly example?: string;
  /** For a link, the class of its target. */
  readonly linksTo?: string;
  /** The values to choose from, each with its label. The first is the default. */
  readonly options?: readonly (readonly [value: string, label: string])[];
  /** A list of words, typed with this between them. */
  readonly separator?: string;
}

export interface ClauseWords {
  readonly label: string;
  readonly fields: readonly FieldWords[];
  /** The lists of clauses inside it, each with its heading. */
  readonly blocks?: Readonly<Record<string, string>>;
}

const field = (feature: string, label = "", example = ""): FieldWords => ({ feature, label, example });
const link = (feature: string, linksTo: string): FieldWords => ({ feature, label: "", linksTo });
const holder = field("holder", "of", "the game");

export const RESULTS: Readonly<Record<string, ClauseWords>> = {
  Win: { label: "Win for", fields: [field("player", "", "me")] },
  Lose: { label: "Loss for", fields: [field("player", "", "me")] },
  Draw: { label: "Draw", fields: [] },
  Most: {
    label: "Highest score wins",
    fields: [field("name", "for each", "p"), field("score", "score", "p.cells->size()")],
  },
};

export const CLAUSES: Readonly<Record<string, ClauseWords>> = {
  Choose: { label: "Choose", fields: [field("name", "", "cell"), field("among", "among", "cells->select(empty)")] },
  Let: { label: "Let", fields: [field("name", "", "name"), field("value", "be")] },
  Require: { label: "Require", fields: [field("test", "", "what must hold before")] },
  Ensure: { label: "Ensure", fields: [field("test", "", "what must hold after")] },
  Always: { label: "Always", fields: [field("test", "", "what must never be false")] },
  Put: {
    label: "Put",
    fields: [field("element", "", "a piece"), field("cell", "on", "a cell"), field("owner", "for", "me")],
  },
  Move: { label: "Move", fields: [field("source", "from", "a cell"), field("target", "to", "a cell")] },
  Remove: { label: "Clear the cell", fields: [field("cell", "", "a cell")] },
  Assign: { label: "Set", fields: [link("variable", "Variable"), holder, field("value", "to")] },
  TakeOut: { label: "Take out of", fields: [link("variable", "Variable"), holder, field("value", "the item")] },
  GiveTurn: { label: "Give the turn to", fields: [field("player", "", "me.next")] },
  If: { label: "If", fields: [field("test")], blocks: { clauses: "then", otherwise: "otherwise" } },
  For: {
    label: "For each",
    fields: [field("name", "", "c"), field("among", "in", "cells")],
    blocks: { clauses: "do" },
  },
  Raise: {
    label: "Raise",
    fields: [link("event", "Event"), { ...field("arguments", "with", "a; b"), separator: "; " }],
  },
  Say: { label: "Say", fields: [field("text", "", "'Well played'")] },
  Goto: { label: "Go to level", fields: [link("level", "Level")] },
  Again: { label: "Go on with", fields: [link("action", "Action")], blocks: { choices: "where" } },
  Prefer: { label: "Insist on", fields: [link("action", "Action")] },
  PreferMin: { label: "Insist on the least", fields: [field("value")] },
  PreferMax: { label: "Insist on the most", fields: [field("value")] },
  Merge: { label: "Merge equal plays", fields: [] },
  ...RESULTS,
};

const glyphs = [
  { ...field("symbols", "Symbols", "X O"), separator: " " },
  { ...field("glyphs", "Glyphs", "● ○"), separator: " " },
];

const per: FieldWords = {
  feature: "per",
  label: "One for",
  options: [
    ["game", "the game"],
    ["player", "each player"],
    ["cell", "each cell"],
  ],
};

/** The fields of the parts that are neither rules nor clauses. */
export const PLAIN_PARTS: Readonly<Record<string, readonly FieldWords[]>> = {
  Board: [field("shape", "Shape", "grid(8, 8)"), field("filter", "Only cells where")],
  Player: [field("count", "Seats", "1")],
  MovableElement: [...glyphs, field("reach", "Reach", "adjacent")],
  Variable: [per, field("type", "Type", "Integer"), field("domain", "Within"), field("value", "Starts as")],
  Definition: [field("value", "Is")],
};

export const PARAMETER: readonly FieldWords[] = [
  field("value", "Default", "3, true or 'text'"),
  field("domain", "Within", "1..9 or Set{4, 8}; empty for any value"),
  field("documentation", "Description", "what players are told of it"),
];

/** Each timing, and the class of what it waits for. */
export const TIMINGS: readonly (readonly [timing: string, label: string, waitsFor?: string])[] = [
  ["before", "Before the move", "Action"],
  ["after", "After the move", "Action"],
  ["on", "On the event", "Event"],
  ["onStart", "As the game starts"],
  ["onTurnStart", "As a turn starts"],
  ["onTurnEnd", "As a turn ends"],
];
