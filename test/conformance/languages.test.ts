import { expect, test } from "vitest";
import { below } from "../../src/games/play/random.js";
import { contest, perfectPlayer, start } from "../games/play/support.js";
import { runCheck } from "../support/checks.js";

test("the acceptance check passes", () => {
  expect(runCheck("languages")).toMatchObject({ status: 0, failures: [] });
});

test("the robot loses none of 100 games of tic-tac-toe, against perfect or random play", async () => {
  const game = await start("tic-tac-toe");
  expect(contest(game, 100, perfectPlayer(game))).toEqual({ won: 0, drawn: 100, lost: 0 });
  expect(contest(game, 100, (random) => below(game.engine.moveCount(), random)).lost).toBe(0);
});

test("the robot beats random play in 95 of 100 games of connect four", async () => {
  const game = await start("connect-four");
  expect(contest(game, 100, (random) => below(game.engine.moveCount(), random)).won).toBeGreaterThanOrEqual(95);
});
