import { expect, test } from "vitest";
import { SourceText } from "../../src/diagnostics/index.js";
import { parseDocument, parseExpression } from "../../src/ocl/syntax/document-parser.js";
import { parseAtl } from "../../src/transform/atl/syntax/parser.js";

const source = (text: string) => new SourceText("text", text);

test("a string may hold millions of escapes", () => {
  const text = `'${"\\d".repeat(6_000_000)}'`;
  expect(parseExpression(source(text)).result?.end).toBe(text.length);
});

test.each([
  ["1 + 'a\\'", "string"],
  ["1 + _'a", "name in quotes"],
  ['1 + "a\n"', "name in quotes"],
  [`1 + ${'"\\'.repeat(200_000)}`, "name in quotes"],
  ["1 + /* a", "comment"],
])("what is never closed is reported once, where it opens (%#)", (text, what) => {
  expect(parseExpression(source(text)).diagnostics).toMatchObject([
    { message: `This ${what} is never closed.`, at: { line: 1, column: 5 } },
  ]);
});

test("reading stops after twenty syntax errors", () => {
  expect(parseDocument(source("\ninv a: )".repeat(1000))).diagnostics).toHaveLength(20);
  expect(parseAtl(source(`library a;${"\nrule a() { do { if (".repeat(1000)}`)).diagnostics).toHaveLength(20);
});
