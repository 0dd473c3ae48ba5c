// What a file holds is either saved again or reported: it never goes in silence.
import { describe, expect, test } from "vitest";
import { Ecore, validate } from "../../src/core.js";
import { treeWorkspace, treeXml, XMI } from "../support/tree.js";
import { brief, failureOf, workspaceWith } from "../support/workspace.js";

const { parse, workspace } = await treeWorkspace();
const throughJson = (model): any => workspace.parse(model.toText({ format: "json" }));
const json = (members: string) => workspace.parse(`{ "eClass": "Node",\n${members} }`);

function metamodel(declarations: string) {
  const own = workspaceWith();
  const { root }: any = own.parse(`@namespace(uri="urn:p", prefix="p") package p; ${declarations}`);
  return { own, type: root.eClassifiers[0] };
}

describe("kept, also through JSON", () => {
  test.each([
    ["the xmi:id of a link", treeXml("", '<ref xmi:id="q" href="b.xmi#/"/>'), '<ref xmi:id="q" href="b.xmi#/"/>'],
    ["the xmi:id of a value", treeXml("", '<tags xmi:id="q">a</tags>'), '<tags xmi:id="q">a</tags>'],
    [
      "an attribute of xmi:XMI",
      `<xmi:XMI ${XMI} xmlns:t="urn:tree" made="today"><t:Node/></xmi:XMI>`,
      /<xmi:XMI [^>]*made="today"/,
    ],
    ["a link to a whole file", treeXml("", '<ref href="b.xmi"/>'), /<ref href="(\.\/)?b\.xmi"\/>/],
    ["a link to a whole file in a project", treeXml("", '<ref href="platform:/resource/b"/>'), "platform:/resource/b"],
    ["a link as an element's text, as EMF can read it", treeXml("", "<ref>/</ref>"), ' ref="/"'],
    ["an attribute with its package's prefix", treeXml('t:s="a"'), ' s="a"'],
    ["a link by an ID with a colon, as EMF can read it", treeXml('ref="//@one"', '<one code="a:b"/>'), 'ref="#a:b"'],
  ])("%s", (_, text, expected) => {
    const model = workspace.parse(text);
    expect(model.toText()).toMatch(expected);
    expect(throughJson(model).toText({ format: "xml" })).toMatch(expected);
  });

  test("an ID before a link to another file is no class", () => {
    const { root } = parse('refs="a b.xmi#/ t:Leaf c.xmi#/"', '<one xmi:id="a"/>');
    expect(root.refs[0]).toBe(root.one);
    expect(root.refs.map((target) => target.eClass().name)).toEqual(["Node", "Node", "Leaf"]);
  });

  test("an empty link sets an unsettable reference, as in EMF", () => {
    const { own } = metamodel("class A { unsettable ref A a; }");
    expect(own.parse('<p:A xmlns:p="urn:p" a=""/>').root.eIsSet("a")).toBe(true);
  });
});

describe("reported where it stands", () => {
  test.each([
    ['<ref href="b.xmi#/"> text</ref>', "2:22 stray-text"],
    ['<one s="text">text</one>', "2:15 stray-text"],
    ["<one>&lt;&gt;</one>", "2:6 stray-text"],
  ])("%s", async (children, expected) => {
    expect(brief(await failureOf(() => parse("", children)))).toEqual([expected]);
  });

  test.each([
    ['<kids xsi:nil="true"/>', "2:1 not-nillable"],
    ["<ref/>", "2:1 empty-element"],
  ])("%s is a warning", (children, expected) => {
    expect(brief(parse("", children).diagnostics)).toEqual([expected]);
  });

  test("a data type where a class belongs", async () => {
    const [{ message }] = await failureOf(() => parse("", '<kids xsi:type="t:Colour"/>'));
    expect(message).toBe("'Colour' is a data type, not a class.");
  });

  test.each([
    ['"numbers": [1, null]', "2:16 bad-value", "not 'null'"],
    ['"_id": "a", "uuid": "b"', "2:21 repeated-key", "already has the ID 'a'"],
    ['"bytes": "!"', "2:10 bad-value", "Base64"],
    ['"$xml": 5', "2:9 bad-value", "takes an object"],
    ['"$xml": { "atEnd": ["<a>"] }', "2:21 bad-value", "well-formed"],
  ])("%s", async (members, expected, words) => {
    const problems = await failureOf(() => json(members));
    expect(brief(problems)).toEqual([expected]);
    expect(problems[0].message).toContain(words);
  });
});

describe("names that would make a file malformed are refused", () => {
  test.each([
    ["the root", '{ "eClass": "A", "a": "1", "b": "2" }'],
    ["a child", '{ "eClass": "A", "kids": [{ "a": "1" }, { "a": "1", "b": "2" }] }'],
  ])("one XML name for two attributes of %s", async (_, text) => {
    const x = '@ExtendedMetaData(kind="attribute", name="x")';
    const { own } = metamodel(
      `@ExtendedMetaData(kind="elementOnly") class A { ${x} attr String a; ${x} attr String b; val A[*] kids; }`,
    );
    expect(await failureOf(() => own.parse(text).toText({ format: "xml" }))).toMatchObject([
      {
        message: "A would be written with the attribute 'x' twice, which XML does not allow.",
        at: { column: text.lastIndexOf("{") + 1 },
      },
    ]);
  });

  test.each(["xml", "json"] as const)("two features of one name, in %s", async (format) => {
    const { own, type } = metamodel("class A { attr String a; attr String b; }");
    const object = type.create({ a: "1", b: "2" });
    type.eStructuralFeatures[1].name = "a";
    expect(await failureOf(() => own.create("a", [object]).toText({ format }))).toMatchObject([
      { code: "illegal-name" },
    ]);
  });

  test.each(["//A", "//A/a", "//A/list"])("a space in the name of %s", async (path) => {
    const { own, type } = metamodel("class A { attr String a; attr String[*] list; }");
    const model = own.create("a.xmi", [type.create({ a: "1", list: ["2"] })]);
    type.eResource().find(path).name = "my name";
    expect(await failureOf(() => model.toText())).toMatchObject([{ code: "illegal-name" }]);
  });
});

test.each(["xml", "json"] as const)(
  "an object without a text is not saved as [object Object], in %s",
  async (format) => {
    const { own, type } = metamodel("class A { attr Object value; }");
    const textOf = (value) => own.create("a", [type.create({ value })]).toText({ format });
    expect(textOf(new URL("urn:a"))).toContain('"urn:a"');
    for (const value of [{ a: 1 }, new Map(), Object.create(null)])
      expect(await failureOf(() => textOf(value))).toMatchObject([{ code: "bad-value" }]);
  },
);

test("a long run of white space takes no quadratic time", () => {
  for (const space of [" ", "\t", " \n"])
    expect(parse("", `<kids/>${space.repeat(99_000)}<kids/>`).root.kids).toHaveLength(2);
});

test("a link may lead to the ExtendedMetaData of Ecore's data types", () => {
  const annotation = "%http:%2F%2F%2Forg%2Feclipse%2Femf%2Fecore%2Futil%2FExtendedMetaData%";
  const ecore = Ecore.ePackage.nsURI;
  const model: any = workspace.parse(
    `<e:EAnnotation xmlns:e="${ecore}" source="a" references="${ecore}#//EInt/${annotation} ${ecore}#//ELongObject/${annotation}"/>`,
  );
  expect(validate(model)).toEqual([]);
  expect(model.root.references.flatMap(({ details }) => details.map(({ key, value }) => `${key} ${value}`))).toEqual([
    "baseType http://www.w3.org/2001/XMLSchema#int",
    "baseType ELong",
    "name ELong:Object",
  ]);
});
