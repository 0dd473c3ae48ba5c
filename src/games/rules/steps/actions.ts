// An action's head, which makes its choices and reads the state before the step, and its effects.
import { quote } from "../../../diagnostics/index.js";
import type { ValueType } from "../../game-info.js";
import type { BoardGame } from "../../generated/board-game.js";
import { and, type Code, equal, named, or, TRUE } from "../code/build.js";
import { readAs, readTo } from "../expressions/evaluate.js";
import { moverIn, naming, type Scope, scopeOf } from "../expressions/scope.js";
import type { Lowering } from "../lowering.js";
import { Misuse } from "../misuse.js";
import { classOf, nameOf, narrowed } from "../outline.js";
import { fillAction } from "../puzzle/fill.js";
import { anyValueOf, asCollection } from "../values/derived.js";
import { isValueType, wrongType } from "../values/types.js";
import { type Collection, scalar, type Value } from "../values/value.js";
import { type Clause, letValue } from "./clauses.js";
import { writeEffects } from "./effects.js";
import { isInLevel, setsHold } from "./reactions.js";
import type { Run } from "./run.js";

export type HeadClause =
  | { readonly is: "choose"; readonly name: string; readonly text: string; among(scope: Scope): Collection }
  | { readonly is: "let"; readonly name: string; readonly clause: BoardGame.Let }
  | { readonly is: "require"; readonly clause: BoardGame.Require };

export interface ActionParts {
  readonly name: string;
  readonly member: BoardGame.Member;
  readonly isChance: boolean;
  readonly head: readonly HeadClause[];
  /** Gives the scope with the names that the effects add. */
  effects(scope: Scope, run: Run): Scope | undefined;
  readonly ensures: readonly Clause[];
}

export interface Choice {
  readonly name: string;
  readonly type: ValueType;
  /** It is one of a puzzle's values, and written as those are. */
  readonly isFilling: boolean;
}

export interface Action extends ActionParts {
  readonly number: number;
  readonly choices: readonly Choice[];
}

function headClause(clause: Clause): HeadClause | undefined {
  const [choice, binding, demand] = [narrowed(clause, "Choose"), narrowed(clause, "Let"), narrowed(clause, "Require")];
  if (!choice)
    return binding
      ? { is: "let", name: nameOf(binding), clause: binding }
      : demand && { is: "require", clause: demand };
  const among = (scope: Scope): Collection =>
    readTo(choice, "among", scope, (value) => {
      const options = asCollection(scope.out, value);
      if (isValueType(options.type.item)) return options;
      const hint = `Choose its number in a sequence: 'choose i in 1..list->size()  let ${choice.name} = list->at(i)'.`;
      throw wrongType("cells, numbers or other single values to choose among", value.type, hint);
    });
  return { is: "choose", name: nameOf(choice), text: choice.among ?? "", among };
}

function partsOf(action: BoardGame.Action): ActionParts {
  const clauses = action.clauses.filter((clause) => classOf(clause) !== "Ensure");
  const firstEffect = clauses.findIndex((clause) => !headClause(clause));
  const headLength = firstEffect < 0 ? clauses.length : firstEffect;
  return {
    name: nameOf(action),
    member: action,
    isChance: action.chance,
    head: clauses.slice(0, headLength).flatMap((clause) => headClause(clause) ?? []),
    effects: (scope, run) => writeEffects(clauses.slice(headLength), scope, run),
    ensures: action.clauses.filter((clause) => classOf(clause) === "Ensure"),
  };
}

export interface HeadWriter {
  /** Writes `rest` for each value that the choice is to take. */
  choose(among: Collection, clause: HeadClause & { is: "choose" }, index: number, rest: (value: Value) => void): void;
  require(holds: Code, clause: BoardGame.Require, rest: () => void): void;
  end(chosen: readonly Value[]): void;
}

/** Writes the clauses of a head, each within the one before it. */
export function writeHead(
  head: readonly HeadClause[],
  scope: Scope,
  writer: HeadWriter,
  chosen: readonly Value[] = [],
): void {
  const [clause, ...rest] = head;
  if (!clause) writer.end(chosen);
  else if (clause.is === "let")
    writeHead(rest, naming(scope, clause.name, letValue(clause.clause, scope, false)), writer, chosen);
  else if (clause.is === "require")
    writer.require(readAs(clause.clause, "test", scope, "Boolean").code, clause.clause, () =>
      writeHead(rest, scope, writer, chosen),
    );
  else
    writer.choose(clause.among(scope), clause, chosen.length, (value) =>
      writeHead(rest, naming(scope, clause.name, value), writer, [...chosen, value]),
    );
}

/** The types of an action's choices, which writing its head once for any player and any choices shows. */
function choicesOf(parts: ActionParts, game: Lowering): Choice[] {
  const choices: Choice[] = [];
  const writer: HeadWriter = {
    choose: ({ type }, { name }, index, rest) => {
      if (choices.some((earlier) => earlier.name === name))
        throw new Misuse(`The action ${quote(parts.name)} chooses ${quote(name)} twice.`);
      choices.push({
        name,
        type: type.item as ValueType,
        isFilling: classOf(parts.member) !== "Action" && index === 1,
      });
      rest(anyValueOf(game.out, type.item));
    },
    require: (_holds, _clause, rest) => rest(),
    end: () => {},
  };
  game.out.capture(() => writeHead(parts.head, scopeOf(game, scalar("Player", named("unknown"))), writer));
  return choices;
}

function allParts(game: Lowering): ActionParts[] {
  return game.memo(allParts, undefined, () => [...game.outline.all("Action").map(partsOf), ...fillAction(game)]);
}

/** Undefined for one whose head has a fault, which is reported. */
function actionOf(game: Lowering, parts: ActionParts): Action | undefined {
  const open = game.memo(actionOf, undefined, () => new Set<ActionParts>());
  if (open.has(parts))
    throw new Misuse(
      `Whether ${quote(parts.name)} can be taken depends on itself.`,
      "For an action that is only a last resort, 'prefer' the others.",
    );
  return game.memo(actionOf, parts, () => {
    open.add(parts);
    const choices = game.reporting(parts.member, () => choicesOf(parts, game));
    open.delete(parts);
    return choices && { ...parts, choices, number: allParts(game).indexOf(parts) };
  });
}

export function actionsOf(game: Lowering): Action[] {
  return allParts(game).flatMap((parts) => actionOf(game, parts) ?? []);
}

export const actionNames = (game: Lowering): string[] => allParts(game).map(({ name }) => name);

export function actionNamed(game: Lowering, name: string): Action | undefined {
  const parts = allParts(game).find((one) => one.name === name);
  return parts && actionOf(game, parts);
}

/** Whether the level, the player and the rule sets around it let an action begin a play. */
export function isAvailable({ member, isChance }: Action, scope: Scope): Code {
  const { game } = scope;
  const seats = game.seatNumbers.filter(
    (seat) => isChance || game.outline.mayTake(game.seats[seat - 1]?.player as BoardGame.Player, member),
  );
  const isTheirs =
    seats.length === game.seats.length ? TRUE : or(...seats.map((seat) => equal(moverIn(scope).code, seat)));
  return setsHold(member, scope, and(isInLevel(game, member), isTheirs));
}
