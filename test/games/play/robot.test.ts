import { expect, test } from "vitest";
import { contest, perfectPlayer, start } from "./support.js";

test("it holds tic-tac-toe against perfect play", async () => {
  const game = await start("tic-tac-toe");
  expect(contest(game, 6, perfectPlayer(game))).toEqual({ won: 0, drawn: 6, lost: 0 });
});

test("it gives mate, and leaves the game as it was", async () => {
  const position = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
  const game = await start("chess", { position });
  expect(game.suggest({ seed: 1 })).toBe("a1 a8");
  expect(game.position).toBe(position);
});

test.each(["sudoku", "kakuro", "hidato"])("it solves %s", async (name) => {
  const game = await start(name);
  while (!game.result) game.play(game.suggest());
  expect(game.result).toEqual({ winner: "Solver", goal: "Solved" });
});

test.each([
  ["forks king and rook", "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 w - - 0 1", "d5 c7"],
  ["takes the rook, and not the guarded pawn", "4k3/pp3p2/4p3/r2p4/8/8/PP1Q1PP1/5K2 w - - 0 1", "d2 a5"],
  ["mates in two", "r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1", "e2 e8"],
])("at chess it %s", async (_, position, move) => {
  expect((await start("chess", { position })).suggest({ seed: 1 })).toBe(move);
});
