// Why a step that a player typed is not legal.
import { quote } from "../../../diagnostics/index.js";
import { type Code, call, item, joined, named, not, or, text } from "../code/build.js";
import { scopeOf } from "../expressions/scope.js";
import { typeNumber } from "../expressions/texts.js";
import type { Lowering } from "../lowering.js";
import { slot } from "../state.js";
import { includes } from "../values/aggregates.js";
import { held, loaded, type Scalar, scalar } from "../values/value.js";
import { type Action, type Choice, isAvailable, writeHead } from "./actions.js";
import { reasonFor } from "./run.js";
import { isLegal } from "./step-routines.js";

export const wordType = ({ type, isFilling }: Choice): number => typeNumber(isFilling ? "Filling" : type);

/** A call that gives the objection to the choices in `typed`, or "". `headway` grows with each test that they pass. */
export function objectionTo(game: Lowering, action: Action): Code {
  const { out } = game;
  const objectUnless = (holds: Code, objection: Code): void => {
    out.when(not(holds), () => out.return(objection));
    out.increase(named("headway"));
  };
  const { name } = out.routine(`objection ${action.number}`, { name: "objection", result: "string" }, () => {
    const scope = scopeOf(game, scalar("Player", out.hold("me", slot(game.state.known.ME))));
    const isAllowed = or(named("isGoingOnWithPlay"), isAvailable(action, scope));
    objectUnless(isAllowed, text(`The action ${quote(action.name)} is not open to this player now.`));
    writeHead(action.head, scope, {
      choose: (among, clause, index, rest) => {
        const choice = action.choices[index] as Choice;
        const value = held(out, choice.name, loaded(choice.type, item("typed", index)));
        const [before = "", after = ""] = reasonFor(
          action.member,
          `chooses ${quote(choice.name)} in ${quote(clause.text)}, which does not hold \0`,
        ).split("\0");
        objectUnless(
          includes(out, among, value),
          joined(before, call("wordOf", wordType(choice), item("typed", index)), after),
        );
        rest(value);
      },
      require: (holds, clause, rest) => {
        objectUnless(holds, text(reasonFor(action.member, `requires ${quote(clause.test)}`, clause.documentation)));
        rest();
      },
      end: (chosen) => {
        out.increase(named("headway"), 100);
        const choices = chosen.map((value) => (value as Scalar).code);
        game.forMover((me) => objectUnless(isLegal(game, action, me, choices), item("REASONS", named("reason"))));
      },
    });
    out.return(text(""));
  });
  return call(name);
}
