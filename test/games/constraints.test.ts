import { expect, test } from "vitest";
import { checkConformance } from "../../src/validate/index.js";
import { everyFeature, gameXml, parseGame } from "./support.js";

/** A valid game with one part on each line, from line 2. */
const PARTS = {
  board: '<board name="Board"/>',
  pieces: '<dynamicGameElements name="Stone"/>',
  players: '<gamePlayers name="Solo" movableElements="Stone"/>',
  rules: '<gameRules name="a"/><gameRules name="b"/>',
  goals: '<goals name="Win"/>',
  levels: '<levels name="main" rules="a b"/>',
};

function problemsWith(changes: object, attributes?: string) {
  const game = parseGame(gameXml(Object.values({ ...PARTS, ...changes }).join("\n"), attributes));
  return checkConformance(game).map(({ at, severity, message }) => ({ line: at?.line, severity, message }));
}

const broken = (line: number, words: string) => ({ line, severity: "error", message: expect.stringContaining(words) });

test.each([
  ["the plain game", {}],
  [
    "a sub-goal that is another goal",
    { goals: '<goals name="A"><subGoals name="S" sameAs="B"/></goals><goals name="B"/>' },
  ],
  ["levels that share some rules", { levels: '<levels name="main" rules="a b"/><levels name="end" rules="a"/>' }],
])("%s is valid", (_, changes) => {
  expect(problemsWith(changes)).toEqual([]);
});

test("a game that uses every feature is valid", () => {
  expect(checkConformance(everyFeature())).toEqual([]);
});

test.each([
  ["no board", { board: "" }, [broken(1, "has no board")]],
  ["no level", { levels: "" }, [broken(1, "has no level")]],
  ["no player", { players: "" }, [broken(1, "has no player")]],
  ["a player with no piece", { players: '<gamePlayers name="Solo"/>' }, [broken(4, "nothing to move")]],
  [
    "two levels with the same rules in another order",
    { levels: '<levels name="main" rules="a b"/>\n<levels name="end" rules="b a"/>' },
    [broken(7, "same rules"), broken(8, "same rules")],
  ],
  [
    "a goal that is its own sub-goal",
    { goals: '<goals name="Win">\n<subGoals name="Step" sameAs="Win"/></goals>' },
    [broken(6, "own sub-goals"), broken(7, "own sub-goals")],
  ],
  [
    "a circle through two goals, which a third only leads into",
    {
      goals: `<goals name="A"><subGoals name="A1"><subGoals name="A2" sameAs="B"/></subGoals></goals>
        <goals name="B"><subGoals name="B1" sameAs="A"/></goals>
        <goals name="C"><subGoals name="C1" sameAs="A"/></goals>`,
    },
    [6, 6, 6, 7, 7].map((line) => broken(line, "own sub-goals")),
  ],
])("%s is an error", (_, changes, expected) => {
  expect(problemsWith(changes)).toEqual(expected);
});

test("a game that extends another may inherit its board, levels and players", () => {
  const changes = { board: "", levels: "", players: '<gamePlayers name="Solo" inherited="true"/>' };
  expect(problemsWith(changes, 'gameName="Variant" extends="Base"')).toEqual([]);
});
