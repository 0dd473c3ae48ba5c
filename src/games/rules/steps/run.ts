import { quote } from "../../../diagnostics/index.js";
import type { BoardGame } from "../../generated/board-game.js";
import { type Code, FALSE, named, not, TRUE } from "../code/build.js";
import type { Scope } from "../expressions/scope.js";
import { classOf, nameOf, setsAround } from "../outline.js";

/**
 * Each step is written twice. A `trial` finds out whether it is legal, and is undone; `taking` it checks nothing. The
 * rules of a turn's start and end run in `turn`, where there is no step to forbid.
 */
export type Mode = "trial" | "taking" | "turn";

/** What the clauses of one member are written for. */
export interface Run {
  readonly mode: Mode;
  readonly member: BoardGame.Member;
}

/** Noted by code that may forbid a step. */
export const FORBIDS = Symbol("forbids");

/** What a player is told: the designer's words, where there are any, and then the rule itself. */
export function reasonFor(member: BoardGame.Member, demand: string, documentation?: string | null): string {
  const sets = setsAround(member);
  const inSet = sets.length > 0 ? ` of ${quote(nameOf(sets.at(-1) as BoardGame.Rules))}` : "";
  const words = documentation ?? [member, ...sets.toReversed()].find((one) => one.documentation)?.documentation;
  const subject = `The ${classOf(member) === "Action" ? "action" : "rule"} ${quote(nameOf(member))}${inSet}`;
  return (words ? `${words} (${subject} ${demand}.)` : `${subject} ${demand}.`).replace(/\s+/g, " ");
}

export function forbidUnless(holds: Code, { game, out }: Scope, member: BoardGame.Member, reason: string): void {
  out.note(FORBIDS);
  out.when(not(holds), () => {
    if (classOf(member) === "Rules") game.counter(nameOf(member), "rule")(TRUE);
    out.assign(named("reason"), game.reasons.of(reason));
    out.return(FALSE);
  });
}
