import { basename } from "node:path";
import { expect, test } from "vitest";
import { isError } from "../../src/diagnostics/index.js";
import { validate } from "../../src/index.js";
import { checkEmbedded } from "../../src/ocl/index.js";
import { corpusEntries, openEntry } from "../support/checks.js";

const entries = corpusEntries(["metamodel", "model", "json"]).filter(({ features }) =>
  features.some((feature) => feature === "ocl" || feature === "metamodel-has-ocl"),
);

test("the OCL in the corpus's metamodels is accepted, but for what docs/ocl.md lists", async () => {
  let texts = 0;
  const rejected = {};
  for (const entry of entries.filter(({ kind }) => kind === "metamodel")) {
    for (const diagnostics of (await openEntry(entry)).all().flatMap(checkEmbedded)) {
      texts++;
      const fault = diagnostics.find(isError);
      const key = fault && `${basename(entry.file)}: ${fault.message}`;
      if (key) rejected[key] = (rejected[key] ?? 0) + 1;
    }
  }
  expect(texts).toBe(669);
  expect(rejected).toEqual({
    "Pivot.ecore: 'conformsTo' takes (a type), but is given (Type).": 11,
    "BaseCS.ecore: There is no package or enum 'ocl'.": 1,
    "RoyalAndLoyal.ecore: 'asSet' is an operation of collections, so it follows '->', not '.'.": 1,
  });
});

test("the corpus's models meet their invariants, but for the one that Eclipse's tutorial breaks on purpose", async () => {
  const models = entries.filter(({ kind }) => kind === "model");
  const added = [];
  for (const entry of models) {
    const model = await openEntry(entry);
    const structural = new Set(validate(model, { constraints: false }).map(({ message }) => message));
    added.push(...validate(model).flatMap(({ message }) => (structural.has(message) ? [] : message)));
  }
  expect(models).toHaveLength(8);
  expect(added).toEqual([
    "Book 'b2' breaks the invariant 'SufficientCopies': There are 3 loans for the 2 copies of b2",
  ]);
});
