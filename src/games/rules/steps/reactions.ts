// Rules that wait for something: which of them run when, and under what conditions.
import { quote } from "../../../diagnostics/index.js";
import type { EObject } from "../../../ecore/index.js";
import type { BoardGame } from "../../generated/board-game.js";
import { expressionOf } from "../../text/fragments.js";
import { binary, type Code, equal, int, named, or, TRUE, text } from "../code/build.js";
import { readAs } from "../expressions/evaluate.js";
import { checkUnused, naming, type Scope, scopeOf } from "../expressions/scope.js";
import { MAX_NESTING } from "../limits.js";
import type { Lowering } from "../lowering.js";
import { Misuse } from "../misuse.js";
import { type ClassName, classOf, nameOf, placeOf, setsAround } from "../outline.js";
import { slot } from "../state.js";
import { both } from "../values/derived.js";
import { programType, type Scalar, scalar } from "../values/value.js";
import { type Clause, leafClasses, walkClauses } from "./clauses.js";
import { writeEffects } from "./effects.js";
import { writeGoals } from "./goals.js";
import type { Mode } from "./run.js";

type Rules = BoardGame.Rules;

/** Something that happens. */
export interface Moment {
  readonly timing: BoardGame.Timing;
  readonly trigger?: EObject;
  /** A rule on any action is not for chance. */
  readonly isChance?: boolean;
}

export function waitsFor(
  { timing, triggers }: Pick<BoardGame.Reaction, "timing" | "triggers">,
  moment: Moment,
): boolean {
  if (timing !== moment.timing) return false;
  if (timing !== "on" && timing !== "before" && timing !== "after") return true;
  return triggers.length > 0
    ? (triggers as EObject[]).includes(moment.trigger as EObject)
    : timing !== "on" && !moment.isChance;
}

export function isInLevel({ outline, state }: Lowering, member: EObject): Code {
  const levels = outline.levelsOf(member);
  return levels.length === outline.levels.length
    ? TRUE
    : or(...levels.map((level) => equal(slot(state.known.LEVEL), level)));
}

export function conditionOf(reaction: BoardGame.Reaction, scope: Scope): Code {
  return expressionOf(reaction, "condition") ? readAs(reaction, "condition", scope, "Boolean").code : TRUE;
}

/** What the rule sets around a member ask. */
export function setsHold(member: EObject, scope: Scope, first: Code = TRUE): Code {
  const sets = setsAround(member).filter(({ timing }) => timing === "untimed");
  return sets.reduce((holds, set) => both(scope.out, holds, () => conditionOf(set, scope)), first);
}

/** Writes `write` under a test that the settings may have decided, and checks it even so. */
export function whenHolds(subject: EObject, holds: Code, scope: Scope, write: () => void): void {
  if (holds.kind === "boolean" && !holds.value) checkUnused(scope, subject, write);
  scope.out.when(holds, write);
}

function whenInForce(rule: Rules, scope: Scope, write: () => void): void {
  scope.game.reporting(rule, () => {
    // A game starts only once, whichever level comes first.
    const isDue = rule.timing === "onStart" ? TRUE : isInLevel(scope.game, rule);
    const holds = both(scope.out, setsHold(rule, scope, isDue), () => conditionOf(rule, scope));
    whenHolds(rule, holds, scope, write);
  });
}

const componentsOf = ({ rules }: Rules): Rules[] => rules.filter(({ timing }) => timing === "untimed");

/** What a rule and its component rules do. */
export function deedsOf(rule: Rules): Set<ClassName> {
  return new Set([...leafClasses(rule.clauses), ...componentsOf(rule).flatMap((one) => [...deedsOf(one)])]);
}

const CONDITIONS: readonly ClassName[] = ["Require", "Ensure", "Always"];

function writeBody(rule: Rules, scope: Scope, mode: Mode): void {
  const { game } = scope;
  if (rule.clauses.length > 0) {
    const count = game.counter(nameOf(rule), "rule");
    // A rule that only forbids is counted when it does.
    if (mode !== "trial" && [...leafClasses(rule.clauses)].some((deed) => !CONDITIONS.includes(deed))) count();
  }
  const after = writeEffects(rule.clauses, scope, { mode, member: rule });
  for (const component of after ? componentsOf(rule) : [])
    game.reporting(component, () =>
      whenHolds(component, conditionOf(component, after as Scope), scope, () =>
        writeBody(component, after as Scope, mode),
      ),
    );
}

export function writeRule(rule: Rules, scope: Scope, mode: Mode): void {
  whenInForce(rule, scope, () => writeBody(rule, scope, mode));
}

/** In the order of the model, but those that check the result last. */
export function rulesFor({ outline }: Lowering, moment: Moment): Rules[] {
  const checks = (rule: Rules): number => Number(moment.timing === "after" && deedsOf(rule).has("Ensure"));
  return outline
    .all("Rules")
    .filter((rule) => waitsFor(rule, moment))
    .sort((a, b) => checks(a) - checks(b));
}

/** What a rule with no trigger may hold. */
export const STANDING: readonly ClassName[] = [...CONDITIONS, "Prefer", "PreferMin", "PreferMax", "Merge"];

export function standingRules(game: Lowering): Rules[] {
  return game.memo(standingRules, undefined, () =>
    game.outline
      .all("Rules")
      .filter(
        (rule) => rule.clauses.length > 0 && [rule, ...setsAround(rule)].every(({ timing }) => timing === "untimed"),
      ),
  );
}

/** Writes the clauses of some classes that stand in rules with no trigger. */
export function writeStanding(
  classes: readonly ClassName[],
  scope: Scope,
  write: (clause: Clause, scope: Scope, rule: Rules) => void,
): void {
  for (const rule of standingRules(scope.game)) {
    if (![...leafClasses(rule.clauses)].some((deed) => classes.includes(deed))) continue;
    scope.game.counter(nameOf(rule), "rule");
    const leaf = (clause: Clause, within: Scope): void =>
      classes.includes(classOf(clause)) ? write(clause, within, rule) : undefined;
    whenInForce(rule, scope, () => walkClauses(rule.clauses, scope, leaf, false));
  }
}

export function checkTiming(reaction: BoardGame.Reaction): void {
  const { timing, triggers, name } = reaction;
  const wanted = timing === "on" ? "Event" : timing === "before" || timing === "after" ? "Action" : undefined;
  const stray = triggers.find((trigger) => classOf(trigger) !== wanted);
  if (stray)
    throw new Misuse(
      `${quote(name)} cannot wait for ${quote(stray.name)} in this way.`,
      "'before' and 'after' take actions, and 'on' takes events.",
    );
}

/** Writes code that may be running already, and stops the game if that never ends. */
export function nested(game: Lowering, member: EObject, message: string, write: () => void): void {
  const { out } = game;
  out.increase(named("nesting"));
  out.when(binary(named("nesting"), ">", MAX_NESTING), () => out.fail(placeOf(member), text(message)));
  write();
  out.increase(named("nesting"), -1);
}

/** The call that runs the rules and goals of an event. In a trial it gives whether they allow the step. */
export function raise(
  game: Lowering,
  event: BoardGame.Event,
  mover: Scalar,
  given: readonly Scalar[],
  mode: Mode,
): Code {
  const { out } = game;
  const name = nameOf(event);
  const parameters = given.map(({ type }, index) => ({
    name: event.parameters[index]?.name ?? "",
    type: programType(type),
  }));
  const result = mode === "trial" ? "boolean" : undefined;
  const key = `${mode} ${name} ${given.map(({ type }) => type).join()}`;
  const reactions = (me: Scalar, codes: Code[]): void => {
    const scope = given.reduce(
      (outer, { type }, index) => naming(outer, parameters[index]?.name ?? "", scalar(type, codes[index] ?? int(0))),
      scopeOf(game, me),
    );
    const moment: Moment = { timing: "on", trigger: event };
    for (const rule of rulesFor(game, moment)) writeRule(rule, scope, mode);
    if (result) out.return(TRUE);
    else writeGoals(moment, scope);
  };
  const routine = game.routineFor(mover, `raise ${key}`, { name: `raise${name}`, parameters, result }, (me, codes) => {
    const isAllowed = result && out.variable("isAllowed", TRUE, "boolean");
    nested(
      game,
      event,
      `The event ${quote(name)} is raised by its own rules without end, or more than ${MAX_NESTING} times over.`,
      () => {
        const reacting = game
          .routineFor(me, `on ${key}`, { name: `on${name}`, parameters, result }, reactions)
          .call(...codes);
        if (isAllowed) out.assign(isAllowed, reacting);
        else out.run(reacting);
      },
    );
    if (isAllowed) out.return(isAllowed);
  });
  return routine.call(...given.map(({ code }) => code));
}
