import { describe, expect, test } from "vitest";
import { equals, validateJson } from "../../../src/core.js";
import { treeWorkspace, XMI } from "../../support/tree.js";
import { brief, failureOf } from "../../support/workspace.js";

const { parse, workspace } = await treeWorkspace();
const NODE = "urn:tree#//Node";
const read = (text): any => workspace.parse(text);

test("writes emfjson", () => {
  const model = parse(
    'xmi:id="top" big="9007199254740993" colour="GREEN" real="NaN" bytes="00FF" ref="//@kids.0"',
    '<tags>a</tags><refs href="b.xmi#/"/><kids xsi:type="t:Leaf"/><kids/><map key="2" value="0"/><map key="1"/>',
  );
  const text = model.toText({ format: "json" });
  expect(JSON.parse(text)).toEqual({
    eClass: NODE,
    _id: "top",
    big: "9007199254740993",
    real: "NaN",
    bytes: "AP8=",
    colour: "GREEN",
    tags: ["a"],
    ref: { eClass: "urn:tree#//Leaf", $ref: "//@kids.0" },
    refs: [{ $ref: "b.xmi#/" }],
    kids: [{ eClass: "urn:tree#//Leaf" }, {}],
    map: { 2: 0, 1: null },
  });
  expect(equals(read(text).root, model.root)).toBe(true);
});

test("a map with a repeated key is written as a list, and comes back whole", () => {
  const model = parse("", '<map key="a" value="1"/><map key="a" value="2"/>');
  expect(equals(read(model.toText({ format: "json" })).root, model.root)).toBe(true);
});

test("XMI's extensions go through JSON and back", () => {
  const text = `<?xml version="1.0" encoding="UTF-8"?>
<t:Node ${XMI} xmlns:t="urn:tree" xmlns:x="urn:x">
  <kids xmi:uuid="u"/>
  <xmi:Extension><x:a/></xmi:Extension>
</t:Node>
`;
  expect(read(workspace.parse(text).toText({ format: "json" })).toText({ format: "xml" })).toBe(text);
});

describe("feature maps", async () => {
  const schema = `<schema xmlns="http://www.w3.org/2001/XMLSchema" xmlns:s="urn:s" targetNamespace="urn:s">
    <element name="Herd"><complexType><choice maxOccurs="unbounded">
      <element name="Goat" type="string"/><element name="Yak" type="int"/>
    </choice></complexType></element></schema>`;
  const own = (await treeWorkspace({ "s.xsd": schema })).workspace;

  test.each([
    '"mixed": [{"herd": {"group": [{"yak": 1}, {"goat": "a"}]}}]',
    '":mixed": [{"Herd": {"group:0": [{"Yak": 1}, {"featureName": "Goat", "value": "a"}]}}]',
  ])("%s", (member) => {
    const text = own.parse(`{"eClass": "urn:s#//DocumentRoot", ${member}}`).toText({ format: "xml" });
    expect(text).toMatch(/<Yak>1<\/Yak>\s*<Goat>a<\/Goat>/);
  });
});

test("a schemaLocation goes through JSON and back", () => {
  const model = parse('xsi:schemaLocation="urn:tree tree.emf"');
  expect(read(model.toText({ format: "json" })).toText({ format: "xml" })).toContain(
    'xsi:schemaLocation="urn:tree tree.emf"',
  );
});

describe("reads", () => {
  test.each([
    [
      "eClass as the last key",
      `{"kids": [{"s": "a", "eClass": "urn:tree#//Leaf"}], "eClass": "${NODE}"}`,
      (root) => root.kids[0].eClass().name,
      "Leaf",
    ],
    ["a class by its name", '{"eClass": "Leaf"}', (root) => root.eClass().name, "Leaf"],
    [
      "no class where the keys show it",
      '{"shapes": [{"radius": 1}, {"side": 2}]}',
      (root) => root.shapes.map((shape) => shape.eClass().name),
      ["Circle", "Square"],
    ],
    ["a link as a bare name", '{"ref": "k", "kids": [{"code": "k", "n": 4}]}', (root) => root.ref.n, 4],
    ["all 64 bits of a number", '{"eClass": "Node", "big": 9007199254740993}', (root) => root.big, 9007199254740993n],
    [
      "a date as Jackson writes it",
      '{"eClass": "Node", "date": "2015-01-02T03:04:05"}',
      (root) => root.date,
      new Date("2015-01-02T03:04:05Z"),
    ],
    [
      "EMF.cloud's keys",
      `{"$type": "${NODE}", "$id": "/", "ref": {"$type": "${NODE}", "$ref": "u1"}, "one": {"$id": "u1", "n": 2}}`,
      (root) => root.ref.n,
      2,
    ],
    ["a mark and a trailing comma", '\ufeff{"eClass": "Node", "tags": ["a",],}', (root) => root.tags.length, 1],
  ])("%s", (_, text, pick, expected) => {
    expect(pick(read(text).root)).toEqual(expected);
  });
});

test.each([
  ['"tgas": []', "2:1 unknown-feature", "Did you mean 'tags'?"],
  ['"one": [{}]', "2:8 bad-value", "not a list"],
  ['"n": {"a": 1}', "2:6 bad-value", "not an object"],
  ['"n": 1.5', "2:6 bad-value", "whole number"],
  ['"one": {"eClass": "Laef"}', "2:19 unknown-class", "Did you mean 'Leaf'?"],
  ['"shapes": [{}]', "2:12 missing-class", "'Circle' or 'Square'"],
  ['"ref": {"$ref": "//@one"}', "2:1 broken-link", "leads to nothing"],
  ['"ref": {"s": "inline"}', "2:8 bad-value", "$ref"],
  ['"s": "a", "s": "b"', "2:11 repeated-key", "twice"],
  ['"s": "a"\n"n": 1', "3:1 json-syntax", "Expected ',' or '}'"],
  ["'s': 1", "2:1 json-syntax", "double quotes"],
])("%s is an error", async (member, expected, words) => {
  const problems = await failureOf(() => read(`{"eClass": "Node",\n${member}}`));
  expect(brief(problems)).toEqual([expected]);
  expect(`${problems[0].message} ${problems[0].hint}`).toContain(words);
});

test("validation holds data to the metamodel's JSON schema", async () => {
  const { valid, diagnostics } = await validateJson(workspace, {
    eClass: NODE,
    n: "5",
    kids: [{ tags: "a", numbers: [1, "2"] }],
  });
  expect(valid).toBe(false);
  expect(diagnostics.map(({ at, message }) => `${at?.line} ${message}`)).toEqual([
    "3 In JSON, 'n' of 'Node' must be an integer.",
    "6 In JSON, 'tags' of 'Node' must be an array.",
    "9 In JSON, 'numbers' of 'Node' must be an integer.",
  ]);
  expect((await validateJson(workspace, { eClass: NODE, n: 5, constructor: "c" })).valid).toBe(true);
});

test("features named $ref and $schema keep their values", async () => {
  const { workspace: own, type } = await treeWorkspace();
  type("Node").getEStructuralFeature("s").name = "$ref";
  type("Node").getEStructuralFeature("code").name = "$schema";
  const kids = [type("Node").create({ $ref: "#/a" }), type("Leaf").create({ $ref: "b" })];
  const model = own.create("a.json", [type("Node").create({ $schema: "draft", kids })]);
  expect(equals(own.parse(model.toText()).roots, model.roots)).toBe(true);
});
