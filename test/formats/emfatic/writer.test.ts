import { describe, expect, test } from "vitest";
import { Ecore } from "../../../src/core.js";
import { failureOf, textOf, workspaceWith } from "../../support/workspace.js";
import { LIBRARY } from "./sample.js";

const parse = (text: string, name = "a.emf"): any => workspaceWith().parse(text, { name });
const throughEcore = (text: string) => parse(parse(text).toText({ format: "xml" }), "a.ecore");
const rewritten = (text: string) => throughEcore(text).toText({ format: "emfatic" });

test("every part of the notation comes back from .ecore as it was written", () => {
  expect(rewritten(LIBRARY)).toBe(LIBRARY);
});

test.each([
  ["a type that a nearer one hides", "class String {\n  attr EString a;\n}"],
  ["a class that a basic type hides", "class Date {}\n\npackage q {\n  class A {\n    ref ~Date a;\n  }\n}"],
  ["a class that a type parameter hides", "class T {}\n\nclass A<T> {\n  ref ~T a;\n  ref T b;\n}"],
  ["keywords as names", '@"id"("val"="x")\nclass ~class<~op> : a.~enum.B {\n  ref ~op ~ref;\n}'],
  ["a map entry that contains its value", "class M : java.util.Map$Entry {\n  attr int key;\n  val M value;\n}"],
  ["a label of the file's own", '@EmfaticAnnotationMap(mine="urn:m")\n@mine(a="\\\\"")\nclass A {}'],
  ["CRLF inside a string", '@doc(text="a\r\nb")\nclass A {}'],
])("%s", (_, declarations) => {
  const text = `package p;\n\n${declarations}\n`;
  expect(rewritten(text)).toBe(text);
});

function withNewPrefix(text: string) {
  const model = parse(text);
  model.root.nsPrefix = "new";
  return model.toText();
}

describe("a file written by hand", () => {
  const HAND_WRITTEN = `/* Licence,
 * in two lines. */

@gmf
@namespace(uri="p", prefix="") // the default
package p;

// Not used yet.
import "http://www.eclipse.org/emf/2003/XMLType";

package first {}
// A book.
class Book { // opens
\top void read();
\tattr String title; // as printed

\t// Before the annotation.
\t@doc(text="// no comment")
\t/* After it. */
\tattr int pages;
\t// attr int gone;
} // closes
class Shelf {
\t// Nothing yet.
}

// The end.
`;

  test.each([
    ["LF", HAND_WRITTEN],
    ["CRLF", HAND_WRITTEN.replaceAll("\n", "\r\n")],
  ])("keeps its comments, order, gaps and indentation with %s", (_, text) => {
    expect(withNewPrefix(text)).toBe(text.replace('prefix=""', 'prefix="new"'));
  });

  test("comes back byte for byte while it is unchanged", () => {
    const text = "package  p ;class A{attr EString a;ordered ref A [ 0..* ]b;}";
    expect(parse(text).toText()).toBe(text);
  });

  test("keeps them beside new and renamed features", () => {
    const model = parse(HAND_WRITTEN);
    model.find("//Book/title").name = "name";
    model.find("//Book").eStructuralFeatures.push(Ecore.EAttribute.create({ name: "isbn", eType: Ecore.ELong }));
    const expected = HAND_WRITTEN.replace("title;", "name;").replace("pages;\n", "pages;\n\n\tattr long isbn;\n");
    expect(model.toText()).toBe(expected);
  });

  test("keeps comments that stand inside a declaration", () => {
    const text = "package p; class /* a */ A { op void f(int x, // b\n int y /* c\n d */); }";
    expect(
      parse(withNewPrefix(text))
        .toText()
        .match(/\/\* a \*\/|\/\/ b|\/\* c\n d \*\//g),
    ).toHaveLength(3);
  });
});

describe("links into other files", () => {
  const USER = 'package p; import "other.emf"; class A extends other.B { attr other.D d; }';

  test("become imports, seen from the new place", async () => {
    const workspace = workspaceWith({ "a.emf": USER, "other.emf": "package other; class B {} datatype D : int;" });
    await (await workspace.load("a.emf")).save("a.ecore");
    await (await workspace.load("a.ecore")).save("sub/b.emf");
    expect(textOf(workspace, "sub/b.emf")).toBe(
      'package p;\n\nimport "../other.emf";\n\nclass A extends other.B {\n  attr other.D d;\n}\n',
    );
  });

  test("follow a file that is saved in another folder", async () => {
    const workspace = workspaceWith({ "a.emf": USER });
    await (await workspace.load("a.emf")).save("sub/b.emf");
    expect(textOf(workspace, "sub/b.emf")).toContain('import "../other.emf";');
  });

  test("are kept where the file is missing", () => {
    const text = rewritten(USER);
    expect(text).toContain('import other = "other.emf";');
    expect(parse(text).toText({ format: "xml" })).toBe(parse(USER).toText({ format: "xml" }));
  });
});

describe("what Emfatic cannot express is refused, by name", () => {
  const set = (path, values) => (model) => Object.assign(model.find(path), values);
  test.each([
    [set("//Genre/novel", { literal: "Novel" }), "the literal of literal 'Genre.novel' ('Novel')"],
    [set("//Genre/novel", { value: -1 }), "the value of literal 'Genre.novel' (-1)"],
    [set("//Genre", { serializable: false }), "the serializable of enum 'Genre'"],
    [set("//Book", { name: "A book" }), "the name of class 'A book'"],
    [set("//Book/pages", { eType: null }), "that attribute 'Book.pages' has no eType"],
    [set("//Book/pages", { defaultValueLiteral: 'a"b' }), "the defaultValueLiteral of attribute 'Book.pages'"],
    [set("//Book/pages", { name: "tags" }), "refuse attribute 'Book.tags'. Class 'Book' already declares 'tags'."],
    [set("//Book/lend", { lowerBound: 1 }), "'void' has no multiplicity"],
    [
      set("//Book/%http:%2F%2Fwww.eclipse.org%2Femf%2F2002%2FEcore%", { source: "ecore" }),
      "the source of annotation 'ecore' of class 'Book'",
    ],
    [
      (model) => Object.assign(model.root.eAnnotations[0].details[0], { value: "C:\\" }),
      "the value of detail 'documentation'",
    ],
    [(model) => model.root.eAnnotations[0].references.push(model.root), "the references of annotation"],
    [
      (model) => model.find("//Shelf/books").eKeys.push(model.find("//Named/name")),
      "the eKeys of reference 'Shelf.books' (attribute 'Named.name')",
    ],
    [
      (model) => model.find("//Failure").eTypeParameters.push(Ecore.ETypeParameter.create({ name: "T" })),
      "the eTypeParameters of data type 'Failure'",
    ],
    [(model) => model.add(Ecore.EPackage.create({ name: "second" })), "package 'second' is the second of 2"],
    [(model) => model.add(Ecore.EClass.create({ name: "Loose" })), "class 'Loose' is no package"],
  ])("case %#", async (change, words) => {
    const model = throughEcore(LIBRARY);
    change(model);
    const problems = await failureOf(() => model.toText({ format: "emfatic" }));
    expect(problems.map(({ message }) => message)).toContainEqual(expect.stringContaining(words));
    expect(problems.every(({ code, at }) => code === "not-expressible" && at?.file === "a.ecore")).toBe(true);
  });

  test("an xmi:id", async () => {
    const xml = parse("package p; class A {}").toText({ format: "xml" }).replace('name="A"', 'xmi:id="a" name="A"');
    const [problem] = await failureOf(() => parse(xml, "a.ecore").toText({ format: "emfatic" }));
    expect(problem.message).toBe("Emfatic cannot express the xmi:id of class 'A'.");
  });

  test("nesting past the limit", async () => {
    let ePackage = Ecore.EPackage.create({ name: "p" });
    for (let depth = 0; depth < 20_000; depth++)
      ePackage = Ecore.EPackage.create({ name: "p", eSubpackages: [ePackage] });
    const problems = await failureOf(() => workspaceWith().create("a.emf", [ePackage]).toText());
    expect(problems.filter(({ severity }) => severity === "error")).toMatchObject([{ code: "not-expressible" }]);
  });
});

test("what Emfatic fills in or implies is written, and told", () => {
  const remarks = [];
  const eLiterals = [Ecore.EEnumLiteral.create({ name: "a", literal: "a" })];
  const root = Ecore.EPackage.create({
    name: "p",
    nsPrefix: "",
    eClassifiers: [Ecore.EEnum.create({ name: "E", eLiterals })],
  });
  const model = workspaceWith({}, { onNote: ({ code }) => remarks.push(code) }).create("a.emf", [root]);
  expect(model.toText()).toBe("package p;\n\nenum E {\n  a;\n}\n");
  expect(remarks).toEqual(["namespace-added", "value-implied"]);
});
