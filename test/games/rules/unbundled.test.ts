import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { compileGame, startEngine } from "../../../src/games/compile.js";
import { countSolutions, Game } from "../../../src/games/index.js";
import { validate, Workspace } from "../../../src/index.js";

const modelOf = (name: string) =>
  new Workspace().load(fileURLToPath(new URL(`unbundled/${name}.game`, import.meta.url)));

async function engineOf(name: string, position?: string, settings = {}) {
  return startEngine(await compileGame(await modelOf(name), { settings }), position);
}

// The counts are those that are widely quoted for each game's opening position.
test.each([
  ["xiangqi", [44, 1920, 79_666]],
  ["amazons", [2176]],
  ["lines-of-action", [36, 1244, 44_952]],
  ["ataxx", [16, 256, 6460, 155_888]],
  ["draughts", [9, 81, 658, 4265, 27_117]],
  ["shogi", [30, 900, 25_470]],
  ["ultimate-tic-tac-toe", [81, 720, 6336, 55_080]],
  ["peg-solitaire", [4, 12, 60, 400, 2960]],
  ["kalah", [6, 35, 185, 942, 4690, 23_233]],
])("%s, which the language was not designed on", async (name, counts) => {
  const engine = await engineOf(name);
  expect(counts.map((_, depth) => engine.perft(depth + 1))).toEqual(counts);
});

test("go captures a group with no liberty, and forbids suicide", async () => {
  const engine = await engineOf("go", "OO./XXO/... black", { size: "3" });
  engine.play(engine.findMove("c3"));
  expect(engine.position()).toBe("..X/XXO/... white 0");
  expect([engine.load(".X./X../... white"), engine.refusal("a3")]).toEqual([
    "",
    "The action 'place' ensures 'breathes(c)'.",
  ]);
});

test("in pig, a player rolls on until a one passes the turn", async () => {
  const engine = await engineOf("pig");
  const movers = ["roll", "throw 5", "roll", "throw 1"].map((move) => {
    engine.play(engine.findMove(move));
    return engine.mover();
  });
  expect([movers, engine.said()]).toEqual([[0, 0, 0, 1], "P1 loses the pot."]);
});

test("nim is valid without a piece", async () => {
  expect(validate(await modelOf("nim"))).toEqual([]);
  expect((await engineOf("nim")).perft(4)).toBe(4338);
});

test("in fox and geese, a piece's only symbol is that of the player who lists it", async () => {
  const engine = await engineOf("fox-and-geese");
  expect([1, 2, 3].map((depth) => engine.perft(depth))).toEqual([10, 54, 860]);
});

test("a binary puzzle's rows must differ as wholes", async () => {
  expect(countSolutions(await Game.start(await modelOf("binary")))).toEqual({ count: 72, exact: true });
});
