import { expect, test } from "vitest";
import { compileGame } from "../../../src/games/compile.js";
import { marksOf } from "../../../src/games/play/marks.js";
import { Workspace } from "../../../src/index.js";

test("a puzzle's cages, signs and sums are told from its other constraints", async () => {
  const text = `game Marked {
    board grid(3, 3)  player Solver  fill digit in 1..9
    rule lines: for line in rows->union(columns) always line->isUnique(digit)
    rule corner: always Set{a3, b3, a2}->isUnique(digit)
    rule slant: always Set{a1, b2, c3}->isUnique(digit)
    rule signs: always a1.digit > b1.digit and c2.digit < c3.digit and a1.digit < c3.digit
    rule run: always Set{b1, c1}->isUnique(digit) and 7 = b1.digit + c1.digit
  }`;
  const { info } = await compileGame(new Workspace().parse(text, { name: "marked.game" }));
  const cell = (name: string) => info.board.cells.findIndex((one) => one.name === name);
  expect(marksOf(info)).toEqual({
    cages: [["a3", "b3", "a2"].map(cell)],
    signs: [
      { lesser: cell("b1"), greater: cell("a1") },
      { lesser: cell("c2"), greater: cell("c3") },
    ],
    sums: [{ cells: ["b1", "c1"].map(cell), total: 7 }],
    isCrossword: false,
  });
});

test("sums are a crossword's only if each has room for its total", async () => {
  const isCrossword = async (rules: string) => {
    const text = `game Sums { board grid(2, 2)  player Solver  fill digit in 1..9  rule sums: always ${rules} }`;
    return marksOf((await compileGame(new Workspace().parse(text, { name: "sums.game" }))).info).isCrossword;
  };
  expect(await isCrossword("a1.digit + b1.digit = 3 and b1.digit + b2.digit = 4")).toBe(true);
  expect(await isCrossword("a1.digit + b1.digit = 3 and a1.digit + a2.digit + b2.digit = 9")).toBe(false);
});
