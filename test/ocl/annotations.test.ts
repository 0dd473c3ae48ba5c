import { expect, test } from "vitest";
import { validate, validateFiles } from "../../src/core.js";
import { workspaceWith } from "../support/workspace.js";
import { answer, openShop, PIVOT, SHOP } from "./shop.js";

test.each(["shop.emf", "shop.ecore", "shop.json"])(
  "a fault in an annotation of %s is placed within it",
  async (name) => {
    const condition = `name <> '&\\"😀\\\\d' and\n\tpages < 3 and\n pagse > 0`;
    const written = SHOP.replace("class Book", `@"${PIVOT}"(Long="${condition}") class Book`);
    const format = { "shop.emf": "emfatic", "shop.ecore": "xml", "shop.json": "json" }[name];
    const text = (await workspaceWith({ "first.emf": written }).load("first.emf")).toText({ format });
    const [{ at }] = validate(await workspaceWith({ [name]: text }).load(name));
    expect(text.split("\n")[at.line - 1].slice(at.column - 1)).toMatch(/^pagse > 0/);
    expect(at.excerpt.text).toBe(" pagse > 0");
  },
);

// From EvaluationVisitorImpl, CollectionUtil and the IterationTemplates of Eclipse OCL.
test.each([
  ["Set{1}->closure(n | if n < 3 then n + 1 else null endif)", "Set{1, 2, 3}", "Set{2, 3}"],
  ["Set{1}->any(n | n > 1)", "invalid", "null"],
  ["Sequence{1}->union(Sequence{1})", "Bag{1, 1}", "Sequence{1, 1}"],
  ["Sequence{0, 1}->exists(n | 1 / n = 1)", "true", "invalid"],
  ["Sequence{null, false}->forAll(b | b)", "false", "invalid"],
  ["Sequence{1, 2}->forAll(a, b | a + b < 5)", "true", "true"],
  ["Sequence{1}->excluding(1)->max()", "invalid", "null"],
  ["Sequence{1, 2}->min()", "1", "1"],
  ["'yes'.toBoolean()", "null", "false"],
  ["'x'.toInteger()", "null", "invalid"],
  ["'1.5'.toReal()", "1.5", "1.5"],
  ["let b : Boolean = null in not b", "null", "invalid"],
  ["0.1 + 0.2 = 0.3", "true", "false"],
])("%s depends on the evaluator that the source names", async (text, pivot, classic) => {
  const valueFor = async (suffix: string) => {
    const shown = `@"http://www.eclipse.org/emf/2002/Ecore/OCL${suffix}"(body="Tuple{v = ${text}}.toString()")`;
    const { root } = await openShop({
      "shop.emf": SHOP.replace("class Shop {", `class Shop { ${shown} op String shown();`),
    });
    return answer("shown()", root).replace(/^'Tuple\{v = |\}'$/g, "");
  };
  expect([await valueFor(""), await valueFor("/Pivot"), await valueFor("/LPG")]).toEqual([classic, pivot, classic]);
});

test("a body may be an equation for 'result', unless that compares a feature", async () => {
  const members = `@"${PIVOT}"(body="result = (items->size())") op int total();
    @"${PIVOT}"(body="result = 0") op boolean isDraw();
    @"${PIVOT}"(body="result = (true)") op boolean isOpen(); attr int result;`;
  const { root } = await openShop({ "shop.emf": SHOP.replace("class Shop {", `class Shop { ${members}`) });
  expect([root.total(), root.isDraw(), root.isOpen()]).toEqual([3, true, true]);
});

test("a name that a missing supertype may have is blamed on that", async () => {
  const text = `<ecore:EPackage xmlns:ecore="http://www.eclipse.org/emf/2002/Ecore" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" name="a" nsURI="urn:a" nsPrefix="a">
    <eClassifiers xsi:type="ecore:EClass" name="A" eSuperTypes="base.ecore#//Named">
      <eAnnotations source="${PIVOT}"><details key="Named" value="name = self.title"/></eAnnotations>
    </eClassifiers></ecore:EPackage>`;
  const problems = validate(await workspaceWith({ "a.ecore": text }).load("a.ecore"));
  const hints = problems.filter(({ at }) => at.line === 3).map(({ hint }) => hint);
  expect(hints).toEqual(Array(2).fill(expect.stringContaining("'base.ecore#//Named' cannot be found")));
});

test("a class of Eclipse's oclstdlib.ecore is the collection type that it stands for", async () => {
  const { root } = await openShop({
    "library.emf": `@namespace(uri="http://www.eclipse.org/ocl/2015/Library", prefix="o") package oclstdlib; class Collection<T> {}`,
    "shop.emf": SHOP.replace("package shop;", 'package shop; import "library.emf";').replace(
      "class Shop {",
      `class Shop { @"${PIVOT}"(body="some.cost->sum()") op double costOf(oclstdlib.Collection<Item> some);`,
    ),
  });
  expect(answer("costOf(items)", root)).toBe("0.3");
});

test.each(["", "-- nothing yet\n", "/* nothing yet */"])("a document of %j is valid", async (text) => {
  const workspace = workspaceWith({ "none.ocl": text });
  expect(await validateFiles(workspace, ["none.ocl"])).toMatchObject([{ valid: true, diagnostics: [] }]);
  expect(validate(await openShop({ "none.ocl": text }), { constraints: ["none.ocl"] })).toEqual([]);
});
