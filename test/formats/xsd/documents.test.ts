import { describe, expect, test } from "vitest";
import { validate } from "../../../src/core.js";
import { brief, failureOf } from "../../support/workspace.js";
import { document, importSchema, restriction, root, schema } from "./support.js";

const element = (name, more = "") => `<element name="${name}" type="string" ${more}/>`;
const [A, B] = [element("a"), element("b")];
const MANY = 'minOccurs="0" maxOccurs="unbounded"';
const ITEM = '<complexType name="Item"><attribute name="n" type="int"/></complexType>';
const extension = (name, base, body) =>
  `<complexType name="${name}"><complexContent><extension base="${base}">${body}</extension></complexContent></complexType>`;
const holding = (...particles) => root(`<sequence>${particles.join("")}</sequence>`);

/** What stands in the root element, without indentation. */
const contentOf = (xml) =>
  /<r [^>]*>(.*)<\/r>/s
    .exec(xml)[1]
    .replace(/\n */g, "")
    .replace(/<(\w+)([^<>]*)><\/\1>/g, "<$1$2/>");

async function open(body, content) {
  const { workspace } = await importSchema(schema(body));
  return { workspace, model: workspace.parse(document(content)) };
}

test.each([
  ["a sequence", holding(A, element("b", MANY)), "<a>1</a><b>2</b><b>2</b>"],
  ["a choice that repeats", root(`<choice ${MANY}>${A}${B}</choice>`), "<b>1</b><a>2</a><b>3</b>"],
  ["all, in any order", root(`<all>${A}${B}</all>`), "<b>1</b><a>2</a>"],
  ["one name in two places", holding(A, B, A), "<a>1</a><b>2</b><a>3</a>"],
  [
    "one name in a base and in its extension",
    `<complexType name="Base"><sequence>${A}${B}</sequence></complexType>${extension("More", "t:Base", `<sequence>${A}</sequence>`)}
     <element name="r" type="t:More"/>`,
    "<a>1</a><b>2</b><a>3</a>",
  ],
  ["one name with two types", holding('<element name="a" type="int"/>', B, A), "<a>1</a><b>2</b><a>x</a>"],
  [
    "a date that asks for Java's class",
    holding(`<element name="a"><simpleType xmlns:e="http://www.eclipse.org/emf/2002/Ecore" e:instanceClass="java.util.Date">
      <restriction base="date"/></simpleType></element>`),
    "<a>2024-02-29</a>",
  ],
  [
    "xsi:type, needed or not",
    ITEM +
      extension("Book", "t:Item", '<attribute name="isbn"/>') +
      holding(`<element name="i" type="t:Item" ${MANY}/>`),
    '<i xsi:type="Book" isbn="1"/><i xsi:type="Item"/><i n="2"/>',
  ],
  [
    "substitutes",
    `${A}<element name="b" substitutionGroup="t:a"/>${holding(`<element ref="t:a" ${MANY}/>`, element("c"), '<element ref="t:b"/>')}`,
    "<b>1</b><a>2</a><c>3</c><b>4</b>",
  ],
  [
    "substitutes without a feature map",
    `${A}<element name="b" substitutionGroup="t:a"/>${holding(`<element ref="t:a" ${MANY} xmlns:e="http://www.eclipse.org/emf/2002/Ecore" e:featureMap=""/>`)}`,
    "<a>1</a><b>2</b>",
  ],
  [
    "mixed content",
    root(`<sequence>${A}${B}</sequence>`, 'mixed="true"'),
    "one <a>1</a><!--c--> two<![CDATA[<]]><b>2</b>",
  ],
  [
    "wildcards on both sides of an element",
    holding(`<any namespace="##other" processContents="lax" ${MANY}/>`, A, `<any processContents="skip" ${MANY}/>`),
    '<x xmlns="urn:x" y="1">z</x><a>1</a><x xmlns="urn:x"/><a><b/></a>',
  ],
  [
    "xsi:type and xsi:nil in a wildcard",
    ITEM + holding(`<any processContents="lax" ${MANY}/>`),
    '<x xsi:type="Item" n="1"/><x xsi:nil="true"/>',
  ],
  [
    "a restriction that names what a wildcard took",
    `<complexType name="Open"><sequence><any ${MANY}/></sequence></complexType>
     ${root(`<complexContent><restriction base="t:Open"><sequence>${A}${B}</sequence></restriction></complexContent>`)}`,
    "<a>1</a><b>2</b>",
  ],
  [
    "nil",
    ITEM +
      holding(
        `<element name="a" type="int" nillable="true" ${MANY}/>`,
        `<element name="i" type="t:Item" nillable="true" ${MANY}/>`,
      ),
    '<a xsi:nil="true"/><a>0</a><i xsi:nil="true"/><i/><i xsi:nil="true" n="1"/>',
  ],
  [
    "an element that is empty for its default",
    holding('<element name="a" type="int" default="5" maxOccurs="2"/>'),
    "<a/><a>5</a>",
  ],
  [
    "a number that its pattern pads",
    holding(`<element name="a"><simpleType>${restriction("int", { pattern: "\\d{3}" })}</simpleType></element>`),
    "<a>007</a>",
  ],
  [
    "lists and unions",
    `<simpleType name="u"><union memberTypes="int date"/></simpleType>
     ${holding('<element name="a"><simpleType><list itemType="t:u"/></simpleType></element>')}`,
    "<a>01 2024-02-29</a>",
  ],
  [
    "a value whose type adds attributes",
    `<complexType name="Note"><simpleContent><extension base="string"><attribute name="by"/></extension></simpleContent></complexType>${holding(A)}`,
    '<a xsi:type="Note" by="me">1</a>',
  ],
  [
    "values of any type",
    holding(`<element name="a" ${MANY}/>`),
    '<a xmlns:xsd="http://www.w3.org/2001/XMLSchema" xsi:type="xsd:int">1</a><a>x<b/></a>',
  ],
])("a document comes back the same, also through JSON: %s", async (_, body, content) => {
  const { workspace, model } = await open(body, content);
  const copy = workspace.parse(model.toText({ format: "json" }));
  expect([...model.diagnostics, ...validate(model), ...validate(copy)]).toEqual([]);
  expect(contentOf(model.toText())).toBe(content);
  expect(contentOf(copy.toText({ format: "xml" }))).toBe(content);
});

test.each([
  ["has no content", "<complexType/>", "<a><!--c--></a>"],
  [
    "has empty text",
    '<complexType><simpleContent><extension base="string"/></simpleContent></complexType>',
    "<a><!--c--></a>",
  ],
  ["is nil", `<complexType><sequence>${B}</sequence></complexType>`, '<a xsi:nil="true"><!--c--></a>'],
])("a comment adds no white space to an element that %s", async (_, type, content) => {
  const { model } = await open(holding(`<element name="a" nillable="true" ${MANY}>${type}</element>`), content);
  expect(model.toText()).toContain(content);
});

test("a second link goes to the wildcard after it", async () => {
  const link = '<element name="a" type="IDREF" xmlns:e="http://www.eclipse.org/emf/2002/Ecore" e:reference="t:Node"/>';
  const node = `<complexType name="Node"><sequence>${link}<any processContents="skip"/></sequence><attribute name="id" type="ID"/></complexType>`;
  const { model } = await open(node + holding('<element name="n" type="t:Node"/>'), '<n id="x"><a>x</a><a>y</a></n>');
  const { n } = model.root.r;
  expect([n.a, n.any.length]).toEqual([n, 1]);
});

test("the elements of an all are plain properties", async () => {
  const { model } = await open(root(`<all>${A}${B}</all>`), "<b>1</b><a>2</a>");
  model.root.r.b = model.root.r.a;
  expect(contentOf(model.toText())).toBe("<b>2</b><a>2</a>");
});

describe("a save never changes an invalid document in silence", () => {
  test.each([
    ["<b>1</b>\n<a>2</a>", "3:1 misplaced-element"],
    ['<a xsi:nil="true"/><b>1</b>', "2:1 not-nillable"],
  ])("it warns of %s", async (content, warning) => {
    expect(brief((await open(holding(A, B), content)).model.diagnostics)).toEqual([warning]);
  });

  test.each([
    ["<a>1</a>\n<a>2</a>", "3:1 too-many-values"],
    ['<a xsi:nil="true">1</a>', "2:1 not-nillable"],
    ["<c/>", "2:1 unknown-feature"],
  ])("it refuses %s", async (content, problem) => {
    expect(brief(await failureOf(() => open(holding(element("a", 'nillable="true"')), content)))).toEqual([problem]);
  });
});
