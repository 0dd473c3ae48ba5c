import { describe, expect, test } from "vitest";
import { table } from "./support.js";

test.each([
  ["tic-tac-toe", {}, "a1; a2; b2; a3; c3", "P1 wins by line"],
  ["tic-tac-toe", {}, "b2; a1; a2; c2; b1; b3; c1; a3; c3", "draw by full"],
  ["tic-tac-toe", { dimensions: "3" }, "a1_1; a2_1; b2_2; a3_1; c3_3", "P1 wins by line"],
  ["tic-tac-toe", { size: "4", players: "3", inRow: "2" }, "a1; d1; a4; c3; c1", "P2 wins by line"],
  ["tic-tac-toe", { pattern: "Set{a1, b1, a2}" }, "a1; a3; b1; a2; c1", "playing"],
  ["tic-tac-toe", { pattern: "Set{a1, b1, a2}" }, "c3; a1; b3; a2; c2", "P1 wins by shape"],
  ["connect-four", {}, "a1; b1; b2; c1; d1; c2; c3; d2; g1; d3; d4", "P1 wins by line"],
  ["gomoku", {}, "h8; a1; i9; a2; j10; a3; k11; a4", "playing"],
  ["gomoku", {}, "h8; a1; i9; a2; j10; a3; k11; a4; g7", "P1 wins by line"],
  ["reversi", {}, "d3; c3; b3; d2; e1; d6; d7; e3; f4", "Black wins by MostDiscs"],
  ["hex", { size: "3" }, "a1; b1; b2; a2; c3", "Black wins by Bridge"],
  ["hex", { size: "3" }, "c1; a1; b2; b1; a3", "playing"],
  ["hex", { size: "3" }, "a1; a2; b1; b2; a3; c2", "White wins by Bridge"],
])("%s with %j: %s gives %s", async (name, settings, moves, result) => {
  const game = await table(name, undefined, settings);
  game.play(moves);
  expect(game.result()).toBe(result);
});

test("with random turns, lots are drawn before every mark", async () => {
  const game = await table("tic-tac-toe", undefined, { randomTurns: "true" });
  expect([game.engine.isChance(), game.moves()]).toEqual([true, ["drawLots P1", "drawLots P2"]]);
  game.play("drawLots P2; a1; drawLots P2; a2; drawLots P2; a3");
  expect(game.result()).toBe("P2 wins by line");
});

test("a disc falls to the lowest empty cell", async () => {
  const game = await table("connect-four");
  game.play("d1");
  expect(game.moves()).toEqual(["a1", "b1", "c1", "d2", "e1", "f1", "g1"]);
});

const board = (rows: Record<number, string>, mover: string) =>
  `${[8, 7, 6, 5, 4, 3, 2, 1].map((row) => rows[row] ?? "........").join("/")} ${mover}`;

test("in reversi, a player who cannot place a disc passes", async () => {
  const game = await table("reversi", board({ 1: "OX......" }, "black"));
  expect(game.moves()).toEqual(["pass"]);
  expect(game.play("pass; c1")).toContain("OOO.....");
});

describe("checkers", () => {
  test("a capture is forced, and goes on while it can", async () => {
    const game = await table("checkers", board({ 8: ".b.....b", 7: "..w.....", 5: "....w..." }, "black"));
    expect(game.moves()).toEqual(["b8 d6, d6 f4"]);
    game.play("b8 d6, d6 f4");
    expect(game.result()).toBe("Black wins by Blocked");
  });

  test("crowning ends the move", async () => {
    const game = await table("checkers", board({ 3: "b.......", 2: ".w.w...." }, "black"));
    expect(game.play("a3 c1")).toContain(board({ 2: "...w....", 1: "..B....." }, "white"));
  });

  test("kings that only shuffle draw", async () => {
    const game = await table("checkers", board({ 8: ".W......", 1: "......B." }, "black"));
    game.play("g1 h2; b8 a7; h2 g1; a7 b8; g1 h2; b8 a7; h2 g1; a7 b8");
    expect(game.result()).toBe("draw by Repetition");
  });
});

describe("nine men's morris", () => {
  const at = (position?: string) => table("nine-mens-morris", position);

  test("a mill takes a man, and not from a mill", async () => {
    const game = await at("XXX/X../.../....../.../.../OO. w 5 5");
    expect(game.moves().filter((move) => move.startsWith("g1"))).toEqual(["g1, b6"]);
  });

  test("men move along the lines, and the last three fly", async () => {
    const game = await at("XXX/.../.../....../.../O.O/O.O w 0 0");
    expect(game.moves().filter((move) => move.startsWith("a1"))).toEqual(["a1 a4", "a1 d1"]);
    game.play("a1 a4");
    expect(game.moves()).toContain("a7 e3");
  });

  test("a player with two men has lost", async () => {
    const game = await at("XX./X../.../.....O/.../O../OO. w 0 0");
    game.play("g4 g1, a7");
    expect(game.result()).toBe("White wins by TwoMenLeft");
  });
});
