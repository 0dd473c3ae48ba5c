import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText } from "../../src/formats/index.js";
import { corpusEntries } from "../support/checks.js";
import { mutations, partsBySaxes, partsOf } from "../support/xml-parts.js";

const documents = corpusEntries(["model", "metamodel", "xsd"])
  .flatMap(({ path, metamodels }) => [path, ...metamodels])
  .filter((path, at, all) => all.indexOf(path) === at)
  .map((path) => ({ path, text: decodeText(path, readFileSync(path)).text }))
  // saxes knows nothing of a document's own entities.
  .filter(({ text }) => /^\s*</.test(text) && !/<!(ENTITY|ATTLIST)/.test(text));
const agrees = (text) => JSON.stringify(partsOf(text)) === JSON.stringify(partsBySaxes(text));

test("the scanner reads the corpus as saxes does", () => {
  expect(documents.length).toBeGreaterThan(100);
  expect(documents.filter(({ text }) => !agrees(text)).map(({ path }) => path)).toEqual([]);
});

test("and gives the same verdicts on mutations of its shorter files", () => {
  for (const { text } of documents.filter((document) => document.text.length < 10_000)) {
    fc.assert(fc.property(mutations(text), agrees), { seed: 6, numRuns: 30 });
  }
});
