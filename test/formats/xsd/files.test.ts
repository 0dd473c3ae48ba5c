import { expect, test } from "vitest";
import { validate } from "../../../src/core.js";
import { brief, failureOf, textOf, workspaceWith } from "../../support/workspace.js";
import { document, importSchema, outline, root, schema, XSI } from "./support.js";

const names = (ePackage) => ePackage.eClassifiers.map(({ name }) => name);
const MONEY = schema(
  '<complexType name="Price"><attribute name="net" type="decimal"/></complexType>',
  'targetNamespace="urn:money"',
);
const PRICED = root('<sequence><element name="price" xmlns:m="urn:money" type="m:Price"/></sequence>');

test("an included file without a namespace takes that of the one that includes it", async () => {
  const parts = `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:include schemaLocation="../main.xsd"/>
    <xs:complexType name="Part"><xs:sequence><xs:element name="in" type="Part" minOccurs="0"/></xs:sequence></xs:complexType></xs:schema>`;
  const { resource } = await importSchema(
    schema('<include schemaLocation="lib/parts.xsd"/><element name="r" type="t:Part"/>'),
    {
      "lib/parts.xsd": parts,
    },
  );
  expect(resource.roots.map(names)).toEqual([["DocumentRoot", "Part"]]);
});

test("imports are further packages of one file, which loads again as Ecore", async () => {
  const { workspace, resource } = await importSchema(
    schema(`<import namespace="urn:money" schemaLocation="money.xsd"/>${PRICED}`),
    {
      "money.xsd": MONEY,
    },
  );
  expect(resource.roots.map(({ nsURI }) => nsURI)).toEqual(["urn:shop", "urn:money"]);
  await resource.save("shop.ecore");
  const other = workspaceWith({
    "shop.ecore": textOf(workspace, "shop.ecore"),
    "a.xml": document('<price net="1.50"/>'),
  });
  expect((await other.load("a.xml")).root.r.price.net).toBe("1.50");
});

test("a file of the same name stands in for an address on the web", async () => {
  const main = schema(
    `<import namespace="urn:money" schemaLocation="https://example.invalid/x/money.xsd"/>\n${PRICED}`,
  );
  expect((await importSchema(main, { "money.xsd": MONEY })).resource.roots).toHaveLength(2);
  const [missing, unknown] = await failureOf(() => importSchema(main));
  expect([missing.severity, missing.hint]).toEqual([
    "warning",
    "mdd fetches nothing. Save a copy as 'money.xsd' beside this schema.",
  ]);
  expect(unknown.message).toBe("There is no type 'Price' in the namespace 'urn:money'.");
});

test("a redefinition builds on the original, and replaces it everywhere", async () => {
  const old = schema(`<complexType name="Item"><attribute name="a"/></complexType><element name="r" type="t:Item"/>
    <group name="g"><sequence><element name="x" type="string"/></sequence></group><complexType name="Box"><group ref="t:g"/></complexType>`);
  const { ePackage } = await importSchema(
    schema(`<redefine schemaLocation="old.xsd">
      <complexType name="Item"><complexContent><extension base="t:Item"><attribute name="b"/></extension></complexContent></complexType>
      <group name="g"><sequence><group ref="t:g"/><element name="y" type="string"/></sequence></group></redefine>`),
    { "old.xsd": old },
  );
  const item = ePackage.getEClassifier("DocumentRoot").getEStructuralFeature("r").eType;
  expect([item.name, item.eAllAttributes.map(({ name }) => name)]).toEqual(["Item", ["a", "b"]]);
  expect(outline(ePackage.getEClassifier("Box"))).toEqual(["x: String[1..1]", "y: String[1..1]"]);
});

test("a schema as Windows saves it gives the same metamodel", async () => {
  const clean = schema(
    root('<annotation><documentation>one\n<b>two</b></documentation></annotation><attribute name="a"/>'),
  );
  const saved = `\ufeff<?xml version="1.0"?>\n<!-- ours -->\n${clean}\n`.replaceAll("\n", "\r\n");
  const [a, b] = await Promise.all([clean, saved].map((text) => importSchema(text)));
  expect(b.resource.toText()).toBe(a.resource.toText());
});

const COUNTED = root('<attribute name="n" type="positiveInteger"/>');

test.each([
  ["its location", { "far/s.xsd": schema(COUNTED) }, document("", 'n="0" xsi:schemaLocation="urn:shop far/s.xsd"')],
  ["its namespace", { "far/s.xsd": schema(COUNTED) }, document("", 'n="0"')],
  [
    "a location without a namespace",
    { "s.xsd": schema(COUNTED, "") },
    `<r ${XSI} xsi:noNamespaceSchemaLocation="s.xsd" n="0"/>`,
  ],
])("a document finds its schema by %s", async (_, files, text) => {
  const model = await workspaceWith({ ...files, "a.xml": text.replace("\n\n", "") }).load("a.xml");
  expect(validate(model).map(({ code }) => code)).toEqual(["bad-value"]);
});

test.each([
  ["only mentions the root", '<complexType name="Order"/>', '<element name="order" type="t:Order"/>'],
  ["declares the root, but does not load alone", '<element name="order" type="t:T"/>', '<complexType name="T"/>'],
])("the search for a schema passes over a part that %s", async (_, part, whole) => {
  const workspace = workspaceWith({
    "a-part.xsd": schema(part),
    "whole.xsd": schema(`<include schemaLocation="a-part.xsd"/>${whole}`),
    "a.xml": '<order xmlns="urn:shop"/>',
  });
  expect((await workspace.load("a.xml")).root.eClass().name).toBe("DocumentRoot");
});

test("a document may take a derived type from a second schema that it locates", async () => {
  const workspace = workspaceWith({
    "base.xsd": schema('<complexType name="Item"/><element name="r" type="t:Item"/>'),
    "more.xsd": schema(
      `<import namespace="urn:shop" schemaLocation="base.xsd"/>
       <complexType name="Book"><complexContent><extension base="t:Item"><attribute name="isbn"/></extension></complexContent></complexType>`,
      'targetNamespace="urn:more"',
    ),
    "a.xml": `<r xmlns="urn:shop" xmlns:m="urn:more" ${XSI} xsi:schemaLocation="urn:shop base.xsd urn:more more.xsd" xsi:type="m:Book" isbn="1"/>`,
  });
  const model = await workspace.load("a.xml");
  expect([model.root.r.isbn, validate(model)]).toEqual(["1", []]);
});

test("beside a named schema, one that only lies about does not judge what a wildcard takes", async () => {
  const { workspace } = await importSchema(schema(root('<sequence><any processContents="lax"/></sequence>')), {
    "stray.xsd": schema('<element name="n" type="int"/>', 'targetNamespace="urn:x"'),
  });
  expect(
    validate(workspace.parse(document('<n xmlns="urn:x">many</n>', 'xsi:schemaLocation="urn:x stray.xsd"'))),
  ).toEqual([]);
});

test("a file that only holds a schema is no schema", async () => {
  const { workspace } = await importSchema(schema(root('<sequence><any processContents="skip"/></sequence>')));
  expect(workspace.parse(document(schema("")), { name: "a.wsdl" }).root.r.any).toHaveLength(1);
});

test("a schema without elements takes a root that is named after a type", async () => {
  const { workspace } = await importSchema(
    schema(`<complexType name="Plan"><sequence><element name="first" type="IDREF"/><element name="step" type="t:Step"/></sequence></complexType>
      <complexType name="Step"><sequence><element name="next" type="t:Step"/></sequence></complexType>`),
  );
  const model = workspace.parse('<plan xmlns="urn:shop">\n<first>no name</first>\n<step>\n<next/></step></plan>');
  expect([brief(model.diagnostics), validate(model)]).toEqual([["2:1 dangling-idref", "4:1 empty-element"], []]);
  expect(workspace.parse(model.toText({ format: "json" })).toText({ format: "xml" })).toContain(
    '<plan xmlns="urn:shop">',
  );
});
