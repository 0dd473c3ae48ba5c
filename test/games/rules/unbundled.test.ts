import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { compileGame, startEngine } from "../../../src/games/compile.js";
import { Workspace } from "../../../src/index.js";

async function engineOf(name: string, position?: string, settings = {}) {
  const model = await new Workspace().load(fileURLToPath(new URL(`unbundled/${name}.game`, import.meta.url)));
  return startEngine(await compileGame(model, { settings }), position);
}

// The counts are those that are widely quoted for each game's opening position.
test.each([
  ["xiangqi", [44, 1920, 79_666]],
  ["amazons", [2176]],
  ["lines-of-action", [36, 1244, 44_952]],
  ["ataxx", [16, 256, 6460, 155_888]],
  ["draughts", [9, 81, 658, 4265, 27_117]],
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
