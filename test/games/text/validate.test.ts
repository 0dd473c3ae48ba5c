import { expect, test } from "vitest";
import { validateFiles, Workspace } from "../../../src/index.js";
import { folderWith, PROJECT } from "../../support/cli.js";

test("validate finds .game files in a folder, checks their types, and points into the expression", async () => {
  const text =
    "game V extends TicTacToe {\n  override goal full: when stuck and\n    cells->exists(emtpy) then draw\n}";
  const [{ diagnostics }] = await validateFiles(new Workspace({ folder: folderWith({ "v.game": text }).path }), ["."]);
  expect(diagnostics).toMatchObject([{ at: { file: "v.game", line: 3, column: 19 }, hint: "Did you mean 'empty'?" }]);
});

test("every bundled game passes", async () => {
  const reports = await validateFiles(new Workspace({ folder: PROJECT }), ["models"]);
  expect(reports.map(({ file }) => file)).toEqual(expect.arrayContaining(["models/chess.game", "models/hidato.game"]));
  expect(reports.flatMap(({ diagnostics }) => diagnostics)).toEqual([]);
});

test.each([
  ["piece Fox 'F'", ["one-symbol"]],
  ["piece Fox 'F' neutral", []],
  ["piece Fox  var pips = 0  chance roll { choose n in 1..6  pips := n }", ["endless-chance"]],
  ["piece Fox  var pips = 0  chance roll { require pips = 0  choose n in 1..6  pips := n }", []],
])("%s draws the warnings %j", async (members, codes) => {
  const text = `game V {
    board grid(3)  player A  player B  ${members}
    action a { put(Fox, cellAt(1)) }  goal g: when stuck then draw
  }`;
  const [{ diagnostics }] = await validateFiles(new Workspace({ folder: folderWith({ "v.game": text }).path }), ["."]);
  expect(diagnostics).toMatchObject(codes.map((code) => ({ severity: "warning", code, at: { line: 2 } })));
});
