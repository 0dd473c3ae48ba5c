// For each metaclass: the base class of its members, and what their constructors and overriding methods say.
import { upperSnake } from "./names.js";
import { list, string } from "./text.js";

const strings = (texts) => list(texts.map(string));

/** Each of these gives a method only where the base class's own would not do. */
const flag = (name, value, usual) => value !== usual && { type: "boolean", name, value };
const texts = (name, values) => values.length > 0 && { type: "List<String>", name, value: strings(values) };
const links = (name, base, classes) =>
  classes.length > 0 && { type: `List<Class<? extends ${base}>>`, name, value: list(classes) };

const appearance = (element) => [
  texts("getSymbols", element.symbols),
  texts("getGlyphs", element.glyphs),
  flag("isVisible", !element.invisible, true),
];

const reaction = ({ timing, triggers }, java) => [
  timing !== "untimed" && { type: "Timing", name: "getTiming", value: `Timing.${upperSnake(timing, "")}` },
  links("getTriggers", "Member", java.classLiterals(triggers)),
];

const goal = {
  base: "Goal",
  noun: "goal",
  construct: (member, java) => ({ more: member.subGoals.length > 0 ? [java.instances(member.subGoals)] : [] }),
  overrides: (member, java) => [...reaction(member, java), flag("isAdjudicated", member.adjudicated, false)],
};

/** In the order in which members get their names, so that of two alike, the one nearer to the players keeps its own. */
export const KINDS = {
  MovableElement: {
    base: "MovableElement",
    noun: "piece",
    construct: ({ neutral }) => (neutral ? { more: ["null"] } : { parameters: ["Player owner"], more: ["owner"] }),
    overrides: appearance,
  },
  Board: {
    base: "Board",
    noun: "board",
    overrides: (board) => [...appearance(board), flag("allowsStacks", board.stacks, false)],
  },
  NonMovableElement: { base: "NonMovableElement", noun: "element", overrides: appearance },
  Player: {
    base: "Player",
    noun: "player",
    construct: ({ count }) =>
      count === null
        ? { parameters: ["int seat"], more: ["seat"] }
        : { parameters: ["int seat", "String name"], name: "name", more: ["seat"] },
    overrides: (player, java) => [
      links("getPieceKinds", "MovableElement", java.classLiterals(player.movableElements)),
      links("getActions", "Action", java.classLiterals(player.actions)),
      links("getGoals", "Goal", java.classLiterals(player.goals)),
    ],
  },
  GameState: { base: "GameState", noun: "state" },
  Event: { base: "Event", noun: "event" },
  Rules: {
    base: "Rules",
    noun: "rule",
    construct: ({ actions, rules }, java) => ({
      more: actions.length + rules.length > 0 ? [java.instances(actions), java.instances(rules)] : [],
    }),
    overrides: reaction,
  },
  Goal: goal,
  SubGoal: goal,
  Action: {
    base: "Action",
    noun: "action",
    overrides: (action, java) => [
      flag("isChance", action.chance, false),
      links("getEvents", "Event", java.classLiterals(action.events)),
    ],
  },
  Level: {
    base: "Level",
    noun: "level",
    overrides: (level, java) => [
      links("getActions", "Action", java.classLiterals(level.actions)),
      links("getRules", "Rules", java.classLiterals(level.rules)),
      links("getGoals", "Goal", java.classLiterals(level.goals)),
    ],
  },
};
