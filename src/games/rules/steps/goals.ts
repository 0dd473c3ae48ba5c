import { inputError, quote } from "../../../diagnostics/index.js";
import type { BoardGame } from "../../generated/board-game.js";
import { expressionOf } from "../../text/fragments.js";
import { and, binary, type Code, call, conditional, equal, int, named, plus, TRUE } from "../code/build.js";
import { builtInValue } from "../expressions/built-ins.js";
import { readAs } from "../expressions/evaluate.js";
import { GAP, moverIn, naming, type Scope } from "../expressions/scope.js";
import type { Lowering } from "../lowering.js";
import { Misuse } from "../misuse.js";
import { nameOf, narrowed, placeOf } from "../outline.js";
import { LOST_ALONE, slot } from "../state.js";
import { both } from "../values/derived.js";
import type { Collection, Scalar } from "../values/value.js";
import { conditionOf, isInLevel, type Moment, waitsFor, whenHolds } from "./reactions.js";

type Goal = BoardGame.Goal;
type Timing = Pick<BoardGame.Reaction, "timing" | "triggers">;

/** One of the things that must come true in turn. */
interface Stage extends Timing {
  readonly goal: Goal;
  /** The goal whose condition it has. */
  readonly tested: Goal;
}

function stagesOf(goal: Goal, inherited: Timing | undefined, above: readonly Goal[]): Stage[] {
  if (above.includes(goal)) throw new Misuse(`The goal ${quote(goal.name)} is among its own sub-goals.`);
  const own = goal.timing === "untimed" ? inherited : goal;
  const same = narrowed(goal, "SubGoal")?.sameAs;
  const earlier = [...(same ? [same] : []), ...goal.subGoals].flatMap((one) => stagesOf(one, own, [...above, goal]));
  const hasTest = !!expressionOf(goal, "condition");
  if (!hasTest && earlier.length === 0 && goal.timing === "untimed")
    throw inputError(GAP, `The goal ${quote(goal.name)} does not say when it is met.`, placeOf(goal));
  // A goal that only sums up its sub-goals is met along with the last.
  const { timing, triggers } = (hasTest || goal.timing !== "untimed" ? own : earlier.at(-1)) ?? goal;
  // What another goal's result would be is nothing to a goal that shares its conditions.
  const stages = earlier.map((stage) => (stage.goal === same ? { ...stage, goal } : stage));
  return [...stages, { goal, tested: goal, timing, triggers }];
}

interface Plan {
  readonly stages: readonly Stage[];
  /** For each player, how many stages it has met. Zero where there is only one. */
  readonly progress: number;
}

export function planOf(game: Lowering, goal: Goal): Plan | undefined {
  return game.memo(planOf, goal, () =>
    game.reporting(goal, () => {
      const isShared = game.outline.all("SubGoal").some(({ sameAs }) => sameAs === goal);
      if (!goal.result && isShared) return undefined;
      const stages = stagesOf(goal, undefined, []);
      if (!goal.result) throw inputError(GAP, `The goal ${quote(goal.name)} does not say who wins.`, placeOf(goal));
      return { stages, progress: stages.length > 1 ? game.state.allocate(game.seats.length + 1, "position") : 0 };
    }),
  );
}

/** The player with the highest score, or nobody. */
function leader(most: BoardGame.Most, scope: Scope): Code {
  const { out } = scope;
  const [best, winner] = [out.variable("best", 0), out.variable("winner", -1)];
  (builtInValue("players", scope) as Collection).each((player) => {
    const score = out.hold("score", readAs(most, "score", naming(scope, nameOf(most), player), "Integer").code);
    const isBetter = binary(binary(winner, "<", 0), "||", binary(score, ">", best));
    out.assign(winner, conditional(isBetter, (player as Scalar).code, conditional(equal(score, best), 0, winner)));
    out.assign(best, conditional(equal(winner, (player as Scalar).code), score, best));
  });
  return winner;
}

export function endGame({ game, out }: Scope, winner: Code, name: string): void {
  out.run(call("finish", winner, game.endings.of(name)));
}

/** The other player, or `LOST_ALONE` where there is none. */
function winnerOver(lose: BoardGame.Lose, scope: Scope): Code {
  const { game, out } = scope;
  const seats = game.seats.length;
  const loser = out.hold("loser", readAs(lose, "player", scope, "Player").code);
  if (seats <= 2) return conditional(equal(loser, 0), 0, seats === 1 ? LOST_ALONE : binary(3, "-", loser));
  const message = `With ${seats} seats, 'lose' does not say who wins.`;
  throw inputError("wrong-rule", message, placeOf(lose), "Write 'win(player)' or 'most(p | score)'.");
}

function winnerBy(result: BoardGame.Result, scope: Scope): Code {
  const [win, lose, most] = [narrowed(result, "Win"), narrowed(result, "Lose"), narrowed(result, "Most")];
  if (win) return readAs(win, "player", scope, "Player").code;
  return lose ? winnerOver(lose, scope) : most ? leader(most, scope) : int(0);
}

export function writeResult(result: BoardGame.Result, scope: Scope, member: BoardGame.Member): void {
  endGame(scope, winnerBy(result, scope), nameOf(member));
}

export const isGoingOn = ({ state }: Lowering): Code => equal(slot(state.known.OUTCOME), 0);

/** Tests the goals that wait for this moment, in order. The first that is met ends the game. */
export function writeGoals(moment: Moment, scope: Scope): void {
  const { game, out } = scope;
  for (const whole of game.outline.root.goals) {
    const { stages = [], progress = 0 } = planOf(game, whole) ?? {};
    const reached = plus(progress, moverIn(scope).code);
    for (const [index, stage] of stages.entries()) {
      const { goal, tested } = stage;
      const count = game.counter(nameOf(goal), "goal");
      if (!waitsFor(stage, moment)) continue;
      const isDue = and(
        isGoingOn(game),
        isInLevel(game, whole),
        whole.adjudicated ? named("adjudicates") : TRUE,
        progress ? equal(slot(reached), index) : TRUE,
      );
      game.reporting(tested, () =>
        whenHolds(
          tested,
          both(out, isDue, () => conditionOf(tested, scope)),
          scope,
          () => {
            if (goal === tested) count();
            if (goal === tested && goal.result) writeResult(goal.result, scope, goal);
            else out.run(call("set", reached, index + 1));
          },
        ),
      );
    }
  }
}
