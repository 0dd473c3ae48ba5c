import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listingsIn } from "../games/support.js";
import { folderWith, PROJECT } from "../support/cli.js";

const lastLine = (text: string) => text.trimEnd().split("\n").at(-1);

test.each(["playing.md", "analysis.md"].flatMap((page) => listingsIn(page, "console")))(
  "the manual shows what happens (%#)",
  (listing) => {
    const [call, ...shown] = listing.trimEnd().split("\n");
    const typed = shown.filter((line) => line.startsWith("> "));
    const { stdout, status } = folderWith().mdd(
      call.split(" ").slice(2),
      typed.map((line) => `${line.slice(2)}\n`).join(""),
    );
    expect(stdout.trimEnd().split("\n")).toEqual(shown.filter((line) => !typed.includes(line)));
    expect(status).toBe(0);
  },
);

test.each(["playing.md", "analysis.md"].flatMap((page) => listingsIn(page, "js")))(
  "the manual's code runs (%#)",
  async (listing) => {
    const modules = { mdd: await import("../../src/index.js"), "mdd/games": await import("../../src/games/index.js") };
    const code = listing
      .replace(/^import (.*) from (".*");$/gm, "const $1 = modules[$2];")
      .replace(/^(.*); \/\/ → (.*)$/gm, "expect($1).toEqual($2);");
    expect.hasAssertions();
    await new Function("modules", "expect", `return (async () => {${code}})()`)(modules, expect);
  },
);

test("a match is saved with its rules and its robot, and goes on", () => {
  const game = "game Mine extends TicTacToe { override parameter inRow = 2 }";
  const { mdd, read } = folderWith({ "mine.game": game, "notes.txt": "precious" });
  const first = mdd(
    ["play", "mine.game", "--robot", "p2", "--seed", "1"],
    "\uFEFFb2\r\nsave notes.txt\r\nsave my match.json\r\nquit",
  );
  expect(first.stdout).toContain("notes.txt: error: The file is there already");
  expect(read("notes.txt")).toBe("precious");
  const { moves } = JSON.parse(read("my match.json"));
  const resumed = folderWith({ "m.json": read("my match.json") });
  const { stdout } = resumed.mdd(["play", "--resume", "m.json", "--save", "m.json"], moves[1] === "a1" ? "a2" : "a1");
  expect(lastLine(stdout)).toBe("P1 wins!");
  expect(JSON.parse(resumed.read("m.json"))).toMatchObject({ winner: "P1", seats: [{}, { robot: true }] });
});

test("a BGGL program has the console to itself", () => {
  const { mdd } = folderWith({ "game.bggl": readFileSync(join(PROJECT, "models/hexapawn.bggl")) });
  const { stdout, stderr, status } = mdd(["play", "game.bggl"]);
  expect([stdout.length > 0, status]).toEqual([true, 1]);
  expect(stderr).toMatch(/^game\.bggl:\d+:\d+: error: .*input/);
});

test("an estimate does not depend on the number of threads", () => {
  const run = (threads: string) =>
    folderWith().mdd(["analyze", "reversi", "--games", "1500", "--json", "--threads", threads]).stdout;
  const alone = run("1");
  expect(JSON.parse(alone).results).toMatchObject([{ exact: false, games: 1500 }]);
  expect(run("3")).toBe(alone);
});

test.each([
  [["play", "tic-tac-toe", "--robot", "3"], "There is no seat '3'."],
  [["analyze", "tic-tac-toe", "--vary", "players=5..2"], "A range goes upwards"],
  [["analyze", "tic-tac-toe", "--vary", "players=2,11"], "The parameter 'players' cannot be '11'."],
])("%j is a wrong call", (args, message) => {
  const { stderr, status } = folderWith().mdd(args);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});

test("play warns of rules that are seldom meant", () => {
  const { mdd } = folderWith({
    "fox.game": "game Fox extends TicTacToe { override player P  player Q  piece Fox 'F' }",
  });
  expect(mdd(["play", "fox.game"], "")).toMatchObject({ status: 0, stderr: expect.stringContaining("has one symbol") });
});
