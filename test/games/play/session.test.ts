import { expect, test } from "vitest";
import { Session } from "../../../src/games/play/session.js";
import { start } from "./support.js";

async function sessionOf(name: string, robots: boolean[], options = {}) {
  const game = await start(name, options);
  let printed: string[] = [];
  const print = (text: string) => printed.push(text);
  const session = new Session(game, { robots, seed: "1", isFancy: false, print, onChange() {}, save: () => "" });
  session.begin();
  const say = (line: string) => {
    printed = [];
    session.hear(line);
    return printed.join("\n");
  };
  return { game, session, say };
}

test("an illegal move is answered with its rule, and a mistyped command with the right one", async () => {
  const { game, say } = await sessionOf("sudoku", [false]);
  expect(say("a9 3")).toContain("lines");
  expect(say("undoo")).toContain("Did you mean 'undo'?");
  expect(say("moves A9")).toBe("a9 2   a9 4   a9 5   a9 9");
  expect(game.history).toEqual([]);
});

test("undo takes back the robot's answer too", async () => {
  const { game, say } = await sessionOf("tic-tac-toe", [true, false]);
  expect(say("undo")).toBe("You have no move to take back.");
  const { position } = game;
  expect(say(game.moves()[0])).toContain("P1 plays");
  expect(say("undo")).toContain("Took back");
  expect([game.position, game.history.length]).toEqual([position, 1]);
});

test("undo does not change the dice", async () => {
  const { game, say } = await sessionOf("backgammon", [false, false]);
  say(game.moves()[0]);
  const roll = game.history.at(-1);
  say("undo");
  say(game.moves()[1]);
  expect(game.history).toEqual([expect.any(String), expect.any(String), roll]);
});

test.each([
  ["hex", { size: 2 }, "a1", ["2  .   .", "  1  X   .", "       a   b"]],
  [
    "tic-tac-toe",
    { size: 2, dimensions: 3 },
    "a2_2",
    ["  _1      _2", "2 . .   2 X .", "1 . .   1 . .", "  a b     a b"],
  ],
  ["tic-tac-toe", { dimensions: 1 }, "2", [". X .", "1 2 3"]],
  ["models/noughts-and-crosses.bgd", {}, "add 0,2", ["0 . . X", "1 . . .", "2 . . .", "  0 1 2"]],
])("%s is drawn with its labels", async (name, settings, move, lines) => {
  const game = await start(name, { settings });
  game.play(move);
  expect(String(game).split("\n")).toEqual(lines);
});

test.each([
  ["futoshiki", "2 │ . < 4   .   . < 3 │"],
  ["kakuro", "5  \\11│  .  │  .  │  .  │ 8\\"],
  ["suguru", "4 │ . │ . │ 3   .   . │"],
  ["backgammon", " X  .  .  .  O  .  O  .  .  .  .  X"],
  ["nine-mens-morris", " . a4 ─ . b4 ─ . c4          . e4 ─ . f4 ─ . g4"],
])("%s shows its marks", async (name, line) => {
  expect(String(await start(name)).split("\n")).toContain(line);
});

test("the board shows the numbers on its cells and the game's variables, but no bookkeeping", async () => {
  const game = await start(`game Heaps {
    board grid(3)  player A  player B
    var heap per cell = 5 * (x - 1)  var limit = 2  var began = false  tally turns = 1
    rules Inner { var hidden = 1 }
    action take { choose c in cells  c.heap -= 1 }
    goal g: when stuck then draw
  }`);
  expect(String(game).split("\n")).toEqual([expect.stringMatching(/^ *\. +5 +10$/), expect.any(String), "limit: 2"]);
});
