import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePattern } from "../../../src/formats/xsd/values/pattern.js";

test.each([
  ["ab|c", ["ab", "c"], ["abc", "", "b"]],
  ["^a$", ["^a$"], ["a"]],
  [".", ["é", "😀"], ["\n", "\r", "ab"]],
  ["[a-z-[aeiou]]+", ["xyz"], ["axe"]],
  ["[^a-c-[x]]", ["d"], ["a", "x"]],
  ["[-+.]|[a\\-z-]", ["-", "+", "z"], ["b"]],
  ["\\i\\c*", ["_a-1", "x:y"], ["1a"]],
  ["\\d\\s\\w", ["٣ é"], ["1\u00a0a", "1 _"]],
  ["\\p{Lu}\\P{L}\\p{IsGreek}", ["A1λ"], ["a1λ", "AAλ", "A1l"]],
  ["(a?){3}b{2,}", ["bb", "aaabbb"], ["aaaabb", "ab"]],
  ["(a{2,3}){2}", ["aaaa", "aaaaa", "aaaaaa"], ["aaa", "aaaaaaa"]],
])("%s", (source, matches, others) => {
  const pattern = parsePattern(source);
  expect([...matches, ...others].filter((text) => pattern.test(text))).toEqual(matches);
});

test.each(["(a", "a)", "*a", "a{2,1}", "a{x}", "[]", "[z-a]", "\\b", "\\p{Foo}", "a**", "a\\"])(
  "%s is no pattern",
  (source) => {
    expect(parsePattern(source)).toBeTypeOf("string");
  },
);

test("patterns that make a backtracking matcher hang end", () => {
  const text = `${"a".repeat(5000)}!`;
  expect(["(a+)+", "(a|aa)*b", "(a{0,1000}){0,1000}"].map((source) => parsePattern(source).test(text))).toEqual([
    false,
    false,
    false,
  ]);
});

test("it agrees with JavaScript where the two mean the same", () => {
  const quantifier = fc.constantFrom("", "", "?", "*", "+", "{2}", "{0,2}", "{2,3}", "{2,}");
  const atoms = fc.constantFrom("a", "b", "[ab]");
  const over = (atom) => {
    const branch = fc.array(fc.tuple(atom, quantifier), { maxLength: 3 }).map((pieces) => pieces.flat().join(""));
    return fc.array(branch, { minLength: 1, maxLength: 2 }).map((branches) => `(${branches.join("|")})`);
  };
  const texts = fc.array(fc.string({ unit: fc.constantFrom("a", "b"), maxLength: 7 }), { minLength: 10 });
  const agrees = fc.property(over(fc.oneof(atoms, over(atoms))), texts, (source, samples) => {
    const [own, native] = [parsePattern(source), new RegExp(`^${source}$`)];
    expect(samples.filter((text) => own.test(text))).toEqual(samples.filter((text) => native.test(text)));
  });
  fc.assert(agrees, { seed: 7, numRuns: 400 });
});
