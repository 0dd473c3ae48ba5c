import { describe, expect, test } from "vitest";
import { table } from "./support.js";

const CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

test("the first moves are counted as everyone counts them", async () => {
  expect((await table("chess")).engine.perft(3)).toBe(8902);
});

test("a position is FEN, with a square passed only where a pawn can capture there", async () => {
  const chess = await table("chess");
  expect(chess.play("e2 e4; g8 f6")).toBe("rnbqkb1r/pppppppp/5n2/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2");
  expect(chess.play("e4 e5; d7 d5")).toBe("rnbqkb1r/ppp1pppp/5n2/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3");
  expect(chess.play("e5 d6")).toBe("rnbqkb1r/ppp1pppp/3P1n2/8/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 3");
});

describe("castling", () => {
  test("moves the rook too, and uses up the rights", async () => {
    expect((await table("chess", CASTLES)).play("e1 g1; e8 c8")).toBe("2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2");
  });

  test("a rook that moves or is captured loses its right", async () => {
    expect((await table("chess", CASTLES)).play("a1 a8")).toBe("R3k2r/8/8/8/8/8/8/4K2R b Kk - 0 1");
  });

  test.each([
    ["out of check", "4r1k1/8/8/8/8/8/8/4K2R w K - 0 1"],
    ["through check", "5rk1/8/8/8/8/8/8/4K2R w K - 0 1"],
    ["into check", "6rk/8/8/8/8/8/8/4K2R w K - 0 1"],
    ["past a piece", "6k1/8/8/8/8/8/8/4KB1R w K - 0 1"],
    ["without the right", "6k1/8/8/8/8/8/8/4K2R w - - 0 1"],
    ["without the rook", "6k1/8/8/8/8/8/P7/4K3 w K - 0 1"],
  ])("is not allowed %s", async (_, position) => {
    expect((await table("chess", position)).moves()).not.toContain("e1 g1");
  });
});

test("a pawn on the last rank must become one of four pieces", async () => {
  const chess = await table("chess", "8/P6k/8/8/8/8/7P/K7 w - - 0 1");
  const promotions = ["Bishop", "Knight", "Queen", "Rook"].map((kind) => `a7 a8 ${kind}`);
  expect(chess.moves().filter((move) => move.startsWith("a7"))).toEqual(promotions);
  expect(chess.play("a7 a8 Knight")).toBe("N7/7k/8/8/8/8/7P/K7 b - - 0 1");
});

test("check is announced, and a move that ignores it is refused by its rule", async () => {
  const chess = await table("chess");
  chess.play("e2 e4; f7 f6; d1 h5");
  expect(chess.engine.said()).toContain("Check!");
  expect(chess.moves()).toEqual(["g7 g6"]);
  expect(chess.engine.refusal("a7 a6")).toContain("stayOutOfCheck");
});

test.each([
  [undefined, "f2 f3; e7 e5; g2 g4; d8 h4", "Black wins by Checkmate"],
  ["7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "f1 f7", "draw by Stalemate"],
  [undefined, "g1 f3; g8 f6; f3 g1; f6 g8; g1 f3; g8 f6; f3 g1", "playing"],
  [undefined, "g1 f3; g8 f6; f3 g1; f6 g8; g1 f3; g8 f6; f3 g1; f6 g8", "draw by Repetition"],
  [CASTLES, "e1 e2; e8 e7; e2 e1; e7 e8; e1 e2; e8 e7; e2 e1; e7 e8", "playing"],
  ["7k/8/6K1/8/8/8/8/R7 w - - 98 80", "a1 a2", "playing"],
  ["7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1 a2", "draw by FiftyMoves"],
  ["7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1 a8", "White wins by Checkmate"],
])("from %s, %s gives: %s", async (position, moves, result) => {
  const chess = await table("chess", position);
  chess.play(moves);
  expect(chess.result()).toBe(result);
});

test.each([
  ["bare kings", "8", true],
  ["a knight", "N7", true],
  ["a bishop", "b7", true],
  ["bishops on one colour", "B1b1B3", true],
  ["bishops on both colours", "Bb6", false],
  ["two knights", "NN6", false],
  ["a knight and a bishop", "N1b5", false],
  ["a pawn", "P7", false],
])("dead material: %s", async (_, row, isDead) => {
  const chess = await table("chess", `6k1/8/8/8/${row}/8/8/6K1 w - - 0 1`);
  expect(chess.result()).toBe(isDead ? "draw by DeadMaterial" : "playing");
});
