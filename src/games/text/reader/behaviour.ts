// What happens: actions, events, rules, goals and levels.
import { type EObject, isInstanceOf } from "../../../ecore/index.js";
import { BoardGame } from "../../generated/board-game.js";
import { BUILT_IN_EVENTS, entryOf, LEVEL_LINKS, RESULT_KEYWORDS } from "../keywords.js";
import { readBlock, readStatement, seesStatement } from "./blocks.js";
import type { Builder } from "./builder.js";
import { clausesInto, readResult } from "./clauses.js";
import { alongWith, type MemberReader, type MemberReaders, membersOf } from "./members.js";
import { readParameters, VALUES } from "./values.js";

const action =
  (chance: boolean): MemberReader =>
  (builder, start) => {
    const { cursor } = builder;
    const made = Object.assign(builder.create(BoardGame.Action, start), { chance });
    if (chance && cursor.sees("action") && cursor.peek(3).image === "{")
      throw cursor.mismatch("a name", "It is written 'chance name { … }', without 'action'.");
    builder.name(made);
    if (cursor.accept("raises")) builder.links.list(made, "events", "Event");
    if (cursor.sees("(") || cursor.sees(":"))
      throw cursor.mismatch("'{'", "It is written 'action name { choose cell in … }'.");
    if (cursor.sees("{")) readBlock(builder, clausesInto(builder, made.clauses, "an action"));
    return made;
  };

/** `[before | after | on …] [when test]` */
function readTrigger(builder: Builder, reaction: BoardGame.Reaction): void {
  const { cursor } = builder;
  const offset = cursor.offset;
  const word = ["before", "after", "on"].find((one) => cursor.peek(2).image !== ":=" && cursor.accept(one));
  const builtIn = word === "on" ? entryOf(BUILT_IN_EVENTS, cursor.peek().image) : undefined;
  if (word) builder.set(reaction, "timing", builtIn ?? word, offset);
  if (builtIn) cursor.take();
  else if (word && !cursor.accept("any")) {
    if (cursor.sees("when")) throw cursor.mismatch(word === "on" ? "an event" : "an action, or 'any'");
    do builder.links.one(reaction, "triggers", word === "on" ? "Event" : "Action");
    while (cursor.accept(",") || cursor.accept("or"));
  }
  if (cursor.accept("when")) builder.fragment(reaction, "condition");
}

/** Where a colon is missing, the next word would be reported as no member. */
function acceptColon({ cursor }: Builder): boolean {
  if (["before", "after", "on", "when", "if"].includes(cursor.peek().image))
    cursor.expect(":", "A colon follows the name.");
  return cursor.accept(":");
}

const readRules: MemberReader = (builder, start) => {
  const { cursor } = builder;
  const rules = builder.create(BoardGame.Rules, start);
  builder.name(rules);
  const hasHead = acceptColon(builder);
  if (hasHead) readTrigger(builder, rules);
  const clauses = clausesInto(builder, rules.clauses, "a rule");
  if (hasHead) cursor.accept("then");
  if (cursor.sees("{")) {
    const members = { ...membersOf(builder, rules, "a rule", { ...RULES, ...VALUES }), expected: "a clause or a rule" };
    readBlock(
      builder,
      alongWith(members, clauses, () => seesStatement(cursor, clauses)),
    );
  } else while (hasHead && seesStatement(cursor, clauses)) readStatement(builder, clauses);
  return rules;
};

const RULES: MemberReaders = { action: action(false), chance: action(true), rule: readRules, rules: readRules };

function readGoal(builder: Builder, start: number, isSubGoal: boolean, adjudicated: boolean): EObject {
  const { cursor } = builder;
  const goal = builder.create<BoardGame.Goal>(isSubGoal ? BoardGame.SubGoal : BoardGame.Goal, start);
  goal.adjudicated = adjudicated;
  builder.name(goal);
  const readThen = (): void => {
    const offset = cursor.offset;
    if (cursor.accept("then"))
      builder.set(
        goal,
        "result",
        builder.documented(() => readResult(builder)),
        offset,
      );
    else if (RESULT_KEYWORDS.includes(cursor.peek().image)) cursor.expect("then");
  };
  if (acceptColon(builder)) {
    if (cursor.sees("if")) throw cursor.mismatch("'when'");
    if (isSubGoal && cursor.accept("same", "as")) builder.links.one(goal, "sameAs", "Goal");
    readTrigger(builder, goal);
    if (cursor.sees("if"))
      throw cursor.mismatch("'when'", "It is written 'goal name: after action when test then result'.");
  }
  readThen();
  if (!cursor.sees("{")) return goal;
  readBlock(builder, membersOf(builder, goal, "a goal", GOALS));
  readThen();
  return goal;
}

const isInGoal = (owner: EObject): boolean => isInstanceOf(owner, BoardGame.Goal);

const GOALS: MemberReaders = {
  goal: (builder, start, owner) => readGoal(builder, start, isInGoal(owner), false),
  subgoal: (builder, start) => readGoal(builder, start, true, false),
  adjudicate(builder, start, owner) {
    const { cursor } = builder;
    const isSubGoal = (cursor.seesName(2) || cursor.peek(2).image === "?") && cursor.accept("subgoal");
    return readGoal(builder, start, isSubGoal || isInGoal(owner), true);
  },
};

/** What a level declares belongs to the game, and the level lists it. */
const readLevel: MemberReader = (builder, start, game) => {
  const { cursor, links, origin } = builder;
  const level = builder.create(BoardGame.Level, start);
  builder.name(level);
  if (!cursor.sees("{")) return level;
  const targets = { actions: "Action", rules: "Rules", goals: "Goal" } as const;
  const members = membersOf(builder, game, "a level", { ...RULES, ...GOALS, ...VALUES });
  const readMember = (): EObject | undefined => {
    const member = members.read() as BoardGame.Member | undefined;
    const list = Object.values(LEVEL_LINKS).find((one) => member && isInstanceOf(member, BoardGame[targets[one]]));
    if (list && member?.name)
      links.add({
        object: level,
        featureName: list,
        target: targets[list],
        name: member.name,
        offset: origin.startOf(member),
      });
    return member;
  };
  const readList = (): undefined => {
    const list = entryOf(LEVEL_LINKS, cursor.take().image);
    if (list) links.list(level, list, targets[list]);
  };
  const keywords = Object.keys(LEVEL_LINKS);
  const seesList = (): boolean => keywords.includes(cursor.peek().image) && !["{", ":"].includes(cursor.peek(3).image);
  readBlock(builder, alongWith({ ...members, read: readMember }, { keywords, read: readList }, seesList));
  return level;
};

export const BEHAVIOUR: MemberReaders = {
  ...RULES,
  ...GOALS,
  level: readLevel,
  event(builder, start) {
    const event = builder.create(BoardGame.Event, start);
    builder.name(event);
    event.parameters = readParameters(builder);
    return event;
  },
};
