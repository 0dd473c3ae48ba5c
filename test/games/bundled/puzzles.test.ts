import { expect, test } from "vitest";
import { table } from "./support.js";

/** In reading order. A separate backtracking program found each, and found no other. */
const SOLUTIONS = {
  sudoku: "254367198 376189425 189542673 492736581 617895342 538214769 763921854 941658237 825473916",
  "letter-sudoku": "AGECFIBHD FIDHABEGC CHBDEGFIA EFIBCHADG HBGADEICF DACIGFHEB BEFGHDCAI IDAEBCGFH GCHFIADBE",
  futoshiki: "52431 23154 45312 14523 31245",
  kakuro: "21 821 395 613 298 26",
  suguru: "24121 35354 21412 35353 42141",
  tatami: "231213 312321 231213 123132 312321 123132",
  hidato: "8,10,11,13,14,15 9,7,12,35,17,16 2,1,6,36,34,18 3,5,29,33,32,19 4,27,28,30,31,20 26,25,24,23,22,21",
};

test.each(Object.entries(SOLUTIONS))("%s is won by filling in its solution", async (name, solution) => {
  const game = await table(name);
  const symbols = solution.split(" ").flatMap((row) => row.split(row.includes(",") ? "," : ""));
  for (const [index, cell] of game.info.board.cells.entries())
    if (game.engine.fillAt(index) < 0) game.play(`${cell.name} ${symbols[index]}`);
  expect(game.result()).toBe("Solver wins by Solved");
});

test.each([
  ["sudoku", "a9 7", "lines"],
  ["sudoku", "a9 8", "boxes"],
  ["futoshiki", "a2 5", "order"],
  ["kakuro", "a6 1; b6 1", "distinct"],
  ["kakuro", "a6 1; b6 4", "totals"],
  ["suguru", "e5 2", "small"],
  ["suguru", "b5 3", "apart"],
  ["tatami", "b5 3", "apart"],
  ["hidato", "b6 7", "distinct"],
])("in %s, the last of %s breaks the rule %s", async (name, moves, rule) => {
  const game = await table(name);
  expect(() => game.play(moves)).toThrow(rule);
});

test("several players fill a sudoku in turn, and the last cell wins", async () => {
  const game = await table("sudoku", "..34341221434321", { box: "2", players: "2" });
  game.play("a4 1; b4 2");
  expect(game.result()).toBe("Solver2 wins by Solved");
});
