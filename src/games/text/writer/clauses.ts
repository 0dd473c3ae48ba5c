import { type EObject, read } from "../../../ecore/index.js";
import type { BoardGame } from "../../generated/board-game.js";
import { asEmbedded, OPERAND } from "../embedding.js";
import { CALL_CLAUSES, CLAUSE_KEYWORDS, SIMPLE_CLAUSES } from "../keywords.js";
import type { Statement } from "./layout.js";
import { BREAK, documented, fragment, name, verbatim } from "./spelling.js";

const textOf = (object: EObject, featureName: string): string | null =>
  read(object, object.$table.requireSlot(featureName)) as string | null;

export const inParentheses = (items: readonly string[]): string =>
  items.length > 0 ? `(${items.join(`,${BREAK}`)})` : "";

const binding = (clause: BoardGame.Let): string => `${name(clause.name)} = ${fragment(clause.value)}`;

/** Only a holder that starts with an ordinary name cannot be taken for a part of the clause before. */
function update({ holder, variable, value }: BoardGame.Update, operator: string): string {
  const first = /^[A-Za-z]\w*/.exec(holder ?? "")?.[0] ?? "if";
  const isPlain = variable && name(first, CLAUSE_KEYWORDS) === first && asEmbedded(holder ?? "", OPERAND);
  const prefix = holder === null ? "" : `${isPlain ? holder : verbatim(holder)}.`;
  return `${prefix}${name(variable?.name, prefix ? [] : ["me"])} ${operator} ${fragment(value)}`;
}

const HEADS: Readonly<Record<string, (clause: never) => string>> = {
  Choose: (clause: BoardGame.Choose) => `choose ${name(clause.name)} in ${fragment(clause.among)}`,
  Let: (clause: BoardGame.Let) => `let ${binding(clause)}`,
  Assign: (clause: BoardGame.Assign) => update(clause, ":="),
  TakeOut: (clause: BoardGame.TakeOut) => update(clause, "-="),
  GiveTurn: (clause: BoardGame.GiveTurn) => `me := ${fragment(clause.player)}`,
  If: (clause: BoardGame.If) => `if ${fragment(clause.test)}`,
  For: (clause: BoardGame.For) => `for ${name(clause.name)} in ${fragment(clause.among)}`,
  Raise: (clause: BoardGame.Raise) =>
    `raise ${name(clause.event?.name)}${inParentheses(clause.arguments.map((text) => fragment(text)))}`,
  Goto: (clause: BoardGame.Goto) => `goto ${name(clause.level?.name)}`,
  Again: (clause: BoardGame.Again) =>
    `again ${name(clause.action?.name)}${inParentheses(clause.choices.map((one) => documented(one, binding(one))))}`,
  Prefer: (clause: BoardGame.Prefer) => `prefer ${name(clause.action?.name, ["min", "max"])}`,
  PreferMin: (clause: BoardGame.PreferMin) => `prefer min ${fragment(clause.value)}`,
  PreferMax: (clause: BoardGame.PreferMax) => `prefer max ${fragment(clause.value)}`,
  Merge: () => "merge",
  Draw: () => "draw",
  Most: (clause: BoardGame.Most) => `most(${name(clause.name)} | ${fragment(clause.score)})`,
};

export function headOf(clause: BoardGame.Clause): string {
  const className = clause.$table.name;
  for (const [keyword, [simple, feature]] of Object.entries(SIMPLE_CLAUSES))
    if (simple === className) return `${keyword} ${fragment(textOf(clause, feature))}`;
  for (const [keyword, [call, ...features]] of Object.entries(CALL_CLAUSES)) {
    if (call !== className) continue;
    const given = features.filter((feature) => feature !== "owner" || textOf(clause, feature) !== null);
    return keyword + inParentheses(given.map((feature) => fragment(textOf(clause, feature))));
  }
  return HEADS[className]?.(clause as never) ?? "";
}

export function clauseStatement(clause: BoardGame.Clause): Statement {
  const { clauses, otherwise } = clause as Partial<BoardGame.If>;
  return {
    anchor: clause,
    documentation: clause.documentation,
    head: headOf(clause),
    body: clauses?.map(clauseStatement),
    otherwise: otherwise?.length ? otherwise.map(clauseStatement) : undefined,
  };
}
