import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { validateFiles, Workspace } from "../../src/index.js";
import { table } from "../games/bundled/support.js";
import { runCheck } from "../support/checks.js";
import { folderWith, SHARED } from "../support/cli.js";

const reference = JSON.parse(readFileSync(join(SHARED, "games", "reference.json"), "utf8"));

function expectCounts({ engine }, counts: number[]) {
  expect(counts.map((_, index) => engine.perft(index + 1))).toEqual(counts);
}

test("the acceptance check passes", () => {
  expect(runCheck("games")).toMatchObject({ status: 0, failures: [] });
});

describe("chess", () => {
  test.each([...reference.chess.standard, ...reference.chess.random])("$fen", async ({ fen, perft, moves }) => {
    expectCounts(await table("chess", fen), perft);
    if (!moves) return;
    // Others name the square passed even where no pawn can capture there.
    const withoutPassed = (position: string) => position.split(" ").toSpliced(3, 1);
    const kinds = { q: " Queen", r: " Rook", b: " Bishop", n: " Knight" };
    const steps = moves.split(" ").map((move) => `${move.slice(0, 2)} ${move.slice(2, 4)}${kinds[move[4]] ?? ""}`);
    expect(withoutPassed((await table("chess")).play(steps.join(";")))).toEqual(withoutPassed(fen));
  });
});

describe.each<[string, any]>(Object.entries(reference.kInARow.games))("tic-tac-toe %s", (_, expected) => {
  const { size, inRow, players } = expected;
  const settings = { size: `${size[0]}`, dimensions: `${size.length}`, inRow: `${inRow}`, players: `${players}` };

  test("moves", async () => expectCounts(await table("tic-tac-toe", undefined, settings), expected.perft));

  test.runIf(expected.games)("whole games", async () => {
    const { engine } = await table("tic-tac-toe", undefined, settings);
    const found = { wins: expected.wins.map(() => 0), draws: 0, games: 0 };
    const [positions, ends] = [new Set(), new Set()];
    const visit = () => {
      const moves = engine.moveCount();
      const board = expected.positions && engine.position().split(" ")[0];
      positions.add(board);
      for (let move = 0; move < moves; move++) {
        engine.play(move);
        visit();
        engine.undo();
      }
      if (moves > 0) return;
      ends.add(board);
      found.games++;
      if (engine.outcome() < 0) found.draws++;
      else found.wins[engine.outcome()]++;
    };
    visit();
    expect(expected).toMatchObject(found);
    if (expected.positions)
      expect([positions.size, ends.size]).toEqual([expected.positions, expected.terminalPositions]);
  });
});

test.each([
  ["connect-four", reference.connectFour.perft],
  ["reversi", reference.reversi.perft],
  ["checkers", reference.englishCheckers.perft],
  // After four placings no mill is closed. The fifth closes one in 16 * 6 * 21 * 20 ways, each with two men to take.
  ["nine-mens-morris", [24, 552, 12_144, 255_024, 255_024 * 20 + 16 * 6 * 21 * 20]],
])("%s from the start", async (name, counts) => {
  expectCounts(await table(name), counts);
});

test.each<any>(reference.englishCheckers.positions)("checkers at $board", async ({ board, toMove, perft }) => {
  expectCounts(await table("checkers", `${board} ${toMove}`), perft);
});

const { opening, positions } = reference.backgammon;

test.each([opening, ...positions])("backgammon at $gnubgId", async ({ mover, opponent, counts }) => {
  for (const sides of [`${mover} ${opponent} w`, `${opponent} ${mover} b`]) {
    const found = {};
    for (const roll of Object.keys(counts)) {
      const moves = (await table("backgammon", `${sides} ${roll[0] === roll[1] ? roll + roll : roll}`)).moves();
      found[roll] = moves.filter((move) => move !== "pass").length;
    }
    expect(found).toEqual(counts);
  }
});

test("the games that the design sketches are valid as they are written", async () => {
  const design = readFileSync(join(SHARED, "games", "rules.md"), "utf8");
  const sketches = Array.from(design.matchAll(/^game (\w+).*?^\}/gms), ([text, name]) => [`${name}.game`, text]);
  const workspace = new Workspace({ folder: folderWith(Object.fromEntries(sketches)).path });
  const reports = await validateFiles(workspace, ["."]);
  expect(reports).toHaveLength(5);
  expect(reports.flatMap(({ diagnostics }) => diagnostics)).toEqual([]);
  expect((await table(await workspace.load("Chess.game"))).engine.perft(4)).toBe(197_281);
});
