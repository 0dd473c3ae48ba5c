import { expect, test } from "vitest";
import { equals } from "../../../src/index.js";
import { modelOf, sample } from "../bgd/support.js";
import { listingsIn } from "../support.js";
import { CASES, inGame, outputOf } from "./support.js";

test.each(CASES)("%s", (body, output) => {
  expect(outputOf(inGame(body))).toBe(output);
});

test("a function with many variables is stopped before the stack runs out", () => {
  const variables = Array.from({ length: 400 }, (_, index) => `int v${index} = n + ${index};`).join(" ");
  expect(() => outputOf(`\nfunc f(int n) { ${variables} f(n + 1); } game { f(0); }`)).toThrow(/:2:1: .*go too deep/);
});

test("a word that does not fit repeats the prompt", () => {
  const body = ["int", "boolean", "piece", "player", "string"]
    .map((type) => `print input "${type}?", ${type};`)
    .join("");
  expect(outputOf(inGame(body), "x 2147483648\n\n-5 true\tp1 King none p2 é").split("\n").join(" ")).toBe(
    "int? int? int? -5 boolean? true piece? piece? King player? player? p2 string? é",
  );
});

test.each([
  ["2 1 1  0 0 1  2 0 0  0 2 2  1 0 0", "White wins!"],
  ["2 0 0  0 1 1  2 2 2", "White wins!"],
  ["2 0 0  0 1 0  2 2 2  1 0 0", "Black wins!"],
])("hexapawn: %s", (input, result) => {
  expect(outputOf(sample("hexapawn.bggl"), input).split("\n").at(-1)).toBe(result);
});

test.each([
  ["int i;\nwhile (true) { for (i = 0 to 99999) {} }", /:7:1: .*loop has not ended/],
  ["while (true) { print 1; }", /:6:1: .*loop has not ended/],
  ["print fib(2001);", /:4:1: .*go too deep/],
  ["print fib(99);", /:4:1: .*still calling itself/],
  ['print input "?", int;', /:6:7: .*input has ended/],
  ["print 1 % 0;", /:6:9: .*divides by zero/],
  ["print <\\4>;", /:6:7: .*slice <\\4> is off the board, which has 3 rows and 4 columns/],
  ["move m; apply m;", /:6:9: .*no move to apply/],
  ["apply :+:X:0:4;", /:6:1: .*off the board/],
  ["apply :-:X:0:1;", /:6:1: .*row 0, column 1 holds O/],
])("a fault has its line: %j", (body, message) => {
  expect(() => outputOf(inGame(body))).toThrow(message);
});

test.each([
  "piece X;",
  "game { print 1\n print 2; }",
  "game { if (true) print 1; }",
  "game { turn { } }",
  "game { for (int i = 0 to 1) {} }",
  'game { print "open; }',
  "game { /* print 1; }",
  "game { int move; }",
  "game { print 1;",
  "game { } func f() { }",
  "piece X; rule r(): X { return test , diagonal, , ; } game { }",
  "func f() returns int { if (true) { return 1; } } func f() { return 1; } game { return 1; }",
  inGame("int i = true; boolean i; X = O; print count; print fob(1); print fib();"),
  inGame("print is(1); print fib(1)::+:X:0:0; print test 1, , , ; print X + 1; print X == p1;"),
  inGame('board = <[X, 1] [X]>; if (1) { int k; } k = 1; string s; for (s = 0 to 1) { } print input "", move;'),
  "game { int i; i++; }",
  "game { print board[0][0]; }",
])("says what is wrong, and where, before anything runs: %#", (text) => {
  let problems = [];
  try {
    outputOf(text);
  } catch (fault) {
    problems = fault.diagnostics;
  }
  expect(
    problems.map(({ at, message, hint }) => `${at.line}:${at.column} ${message} ${hint ?? ""}`.trim()).join("\n"),
  ).toMatchSnapshot();
});

test.each([
  ["hexapawn", sample("hexapawn.bggl")],
  ["every construct", inGame(CASES.map(([body]) => `${body} /* One,\n two. */`).join("\n"))],
])("%s comes back from XMI", (_, text) => {
  const model = modelOf(text, "a.bggl");
  const printed = modelOf(model.toText({ format: "xml" }), "a.xmi").toText({ format: "bggl" });
  expect(equals(modelOf(printed, "b.bggl").root, model.root)).toBe(true);
});

test("the manual's program prints what it says", () => {
  expect(`${outputOf(listingsIn("bggl.md", "bggl")[0], "0")}\n`).toBe(listingsIn("bggl.md", "text")[0]);
});
