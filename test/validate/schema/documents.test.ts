import { describe, expect, test } from "vitest";
import { validate, validateFiles } from "../../../src/core.js";
import { document, importSchema, root, schema } from "../../formats/xsd/support.js";
import { brief } from "../../support/workspace.js";

const element = (name, more = "") => `<element name="${name}" type="string" ${more}/>`;
const [A, B] = [element("a"), element("b")];
const MANY = 'minOccurs="0" maxOccurs="unbounded"';
const holding = (particles) => root(`<sequence>${particles}</sequence>`);
const withAttribute = (declaration) =>
  holding(`<element name="a" ${MANY}><complexType>${declaration}</complexType></element>`);

const CHOICE = root(`<choice>${A}${B}</choice>`);
const PAIRS = root(`<sequence minOccurs="2" maxOccurs="3">${A}${element("b", 'minOccurs="0"')}</sequence>`);
const SHAPES = `${element("a", 'abstract="true"')}<element name="b" substitutionGroup="t:a"/>${holding('<element ref="t:a"/>')}`;
const TYPES = `<complexType name="Base"><sequence>${element("b", 'minOccurs="0"')}</sequence></complexType>
  <complexType name="Bare"><complexContent><restriction base="t:Base"/></complexContent></complexType>`;
const KEYS = `<element name="r"><complexType><choice ${MANY}>
    <element name="a"><complexType><attribute name="id" type="int"/></complexType></element><element name="b" type="int"/><element ref="t:r"/>
  </choice></complexType>
  <key name="ids"><selector xpath="t:a"/><field xpath="@id"/></key>
  <keyref name="uses" refer="t:ids"><selector xpath="./t:b"/><field xpath="."/></keyref></element>`;
const UNIQUE = `<element name="r"><complexType><choice ${MANY}>${A}<element ref="t:r"/></choice></complexType>
  <unique name="once"><selector xpath=".//t:a"/><field xpath="."/></unique></element>`;

async function open(body, content) {
  const { workspace } = await importSchema(schema(body));
  return { workspace, model: workspace.parse(document(content)) };
}

test.each([
  ["a choice with nothing", CHOICE, "", ["1:1 missing-element"]],
  ["a choice with one branch", CHOICE, "<b/>", []],
  ["a choice with two", CHOICE, "<a/><b/>", ["2:5 misplaced-element"]],
  ["a group that occurs too seldom", PAIRS, "<a/><b/>", ["1:1 missing-element"]],
  ["a group that occurs as it may", PAIRS, "<a/><a/><b/><a/>", []],
  ["a group that occurs too often", PAIRS, "<a/><a/><a/><a/>", ["2:13 misplaced-element"]],
  ["a wrong order", holding(A + B), "<b/><a/>", ["2:1 misplaced-element"]],
  ["all with one missing", root(`<all>${A}${B}</all>`), "<b/>", ["1:1 missing-element"]],
  ["all with one twice", root(`<all>${A}${B}</all>`), "<b/><a/><b/>", ["2:9 misplaced-element"]],
  ["an abstract element", SHAPES, "<a/>", ["2:1 abstract-element"]],
  ["its substitute", SHAPES, "<b/>", []],
  ["a blocked substitute", SHAPES.replace('abstract="true"', 'block="#all"'), "<b/>", ["2:1 misplaced-element"]],
  [
    "what a restriction forbids",
    TYPES + holding('<element name="a" type="t:Base"/>'),
    '<a xsi:type="Bare"><b/></a>',
    ["2:20 misplaced-element"],
  ],
  [
    "a blocked type",
    TYPES + holding('<element name="a" type="t:Base" block="restriction"/>'),
    '<a xsi:type="Bare"/>',
    ["2:4 wrong-class"],
  ],
  ["a strict wildcard", holding("<any/>"), "<x/>", ["2:1 undeclared-element"]],
  [
    "a lax one",
    `<element name="d" type="date"/>${holding('<any processContents="lax"/>')}`,
    "<x><d>soon</d></x>",
    ["2:4 bad-value"],
  ],
  ["a skipping one", `<element name="d" type="date"/>${holding('<any processContents="skip"/>')}`, "<d>soon</d>", []],
  [
    "a fixed value",
    holding(`<element name="a" type="int" fixed="1" ${MANY}/>`),
    "<a>01</a><a/><a>2</a>",
    ["2:14 bad-value"],
  ],
  [
    "a required attribute",
    withAttribute('<attribute name="n" type="int" use="required"/>'),
    '<a n="0"/><a/>',
    ["2:11 missing-attribute"],
  ],
  ["white space where there is no content", withAttribute(""), "<a> </a>", ["2:1 stray-text"]],
  ["one ID twice", withAttribute('<attribute name="id" type="ID"/>'), '<a id="x"/><a id=" x"/>', ["2:15 duplicate-id"]],
  ["nil where it may not be", holding(element("a", MANY)), '<a xsi:nil="true"/>', ["2:1 not-nillable"]],
  ["references before and after their key", KEYS, '<b>01</b><a id="1"/><b>1</b>', []],
  ["one key twice", KEYS, '<a id="1"/><a id="01"/>', ["2:12 duplicate-key"]],
  ["one key in two scopes", KEYS, '<a id="1"/><r><a id="1"/></r>', []],
  ["no key", KEYS, "<a/>", ["2:1 missing-key"]],
  ["a reference to nothing", KEYS, '<a id="1"/><b>2</b>', ["2:12 dangling-keyref"]],
  ["a reference to a key within its scope", KEYS, '<r><a id="1"/></r><b>1</b>', []],
  ["a reference to a key outside it", KEYS, '<a id="1"/><r><b>1</b></r>', ["2:15 dangling-keyref"]],
  ["one unique value at two depths", UNIQUE, "<a>x</a><r><a>x</a></r>", ["2:12 duplicate-key"]],
])("%s", async (_, body, content, problems) => {
  expect(brief(validate((await open(body, content)).model))).toEqual(problems);
});

test("a message says what was expected, and faults in other elements are found too", async () => {
  const { model } = await open(root(`<choice>${A}<element name="d" type="date"/></choice>`), "<a/><d>soon</d>");
  expect(validate(model).map(({ message }) => message)).toEqual([
    "<d> cannot stand here: expected the end of <r>.",
    "'soon' is no value for 'd': expected a date such as 2014-01-31.",
  ]);
});

test("what both the reader and the schema find is reported once", async () => {
  const body = holding(element("a", 'minOccurs="0"') + B);
  const { workspace } = await importSchema(schema(body), { "a.xml": document("<b/><a/>") });
  const [{ diagnostics }] = await validateFiles(workspace, ["a.xml"]);
  expect(diagnostics.map(({ severity, code }) => `${severity} ${code}`)).toEqual(["error misplaced-element"]);
});

test("deep documents with keys at every level need no stack", async () => {
  const { model } = await open(KEYS, `${'<r><a id="1"/><b>1</b>'.repeat(20_000)}<b>2</b>${"</r>".repeat(20_000)}`);
  expect(validate(model).map(({ code }) => code)).toEqual(["dangling-keyref"]);
});

describe("a model that is not the text it was read from", () => {
  test("is checked as it is now", async () => {
    const { model } = await open(CHOICE, "<a/>");
    model.root.r.b = "x";
    expect(validate(model).map(({ message }) => message)).toEqual(["<b> cannot stand here: expected the end of <r>."]);
    model.root.r.a = null;
    expect(validate(model)).toEqual([]);
  });

  test("has the places of its JSON", async () => {
    const { workspace } = await importSchema(schema(CHOICE));
    const model = workspace.parse('{ "eClass": "urn:shop#//DocumentRoot", "r": {\n"a": "",\n"b": "" } }');
    expect(brief(validate(model))).toEqual(["3:1 misplaced-element"]);
  });
});
