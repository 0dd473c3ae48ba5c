// The routines through which the run-time support reaches a game's own rules.
import { quote } from "../../../diagnostics/index.js";
import type { BoardGame } from "../../generated/board-game.js";
import { binary, type Code, int, item, named, plus, TRUE, text } from "../code/build.js";
import type { Signature } from "../code/program-parts.js";
import { readAs } from "../expressions/evaluate.js";
import { type Scope, scopeOf } from "../expressions/scope.js";
import type { Lowering } from "../lowering.js";
import { classOf, nameOf } from "../outline.js";
import { writeFillGoals } from "../puzzle/fill.js";
import { loaded } from "../values/value.js";
import { actionsOf } from "./actions.js";
import { writeGoals } from "./goals.js";
import { objectionTo } from "./objections.js";
import { FIRST_CHOICE, offerChance, offerFirstSteps, offerNextSteps } from "./offers.js";
import { type Moment, rulesFor, writeRule, writeStanding } from "./reactions.js";
import { reasonFor } from "./run.js";
import { takeStep } from "./step-routines.js";

function entry(game: Lowering, signature: Signature, write: (parameters: Code[]) => void): void {
  game.out.routine(signature.name, { ...signature, isFixedName: true }, write);
}

function forMover(game: Lowering, name: string, write: (scope: Scope) => void): void {
  entry(game, { name }, () => game.forMover((me) => write(scopeOf(game, me))));
}

function reactionsTo(moment: Moment): (scope: Scope) => void {
  return (scope) => {
    for (const rule of rulesFor(scope.game, moment)) writeRule(rule, scope, "turn");
    writeGoals(moment, scope);
  };
}

/** Lower scores are better. */
function writeScores(game: Lowering): void {
  const { out, outline } = game;
  const preferences: BoardGame.Clause[] = [];
  const reasons: string[] = [];
  forMover(game, "scorePlay", (outer) =>
    writeStanding(["PreferMin", "PreferMax", "Merge"], outer, (clause, scope, rule) => {
      game.counter(nameOf(rule), "rule")(TRUE);
      if (classOf(clause) === "Merge") return out.assign(named("isMerging"), TRUE);
      const { value } = clause as BoardGame.Preference;
      const isLeast = classOf(clause) === "PreferMin";
      if (!preferences.includes(clause)) {
        preferences.push(clause);
        reasons.push(
          reasonFor(
            rule,
            `allows only the plays that leave ${quote(value)} ${isLeast ? "least" : "greatest"}`,
            clause.documentation,
          ),
        );
      }
      const { code } = readAs(clause, "value", scope, "Integer");
      out.assign(item("scores", preferences.indexOf(clause)), isLeast ? code : binary(-1, "-", code));
    }),
  );
  out.constant("SCORES", preferences.length);
  out.texts("SCORE_REASONS", reasons);
  out.constant("HAS_PLAYS", preferences.length + outline.all("Merge").length + outline.all("Again").length > 0);
}

export function writeTurn(game: Lowering): void {
  const { out } = game;
  const actions = actionsOf(game);
  const byAction = (number: Code, write: (action: (typeof actions)[number]) => void): void =>
    out.switch(
      number,
      actions.map((action) => action.number),
      (wanted) => {
        for (const action of actions) if (action.number === wanted) game.reporting(action.member, () => write(action));
      },
    );
  forMover(game, "offerChance", offerChance);
  forMover(game, "offerFirstSteps", offerFirstSteps);
  forMover(game, "offerNextSteps", offerNextSteps);
  entry(game, { name: "applyStep", parameters: [{ name: "step", type: "int" }] }, ([step = int(0)]) =>
    game.forMover((me) =>
      byAction(item("steps", step), (action) =>
        takeStep(
          game,
          action,
          me,
          action.choices.map(({ type }, index) => loaded(type, item("steps", plus(step, FIRST_CHOICE + index))).code),
        ),
      ),
    ),
  );
  forMover(game, "runStart", reactionsTo({ timing: "onStart" }));
  forMover(game, "runTurnStart", reactionsTo({ timing: "onTurnStart" }));
  forMover(game, "runTurnEnd", reactionsTo({ timing: "onTurnEnd" }));
  forMover(game, "testGoals", (scope) => {
    writeGoals({ timing: "untimed" }, { ...scope, isAtTurnStart: true });
    writeFillGoals(scope);
  });
  writeScores(game);
  entry(
    game,
    { name: "objectionTo", parameters: [{ name: "action", type: "int" }], result: "string" },
    ([number = int(0)]) => {
      if (game.options.explains !== false) byAction(number, (action) => out.return(objectionTo(game, action)));
      out.return(text(""));
    },
  );
}
