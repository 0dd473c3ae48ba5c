import { expect, test } from "vitest";
import { closest, error, formatDiagnostic, SourceText } from "../../src/diagnostics/index.js";

test.each([
  ["nmae", "name"],
  ["TYPENAME", "typeName"],
  ["element", "gameElements"],
  ["colour", undefined],
])("%s is a slip for %s", (word, meant) => {
  expect(closest(word, ["name", "typeName", "gameElements"])).toBe(meant);
});

test.each(["\n", "\r\n", "\r"])("lines may end in %j", (end) => {
  const text = ["a", "", "bcd"].join(end);
  expect(new SourceText("f", text).positionAt(text.indexOf("c"))).toMatchObject({ line: 3, column: 2 });
});

test("a long line is cut around the place, and control characters do not reach the terminal", () => {
  const at = new SourceText("f", `${"a".repeat(5000)}\x1bX${"b".repeat(5000)}`).positionAt(5001);
  const [, excerpt, caret] = formatDiagnostic(error("code", "Wrong.", at)).split("\n");
  expect(excerpt.length).toBeLessThan(140);
  expect(excerpt.slice(caret.indexOf("^") - 1, caret.indexOf("^") + 1)).toBe(" X");
});
