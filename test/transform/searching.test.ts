import fc from "fast-check";
import { expect, test } from "vitest";
import { matchesIn } from "../../src/ocl/index.js";

const atom = fc.constantFrom("a", "b", ".", "[ab]", "😀");
const quantifier = fc.constantFrom("", "", "*", "+", "?", "+?", "*?", "{2}", "{1,2}");
const part = fc.tuple(atom, quantifier).map((pieces) => pieces.join(""));
// A group takes at least one character: engines disagree on repeating one that takes none.
const branch = fc.tuple(atom, part).map((pieces) => pieces.join(""));
const group = fc
  .tuple(fc.constantFrom("(", "(?:"), branch, branch, quantifier)
  .map(([open, a, b, q]) => `${open}${a}|${b})${q}`);
const pattern = fc.array(fc.oneof(part, group, fc.constantFrom("(?=a)", "(?!b)")), { minLength: 1, maxLength: 3 });
const text = fc.array(fc.constantFrom("a", "b", "c", "😀"), { minLength: 8, maxLength: 14 }).map((all) => all.join(""));
/** It matches nothing, and makes the pattern look too costly for the built-in matcher. */
const COSTLY = "(?:x(?:x+)+x)?";

test("the bounded search finds what the built-in one does", () => {
  const found = (matches) => Array.from(matches, (match: any) => [match.index, ...match]);
  fc.assert(
    fc.property(pattern, text, (parts, subject) => {
      const regex = new RegExp(parts.join("") + COSTLY, "gu");
      expect(found(matchesIn(subject, regex))).toEqual(found(subject.matchAll(regex)));
    }),
    { seed: 1, numRuns: 400 },
  );
});
