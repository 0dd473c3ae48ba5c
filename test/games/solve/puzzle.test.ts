import { expect, test } from "vitest";
import { countSolutions, solve } from "../../../src/games/index.js";
import { below, seededRandom } from "../../../src/games/play/random.js";
import { solvePuzzle } from "../../../src/games/solve/puzzle.js";
import { start } from "../play/support.js";

test.each(["sudoku", "letter-sudoku", "futoshiki", "kakuro", "suguru", "tatami", "hidato"])(
  "%s has one solution, which its rules accept",
  async (name) => {
    const game = await start(name);
    expect(countSolutions(game)).toEqual({ count: 1, exact: true });
    const { position } = solve(game) as any;
    expect((await start(name, { position })).result).toEqual({ winner: "Solver", goal: "Solved" });
  },
);

test("counts are of whole grids, and a contradiction has none", async () => {
  const sudoku = (position: string) => start("sudoku", { settings: { box: 2 }, position });
  expect(countSolutions(await sudoku(".".repeat(16))).count).toBe(288);
  const broken = await sudoku("11".padEnd(16, "."));
  expect(countSolutions(broken)).toEqual({ count: 0, exact: true });
  expect(solve(broken)).toEqual({ result: "unsolvable" });
});

test("a count that runs out of time says so", async () => {
  expect(countSolutions(await start("sudoku", { position: ".".repeat(81) }), { seconds: 0.01 }).exact).toBe(false);
});

test("a Hidato of 100 cells is filled", async () => {
  const snake = (row: number, column: number) => 10 * row + (row % 2 ? 10 - column : column + 1);
  const rows = Array.from({ length: 10 }, (_, row) => Array.from({ length: 10 }, (_, column) => snake(row, column)));
  const setup = rows.map((row) => row.map((number) => (number % 7 === 1 ? number : ".")).join(" ")).join("/");
  const large = `game Large extends Hidato { override board grid(10, 10)  setup '${setup}' }`;
  const { position } = solve(await start(large)) as any;
  expect((await start(large, { position })).result?.goal).toBe("Solved");
});

const MEANINGS = {
  "+": (...all) => all.reduce((a, b) => a + b),
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  div: (a, b) => Math.trunc(a / b),
  mod: (a, b) => a % b,
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
  "=": (a, b) => a === b,
  "<>": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  and: (...all) => all.every(Boolean),
  or: (...all) => all.some(Boolean),
  not: (a) => !a,
  if: (test, a, b) => (test ? a : b),
  distinct: (...all) => new Set(all).size === all.length,
};

const meaningOf = (term, cells) =>
  typeof term !== "object"
    ? term
    : (cells[term.cell] ?? MEANINGS[term.operator](...term.operands.map((one) => meaningOf(one, cells))));

test("random constraints have as many solutions as trying every filling finds", () => {
  const random = seededRandom(1);
  const pick = (choices) => choices[below(choices.length, random)];
  const apply = (operator, ...operands) => ({ operator, operands });
  const cell = () => ({ cell: below(4, random) });
  const all = [0, 1, 2, 3].map((cell) => ({ cell }));
  const number = (depth) =>
    pick([
      cell,
      cell,
      () => below(9, random) - 3,
      ...(depth > 0
        ? [
            () => apply(pick(["+", "-", "*", "min", "max"]), number(depth - 1), number(depth - 1)),
            () => apply(pick(["div", "mod"]), number(depth - 1), pick([cell(), 2, -3])),
            () => apply("abs", number(depth - 1)),
            () => apply("+", ...all),
            () => apply("+", ...all.map((one) => apply("if", apply("=", one, 2), 1, 0))),
            () => apply("if", truth(depth - 1), number(0), number(0)),
          ]
        : []),
    ])();
  const compare = (depth) => apply(pick(["=", "<>", "<", "<=", ">", ">="]), number(depth), number(depth));
  const truth = (depth) =>
    pick([
      () => compare(depth),
      () => compare(depth),
      () => apply("distinct", ...pick([all, [cell(), cell(), number(0)]])),
      () => apply(pick(["and", "or"]), compare(0), compare(0), compare(depth)),
      () => apply("not", compare(depth)),
    ])();
  let solvable = 0;
  for (let round = 0; round < 600; round++) {
    const values = pick([
      [1, 2, 3, 4],
      [5, -2, 1, 2, 3],
      [2, 1],
    ]);
    const terms = Array.from({ length: 1 + below(3, random) }, () => truth(2));
    const fillings = all.reduce((sofar) => sofar.flatMap((start) => values.map((value) => [...start, value])), [[]]);
    const count = fillings.filter((cells) => terms.every((term) => meaningOf(term, cells))).length;
    const puzzle = { action: "fill", values, symbols: [], constraints: terms.map((term) => ({ rule: "r", term })) };
    const found = solvePuzzle(puzzle, [-1, -1, -1, -1], { most: Infinity, deadline: Infinity });
    expect(found.count, JSON.stringify({ values, terms })).toBe(count);
    solvable += Math.sign(count);
  }
  expect(solvable).toBeGreaterThan(200);
});
