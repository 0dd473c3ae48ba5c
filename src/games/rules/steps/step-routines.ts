// The routines that make one step: `before` rules, effects, `after` rules, checks, and goals.
import { capitalised } from "../../../diagnostics/index.js";
import type { Block } from "../../program/model.js";
import { type Code, call, int, named, TRUE } from "../code/build.js";
import { ANYTHING } from "../code/program-parts.js";
import { WHOLE_STATE } from "../expressions/built-ins.js";
import { naming, type Scope, scopeOf } from "../expressions/scope.js";
import type { Lowering, PlayerRoutine } from "../lowering.js";
import { type ClassName, nameOf } from "../outline.js";
import { writeConstraintChecks } from "../puzzle/constraint-checks.js";
import { fillOf } from "../puzzle/fill.js";
import { programType, type Scalar, scalar } from "../values/value.js";
import { variableNamed } from "../variables.js";
import type { Action } from "./actions.js";
import { letValue } from "./clauses.js";
import { IDLE_IN_TRIAL, writeEffect, writeEffects } from "./effects.js";
import { writeGoals } from "./goals.js";
import { deedsOf, type Moment, rulesFor, writeRule, writeStanding } from "./reactions.js";
import { FORBIDS, type Mode } from "./run.js";

/** The parts of a routine, of which those that nothing later needs are left out. */
class Parts {
  readonly #parts: { block: Block; notes: Set<unknown>; gives: readonly unknown[] | undefined }[] = [];

  constructor(readonly game: Lowering) {}

  /** `gives` lists all that the part sets, if it does nothing else. */
  add<T>(write: () => T, gives?: (result: T) => readonly unknown[] | undefined): T {
    const { out } = this.game;
    const notes = new Set<unknown>();
    let captured!: { block: Block; result: T };
    out.noting(() => {
      captured = out.capture(write);
    }, notes);
    this.#parts.push({ block: captured.block, notes, gives: gives?.(captured.result) });
    return captured.result;
  }

  emit(): void {
    const needed = new Set<unknown>();
    const kept = this.#parts.toReversed().filter(({ notes, gives }) => {
      if (gives && !needed.has(ANYTHING) && !needed.has(WHOLE_STATE) && !gives.some((one) => needed.has(one)))
        return false;
      for (const note of notes) needed.add(note);
      return true;
    });
    for (const { block } of kept.reverse()) this.game.out.emit(...block);
  }
}

const ONLY_SET_VARIABLES: readonly ClassName[] = ["Assign", "TakeOut", ...IDLE_IN_TRIAL];

function writeRules(parts: Parts, moment: Moment, scope: Scope, mode: Mode): void {
  const { game } = scope;
  for (const rule of rulesFor(game, moment)) {
    const isBookkeeping = mode === "trial" && [...deedsOf(rule)].every((deed) => ONLY_SET_VARIABLES.includes(deed));
    const isInside = ({ $container }: { $container: typeof rule.$container }): boolean =>
      !!$container && ($container === rule || isInside($container));
    const updates = [...game.outline.all("Assign"), ...game.outline.all("TakeOut")].filter(isInside);
    const variables = (): unknown[] =>
      updates.map(({ variable }) => variable && game.reporting(variable, () => variableNamed(game, nameOf(variable))));
    parts.add(() => writeRule(rule, scope, mode), isBookkeeping ? variables : undefined);
  }
}

function writeStep(action: Action, start: Scope, codes: readonly Code[], mode: Mode): void {
  const { game } = start;
  const { member, isChance } = action;
  const parts = new Parts(game);
  const chosen = action.choices.map(({ type }, index) => scalar(type, codes[index] ?? int(0)));
  let scope = start;
  for (const clause of action.head) {
    if (clause.is === "choose") scope = naming(scope, clause.name, chosen.shift() as Scalar);
    if (clause.is === "let")
      scope = naming(
        scope,
        clause.name,
        parts.add(
          () => ({ ...letValue(clause.clause, scope, true) }),
          (value) => [value],
        ),
      );
  }
  const check = (classes: readonly ClassName[]): void =>
    parts.add(() =>
      writeStanding(classes, scope, (clause, within, rule) => writeEffect(clause, within, { mode, member: rule })),
    );
  const isTrial = mode === "trial";
  if (isTrial && !isChance) check(["Require"]);
  if (!isTrial) parts.add(() => game.counter(action.name, "action")());
  writeRules(parts, { timing: "before", trigger: member, isChance }, scope, mode);
  if (!isTrial) parts.add(() => writeGoals({ timing: "before", trigger: member, isChance }, scope));
  scope = parts.add(() => action.effects(scope, { mode, member })) ?? scope;
  writeRules(parts, { timing: "after", trigger: member, isChance }, scope, mode);
  if (isTrial) {
    parts.add(() => writeEffects(action.ensures, scope, { mode, member }));
    if (!isChance) check(["Ensure"]);
    if (fillOf(game))
      parts.add(() => writeConstraintChecks(scope, member === fillOf(game)?.element ? codes[0] : undefined));
    else check(["Always"]);
  } else parts.add(() => writeGoals({ timing: "after", trigger: member, isChance }, scope));
  parts.emit();
}

export const parametersOf = ({ choices }: Action) =>
  choices.map(({ name, type }) => ({ name, type: programType(type) }));

function stepRoutine(game: Lowering, action: Action, mover: Scalar, mode: Mode): PlayerRoutine {
  const isTrial = mode === "trial";
  const name = (isTrial ? "try" : "take") + capitalised(action.name);
  const signature = {
    name,
    parameters: parametersOf(action),
    result: isTrial ? ("boolean" as const) : undefined,
    comment: isTrial ? undefined : (action.member.documentation ?? undefined),
  };
  return game.routineFor(mover, `${mode} ${action.number}`, signature, (me, codes) => {
    writeStep(action, { ...scopeOf(game, me), action: action.name }, codes, mode);
    if (isTrial) game.out.return(TRUE);
  });
}

export function takeStep(game: Lowering, action: Action, me: Scalar, choices: readonly Code[]): void {
  game.out.run(stepRoutine(game, action, me, "taking").call(...choices));
}

/** Whether the rules allow a step whose choices its head allows. */
export function isLegal(game: Lowering, action: Action, me: Scalar, choices: readonly Code[]): Code {
  const { out } = game;
  const trial = stepRoutine(game, action, me, "trial");
  if (trial.draft.routine && !trial.draft.notes.has(FORBIDS)) return TRUE;
  const mark = out.variable("mark", named("trailTop"));
  const isAllowed = out.variable("isAllowed", trial.call(...choices), "boolean");
  out.run(call("undoTo", mark));
  return isAllowed;
}
