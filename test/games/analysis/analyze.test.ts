import { describe, expect, test } from "vitest";
import { analysisJson } from "../../../src/games/analysis/analyze.js";
import { analyze, compareGames } from "../../../src/games/index.js";
import { circling, modelOf } from "../play/support.js";

const analysisOf = async (game: string, options = {}) => analyze(await modelOf(game), options);

test("tic-tac-toe has its known numbers", async () => {
  const analysis = await analysisOf("tic-tac-toe");
  expect(analysis).toMatchObject({
    ...{ exact: true, winnable: true, endless: false, games: 255_168, wins: [131_184, 77_904], draws: 46_080 },
    ...{ positions: 5478 - 958, length: { shortest: 5, longest: 9 }, branching: { most: 9 } },
  });
  expect(analysis.chances.wins[0].value).toBeCloseTo(737 / 1260, 10);
  expect(analysis.chances.draws.value).toBeCloseTo(8 / 63, 10);
  expect(analysis.neverFired).toContainEqual({ kind: "goal", name: "shape" });
  expect(analysis.neverFired).not.toContainEqual({ kind: "goal", name: "line" });
});

test("an estimate's intervals hold the exact figures, and a seed repeats it", async () => {
  const settings = { randomTurns: true };
  const exact = await analysisOf("tic-tac-toe", { settings });
  const estimate = await analysisOf("tic-tac-toe", { settings, games: 2010 });
  expect([exact.exact, estimate.exact, estimate.games]).toEqual([true, false, 2010]);
  expect(exact.chances.wins[0].value).toBe(exact.chances.wins[1].value);
  const { low, high } = estimate.chances.wins[0];
  expect(exact.chances.wins[0].value).toSatisfy((value: number) => low < value && value < high && high - low < 0.05);
  expect(Math.abs(estimate.length.mean - exact.length.mean)).toBeLessThan(2 * estimate.length.margin);
  expect(await analysisOf("tic-tac-toe", { settings, games: 2010 })).toEqual(estimate);
  expect(await analysisOf("tic-tac-toe", { settings, games: 2010, seed: 2 })).not.toEqual(estimate);
});

test("only a proof makes a game unwinnable", async () => {
  const settings = { players: 5 };
  expect((await analysisOf("tic-tac-toe", { settings })).winnable).toBe(false);
  expect((await analysisOf("tic-tac-toe", { settings, games: 100 })).winnable).toBe(null);
  expect(await analysisOf("futoshiki", { games: 1 })).toMatchObject({ winnable: true, solutions: "one" });
  const position = "12....3...4.....";
  expect(await analysisOf("sudoku", { settings: { box: 2 }, position, games: 1 })).toMatchObject({
    winnable: false,
    solutions: "none",
  });
});

test("counts keep every digit", async () => {
  const analysis = await analysisOf(`game Long {
    board grid(1)  player A  var made = 0 within 0..40
    action go { choose n in 1..7  made := made + 1 }
    goal done: after go when made = 40 and n > 1 then win(me)
    goal over: when made = 40 then draw
  }`);
  expect(analysis).toMatchObject({ games: 7n ** 40n, wins: [6n * 7n ** 39n], draws: 7n ** 39n });
  expect(analysisJson(analysis)).toContain(`"games": ${7n ** 40n},`);
});

test("a game that goes round in circles is proved endless, and then sampled", async () => {
  expect(await analysisOf(circling("goal far: when at = 3 and at = 2 then win(me)"))).toMatchObject({
    ...{ exact: false, endless: true, winnable: false, wins: [0, 0] },
    unfinished: expect.toSatisfy((games: number) => games > 100),
    neverFired: [{ kind: "goal", name: "far" }],
  });
});

test("lines that meet are kept apart where history matters", async () => {
  const analysis = await analysisOf(circling("goal again: when repeats >= 2 then draw"));
  const games = (at: number, mover: number, seen: string[]): number =>
    seen.includes(`${at} ${mover}`)
      ? 1
      : [1, 2].reduce((sum, by) => sum + games((at + by) % 4, 1 - mover, [...seen, `${at} ${mover}`]), 0);
  expect(analysis).toMatchObject({ exact: true, games: games(0, 0, []) });
});

test("a game that is over at its start is one game", async () => {
  const analysis = await analysisOf("sudoku", { settings: { box: 2 }, position: "1234341221434321" });
  expect(analysis).toMatchObject({ exact: true, games: 1, wins: [1], winnable: true });
});

describe("comparing", () => {
  const compare = async (first: string, second: string, options = {}) =>
    compareGames(await modelOf(first), await modelOf(second), options);

  test("Sudoku is nearer to Futoshiki than to chess, from either side", async () => {
    const { distance } = await compare("sudoku", "futoshiki");
    expect(distance).toBeLessThan((await compare("sudoku", "chess")).distance - 0.1);
    expect((await compare("futoshiki", "sudoku")).distance).toBe(distance);
  });

  test("a game is itself, in any format and through extends", async () => {
    expect(await compare("models/chess.xml", "models/chess.game")).toEqual({ distance: 0, differences: [] });
    expect(await compare("chess", "game Same extends Chess { description 'New' }")).toEqual({
      distance: 0,
      differences: [],
    });
  });

  test("it names the parts that differ", async () => {
    const variant = "game V extends TicTacToe { override goal full: when stuck then win(me)  action pass { } }";
    expect((await compare("tic-tac-toe", variant, { settings: { size: "4" } })).differences).toEqual([
      { kind: "change", part: "parameter", name: "size" },
      { kind: "change", part: "goal", name: "full" },
      { kind: "add", part: "action", name: "pass" },
    ]);
    const goals = ["goal one: when at = 3 then draw", "goal two: when at > 1 then win(me)"];
    const swapped = goals.toReversed().join(" ").replace("two", "late");
    expect((await compare(circling(goals.join(" ")), circling(swapped))).differences).toEqual([
      { kind: "rename", part: "goal", name: "two", newName: "late" },
      { kind: "change", part: "order of goals", name: "" },
    ]);
  });

  test("BGD games compare too", async () => {
    const { distance, differences } = await compare("models/gobang.bgd", "models/noughts-and-crosses.bgd");
    expect(distance).toSatisfy((value: number) => value > 0 && value < 1);
    expect(differences).toContainEqual({ kind: "change", part: "board", name: "" });
  });
});
