import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startEngine } from "../../../src/games/compile.js";
import { below, seededRandom } from "../../../src/games/play/random.js";
import { PROJECT } from "../../support/cli.js";
import { start } from "../play/support.js";
import { listingsIn } from "../support.js";
import { faultOf, PLACING, started } from "./support.js";

const UNBUNDLED = join(PROJECT, "test/games/rules/unbundled");
const COUNTING = `game Counting extends Chess {
  var checks per player = 0
  rule tally: on Check { me.checks := me.checks + 1 }
  goal Thrice: when me.checks = 3 then lose(me)
}`;
const BLOCKED = `game Blocked {
  board grid(2, 2)  player A  player B  fill digit in 1..4  piece Wall '#' neutral
  action build { choose c in cells->select(empty)  put(Wall, c, me) }
  piece Stone 'XO'  action drop { choose c in cells->select(empty)  put(Stone, c, c.north.owner) }
}`;

const games = [
  ...["backgammon", "tic-tac-toe", "nine-mens-morris"].map((name) => [name, name, {}]),
  ["a game with an empty notation", "game Bare extends TicTacToe { notation '' }", {}],
  ["a puzzle for two", "sudoku", { players: 2, box: 2 }],
  ...[COUNTING, BLOCKED, ...listingsIn("rules.md", "game")].map((text) => [text.split(" ")[1], text, {}]),
  ...readdirSync(UNBUNDLED)
    .filter((file) => /pig|nim|peg|kalah/.test(file))
    .map((file) => [file, readFileSync(join(UNBUNDLED, file), "utf8"), {}]),
];

test.each(games)("each position of %s gives the same game back", async (_, source, settings) => {
  const { engine, compiled } = await start(source, { settings });
  const [copy, random] = [startEngine(compiled), seededRandom(1)];
  const standing = (one) => [one.position(), one.hash(0), one.outcome(), one.ending(), one.moveCount()];
  for (let ply = 0; ply < 300; ply++) {
    expect(copy.load(engine.position())).toBe("");
    expect(standing(copy)).toEqual(standing(engine));
    if (engine.moveCount() === 0) engine.reset();
    else engine.play(below(engine.moveCount(), random));
  }
});

test.each([
  ["tic-tac-toe", "a1; b1; a2; b2; a3", "X../XO./XO. p2 main end:line,P1"],
  ["chess", "e2 e4", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"],
  ["chess", "f2 f3; e7 e5; g2 g4; d8 h4", "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3"],
  ["chess", Array(2).fill("g1 f3; g8 f6; f3 g1; f6 g8").join("; "), "w KQkq - 8 5 end:Repetition,draw"],
  [COUNTING, "e2 e4; f7 f6; d1 h5; g7 g6", "w KQkq - 0 3 checks=0,1"],
])("a position says what its notation leaves out, and no more: %#", async (source, moves, end) => {
  const game = await start(source);
  for (const move of moves.split("; ")) game.play(move);
  expect(game.position.slice(-end.length)).toBe(end);
});

test("what follows a notation may come in any order, and after a part that is left out", async () => {
  const game = await start(COUNTING, { position: "4k3/8/8/8/8/8/8/R3K3 w - - end:Thrice,Black checks=3,1" });
  expect(game.position).toBe("4k3/8/8/8/8/8/8/R3K3 w - - 0 1 checks=3,1 end:Thrice,Black");
  expect(game.result).toEqual({ winner: "Black", goal: "Thrice" });
});

test.each([
  [".../.../... white end:ful,draw", "Expected the goal that ended the game, one of full, but character 23"],
  [".../.../... white end:full,Red", "Expected the result, one of White Black draw"],
  [".../.../... white end:full,draw !", "but ' !' follows"],
])("%s is refused", async (position, words) => {
  expect((await faultOf(() => started(PLACING, { position }))).text).toContain(words);
});
