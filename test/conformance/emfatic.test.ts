import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MddError, Workspace } from "../../src/index.js";
import { corpusCopy, corpusEntries } from "../support/checks.js";
import { PROJECT } from "../support/cli.js";
import { askEmf } from "../support/judge.js";

/** The files that the manual names in the tables under a heading. */
function listedUnder(heading: string) {
  const section = readFileSync(join(PROJECT, "docs", "emfatic.md"), "utf8")
    .split(/^#+ /m)
    .find((text) => text.startsWith(heading));
  return Array.from(section.matchAll(/`([^`]+\.ecore)`/g), ([, name]) => name).sort();
}

test("each metamodel of the corpus comes back from Emfatic the same, or the manual says why not", async () => {
  const [refused, told, written] = [[], [], []];
  for (const { path: file, folder, repo } of corpusEntries(["metamodel"], corpusCopy())) {
    const name = `${repo.split("/")[1]}/${file.split("/").at(-1)}`;
    const remarks = [];
    const open = (one) => new Workspace({ folder, onNote: (remark) => remarks.push(remark) }).load(one);
    try {
      await (await open(file)).save(`${file}.emf`);
    } catch (problem) {
      if (!(problem instanceof MddError) || !problem.diagnostics.some(({ code }) => code === "not-expressible"))
        throw problem;
      refused.push(name);
      continue;
    }
    await (await open(`${file}.emf`)).save(`${file}.back.ecore`);
    (remarks.length > 0 ? told : written).push({ name, call: ["same", file, `${file}.back.ecore`] });
  }
  const answers = askEmf(written.map(({ call }) => call));
  expect(written.flatMap(({ name }, at) => (answers[at].ok ? [] : `${name}: ${answers[at].text}`))).toEqual([]);
  expect(written.length).toBeGreaterThan(0);
  for (const { text } of askEmf(told.map(({ call }) => call))) expect(text).toMatch(/literal=|nsURI=/);
  expect(told.map(({ name }) => name).sort()).toEqual(listedUnder("Written with a remark"));
  expect(refused.sort()).toEqual(listedUnder("Refused"));
});
