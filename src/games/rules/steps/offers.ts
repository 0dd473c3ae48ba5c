// The routines that list the legal steps.
import { capitalised, didYouMean, quote } from "../../../diagnostics/index.js";
import type { BoardGame } from "../../generated/board-game.js";
import { binary, type Code, call, FALSE, item, named, not, plus, TRUE } from "../code/build.js";
import { readAs } from "../expressions/evaluate.js";
import { moverIn, present, type Scope, scopeOf } from "../expressions/scope.js";
import type { Lowering } from "../lowering.js";
import { Misuse } from "../misuse.js";
import { nameOf, narrowed } from "../outline.js";
import { slot } from "../state.js";
import { includes } from "../values/aggregates.js";
import { withoutRepeats } from "../values/collections.js";
import { both } from "../values/derived.js";
import { held, loaded, type Scalar, scalar, stored, type Value } from "../values/value.js";
import { type Action, actionNamed, actionNames, actionsOf, isAvailable, writeHead } from "./actions.js";
import { nested, setsHold, whenHolds, writeStanding } from "./reactions.js";
import { reasonFor } from "./run.js";
import { isLegal, parametersOf } from "./step-routines.js";

/** In the list of steps, each has its action, the step before it in its play, and then its choices. */
export const FIRST_CHOICE = 2;

/** Writes `use` for each way to make the action's choices, of which some may be fixed. */
function eachCandidate(
  action: Action,
  scope: Scope,
  fixed: ReadonlyMap<string, Value>,
  use: (choices: Code[]) => void,
): void {
  const { out } = scope;
  writeHead(action.head, scope, {
    choose: (among, { name }, _index, rest) => {
      const only = fixed.get(name);
      if (only) out.when(includes(out, among, only), () => rest(only));
      // A value that chance meets twice is twice as likely, but to a player it is one move.
      else (action.isChance ? among : withoutRepeats(out, among, "Set")).each(rest);
    },
    require: (holds, _clause, rest) => out.when(holds, rest),
    end: (chosen) => use(chosen.map((value) => (value as Scalar).code)),
  });
}

function offerIfLegal(game: Lowering, action: Action, mover: Scalar, choices: readonly Code[]): void {
  const { out } = game;
  const signature = { name: `offer${capitalised(action.name)}`, parameters: parametersOf(action) };
  const routine = game.routineFor(mover, `offer ${action.number}`, signature, (me, codes) =>
    out.when(isLegal(game, action, me, codes), () => {
      const step = out.variable("step", call("newStep", action.number));
      for (const [index, { type }] of action.choices.entries())
        out.assign(item("steps", plus(step, FIRST_CHOICE + index)), stored(scalar(type, codes[index] as Code)));
    }),
  );
  out.run(routine.call(...choices));
}

function offerAll(action: Action, outer: Scope): void {
  const { game, out } = outer;
  game.reporting(action.member, () => {
    const routine = game.routineFor(
      moverIn(outer),
      `list ${action.number}`,
      { name: `list${capitalised(action.name)}` },
      (me) => {
        const scope = scopeOf(game, me);
        whenHolds(action.member, isAvailable(action, scope), scope, () =>
          eachCandidate(action, scope, new Map(), (choices) => offerIfLegal(game, action, me, choices)),
        );
      },
    );
    out.run(routine.call());
  });
}

export function offerChance(scope: Scope): void {
  for (const action of actionsOf(scope.game)) if (action.isChance) offerAll(action, scope);
}

export function offerFirstSteps(scope: Scope): void {
  const { game, out } = scope;
  const first = out.variable("first", named("stepTop"));
  writeStanding(["Prefer"], scope, (clause, within, rule) => {
    const name = nameOf(present(narrowed(clause, "Prefer")?.action, clause, "action"));
    const action = actionNamed(game, name);
    if (action?.isChance) throw new Misuse("Chance moves first anyway, so it cannot be preferred.");
    if (action) offerAll(action, within);
    out.when(binary(named("stepTop"), ">", first), () => {
      game.counter(nameOf(rule), "rule")(TRUE);
      out.assign(
        named("preference"),
        game.reasons.of(reasonFor(rule, `prefers ${quote(name)}, which is possible here`)),
      );
      out.return();
    });
  });
  for (const action of actionsOf(game)) if (!action.isChance) offerAll(action, scope);
}

interface Continuation {
  readonly action: Action;
  /** The slot of each fixed choice. */
  readonly slots: ReadonlyMap<string, number>;
}

function continuationOf(game: Lowering, clause: BoardGame.Again): Continuation | undefined {
  return game.memo(continuationOf, clause, () => {
    const action = actionNamed(game, nameOf(present(clause.action, clause, "action")));
    if (action?.isChance)
      throw new Misuse(
        "A play cannot go on with chance, which is a ply of its own.",
        "Give the player the next turn too, with 'me := me'.",
      );
    const names = action?.choices.map(({ name }) => name) ?? [];
    const stray = action && clause.choices.map(nameOf).find((name) => !names.includes(name));
    if (stray !== undefined)
      throw new Misuse(
        `The action ${quote(action?.name ?? "")} has no choice ${quote(stray)}.`,
        didYouMean(stray, names),
      );
    return (
      action && {
        action,
        slots: new Map(clause.choices.map((choice) => [nameOf(choice), game.state.allocate(1, "working")])),
      }
    );
  });
}

export function writeAgain(clause: BoardGame.Again, scope: Scope): void {
  const { game, out } = scope;
  const continuation = continuationOf(game, clause);
  for (const choice of continuation ? clause.choices : []) {
    const type = continuation?.action.choices.find(({ name }) => name === choice.name)?.type ?? "Cell";
    out.run(call("update", continuation?.slots.get(nameOf(choice)) ?? 0, stored(readAs(choice, "value", scope, type))));
  }
  out.run(call("update", named("AGAIN"), game.outline.all("Again").indexOf(clause) + 1));
}

/** The steps with which the last `again` lets a play go on. They need not be of the present level. */
export function offerNextSteps(outer: Scope): void {
  const { game, out } = outer;
  const clauses = game.outline.all("Again");
  out.switch(
    slot(game.state.known.AGAIN),
    clauses.map((_, index) => index + 1),
    (number) => {
      const clause = clauses[number - 1] as BoardGame.Again;
      game.reporting(clause, () => {
        const { action, slots } = continuationOf(game, clause) ?? {};
        if (!action || !slots) return;
        const routine = game.routineFor(
          moverIn(outer),
          `again ${number}`,
          { name: `listFurther${capitalised(action.name)}` },
          (me) => {
            const scope = scopeOf(game, me);
            const fixed = action.choices.flatMap(({ name, type }): [string, Value][] =>
              slots.has(name) ? [[name, held(out, name, loaded(type, slot(slots.get(name) as number)))]] : [],
            );
            out.when(setsHold(action.member, scope), () =>
              eachCandidate(action, scope, new Map(fixed), (choices) => offerIfLegal(game, action, me, choices)),
            );
          },
        );
        out.run(routine.call());
      });
    },
  );
}

/** Whether a player has a legal step of an action. */
export function can(game: Lowering, name: string, player: Scalar): Code {
  const { out } = game;
  const names = actionNames(game);
  if (!names.includes(name))
    throw new Misuse(`There is no action ${quote(name)}.`, didYouMean(name, names), "unknown-name");
  const action = actionNamed(game, name);
  if (!action) return FALSE;
  const routine = game.routineFor(
    player,
    `can ${action.number}`,
    { name: `can${capitalised(name)}`, result: "boolean" },
    (me) => {
      const scope = scopeOf(game, me);
      const found = out.variable("found", FALSE, "boolean");
      const search =
        (leave: () => void) =>
        (choices: Code[]): void =>
          out.when(isLegal(game, action, me, choices), () => {
            out.assign(found, TRUE);
            leave();
          });
      nested(game, action.member, `Whether ${quote(name)} can be taken depends on itself, without end.`, () =>
        out.when(isAvailable(action, scope), () =>
          out.escapable((leave) => eachCandidate(action, scope, new Map(), search(leave))),
        ),
      );
      out.return(found);
    },
  );
  return routine.call();
}

export function isStuck(game: Lowering, player: Scalar): Code {
  return actionNames(game).reduce((stuck, name) => both(game.out, stuck, () => not(can(game, name, player))), TRUE);
}
