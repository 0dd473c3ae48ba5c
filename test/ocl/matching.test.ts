import fc from "fast-check";
import { expect, test } from "vitest";
import { query } from "../../src/core.js";

const matches = (text: string, pattern: string) =>
  query(null, "text.matches(pattern)", { variables: { text, pattern } });

test.each([
  ["(a+)+b", "a".repeat(5000), false],
  ["(a|aa)*", `${"a".repeat(5000)}!`, false],
  ["(\\w+\\s?)*", `${"some words ".repeat(50)}!`, false],
  ["(\\w+\\s?)*", "some words ".repeat(50), true],
  ["(?i)(?!x)([^,]*,?)*É😀{2}", `${"field,".repeat(50)}é😀😀`, true],
  [".*.*.*.*.*.*x", "y".repeat(2000), false],
  ["(a+)-\\1", "aa-aa", true],
  ["a$\n", "a\n", true],
  ["a\\h[\\h,]b", "a \tb", true],
  ["a|ab", "ab", true],
  ["", "", true],
  ["(a*|b*){50}x", "", false],
])("%s is matched as in Java, and in bounded time", (pattern, text, expected) => {
  expect(matches(text, pattern)).toBe(expected);
});

test("a pattern that could backtrack matches what JavaScript's engine does", () => {
  const { pattern } = fc.letrec((tie) => ({
    pattern: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("a", "b", ".", "[ab]", "[^a]", "\\w", "a\\b", "^a", "b$"),
      fc.tuple(tie("pattern"), tie("pattern")).map((parts) => parts.join("")),
      fc.tuple(tie("pattern"), tie("pattern")).map((parts) => `(${parts.join("|")})`),
      fc.tuple(tie("pattern"), fc.constantFrom("*", "+?", "?", "{2}", "{1,2}", "{2,}")).map(([a, n]) => `(${a})${n}`),
      fc.tuple(fc.constantFrom("=", "!"), tie("pattern")).map(([sign, a]) => `(?${sign}${a}).`),
    ),
  }));
  const text = fc.string({ unit: fc.constantFrom("a", "b", " "), minLength: 1, maxLength: 5 });
  // The second alternative matches nothing, and makes any pattern look dangerous.
  const property = fc.property(pattern, text, (source, subject) => {
    expect(matches(subject, `${source}|(x*x*){30}y`)).toBe(new RegExp(`^(?:${source})$`).test(subject));
  });
  fc.assert(property, { seed: 4, numRuns: 1500 });
});
