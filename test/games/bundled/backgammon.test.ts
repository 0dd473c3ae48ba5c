import { expect, test } from "vitest";
import { table } from "./support.js";

/** Counts by point, from each player's own view; 25 is the bar. */
const side = (counts) => Array.from({ length: 25 }, (_, index) => counts[index + 1] ?? 0).join();
const position = (white, black, rest: string) => `${side(white)} ${side(black)} ${rest}`;
const at = (white, black, dice: string) => table("backgammon", position(white, black, `w ${dice}`));

test("the higher of two different dice starts, and plays both", async () => {
  const game = await table("backgammon");
  expect([game.engine.isChance(), game.engine.moveCount()]).toEqual([true, 30]);
  expect(game.play("openingRoll 1 3")).toMatch(/ b 13$/);
  expect([game.engine.isChance(), game.engine.moveCount()]).toEqual([false, 16]);
});

test("a double is played four times", async () => {
  const game = await at({ 24: 1 }, { 24: 1 }, "-");
  expect(game.engine.moveCount()).toBe(36);
  expect(game.play("roll 2 2; 24 2, 22 2, 20 2, 18 2")).toBe(position({ 16: 1 }, { 24: 1 }, "b -"));
});

test("a lone checker is hit, and goes to the bar", async () => {
  const game = await at({ 10: 1 }, { 18: 1, 1: 1 }, "31");
  expect(game.play("10 3, 7 1")).toBe(position({ 6: 1 }, { 25: 1, 1: 1 }, "b -"));
  expect(game.engine.said()).toContain("Hit!");
});

test("a checker that cannot enter leaves only the pass", async () => {
  expect((await at({ 25: 1, 10: 1 }, { 1: 2, 3: 2 }, "31")).moves()).toEqual(["pass"]);
});

test("where only one die can be played, it is the larger", async () => {
  expect((await at({ 24: 1 }, { 10: 2 }, "63")).moves()).toEqual(["24 6"]);
});

test("no checker is borne off before all are home", async () => {
  const game = await at({ 20: 1, 2: 1 }, { 1: 1 }, "21");
  expect(game.engine.refusal("2 2, 20 1")).toContain("CollectChecker");
});

test("a higher number bears off only from the farthest point", async () => {
  const game = await at({ 4: 2, 2: 1 }, { 1: 1 }, "65");
  expect(game.moves()).toHaveLength(1);
  expect(game.play("4 6, 4 5")).toBe(position({ 2: 1 }, { 1: 1 }, "b -"));
});

test("the last checker off wins", async () => {
  const game = await at({ 1: 2 }, { 1: 1 }, "21");
  game.play("1 2, 1 1");
  expect(game.result()).toBe("White wins by AllCollected");
});
