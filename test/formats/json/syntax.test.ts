// jsonc-parser is the judge: both must accept the same texts, and find the same values at the same places.
import fc from "fast-check";
import { parseTree } from "jsonc-parser";
import { expect, test } from "vitest";
import { SourceText } from "../../../src/diagnostics/index.js";
import { parseJson } from "../../../src/formats/index.js";
import { treeWorkspace } from "../../support/tree.js";

const SAMPLE = `// first\r\n{ "a": [1, -0.5e+3, true, null, [], {},], /* "b" */ "b\\u0041\\n": { "c": "é\\"", "c": false }, }`;
const INSERTED = [...'{}[],:"\\/* \n\t\x01-.e01u', "", "", "", "null"];

const ours = ({ kind, offset, text, members, items }: any) => [
  offset,
  members?.map((member) => [member.offset, member.key, ours(member.value)]) ??
    items?.map(ours) ??
    (kind === "string" ? text : JSON.parse(text)),
];
const theirs = ({ type, offset, value, children }: any) =>
  type === "property" ? [offset, children[0].value, theirs(children[1])] : [offset, children?.map(theirs) ?? value];

test("mutated JSON is read as jsonc-parser reads it", () => {
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(2), fc.constantFrom(...INSERTED)), { maxLength: 3 });
  const agrees = (changes) => {
    const characters = [...SAMPLE];
    for (const [at, count, inserted] of changes) characters.splice(at % characters.length, count, inserted);
    const [text, errors] = [characters.join(""), []];
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    const parse = () => ours(parseJson(new SourceText("a.json", text)));
    if (errors.length > 0) expect(parse).toThrow(/^a\.json:\d+:\d+: error: Expected/);
    else expect(parse()).toEqual(theirs(tree));
  };
  fc.assert(fc.property(edits, agrees), { seed: 6, numRuns: Number(process.env.MDD_RUNS ?? 1000) });
});

test("a root's $schema is kept, and follows the file to another folder", async () => {
  const { workspace } = await treeWorkspace({ "a.json": '{ "$schema": "tree.schema.json", "eClass": "Node" }' });
  await (await workspace.load("a.json")).save("out/b.json");
  expect((await workspace.load("out/b.json")).toText()).toMatch(/^{\n {2}"\$schema": "\.\.\/tree\.schema\.json",/);
});
