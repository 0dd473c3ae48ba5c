import { expect, test } from "vitest";
import { analyze, solve } from "../../../src/games/index.js";
import { validate } from "../../../src/index.js";
import { modelOf, start } from "../play/support.js";
import { faultOf } from "./support.js";

/** With no board. Above the target is a loss, and stopping one short of it a draw. */
const counting = (seats: number, target = 4) => `game Counting {
  player P[${seats}]  var total = 0
  action add { choose n in 2..3  total := total + n }
  goal Over: after add when total > ${target} then lose(me)
  goal Exact: when total = ${target} then win(me)
  goal Near: when total = ${target} - 1 then draw
}`;

test.each([
  [1, "2; 2", { winner: "P", goal: "Exact" }],
  [1, "3", { winner: null, goal: "Near" }],
  [1, "2; 3", { winner: null, loser: "P", goal: "Over" }],
  [2, "2; 3", { winner: "P1", goal: "Over" }],
])("with %i seats, %s ends as %o", async (seats, moves, result) => {
  const game = await start(counting(seats));
  for (const move of moves.split("; ")) game.play(move);
  expect(game.result).toEqual(result);
});

test("among three, a loss does not say who wins", async () => {
  expect(await faultOf(() => start(counting(3)))).toMatchObject({ line: 4, marked: "lose(me)" });
});

test("a game without a board is valid, and is its variables", async () => {
  expect(validate(await modelOf(counting(2)))).toEqual([]);
  const game = await start(counting(2), { position: "p2 2" });
  expect([String(game), game.position]).toEqual(["total: 2", "p2 2"]);
});

test("losses are counted apart from draws", async () => {
  const model = await modelOf(counting(1));
  const chances = { draws: { value: 0.5 }, losses: { value: 0.25 } };
  expect(await analyze(model)).toMatchObject({ games: 3, wins: [1], draws: 1, losses: 1, chances });
  const { wins, draws, losses } = await analyze(model, { games: 400 });
  expect([wins[0] + draws + losses, losses > 70 && losses < 130]).toEqual([400, true]);
});

test("a game for one is won, or has no solution", async () => {
  expect(solve(await start(counting(1)))).toEqual({ result: "win", winner: "P", move: "2" });
  expect(solve(await start(counting(1, 1)))).toEqual({ result: "unsolvable" });
});

test("a game without a board has no cells to ask for", async () => {
  const fault = await faultOf(() => start(counting(1).replace("2..3", "cells.x")));
  expect(fault.text).toContain("Add one, as in 'board grid(8, 8)'.");
});
