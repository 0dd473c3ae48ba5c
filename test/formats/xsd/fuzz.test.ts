import fc from "fast-check";
import { expect, test } from "vitest";
import { MddError, validate } from "../../../src/core.js";
import { document, ECORE, importSchema, restriction, schema } from "./support.js";

const MAIN = schema(
  `<import namespace="urn:other" schemaLocation="other.xsd"/>
<redefine schemaLocation="old.xsd"><simpleType name="code">${restriction("t:code", { maxLength: "4" })}</simpleType></redefine>
<simpleType name="size">${restriction("token", { enumeration: ["S", "x l"] })}</simpleType>
<simpleType name="sizes"><list><simpleType><union memberTypes="t:size int"/></simpleType></list></simpleType>
<simpleType name="part">${restriction("decimal", { minInclusive: "0", fractionDigits: "2" })}</simpleType>
<attributeGroup name="common"><attribute name="id" type="ID"/><anyAttribute namespace="##other"/></attributeGroup>
<group name="text"><choice><element name="b" type="string" default="x"/><any processContents="lax" namespace="##other"/></choice></group>
<complexType name="Item" abstract="true" ecore:name="Thing"><attribute name="sizes" type="t:sizes" ecore:many="true"/><attributeGroup ref="t:common"/></complexType>
<complexType name="Book" ecore:implements="t:Price"><complexContent><extension base="t:Item">
  <all><element name="code" type="t:code" nillable="true"/><element name="price" type="t:Price" minOccurs="0" ecore:opposite="of"/></all>
  <attribute name="next" type="IDREF" ecore:reference="t:Item" ecore:keys="id"/></extension></complexContent></complexType>
<complexType name="Price"><simpleContent><extension base="t:part"><attribute ref="xml:lang"/></extension></simpleContent></complexType>
<complexType name="Low"><simpleContent>${restriction("t:Price", { maxExclusive: "5" })}</simpleContent></complexType>
<element name="item" type="t:Item" abstract="true"/><element name="book" type="t:Book" substitutionGroup="t:item"/>
<element name="r"><complexType mixed="true"><sequence><element ref="t:item" maxOccurs="unbounded"/><group ref="t:text" minOccurs="0" maxOccurs="3"/></sequence></complexType>
  <key name="k"><selector xpath=".//t:book"/><field xpath="t:code"/></key>
  <keyref name="kr" refer="t:k"><selector xpath="t:b"/><field xpath="."/></keyref></element>`,
  `targetNamespace="urn:shop" elementFormDefault="qualified" ${ECORE}`,
);
const OTHERS = {
  "other.xsd": schema('<attribute name="note" type="date"/>', 'targetNamespace="urn:other"'),
  "old.xsd": schema(`<simpleType name="code">${restriction("string", { pattern: "[A-Z]{2}\\d*" })}</simpleType>`),
};
const DOCUMENT = document('<book id="a" sizes="S 1" next="a"><price>1.5</price><code>AB1</code></book> and <b>AB1</b>');

const pick = (items, number) => items[number % items.length];

/** Replaces one match of `pattern` by another, or by one of `extras`, so that the text mostly stays XML. */
function swap(pattern, extras) {
  return (text, a, b) => {
    const matches = [...text.matchAll(pattern)];
    const { index, 0: old } = pick(matches, a);
    return (
      text.slice(0, index) + pick([...matches.map(([match]) => match), ...extras], b) + text.slice(index + old.length)
    );
  };
}

const MUTATIONS = [
  swap(/(?<==)"[^"]*"/g, ['""', '"0"', '"99999999999999999999"', '"anyType"', '"constructor"', '"ecore:EObject"']),
  swap(/(?<=(?:type|base|ref|reference|implements|Group)=)"[^"]*"/g, [
    '"anyType"',
    '"anySimpleType"',
    '"ecore:EInt"',
    '"t:Low"',
  ]),
  swap(/ [\w:]+="[^"]*"/g, [
    "",
    ' ecore:featureMap="m"',
    ' ecore:type="t:Book"',
    ' ecore:name=""',
    ' ecore:upperBound="0"',
  ]),
  swap(/<[^<>]*\/>/g, ["", "<sequence/>", "<simpleType/>", "<complexType/>", "<restriction/>"]),
  swap(/<(?!schema)(\w+)[^<>]*(?<!\/)>(?:(?!<\1[ >]).)*?<\/\1>/gs, [""]),
  (text, a, b) => text.slice(0, a % text.length) + text.slice((a % text.length) + (b % 4)),
];

test("a mutated schema gives a metamodel or a diagnostic, and so does its document", async () => {
  const sound = await importSchema(MAIN, OTHERS);
  expect(validate(sound.workspace.parse(DOCUMENT))).toEqual([]);
  const number = fc.noBias(fc.nat(100_000));
  const edits = fc.array(fc.tuple(fc.constantFrom(...MUTATIONS), number, number), { minLength: 1, maxLength: 2 });
  let imported = 0;
  const survives = fc.asyncProperty(edits, async (steps) => {
    const text = steps.reduce((before, [mutate, a, b]) => mutate(before, a, b), MAIN);
    let resource: unknown;
    try {
      const opened = await importSchema(text, OTHERS);
      imported++;
      resource = opened.resource;
      validate(opened.resource);
      opened.resource.toText();
      const model = opened.workspace.parse(DOCUMENT);
      validate(model);
      model.toText();
    } catch (problem) {
      if (!(problem instanceof MddError)) throw problem;
      if (!resource) expect(problem.diagnostics.filter(({ at }) => !at?.line)).toEqual([]);
    }
  });
  await fc.assert(survives, { seed: 3, numRuns: Number(process.env.FUZZ_RUNS ?? 500) });
  expect(imported).toBeGreaterThan(50);
});
