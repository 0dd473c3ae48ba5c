import { describe, expect, test } from "vitest";
import { transform, validate } from "../../src/core.js";
import { failureOf, workspaceWith } from "../support/workspace.js";
import { BERLIN, FILES, HEADER, LIST, run, runFile } from "./support.js";

const ANIMALS = `rule Animal { from a : Zoo!Animal
  to i : List!Item (text <- a.name, note <- thisModule.Note(a)), extra : List!Heading (text <- 'extra') }
lazy rule Note { from a : Zoo!Animal to i : List!Item (text <- 'note') }`;
const texts = (objects) => objects.map(({ text }) => text);

describe("the trace", () => {
  test("leads both ways, with the rule's name", async () => {
    const { source, target, trace } = await run(ANIMALS);
    const [leo] = source.root.animals;
    expect(texts(trace.targetsOf(leo))).toEqual(["Leo", "extra", "note"]);
    expect(trace.sourcesOf(target.root.note).map(String)).toEqual(["Animal 'Leo'"]);
    expect(trace.targetsOf(leo).map(trace.ruleOf)).toEqual(["Animal", "Animal", "Note"]);
    expect([trace.targetsOf(source.root), trace.sourcesOf(leo), trace.ruleOf(leo)]).toEqual([[], [], undefined]);
  });

  test("places a target where its source stands", async () => {
    const { target } = await run(ANIMALS);
    expect(target.roots[2].note.ePosition()).toMatchObject({ file: "berlin.xmi", line: 3 });
    expect(validate(target)).toEqual([]);
  });
});

describe("inputs stay untouched", () => {
  test.each(["a.name <- 'Changed';", "a.refSetValue('name', 'Changed');"])("by %s", async (statement) => {
    const { source, target, trace } = await run(`nodefault rule Change { from a : Zoo!Animal do { ${statement} } }
      rule Read { from k : Zoo!Keeper to i : List!Item (text <- k.feeds->first().name) }`);
    expect(target.root.text).toBe("Changed");
    expect(source.root.animals[0].name).toBe("Leo");
    expect(trace.sourcesOf(target.root)[0]).toBe(source.root.keepers[0]);
  });

  test("when a binding would contain one of their objects", async () => {
    const { source } = await run(
      "rule R { from z : Zoo!Zoo to c : Zoo!Zoo (animals <- z.animals), a : Zoo!Animal (zoo <- z) }",
      "module t; create OUT : Zoo from IN : Zoo;",
    );
    expect(source.root.animals).toHaveLength(3);
  });
});

describe("finding the way", () => {
  const toList = `-- From zoos; to lists.\nmodule a; -- "first"\ncreate OUT : List from IN : Zoo;\n${ANIMALS}`;
  const toText = (from: string, to: string, comment = "") =>
    `${comment}\nmodule b; create OUT : ${to} from IN : ${from};
     rule Line { from i : ${from}!Heading to l : ${to}!Line (text <- i.text + '!') }`;
  const TEXT = '@namespace(uri="urn:text", prefix="text")\npackage text; class Line { attr String text; }';
  const go = async (to: string, files: object) => {
    const workspace = workspaceWith({
      ...FILES,
      "metamodel/prose.emf": TEXT,
      "transformations/a.atl": toList,
      ...files,
    });
    const source: any = await workspace.load("berlin.xmi");
    return { source, ...(await transform(source, { to })) };
  };

  test.each([
    ["a file's name", "PROSE", toText("List", "Prose")],
    ["a package's name", "prose", toText("List", "Text")],
    ["@nsURI", "text", toText("A", "B", "-- @nsURI A=urn:list\n-- @nsURI B=urn:text")],
    ["@path", "prose", toText("A", "B", "-- @path A=/project/list.emf\n-- @path B=/project/metamodel/prose.emf")],
  ])("a chain is found by %s, and traced from end to end", async (_, to, second) => {
    const { source, target, trace } = await go(to, { "transformations/b.atl": second });
    expect(texts(target.roots)).toEqual(["extra!", "extra!", "extra!"]);
    expect(trace.sourcesOf(target.roots[1])[0]).toBe(source.root.animals[1]);
    expect(trace.targetsOf(source.root.animals[1]).map(trace.ruleOf)).toEqual(["Line"]);
  });

  test("the shortest chain wins, and other files are not parsed", async () => {
    const { target } = await go("prose", {
      "transformations/b.atl": "module b; create OUT : Prose from IN : List; rule broken",
      "transformations/c.atl":
        "module c; create OUT : Prose from IN : Zoo; rule R { from z : Zoo!Zoo to l : Prose!Line }",
    });
    expect(target.roots).toHaveLength(1);
  });

  test("two chains as short are listed, and neither is run", async () => {
    const b = toText("List", "Prose");
    const [problem] = await failureOf(() => go("prose", { "transformations/b.atl": b, "transformations/c.atl": b }));
    expect(problem).toMatchObject({
      code: "ambiguous-route",
      details: [
        "transformations/a.atl, then transformations/b.atl",
        "transformations/a.atl, then transformations/c.atl",
      ],
    });
  });

  test("where no chain leads, those that exist are listed", async () => {
    expect(await failureOf(() => go("prose", {}))).toMatchObject([{ details: ["a.atl leads from Zoo to List"] }]);
  });

  test("a model of that metamodel is the result itself", async () => {
    const { source, target, diagnostics } = await go("zoo", {});
    expect(target).toBe(source);
    expect(diagnostics).toMatchObject([{ severity: "note" }]);
  });

  test.each([
    ["lsit", "There is no metamodel 'lsit'.", "Did you mean 'list'? This model can be transformed to 'list'."],
    ["prose", "No transformation leads from 'zoo' to 'prose'.", "This model can be transformed to 'list'."],
  ])("%s cannot be reached", async (to, message, hint) => {
    expect(await failureOf(() => go(to, {}))).toMatchObject([{ message, hint }]);
  });
});

describe("modules", () => {
  const main = `${HEADER} uses names;
    helper def : mark : String = '.';
    rule Zoo { from z : Zoo!Zoo to i : List!Item (text <- z.shout + thisModule.mark) }`;
  const library =
    "library names; helper def : mark : String = '?'; helper context Zoo!Zoo def : shout : String = self.name.toUpper();";

  test.each([
    [{ "names.atl": library }, {}],
    [{ "lib/other.atl": library }, { libraries: { names: "lib/other.atl" } }],
  ])("a library is found, and the module's helper wins: %#", async (files, options) => {
    expect((await runFile(main, files, options)).target.root.text).toBe("BERLIN.");
  });

  test("a missing library is a warning", async () => {
    const { diagnostics } = await runFile(`${HEADER} uses nmaes;`, { "names.atl": library });
    expect(diagnostics).toMatchObject([{ severity: "warning", hint: "Did you mean 'names'?" }]);
  });

  test("a superimposed module replaces rules and helpers, and adds its others", async () => {
    const over = `${HEADER} helper def : mark : String = '!';
      rule Keeper { from k : Zoo!Keeper to i : List!Item (text <- k.name) }
      rule Zoo { from z : Zoo!Zoo to i : List!Item (text <- 'new' + thisModule.mark) }`;
    const { target } = await runFile(main, { "names.atl": library, "over.atl": over }, { superimpose: ["over.atl"] });
    expect(texts(target.roots)).toEqual(["new!", "Ann"]);
  });

  test("several inputs and outputs go by their names", async () => {
    const workspace = workspaceWith({
      ...FILES,
      "other.emf": LIST.replace("urn:list", "urn:other"),
      "paris.xmi": BERLIN.replace("Berlin", "Paris"),
      "t.atl": `module t; create X : L, Y : L from A : Z, B : Z;
        rule All { from z : Z!Zoo to i : L!Item (text <- z.name) }
        nodefault rule Second { from z : Z!Zoo in B to i : L!Item in Y (text <- z.name) }`,
    });
    const inputs = { B: await workspace.load("paris.xmi"), A: await workspace.load("berlin.xmi") };
    const { targets } = await transform(inputs, { with: "t.atl", metamodels: { L: "other.emf" } });
    expect([texts(targets.X.roots), texts(targets.Y.roots)]).toEqual([["Berlin", "Paris"], ["Paris"]]);
    expect(targets.X.toText()).toContain("urn:other");
  });

  test("a metamodel is a model too", async () => {
    const workspace = workspaceWith({
      ...FILES,
      "t.atl": `module t; create OUT : List from IN : Ecore;
        rule Class { from c : Ecore!EClass to i : List!Item (text <- c.name + c.eAllAttributes->size()) }`,
    });
    const { target } = await transform(await workspace.load("zoo.emf"), { with: "t.atl" });
    expect(texts(target.roots)).toEqual(["Zoo1", "Animal4", "Bird5", "Keeper1"]);
  });

  test("a query needs no model, and has no target", async () => {
    const result = await transform(
      {},
      { with: "q.atl", workspace: workspaceWith({ "q.atl": "query q = Tuple{a = Set{1}};" }) },
    );
    expect({ ...result }.value).toEqual({ a: [1] });
    expect(await failureOf(() => result.target)).toMatchObject([{ code: "no-target" }]);
  });

  test("a file as people save it gives the same result", async () => {
    const text = `${HEADER} -- née\n${ANIMALS.replace("'extra'", "'é\n'")}`;
    const expected = (await runFile(text)).target.toText();
    for (const saved of [
      `\ufeff${text.replaceAll("\n", "\r\n").replaceAll("  ", "\t")}`,
      Buffer.from(text, "latin1"),
    ]) {
      expect((await runFile("", { "t.atl": saved })).target.toText()).toBe(expected);
    }
  });
});

test("a deep model needs no recursion", async () => {
  const depth = 20_000;
  const workspace = workspaceWith({
    ...FILES,
    "deep.xmi": `<list:Item xmlns:list="urn:list">${"<items>".repeat(depth)}${"</items>".repeat(depth)}</list:Item>`,
    "t.atl":
      "module t; create OUT : List from IN : List; rule R { from s : List!Item to t : List!Item (items <- s.items) }",
  });
  const { target } = await transform(await workspace.load("deep.xmi"), { with: "t.atl" });
  expect([target.roots.length, target.all().length]).toEqual([1, depth + 1]);
});
