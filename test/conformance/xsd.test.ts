import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MddError, validate, Workspace } from "../../src/index.js";
import { corpusEntries } from "../support/checks.js";
import { folderWith, SHARED } from "../support/cli.js";
import { askEmf } from "../support/judge.js";

const PAIRS = corpusEntries(["xsd"]).map(({ file, path, metamodels }) => ({
  name: file,
  document: path,
  schema: metamodels[0],
}));

test("EMF finds the metamodels valid, and loads the documents with them", async () => {
  const { path } = folderWith();
  const calls = [];
  for (const [index, { schema, document }] of PAIRS.entries()) {
    const metamodel = await new Workspace().loadMetamodel(schema);
    const saved = join(path, `${index}.ecore`);
    await metamodel.save(saved);
    calls.push(["check", saved]);
    // EMF finds a package without a namespace only where a program registers it so.
    if (!metamodel.root.nsURI.endsWith(".xsd")) calls.push(["check", document, "-m", saved]);
  }
  // EMF takes any attribute `href` for a link, so it calls some valid documents invalid.
  const isAccepted = ({ ok, text }, call) => ok && (call.includes("-m") || text.includes("valid=true"));
  const refusals = askEmf(calls).filter((answer, at) => !isAccepted(answer, calls[at]));
  expect(refusals).toEqual([]);
});

const LEAF = /<([\w:]+)(?:\s[^<>]*)?(?:\/>|(?<!\/)>[^<]*<\/\1>)/g;
const VALUE = /(?<=\s(?!xmlns|xsi:|version|encoding)[\w:]+=")[^"]*(?=")|(?<=>)[^<>]*\S[^<>]*(?=<\/)/g;
const EDITS = [
  [LEAF, () => ""],
  [LEAF, (element) => element + element],
  [VALUE, () => "-1.5"],
  [VALUE, () => "x y"],
];

/** Copies of a document with one edit each, at places that are spread over it. */
function mutants(text) {
  return EDITS.flatMap(([pattern, edit]) => {
    const matches = [...text.matchAll(pattern)];
    const chosen = matches.filter((_, at) => at % Math.ceil(matches.length / 6) === 0);
    return chosen.map(({ 0: old, index }) => text.slice(0, index) + edit(old) + text.slice(index + old.length));
  });
}

/** What `ecore:reference` makes a link must also lead somewhere, which xmllint cannot know. */
async function isValid(workspace, file) {
  try {
    return validate(await workspace.load(file)).every(({ severity }) => severity !== "error");
  } catch (problem) {
    if (problem instanceof MddError) return problem.diagnostics.every(({ code }) => code === "broken-link");
    throw problem;
  }
}

test.each(PAIRS)("the verdicts on $name and its mutants are xmllint's", async ({ schema, document }) => {
  const { path } = folderWith();
  const text = readFileSync(document, "latin1");
  const files = [text, ...mutants(text)].map((content, index) => {
    const file = join(path, `${index}.xml`);
    writeFileSync(file, content, "latin1");
    return file;
  });
  const { stderr } = spawnSync("xmllint", ["--nonet", "--noout", "--schema", schema, ...files], { encoding: "utf8" });
  const workspace = new Workspace();
  await workspace.loadMetamodel(schema);
  const verdicts = await Promise.all(files.map((file) => isValid(workspace, file)));
  expect(verdicts[0]).toBe(true);
  expect(verdicts).toEqual(files.map((file) => stderr.includes(`${file} validates`)));
});

test("the paper's model is valid under its own schema, with two warnings", () => {
  const [model, schema] = ["model.xml", "metamodel.xsd"].map((name) => join(SHARED, "seeds", "listings", name));
  const { status, stderr } = folderWith().mdd(["validate", model, "-m", schema]);
  expect([status, stderr.match(/(?<=warning: )\S+/g)]).toEqual([0, ["'start'", "<subGoal>"]]);
});
