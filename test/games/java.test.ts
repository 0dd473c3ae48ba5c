import { expect, test } from "vitest";
import { generate } from "../../src/index.js";
import { modelOf, sample } from "./bgd/support.js";
import { bundledGame, gameXml, parseGame } from "./support.js";

async function filesOf(model, template = "java", settings = {}) {
  const files = await generate(model, { template, settings });
  return Object.fromEntries(files.map(({ path, text }) => [path.replace(/^[^/]*\//, ""), text]));
}

test("a game of names alone gives the paper's classes, and a Main that says what it lacks", async () => {
  const draft = parseGame(
    gameXml('<dynamicGameElements name="Goose" count="13"/><gamePlayers name="Flock" movableElements="Goose"/>'),
  );
  const files = await filesOf(draft);
  expect(Object.keys(files).filter((path) => /\/|Goose|Flock/.test(path))).toEqual(["Goose.java", "Flock.java"]);
  expect(files["Main.java"]).toMatch(/cannot be played yet.*no cells/s);
  await expect(filesOf(draft, "typescript")).rejects.toThrow(/no cells/);
});

test("a wrong rule stops the generator", async () => {
  const chess = await bundledGame("chess");
  chess.root.goals[0].condition = "stuk";
  await expect(filesOf(chess)).rejects.toThrow(/stuk/);
});

test("settings reach the parameters, also of an inherited game", async () => {
  const files = await filesOf(await bundledGame("tic-tac-toe"), "java", { size: "4", players: "3" });
  expect(files["GameEngine.java"]).toContain("int SIZE = 4;");
  expect(files["GameEngine.java"]).toContain('new P(0, "P1"), new P(1, "P2"), new P(2, "P3")');
  expect((await filesOf(await bundledGame("letter-sudoku"), "typescript"))["index.ts"]).toContain(
    'SYMBOLS = ["A", "B"',
  );
});

test.each([
  ["gobang.bgd", { size: "4" }, /no parameters/],
  ["hexapawn.bggl", { pakage: "a" }, /Did you mean 'package'/],
])("%s refuses %o", async (file, settings, message) => {
  await expect(filesOf(modelOf(sample(file), file), "java", settings)).rejects.toThrow(message);
});

test("a member's class quotes its rules", async () => {
  expect((await filesOf(await bundledGame("chess")))["Stalemate.java"]).toContain(
    " * goal Stalemate: when stuck then draw",
  );
});
