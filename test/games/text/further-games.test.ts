import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { validateFiles, Workspace } from "../../../src/index.js";
import { table } from "../bundled/support.js";

const workspace = new Workspace({ folder: fileURLToPath(new URL("games", import.meta.url)) });

test.each([
  ["amazons", [2176]],
  ["kalah", [6, 35, 185, 942, 4690, 23_233]],
  ["lines-of-action", [36, 1244, 44_952]],
  // Heaps of 3, 4 and 5: each first move leaves as many moves as matches.
  ["nim", [12, 12 * 12 - (6 + 10 + 15)]],
])("%s, which is not bundled, has its well-known numbers of moves", async (name, counts) => {
  const { engine } = await table(await workspace.load(`${name}.game`));
  expect(counts.map((_, index) => engine.perft(index + 1))).toEqual(counts);
});

test("validate checks types, and points into the expression", async () => {
  const text =
    "game V extends TicTacToe {\n  override goal full: when stuck and\n    cells->exists(emtpy) then draw\n}";
  workspace.parse(text, { name: "variant.game" });
  const [{ diagnostics }] = await validateFiles(workspace, ["variant.game"]);
  expect(diagnostics).toMatchObject([{ at: { line: 3, column: 19 }, hint: "Did you mean 'empty'?" }]);
});

test("every bundled game passes validate", async () => {
  const reports = await validateFiles(new Workspace(), [fileURLToPath(new URL("../../../models", import.meta.url))]);
  expect(reports.length).toBeGreaterThanOrEqual(19);
  expect(reports.flatMap(({ diagnostics }) => diagnostics)).toEqual([]);
});
