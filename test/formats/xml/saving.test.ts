import { describe, expect, test } from "vitest";
import { equals } from "../../../src/core.js";
import { treeWorkspace, treeXml, XMI, XSI } from "../../support/tree.js";
import { failureOf, textOf, workspaceWith } from "../../support/workspace.js";

const { node, parse, type, workspace } = await treeWorkspace();
const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** The lines of one child, which the root's declarations do not clutter. */
function saved(values, options = {}) {
  const text = workspace.create("a.xmi", [node({ kids: [node(values)] })]).toText(options);
  return text
    .split("\n")
    .slice(2, -2)
    .map((line) => line.trim())
    .join("");
}

describe("as EMF writes it", () => {
  test.each([
    [{ s: '<&">\t\r\n' }, '<kids s="&lt;&amp;&quot;>&#x9;&#xD;&#xA;"/>'],
    [
      { tags: ["a b", "", "a b", "]]>"] },
      "<kids><tags>a b</tags><tags></tags><tags>a b</tags><tags>]]&gt;</tags></kids>",
    ],
    [{ n: 0, five: 5, flag: false, colour: "red" }, "<kids/>"],
    [{ s: "", five: 0, optional: 0, boxed: 0 }, '<kids s="" five="0" optional="0" boxed="0"/>'],
    [{ colour: "green", n: 1, s: "a" }, '<kids s="a" n="1" colour="GREEN"/>'],
    [
      { real: 1e7, single: 0.1 + 0.2, big: 2n ** 63n - 1n },
      '<kids big="9223372036854775807" real="1.0E7" single="0.3"/>',
    ],
    [{ date: new Date(0) }, '<kids date="1970-01-01T00:00:00.000+0000"/>'],
    [{ note: "transient" }, "<kids/>"],
    [{ one: type("Leaf").create() }, '<kids><one xsi:type="t:Leaf"/></kids>'],
  ])("%o", (values, expected) => {
    expect(saved(values)).toBe(expected);
  });

  test.each([
    [{}, "//@kids.0/@one"],
    [{ code: "plain" }, "plain"],
    [{ code: "a b" }, "//@kids.0/@one"],
    [{ code: "a#b" }, "//@kids.0/@one"],
  ])("a link to %o is %s", (values, link) => {
    const one = node(values);
    expect(saved({ one, ref: one })).toContain(`ref="${link}"`);
  });

  test("a link to a list's member whose ID has a space goes by key, not by index", () => {
    const kids = [node({}), node({ code: "a b" })];
    expect(saved({ kids, ref: kids[1] })).toContain(`ref="//@kids.0/@kids[code='a%20b']"`);
  });

  test("a link to the second holder of an ID takes its path", () => {
    const kids = [node({ code: "twin" }), node({ code: "twin" })];
    expect(saved({ kids, refs: kids })).toContain('refs="twin //@kids.0/@kids.1"');
  });

  test("defaults are written on request", () => {
    expect(saved({}, { defaults: true })).toContain('n="0" five="5"');
  });

  test("a date keeps its zone, in the form that EMF reads", () => {
    expect(parse('date="2014-01-01T00:00:00+01:00"').toText()).toContain('date="2014-01-01T00:00:00.000+0100"');
  });

  test("an .ecore file wraps its lines", () => {
    const text = workspaceWith()
      .parse('@namespace(uri="urn:p", prefix="p") package p; class A { attr String[*] names; ref A a; }', {
        name: "p.emf",
      })
      .toText({ format: "xml" });
    expect(text).toBe(`${DECLARATION}<ecore:EPackage ${XMI} ${XSI}
    xmlns:ecore="http://www.eclipse.org/emf/2002/Ecore" name="p" nsURI="urn:p" nsPrefix="p">
  <eClassifiers xsi:type="ecore:EClass" name="A">
    <eStructuralFeatures xsi:type="ecore:EAttribute" name="names" upperBound="-1"
        eType="ecore:EDataType http://www.eclipse.org/emf/2002/Ecore#//EString"/>
    <eStructuralFeatures xsi:type="ecore:EReference" name="a" eType="#//A"/>
  </eClassifiers>
</ecore:EPackage>
`);
  });
});

describe("a file comes back as it was", () => {
  const root = `<own:Node ${XMI} ${XSI} xmlns:own="urn:tree" xmi:id="_r"`;

  test.each([
    ["with its prefixes and IDs", `${root} ref="_k">\n  <kids xsi:type="own:Leaf" xmi:id="_k"/>\n</own:Node>\n`],
    [
      "with comments",
      `<!-- top -->\n<?style a?>\n${root}>\n  <!-- value -->\n  <tags>a</tags>\n  <!-- child\n  -->\n  <kids>\n    <!-- inside -->\n  </kids>\n</own:Node>\n<!-- end -->\n`,
    ],
    ["with a value as an element, and tabs", `${root}>\n\t<s>text</s>\n</own:Node>\n`],
    [
      "with a link into a missing file",
      `${root}>\n  <ref xsi:type="own:Leaf" href="../gone.xmi#//@kids.0"/>\n</own:Node>\n`,
    ],
    [
      "with links that hold more than their target",
      `${root}>\n  <refs href="b.xmi#a"/>\n  <!-- second -->\n  <refs s="b" href="b.xmi#b">\n    <xmi:Extension extender="x"/>\n  </refs>\n</own:Node>\n`,
    ],
    ["with a transient value", `${root} note="given"/>\n`],
    [
      "with an extension",
      `${root}>\n  <xmi:Extension extender="x"><a:b xmlns:a="urn:a" c="1">t</a:b></xmi:Extension>\n</own:Node>\n`,
    ],
    [
      "in XMI 2.5",
      `<xmi:XMI xmlns:xmi="http://www.omg.org/spec/XMI/20131001" xmlns:t="urn:tree">\n  <xmi:Documentation exporter="e"/>\n  <t:Node xmi:uuid="u">\n    <kids xmi:type="t:Node"/>\n  </t:Node>\n</xmi:XMI>\n`,
    ],
  ])("%s", (_, text) => {
    for (const whole of [DECLARATION + text, (DECLARATION + text).replaceAll("\n", "\r\n")])
      expect(workspace.parse(whole).toText()).toBe(whole);
  });

  test("but xsi and xmi are always spelt so", () => {
    const text = workspace
      .parse(
        treeXml("", '<one xsi:type="t:Leaf" xmi:id="a"/>')
          .replace(/\bxsi\b/g, "i")
          .replace(/\bxmi\b/g, "m"),
      )
      .toText();
    expect(text).toContain('<one xsi:type="t:Leaf" xmi:id="a"/>');
    expect(text).toContain(`${XMI} ${XSI}`);
  });

  test("a comment moves with its object", () => {
    const model = parse("", '<!-- on a --><kids s="a"/><kids s="b"/>');
    model.root.kids.reverse();
    expect(model.toText()).toContain('<kids s="b"/>\n  <!-- on a -->\n  <kids s="a"/>');
  });

  const VALUES = "<!--1--><tags>a</tags><!--2--><tags>b</tags><tags>c</tags>";
  const LINKS = '<!--1--><refs s="x" href="b.xmi#x"/><refs href="b.xmi#y"/>';
  test.each([
    [VALUES, ({ tags }) => tags.reverse(), "<tags>c</tags><!--2--><tags>b</tags><!--1--><tags>a</tags>"],
    [VALUES, ({ tags }) => tags.shift(), "<!--2--><tags>b</tags><tags>c</tags><!--1-->"],
    [VALUES, ({ tags }) => tags.splice(1, 1, "new"), VALUES.replace(">b<", ">new<")],
    [LINKS, ({ refs }) => refs.reverse(), '<refs href="b.xmi#y"/><!--1--><refs s="x" href="b.xmi#x"/>'],
    [LINKS, ({ refs }) => refs.shift(), '<refs href="b.xmi#y"/><!--1-->'],
    ['<ref s="x" href="b.xmi#x"/>', (root) => (root.ref = root.ref.$container.kids[1]), '<ref href="b.xmi#y"/>'],
  ])("the markup in %s stays with its value after %s", async (children, edit, expected) => {
    const own = await treeWorkspace({ "b.xmi": treeXml("", '<kids xmi:id="x"/><kids xmi:id="y"/>') });
    const model = own.parse("", children);
    edit(model.root);
    const body = () => model.toText().split(/\n */).slice(2, -1).join("");
    expect([body(), body()]).toEqual([expected, expected]);
  });
});

test("a character that XML cannot hold is refused, and the old file stays", async () => {
  const { workspace: own } = await treeWorkspace({ "a.xmi": treeXml('code="top"') });
  const model: any = await own.load("a.xmi");
  model.root.s = "a\u0001";
  expect((await failureOf(() => model.save()))[0].message).toBe(
    "Feature 's' of Node 'top' holds U+0001, which XML cannot hold.",
  );
  expect(textOf(own, "a.xmi")).toBe(treeXml('code="top"'));
});

test("links and schema locations stay right in another folder", async () => {
  const model = parse(
    'xsi:schemaLocation="urn:tree ../tree.emf"',
    '<refs href="b.xmi#/"/><refs href="platform:/resource/p/c.xmi#/"/>',
    "in/a.xmi",
  );
  await model.save("out/deep/a.xmi");
  expect(textOf(workspace, "out/deep/a.xmi").match(/(href|Location)="[^"]*"/g)).toEqual([
    'Location="urn:tree ../../tree.emf"',
    'href="../../in/b.xmi#/"',
    'href="platform:/resource/p/c.xmi#/"',
  ]);
});

test("foreign XML survives, also through JSON", async () => {
  const schema = `<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:s"><element name="box"/></schema>`;
  const text = `${DECLARATION}<s:box xmlns:s="urn:s" xmlns:p="urn:p" xml:lang="en" a="1" p:a="2">x<plain><p:b/></plain><!--c--></s:box>\n`;
  const own = workspaceWith({ "s.xsd": schema });
  const model = own.parse(text);
  const back = own.parse(model.toText({ format: "json" }));
  expect(model.toText()).toBe(text);
  expect(back.toText({ format: "xml" })).toBe(text);
  expect(equals(model.roots, back.roots)).toBe(true);
});
