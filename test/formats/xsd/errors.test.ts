import { expect, test } from "vitest";
import { brief, failureOf } from "../../support/workspace.js";
import { importSchema, restriction, schema } from "./support.js";

const simple = (body) => `<simpleType name="s">${body}</simpleType>`;
const complex = (body) => `<complexType name="c">${body}</complexType>`;

test.each([
  ['<element name="a" type="strng"/>', "2:19 xsd-unknown-name", "Did you mean 'string'?"],
  ['<element name="a" type="t:Bok"/><complexType name="Book"/>', "2:19 xsd-unknown-name", "Did you mean 'Book'?"],
  ['<element name="a" type="t:int"/>', "2:19 xsd-unknown-name", "XMLSchema': check the prefix."],
  ['<element name="a" type="x:int"/>', "2:19 xsd-invalid", "Add xmlns:x="],
  ['<elemnt name="a"/>', "2:1 xsd-syntax", "Did you mean 'element'?"],
  ['<element name="a" nilable="true"/>', "2:19 xsd-syntax", "Did you mean 'nillable'?"],
  ['<element name="a" constructor="x"/>', "2:19 xsd-syntax", "cannot have the attribute 'constructor'"],
  ["<complexType/>", "2:1 xsd-syntax", "needs the attribute 'name'"],
  [complex('<sequence maxOccurs="unbound"/>'), "2:33 xsd-syntax", "Did you mean 'unbounded'?"],
  [complex('<sequence minOccurs="2"/>'), "2:33 xsd-invalid", "more than the 'maxOccurs'"],
  [complex("<sequence/><choice/>"), "2:34 xsd-syntax", "cannot have a <choice>"],
  [complex("<sequence><element/></sequence>"), "2:33 xsd-invalid", "either a 'name' or a 'ref'"],
  [complex('<attribute name="a"/><attribute name="a"/>'), "2:44 xsd-invalid", "here already"],
  [complex('<attribute name="a" type="anyType"/>'), "2:43 xsd-invalid", "a simple one is needed"],
  [complex('<complexContent><extension base="t:c"/></complexContent>'), "2:14 xsd-invalid", "in terms of itself"],
  [complex('<complexContent><extension base="int"/></complexContent>'), "2:50 xsd-invalid", "Use <simpleContent>"],
  ['<group name="g"><sequence><group ref="t:g"/></sequence></group>', "2:8 xsd-invalid", "in terms of itself"],
  ['<element name="a" substitutionGroup="t:a"/>', "2:19 xsd-invalid", "stands in for itself"],
  ['<element name="a"/><element name="a"/>', "2:29 xsd-duplicate", "at main.xsd:2:1"],
  ['<element name="a" type="int" default="x"/>', "2:30 xsd-invalid", "expected a whole number"],
  [simple(restriction("string", { pattern: "[a-z" })), "2:58 xsd-invalid", "a '[' is not closed"],
  [simple(restriction("string", { maxInclusive: "5" })), "2:63 xsd-invalid", "does not apply"],
  [simple(restriction("int", { enumeration: "one" })), "2:59 xsd-invalid", "expected a whole number"],
  [
    '<element name="a"><key name="k"><selector xpath="a[1]"/><field xpath="."/></key></element>',
    "2:43 xsd-invalid",
    "is no path",
  ],
  ['<include schemaLocation="gone.xsd"/>', "2:10 missing-schema", "'gone.xsd'"],
])("%s", async (body, place, words) => {
  const problems = await failureOf(() => importSchema(schema(body)));
  expect(brief(problems)).toEqual([place]);
  expect(`${problems[0].message} ${problems[0].hint}`).toContain(words);
});

test("all problems are reported, each in its own file", async () => {
  const main = schema('<include schemaLocation="b.xsd"/>\n<element name="a" type="t:x"/>');
  const problems = await failureOf(() => importSchema(main, { "b.xsd": schema('<element name="b" type="t:y"/>') }));
  expect(problems.map(({ at }) => `${at.file}:${at.line}`).sort()).toEqual(["b.xsd:2", "main.xsd:3"]);
});

test("what XML Schema 1.1 adds is a warning", async () => {
  const { resource } = await importSchema(schema(complex('<assert test="@a"/>')));
  expect(brief(resource.diagnostics)).toEqual(["2:23 xsd-version"]);
});

const chain = (length, link) => Array.from({ length }, (_, at) => link(at, at + 1));
const derivations = chain(
  5000,
  (a, b) => `<simpleType name="s${a}"><union memberTypes="${b < 5000 ? `t:s${b}` : "int"}"/></simpleType>`,
);
const doubling = (a, b) =>
  `<group name="g${a}"><sequence>${b < 60 ? `<group ref="t:g${b}"/>`.repeat(2) : "<any/>"}</sequence></group>`;

test.each([
  ["nesting", complex("<sequence>".repeat(20_000) + "</sequence>".repeat(20_000)), "250 levels"],
  ["derivations, last base first", derivations.toReversed().join(""), "250 levels"],
  ["derivations, last base last", derivations.join(""), "250 levels"],
  ["groups that double", chain(60, doubling).join(""), "20,000 parts"],
  ["a pattern", simple(restriction("string", { pattern: "(".repeat(20_000) })), "100 levels"],
])("there is a limit to %s", async (_, body, words) => {
  expect((await failureOf(() => importSchema(schema(body))))[0].message).toContain(words);
});

test("there is none to types that hold each other", async () => {
  const link = (a, b) =>
    `<complexType name="c${a}"><sequence><element name="e" type="t:c${b % 3000}"/></sequence></complexType>`;
  expect((await importSchema(schema(chain(3000, link).join("")))).ePackage.eClassifiers).toHaveLength(3000);
});
