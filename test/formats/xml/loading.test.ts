import { describe, expect, test } from "vitest";
import { validate } from "../../../src/core.js";
import { TREE, treeWorkspace, treeXml, XMI } from "../../support/tree.js";
import { brief, failureOf, workspaceWith } from "../../support/workspace.js";

const { parse, workspace } = await treeWorkspace();

describe("values", () => {
  test.each([
    ["", "<s> a </s>", "s", " a "],
    ['s=" a "', "", "s", " a "],
    ['s="007"', "", "s", "007"],
    ['s="a&#xA;b"', "", "s", "a\nb"],
    ["", "<s>a<!-- b --><![CDATA[<c>]]></s>", "s", "a<c>"],
    ["", "<constructor>c</constructor>", "constructor", "c"],
    ['tags="a b"', "", "tags", ["a", "b"]],
    ["", "<tags>a b</tags><tags/><tags>a b</tags>", "tags", ["a b", "", "a b"]],
    ['big="9007199254740993"', "", "big", 9007199254740993n],
    ['exact="0.10000000000000000000000001"', "", "exact", "0.10000000000000000000000001"],
    ['real="1.0E7"', "", "real", 1e7],
    ['real="-Infinity"', "", "real", Number.NEGATIVE_INFINITY],
    ['colour="GREEN"', "", "colour", "green"],
    ['letter="65"', "", "letter", "A"],
    ['bytes="00FF"', "", "bytes", Uint8Array.of(0, 255)],
    ['bytes="12345"', "", "bytes", Uint8Array.of(0x12, 0x34, 0x05)],
    ['date="2014-01-01T00:00:00.000+0100"', "", "date", new Date("2013-12-31T23:00:00Z")],
    ['date="2014-01-01T00:00:00+01:00"', "", "date", new Date("2013-12-31T23:00:00Z")],
    ['date="2014-01-01T00:00:00Z"', "", "date", new Date("2014-01-01T00:00:00Z")],
  ])("%s%s", (attributes, children, feature, expected) => {
    expect(parse(attributes, children).root[feature]).toEqual(expected);
  });
});

describe("links", () => {
  test("a child that names another container moves there, after the paths are followed", () => {
    const model = parse('ref="//@kids.1"', '<kids code="a" parent="b"/><kids code="b"/>');
    expect(model.root.kids.map(({ code }) => code)).toEqual(["b"]);
    expect(model.root.ref.kids[0].code).toBe("a");
    expect(model.diagnostics).toMatchObject([{ severity: "warning", code: "wrong-container" }]);
  });

  test.each(["#//@kids.1", "//@kids.1", "#b"])("the link %s in a containment moves its target there", (link) => {
    const model = parse("", `<kids code="a" one="${link}"/><kids code="b"/>`);
    expect(model.root.kids.map(({ code, one }) => [code, one.code])).toEqual([["a", "b"]]);
    expect(model.diagnostics).toMatchObject([{ severity: "warning", code: "wrong-container" }]);
  });

  test("roots that links put into containers are roots no more, and the others keep their order", () => {
    const roots = ['code="a" parent="/3"', 'code="b" one="/2"', 'code="c"', 'code="d"', 'code="e" parent="/3"'];
    const text = `<xmi:XMI ${XMI} xmlns:t="urn:tree">${roots.map((one) => `<t:Node ${one}/>`).join("")}</xmi:XMI>`;
    const model = workspace.parse(text);
    const [b, d] = model.roots;
    expect(model.roots.map(({ code }) => code)).toEqual(["b", "d"]);
    expect([b.one, ...d.kids].map(({ code, $resource }) => [code, $resource])).toEqual([
      ["c", null],
      ["a", null],
      ["e", null],
    ]);
    expect(model.diagnostics).toEqual([]);
  });

  test.each(['<kids one="#/"/>', '<kids kids="#//@kids.0"/>', '<kids code="a"><kids code="b" kids="#a"/></kids>'])(
    "no object comes to contain itself by %s",
    async (kids) => {
      expect(await failureOf(() => parse("", kids))).toMatchObject([{ severity: "error", code: "wrong-container" }]);
    },
  );

  const children = '<one code="o"/><kids code="k0"/><kids code="k1" xmi:id="x"/><keyed name="a/b"/>';

  test.each([
    ['refs="#//@one"', "", "o"],
    ['refs="//@kids.1 x k0"', "", "k1 k1 k0"],
    ["", '<refs href="file:///project/a.xmi#//@kids.0"/>', "k0"],
    ["", '<refs xmi:idref="x"/>', "k1"],
    ['refs="t:Node a.xmi#o"', "", "o"],
    ['refs="x?name?"', "", "k1"],
    ['refs=""', "", ""],
  ])("%s%s", (attributes, more, expected) => {
    expect(
      parse(attributes, children + more)
        .root.refs.map(({ code }) => code)
        .join(" "),
    ).toBe(expected);
  });

  test("an empty link stays unset", () => {
    expect(parse('ref=""').root.eIsSet("ref")).toBe(false);
  });

  test("a path may use keys", () => {
    expect(parse("", children).find("//@keyed[name='a%2Fb']").name).toBe("a/b");
  });

  test("paths start at any of several roots", () => {
    const text = `<xmi:XMI ${XMI} xmlns:t="urn:tree"><t:Node ref="/1/@kids.0"/><t:Node><kids s="here"/></t:Node></xmi:XMI>`;
    const model: any = workspace.parse(text);
    expect([model.roots.length, model.root.ref.s]).toEqual([2, "here"]);
  });

  test("one written end of a link sets both", () => {
    const { kids } = parse("", '<kids next="//@kids.1"/><kids/>').root;
    expect(kids[1].previous).toBe(kids[0]);
  });

  test("a reference that is not unique keeps a repeated target", () => {
    expect(parse('twice="/ /"').root.twice.length).toBe(2);
  });

  test("a hundred thousand linked objects load", () => {
    const kids = Array.from({ length: 100_000 }, (_, at) => `<kids ref="//@kids.${(at * 7) % 100_000}" idols="/"/>`);
    const { root } = parse("", kids.join(""));
    expect(root.kids[99_999].ref).toBe(root.kids[99_993]);
    expect(root.fans.length).toBe(100_000);
  });
});

describe("classes", () => {
  test.each([
    ['xsi:type="t:Leaf"', "Leaf"],
    ['xmi:type="t:Leaf"', "Leaf"],
    ['xmlns:u="urn:tree" xsi:type="u:Leaf"', "Leaf"],
    ["", "Node"],
  ])("<one %s/> is a %s", (attributes, name) => {
    expect(parse("", `<one ${attributes}/>`).root.one.eClass().name).toBe(name);
  });

  test("a feature's type may lie in another file", async () => {
    const forest =
      '@namespace(uri="urn:forest", prefix="f") package forest; import "tree.emf"; class Forest { val tree.Node[*] trees; }';
    const model: any = await workspaceWith({
      "tree.emf": TREE,
      "forest.emf": forest,
      "a.xml": '<Forest xmlns="urn:forest"><trees s="oak"/></Forest>',
    }).load("a.xml");
    expect(model.root.trees[0].s).toBe("oak");
  });

  test("a class with two features of one name loads, and is not valid", () => {
    const feature = '<eStructuralFeatures xsi:type="ecore:EReference" name="a" eType="#//A"/>';
    const text = `<ecore:EPackage xmlns:ecore="http://www.eclipse.org/emf/2002/Ecore" name="p" nsURI="p" nsPrefix="p">
      <eClassifiers xsi:type="ecore:EClass" name="A">${feature}${feature}</eClassifiers></ecore:EPackage>`;
    expect(validate(workspace.parse(text)).map(({ severity }) => severity)).toContain("error");
  });
});

describe("mistakes", () => {
  test.each([
    ['<kids n="2147483648"/>', "2:7 bad-value", "2147483647"],
    ['<kids n="12abc"/>', "2:7 bad-value", "'12abc'"],
    ['<kids flag="yes"/>', "2:7 bad-value", "true or false"],
    ['<kids colour="green"/>', "2:7 bad-value", "Did you mean 'GREEN'?"],
    ['<kids date="2014-02-30"/>', "2:7 bad-value", "a date"],
    ['<kids\n  tgas="a"/>', "3:3 unknown-feature", "Did you mean 'tags'?"],
    ["<kdis><whatever/></kdis>", "2:1 unknown-feature", "Did you mean 'kids'?"],
    ['<kids xsi:type="t:Leaff"/>', "2:7 unknown-class", "Did you mean 'Leaf'?"],
    ['<kids xsi:type="t:Circle"/>', "2:7 wrong-class", "'Node' or 'Leaf'"],
    ['<kids xsi:type="q:Leaf"/>', "2:7 unknown-prefix", "xmlns:q"],
    ['<kids xmlns:q="urn:other" xsi:type="q:Leaf"/>', "2:27 unknown-namespace", "-m"],
    ['<kids xsi:tpye="t:Leaf"/>', "2:7 stray-attribute", "Did you mean 'xsi:type'?"],
    ["<shapes/>", "2:1 abstract-class", "'Circle' or 'Square'"],
    ['<kids code="knight" ref="knigth"/>', "2:21 broken-link", "Did you mean 'knight'?"],
    ['<kids ref="//@kids.4"/>', "2:7 broken-link", "1 value in 'kids'"],
    ['<kids ref="//@kid.0"/>', "2:7 broken-link", "'//@kids.0'"],
    ['<kids leaf="/"/>', "2:7 wrong-class", "no 'Leaf'"],
    ["<one/><one/>", "2:7 too-many-values", "a second"],
    ['<kids s="a"><s>b</s></kids>', "2:13 too-many-values", "a second"],
    ["<kids>oak</kids>", "2:7 stray-text", "'oak'"],
    ["<s><b/></s>", "2:4 stray-element", "takes text"],
    ['<ref code="a"/>', "2:6 stray-attribute", 'ref="…"'],
    ['<kids s="a & b"/>\n<kids s="&amp;"/>', "2:12 xml-syntax", "&amp;"],
    ['<kids s="&nbsp;"/>', "2:10 xml-syntax", "&#160;"],
    ["<kids>\n</kid>", "3:1 xml-syntax", "Expected </kids>"],
    ["<kids s=“a”/>", "2:9 xml-syntax", "straight quotes"],
  ])("%s", async (children, expected, words) => {
    const problems = await failureOf(() => parse("", children));
    expect(brief(problems)).toEqual([expected]);
    expect(`${problems[0].message} ${problems[0].hint}`).toContain(words);
  });

  test("a truncated file is an error", async () => {
    const [problem] = await failureOf(() => workspace.parse(treeXml("", "<kids>").replace(/<\/t:Node>$/, "")));
    expect(problem.message).toBe("The file ends before <kids> of line 2 is closed.");
  });

  const flawed = treeXml("", '<kids ref="gone" s="kept"/>\n<kids n="x"/>\n<kdis/>');

  test("all are reported, in the order of the file", async () => {
    expect(brief(await failureOf(() => workspace.parse(flawed)))).toEqual([
      "2:7 broken-link",
      "3:7 bad-value",
      "4:1 unknown-feature",
    ]);
  });

  test("a lenient load lists what it skipped, and will not save over its file", async () => {
    const model: any = workspace.parse(flawed, { lenient: true });
    expect(model.root.kids.map(({ s }) => s)).toEqual(["kept", null]);
    expect(model.diagnostics.map(({ severity, message }) => `${severity} ${message.slice(0, 8)}`)).toEqual(
      Array(3).fill("warning Skipped:"),
    );
    expect((await failureOf(() => model.save()))[0].code).toBe("refused-write");
  });
});
