import { describe, expect, test } from "vitest";
import { invariant, query, validate, validateFiles } from "../../src/core.js";
import { brief, failureOf, workspaceWith } from "../support/workspace.js";
import { answer, openShop, PIVOT, SHOP, STOCK } from "./shop.js";

async function problemsOf(text: string, files = {}) {
  return validate(await openShop({ "shop.ocl": text, ...files }), { constraints: ["shop.ocl"] });
}

describe("a violation", () => {
  test("names the constraint, the object and its place", async () => {
    expect(await problemsOf("context Book inv Long('Only ' + pages.toString()): pages > 0")).toMatchObject([
      {
        severity: "error",
        code: "invariant",
        message: "Book 'Anon' breaks the invariant 'Long': Only 0",
        at: { file: "stock.xmi", line: 3 },
      },
    ]);
  });

  test.each([
    [
      "name = 'Corner' and items->size() < 2",
      ["items->size() is 3", "items is OrderedSet{Book 'Emma', Book 'Anon', Pen 'Emma'}"],
    ],
    ["items->forAll(i | i.cost < 0.2)", ["i is Book 'Anon' (stock.xmi:3:3)", "i.cost is 0.2"]],
    ["items->isUnique(name)", ["name is 'Emma' for both Book 'Emma' (stock.xmi:2:3) and Pen 'Emma' (stock.xmi:4:3)"]],
    [
      "items->forAll(a, b | a = b or a.name <> b.name)",
      ["a is Book 'Emma' (stock.xmi:2:3)", "b is Pen 'Emma' (stock.xmi:4:3)", "a.name is 'Emma'", "b.name is 'Emma'"],
    ],
    ["let n = people->size() in n = 1 implies name = 'A'", ["n is 1", "name is 'Corner'"]],
    ["not items->exists(cost = 0)", ["the member of items is Pen 'Emma' (stock.xmi:4:3)", "cost is 0.0"]],
    ["people->one(name = 'X')", ["name = 'X' holds for 0 of people"]],
  ])("shows why %s is false", async (condition, facts) => {
    const [problem] = await problemsOf(`context Shop inv: ${condition}`);
    expect(problem.details).toEqual(facts);
  });

  test("gives the place of a member that has no name", async () => {
    const stock = STOCK.replace('<people name="Jane"/>', "<people/>");
    const [problem] = await problemsOf("context Shop inv: people->isEmpty()", { "stock.xmi": stock });
    expect(problem.details).toEqual(["people is OrderedSet{Person (stock.xmi:5:3)}"]);
  });

  test("that is invalid says why", async () => {
    const [problem] = await problemsOf("context Book inv Named: author.name <> ''");
    expect(problem.message).toBe(
      "Book 'Anon' cannot be checked against the invariant 'Named': 'author.name' is invalid, because 'author' is null.",
    );
  });

  test("takes its severity from a tuple, whose message need not be valid while the condition holds", async () => {
    const text =
      "context Book inv: Tuple{status = pages > 0, severity = 1, message = (1 / (pages - 400)).toString()}.status";
    expect(await problemsOf(text)).toMatchObject([
      { severity: "warning", message: expect.stringContaining("-0.0025") },
    ]);
  });

  test("may come from a TypeScript function", async () => {
    const model = await openShop();
    const Item = model.root.items[0].eClass().eSuperTypes[0];
    const invariants = [invariant(Item, "Priced", (item) => item.cost > 0 || "It is free.")];
    expect(validate(model, { invariants })).toMatchObject([
      { message: "Pen 'Emma' breaks the invariant 'Priced': It is free." },
    ]);
    expect(validate(model, { invariants, constraints: false })).toEqual([]);
  });
});

describe("a Complete OCL file", () => {
  const DOCUMENT = `\uFEFFimport s : 'shop.emf'\r
include 'more.ocl'
package shop
context Item
def: label : String = name.shout()
def: depth(n : Integer) = if n = 0 then 0 else depth(n - 1) + 1 endif
static def: most : Integer = 500
context b : s::Book
def: label : String = b.Item::label + '?'
inv: pages <= Item::most
context Book::thick : Boolean derive: pages > 300
context Book::pages : Integer init: 7
context Book::pagesWith(more : Integer) : Integer
pre: more > 0
body: pages + more
post: result = pages@pre + more
endpackage`;
  const open = () =>
    openShop(
      { "shop.ocl": DOCUMENT, "more.ocl": "context String def: shout() : String = toUpper()" },
      { constraints: ["shop.ocl"] },
    );

  test("adds definitions, which subclasses override", async () => {
    const model = await open();
    expect(validate(model)).toEqual([]);
    expect(query(model, "items.label")).toEqual(["EMMA?", "ANON?", "EMMA"]);
    expect(query(model, "items->first().depth(300)")).toBe(300);
  });

  test("gives bodies that the library sees", async () => {
    const [emma, anon] = (await open()).root.items;
    expect([emma.thick, anon.thick, anon.pages, emma.pagesWith(1)]).toEqual([true, false, 7, 401]);
  });

  test("has each of its syntax errors reported", async () => {
    expect(brief(await problemsOf("context Book\ninv a: pages >\ninv b: true\ninv c: (1\ninv d: pages = )"))).toEqual([
      "3:1 syntax",
      "5:1 syntax",
      "5:16 syntax",
    ]);
  });

  test.each([
    ["def isLong : Boolean = true", "2:22 syntax", "'def: name : Type = value'"],
    ["def isLong(n : Integer) : Boolean = true", "2:11 syntax", "'def: name : Type = value'"],
    ["invariant Long: true", "2:1 syntax", "'inv Name: condition'"],
    ["inv: true\nLong: true", "3:1 syntax", "'inv Name: condition'"],
    ["inv: pages >\ninv: true", "3:1 syntax", "not finished"],
  ])("says how to write %j", async (text, place, hint) => {
    const problems = await problemsOf(`context Book\n${text}`);
    expect(brief(problems)).toEqual([place]);
    expect(problems[0].hint).toContain(hint);
  });

  test("is checked alone, pre- and postconditions too", async () => {
    const text =
      "package shop\ncontext Book::pagesWith(more : Integer) : Integer\npre: mor > 0\npost: result\ncontext Book::pags : Integer derive: 1\ncontext Book body: 1\nendpackage";
    const [report] = await validateFiles(workspaceWith({ "shop.emf": SHOP, "shop.ocl": text }), ["shop.ocl"]);
    expect(brief(report.diagnostics)).toEqual([
      "3:6 unknown-name",
      "4:7 type-mismatch",
      "5:15 unknown-feature",
      "6:14 misplaced-clause",
    ]);
  });

  test("needs no import for the metamodel of its own name", async () => {
    const workspace = workspaceWith({ "shop.emf": SHOP, "shop.ocl": "context Book inv: pages > 0" });
    expect(await validateFiles(workspace, ["shop.ocl"])).toMatchObject([{ valid: true, diagnostics: [] }]);
  });

  test("may define an operator for a class", async () => {
    const text = "context Item def: _'<'(other : Item) : Boolean = cost < other.cost";
    const { root } = await openShop({ "shop.ocl": text });
    const cheaper = answer("items->select(i | i < items->at(2)).name", root, { constraints: ["shop.ocl"] });
    expect(cheaper).toBe("Sequence{'Emma', 'Emma'}");
  });

  test("warns of a definition that hides a feature", async () => {
    expect(brief(await problemsOf("context Book def: pages : Integer = 1"))).toEqual(["1:19 duplicate-name"]);
  });

  test("imports by a path that leaves out 'platform:'", async () => {
    const workspace = workspaceWith({
      "project/model/shop.emf": SHOP,
      "project/rules.ocl": "import s : '/resource/project/model/shop.emf#/' context s::Book inv: pages > 0",
    });
    expect(await validateFiles(workspace, ["project/rules.ocl"])).toMatchObject([{ valid: true, diagnostics: [] }]);
  });

  test("whose recursion never ends is stopped once", async () => {
    const problems = await problemsOf("context Item def: loop() : Boolean = loop() inv Loops: loop()");
    expect(problems.map(({ code }) => code)).toEqual(["runaway", "unchecked-invariant"]);
  });
});

describe("annotations", () => {
  const annotated = (source = PIVOT, thick = "pages > 300") =>
    SHOP.replace(
      "class Book",
      `@"${source}"(Long="pages > 0", "Long$message"="name + ' is empty'", Ends="self->closure(sequel)->excludes(self)")\nclass Book`,
    )
      .replace("readonly", `@"${source}"(derivation="${thick}") readonly`)
      .replace("op int", `@"${source}"(body="if more = 0 then pages else pagesWith(more - 1) + 1 endif") op int`);

  test("give derived features and operations their bodies", async () => {
    const { root } = await openShop({ "shop.emf": annotated() });
    expect([root.items[0].thick, root.items[0].pagesWith(2)]).toEqual([true, 402]);
    root.items[0].pages = 1;
    expect(answer("Book.allInstances()->exists(thick)", root)).toBe("false");
    expect(await failureOf(() => root.items[0].pagesWith(-1))).toMatchObject([{ code: "runaway" }]);
  });

  test.each([
    [
      PIVOT,
      [
        "Book 'Emma' breaks the invariant 'Ends'.",
        "Book 'Anon' breaks the invariant 'Long': Anon is empty",
        "Book 'Anon' breaks the invariant 'Ends'.",
      ],
    ],
    ["http://www.eclipse.org/emf/2002/Ecore/OCL/LPG", ["Book 'Anon' breaks the invariant 'Long': Anon is empty"]],
  ])("of %s hold invariants, with that evaluator's closure", async (source, messages) => {
    expect(validate(await openShop({ "shop.emf": annotated(source) })).map(({ message }) => message)).toEqual(messages);
  });

  test("that are wrong do not keep a metamodel from loading, and validate finds them", async () => {
    const workspace = workspaceWith({ "shop.emf": annotated(PIVOT, "pagse > 300") });
    const metamodel = await workspace.load("shop.emf");
    expect(metamodel.toText({ format: "xml" })).toContain("pagse");
    expect(validate(metamodel, { constraints: false })).toEqual([]);
    expect(validate(metamodel)).toMatchObject([
      { code: "unknown-name", hint: "Did you mean 'pages'?", at: { excerpt: { text: "pagse > 300" } } },
    ]);
  });
});
