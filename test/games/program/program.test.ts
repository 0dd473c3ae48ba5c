import { describe, expect, test } from "vitest";
import { javaOf } from "../../../src/games/program/java.js";
import { parseProgram } from "../../../src/games/program/parser.js";
import { instantiate } from "../../../src/games/program/run.js";
import { javascriptOf, typescriptOf } from "../../../src/games/program/typescript.js";
import { AWKWARD_TEXT, CASES, sampleProgram } from "./sample.js";

const programOf = (text: string) => ({ ...parseProgram(text), places: [{ file: "a.game", line: 7, column: 3 }] });

describe("printed JavaScript", () => {
  const routines = instantiate<any>(javascriptOf(sampleProgram()), []);

  test.each(CASES.map(([text, expected], index) => ({ text, expected, index })))("$text", ({ expected, index }) => {
    expect(routines[`case${index}`]()).toBe(expected);
  });

  test("holds long tables and any text", () => {
    expect(routines.lastNumber()).toBe(-99_999);
    expect(routines.lastText()).toBe(AWKWARD_TEXT);
  });

  test("a failure has its place", () => {
    const program = programOf('export int f(int n) { if (n > 0) return n; fail(0, "No " + n + "."); }');
    const { f } = instantiate<any>(javascriptOf(program), program.places);
    expect(f(2)).toBe(2);
    expect(() => f(-1)).toThrow(/a\.game:7:3.*No -1\./);
  });

  test("instances share no field", () => {
    const javascript = javascriptOf(programOf("int n = 0; export int next() { n++; return n; }"));
    const [first, second] = [instantiate<any>(javascript, []), instantiate<any>(javascript, [])];
    expect([first.next(), first.next(), second.next()]).toEqual([1, 2, 1]);
  });
});

test("what cannot run is left out", () => {
  const program = programOf(`
    const boolean COUNTS = false;
    int[] counts = new int[9];
    void count() { counts[0]++; }
    // Twice as much.
    export int twice(int n) { if (COUNTS) count(); while (true) return n * (1 + 1); return 0; }`);
  expect(javaOf(program).trim().replace(/\s+/g, " ")).toBe(
    "// Twice as much. public int twice(int n) { while (true) { return n * 2; } }",
  );
});

test("a user's text stays text", () => {
  const program = sampleProgram();
  expect(javaOf(program)).toMatch(/^[ -~\n]*$/);
  for (const text of [javascriptOf(program), typescriptOf(program, "create")])
    expect(/<\/script|<!--|\u2028|\/\/ +@ts-/.exec(text)?.[0]).toBeUndefined();
});

test.each([
  ["export int f() {\n return 1 }", /Line 2 .* needs ';'/],
  ["export int f() { return g(); }", /calls 'g'/],
  ["export int f() { return x; }", /uses 'x'/],
  ["const int n = 1; export int f(int n) { return n; }", /'n' hides a field/],
])("a compiler's mistake is named: %s", (text, message) => {
  expect(() => javascriptOf(programOf(text))).toThrow(message);
});
