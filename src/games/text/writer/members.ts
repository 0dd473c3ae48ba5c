import { contentsOf, type EObject, isInstanceOf } from "../../../ecore/index.js";
import { BoardGame } from "../../generated/board-game.js";
import { asEmbedded, BOUND, EXPRESSION, OPERAND, PATH, TYPE } from "../embedding.js";
import { impliedEvents, impliedForPlayers, sameList } from "../implied.js";
import {
  BOARD_OPTIONS,
  BUILT_IN_EVENTS,
  DEFAULT_BOARD_NAME,
  LEVEL_LINKS,
  MEMBER_KEYWORDS,
  PLAYER_LINKS,
} from "../keywords.js";
import { clauseStatement, headOf, inParentheses } from "./clauses.js";
import type { Statement } from "./layout.js";
import { documented, fragment, name, names, option, symbols, words } from "./spelling.js";

type Spelt = Pick<Statement, "head" | "body">;
type Part = string | false | undefined;

const NO_BOARD_NAMES = [...BOARD_OPTIONS, ...MEMBER_KEYWORDS];

const unlessEmpty = (body: Statement[]): Statement[] | undefined => (body.length > 0 ? body : undefined);
const listed = (keyword: string, list: readonly string[]): Part => list.length > 0 && `${keyword} ${symbols(list)}`;
const per = (value: { per: BoardGame.Per }): Part => value.per !== "game" && `per ${value.per}`;
const valuesOf = (scope: BoardGame.Scope): Statement[] =>
  [...scope.definitions, ...scope.variables].map(memberStatement);

function parameters(list: readonly BoardGame.Parameter[]): string {
  return inParentheses(list.map((one) => documented(one, words(name(one.name), option(":", one.type, TYPE)))));
}

function looks(element: BoardGame.GameElement, keyword = ""): Part[] {
  const { symbols: own, glyphs, invisible } = element;
  return [own.length > 0 && `${keyword}${symbols(own)}`, listed("glyph", glyphs), invisible && "invisible"];
}

function trigger({ timing, triggers, condition }: BoardGame.Reaction): string {
  const builtIn = Object.entries(BUILT_IN_EVENTS).find(([, value]) => value === timing)?.[0];
  const keywords = ["any", "when", ...Object.keys(BUILT_IN_EVENTS)];
  const event = builtIn ? `on ${builtIn}` : `${timing} ${triggers.length > 0 ? names(triggers, keywords) : "any"}`;
  return words(timing !== "untimed" && event, option("when", condition));
}

const titled = (title: string, rest: string): string => (rest ? words(`${title}:`, rest) : title);

function board(made: BoardGame.Board): Spelt {
  const callee = /^(\w+)\(/.exec(made.shape ?? "")?.[1];
  const isCall = callee && name(callee, NO_BOARD_NAMES) === callee && asEmbedded(made.shape ?? "", OPERAND);
  const head = words(
    "board",
    made.name !== DEFAULT_BOARD_NAME && name(made.name, NO_BOARD_NAMES),
    isCall ? fragment(made.shape, OPERAND) : option("shape", made.shape),
    option("where", made.filter),
    made.stacks && "stacks",
    listed("columns", made.columnLabels),
    listed("rows", made.rowLabels),
    ...looks(made, "symbols "),
  );
  return { head, body: unlessEmpty([...made.cells.map(memberStatement), ...valuesOf(made)]) };
}

function piece(made: BoardGame.MovableElement): Spelt {
  const isFill = made.fill !== null;
  const head = words(
    isFill ? `fill ${name(made.name)} in ${fragment(made.fill)}` : `piece ${name(made.name)}`,
    ...looks(made, isFill ? "symbols " : ""),
    made.neutral && "neutral",
    option("count", made.count),
    option("reach", made.reach, PATH),
  );
  return { head, body: unlessEmpty(valuesOf(made)) };
}

function player(made: BoardGame.Player): Spelt {
  const game = made.$container as BoardGame.GameEngine;
  const lists = Object.entries(PLAYER_LINKS)
    .filter(([, list]) => !sameList(made[list], impliedForPlayers(game, list)))
    .map(([keyword, list]) => ({ head: `${keyword} ${names(made[list])}` }));
  const count = made.count === null ? "" : `[${fragment(made.count)}]`;
  return { head: `player ${name(made.name)}${count}`, body: unlessEmpty([...lists, ...valuesOf(made)]) };
}

function rules(made: BoardGame.Rules): Spelt {
  const members = [...valuesOf(made), ...[...made.actions, ...made.rules].map(memberStatement)];
  const head = titled(`${members.length > 0 ? "rules" : "rule"} ${name(made.name)}`, trigger(made));
  return { head, body: [...made.clauses.map(clauseStatement), ...members] };
}

function goal(made: BoardGame.Goal & Partial<BoardGame.SubGoal>): Spelt {
  const isLoose = isInstanceOf(made, BoardGame.SubGoal) && !isInstanceOf(made.$container as EObject, BoardGame.Goal);
  const keyword = words(made.adjudicated && "adjudicate", isLoose && "subgoal") || "goal";
  const rest = words(
    made.sameAs ? `same as ${name(made.sameAs.name)}` : undefined,
    trigger(made),
    made.result ? `then ${documented(made.result, headOf(made.result))}` : undefined,
  );
  const head = titled(`${keyword} ${name(made.name, ["subgoal"])}`, rest);
  return { head, body: unlessEmpty(made.subGoals.map(memberStatement)) };
}

const SPELLERS: Readonly<Record<string, (member: never) => Spelt>> = {
  Board: board,
  MovableElement: piece,
  Player: player,
  Rules: rules,
  Goal: goal,
  SubGoal: goal,
  NonMovableElement: (made: BoardGame.NonMovableElement) => ({
    head: words(`element ${name(made.name)}`, ...looks(made)),
    body: unlessEmpty(valuesOf(made)),
  }),
  Cell: ({ name: own, x, y }: BoardGame.Cell) => ({
    head: words(`cell ${name(own)}`, (x ?? y) !== null && `at (${fragment(x)}, ${fragment(y)})`),
  }),
  GameState: (made: BoardGame.GameState) => ({ head: `state ${name(made.name)}`, body: unlessEmpty(valuesOf(made)) }),
  Event: (made: BoardGame.Event) => ({ head: `event ${name(made.name)}${parameters(made.parameters)}` }),
  Action: (made: BoardGame.Action) => ({
    head: words(
      `${made.chance ? "chance" : "action"} ${name(made.name)}`,
      !sameList(made.events, impliedEvents(made)) && `raises ${names(made.events)}`,
    ),
    body: made.clauses.map(clauseStatement),
  }),
  Level: (made: BoardGame.Level) => ({
    head: `level ${name(made.name)}`,
    body: Object.values(LEVEL_LINKS).flatMap((list) =>
      made[list].length > 0 ? [{ head: `${list} ${names(made[list])}` }] : [],
    ),
  }),
  Variable: (made: BoardGame.Variable) => ({
    head: words(
      `${made.tally ? "tally" : "var"} ${name(made.name)}`,
      per(made),
      option(":", made.type, TYPE),
      option("=", made.value),
      option("within", made.domain, BOUND),
      option("max", made.max, BOUND),
    ),
  }),
  Definition: (made: BoardGame.Definition) => ({
    head: words(
      `${made.kind} ${name(made.name)}${parameters(made.parameters)}`,
      per(made),
      option(":", made.type, TYPE),
      option("=", made.value, made.kind === "path" ? PATH : EXPRESSION),
      option("within", made.domain, BOUND),
    ),
  }),
};

export function memberStatement(member: EObject): Statement {
  const { documentation, override, inherited } = member as Partial<BoardGame.Member>;
  const { head = "", body } = SPELLERS[member.$table.name]?.(member as never) ?? {};
  return { anchor: member, documentation, head: words(override && "override", inherited && "inherited", head), body };
}

/** One that the reader makes by itself, for a link to it. */
export function isBareStandIn(member: EObject): boolean {
  const { inherited, documentation } = member as Partial<BoardGame.Member>;
  return inherited === true && documentation === null && contentsOf(member).length === 0;
}
