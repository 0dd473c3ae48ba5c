import { existsSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { expect, test } from "vitest";
import { Workspace } from "../../src/index.js";
import { corpusCopy, corpusEntries, openEntry, runCheck } from "../support/checks.js";
import { folderWith } from "../support/cli.js";
import { askEmf } from "../support/judge.js";

const metamodelFlags = (paths) => paths.flatMap((path) => ["-m", path]);
const hasJsonMetamodel = ({ metamodels }) => metamodels.some((path) => path.endsWith(".json"));

// The check hands each metamodel to EMF as it is, and EMF cannot read one that is in JSON. The next test has those.
test("public files come back whole, with EMF's verdicts", () => {
  const { score, failures } = runCheck("models");
  const unjudgeable = corpusEntries(["json"]).filter(hasJsonMetamodel);
  const expected = unjudgeable.map(({ repo, file }) =>
    expect.stringMatching(`^FAIL emfjson: ${repo}/${file}: .*SAXParseException`),
  );
  expect(failures).toEqual(expected);
  expect(score).toMatch(/round-trip (\d+)\/\1, through-json \1\/\1/);
});

test("JSON models whose metamodel is JSON too", async () => {
  const { path } = folderWith();
  const entries = corpusEntries(["json"]).filter(hasJsonMetamodel);
  const calls = [];
  for (const [index, entry] of entries.entries()) {
    const [model, metamodel] = [join(path, `${index}.xmi`), join(path, `${index}.ecore`)];
    await (await openEntry(entry)).save(model);
    await (await new Workspace().load(entry.metamodels[0])).save(metamodel);
    calls.push(["check", model, "-m", metamodel]);
  }
  expect(askEmf(calls).map(({ text }) => text.split(" ")[0])).toEqual(
    entries.map(({ objects }) => `objects=${objects}`),
  );
});

test("every file that EMF saves unchanged, mdd saves unchanged", async () => {
  // Both write beside the original, so that relative links stay as they are.
  const entries = corpusEntries(["model", "metamodel"], corpusCopy());
  const copyOf = ({ path }, by) => `${path}.${by}${extname(path)}`;
  const isUnchanged = (entry, by) =>
    existsSync(copyOf(entry, by)) && readFileSync(entry.path).equals(readFileSync(copyOf(entry, by)));
  askEmf(entries.map((entry) => ["copy", entry.path, copyOf(entry, "emf"), ...metamodelFlags(entry.metamodels)]));
  for (const entry of entries) await (await openEntry(entry)).save(copyOf(entry, "mdd"));
  const [byEmf, byMdd] = ["emf", "mdd"].map((by) => entries.filter((entry) => isUnchanged(entry, by)));
  console.log(`byte for byte, of ${entries.length} files: EMF ${byEmf.length}, mdd ${byMdd.length}`);
  expect(byEmf.length).toBeGreaterThan(entries.length / 3);
  expect(byEmf.filter((entry) => !byMdd.includes(entry)).map(({ file }) => file)).toEqual([]);
});
