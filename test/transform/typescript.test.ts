import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { defineRules, equals, transform } from "../../src/core.js";
import { folderWith, PROJECT } from "../support/cli.js";
import { failureOf, workspaceWith } from "../support/workspace.js";
import { BERLIN, FILES, HEADER, ZOO } from "./support.js";

async function run(define, options = {}, files = {}) {
  const workspace = workspaceWith({ ...FILES, ...files });
  const source: any = await workspace.load("berlin.xmi");
  const rules = defineRules({ from: "Zoo", to: "List", ...options }, define);
  return { workspace, source, ...((await transform(source, { with: rules })) as any) };
}

test("ATL and TypeScript make the same model and the same trace", async () => {
  const atl = `${HEADER}
    rule Zoo { from z : Zoo!Zoo to i : List!Heading (text <- z.name, items <- z.animals->select(a | a.legs > 0), note <- n,
      see <- thisModule.resolveTemp(z.animals->last(), 'i')), n : List!Item (number <- Zoo!Bird.allInstances()->size()) }
    rule Beast { from a : Zoo!Animal (a.legs = 4) to i : List!Item (text <- a.name, ratio <- a.weight, tone <- #loud, see <- a.friend) }
    rule Bird { from b : Zoo!Bird to i : List!Item (tags <- Sequence{b.name, 'bird'}, links <- thisModule.Legs(b.zoo), note <- thisModule.Note(b)) }
    lazy rule Note { from a : Zoo!Animal to i : List!Item (text <- a.name + '!') }
    unique lazy rule Legs { from z : Zoo!Zoo to i : List!Item (number <- z.animals->collect(a | a.legs)->sum()) }`;
  const { workspace, source, target, trace, diagnostics } = await run(
    ({ rule, lazy, create, resolve, all }) => {
      const note = lazy("Note", { from: "Animal", to: "Item", bind: (a) => ({ text: `${a.name}!` }) });
      const legs = lazy("Legs", {
        from: "Zoo",
        to: "Item",
        unique: true,
        bind: (z) => ({ number: z.animals.reduce((sum, a) => sum + a.legs, 0) }),
      });
      rule("Zoo", {
        from: "Zoo",
        to: "Heading",
        bind: (z) => ({
          text: z.name,
          items: z.animals.filter((a) => a.legs > 0),
          note: create("Item", { number: all("Bird").length }),
          see: resolve(z.animals.at(-1), "Item"),
        }),
      });
      rule("Beast", {
        from: "Animal",
        when: (a) => a.legs === 4,
        to: "Item",
        bind: (a) => ({ text: a.name, ratio: a.weight, tone: "loud", see: a.friend }),
      });
      rule("Bird", {
        from: "Bird",
        to: "Item",
        bind: (b) => ({ tags: [b.name, "bird"], links: legs(b.zoo), note: note(b) }),
      });
    },
    {},
    { "t.atl": atl },
  );
  const text = target.toText();
  const lineage = (model, { ruleOf, sourcesOf }) =>
    model.all().map((object) => `${ruleOf(object)} ${sourcesOf(object)}`);
  const theirs = await transform(source, { with: "t.atl", workspace });
  expect(text).toBe(theirs.target.toText());
  expect(lineage(target, trace)).toEqual(lineage(theirs.target, theirs.trace));
  expect([target.all().length, diagnostics]).toEqual([8, []]);
});

test("a unique lazy rule that reaches itself gets the target that it has made", async () => {
  const { target } = await run(({ rule, lazy }) => {
    const item = lazy("Item", { from: "Animal", to: "Item", unique: true, bind: (a) => ({ see: item(a.friend) }) });
    rule("Zoo", { from: "Zoo", to: "Item", bind: (z) => ({ see: item(z.animals[0]) }) });
  });
  expect(target.roots.map((item) => target.roots.indexOf(item.see))).toEqual([1, 2, 1]);
});

test("an unmatched source is left where it is, with a warning", async () => {
  const { source, target, diagnostics } = await run(
    ({ rule }) => rule("Zoo", { from: "Zoo", to: "Zoo", bind: (z) => ({ animals: z.animals }) }),
    { to: "Zoo" },
  );
  expect([source.root.animals.length, target.root.animals.length]).toEqual([3, 0]);
  expect(diagnostics).toMatchObject([{ code: "dropped-value" }]);
});

test("reading a feature that no class has gets a warning", async () => {
  const { diagnostics } = await run(({ rule }) =>
    rule("R", { from: "Animal", when: (a) => a.flies, to: "Item", bind: (a) => ({ text: a.nmae }) }),
  );
  expect(diagnostics).toMatchObject([{ severity: "warning", code: "unknown-feature", hint: "Did you mean 'name'?" }]);
});

describe("a mistake", () => {
  const one = (parts) => (kit) => kit.rule("R", { from: "Zoo", to: "Item", ...parts });

  test.each([
    ["unknown-class", "'Animal'", one({ from: "Aminal" })],
    ["unknown-class", "spelt", one({ to: undefined })],
    ["abstract-class", "", one({ to: "Thing" })],
    ["bad-rule", "'when'", one({ wehn: () => true })],
    ["unknown-feature", "'text'", one({ bind: () => ({ txet: "a" }) })],
    ["wrong-type", "", one({ bind: () => ({ number: "a" }) })],
    ["rule-fault", "=> ({", one({ bind: () => {} })],
    ["rule-fault", "Await", one({ bind: async () => Promise.reject(new Error("late")) })],
    ["rule-fault", "", one({ when: () => JSON.parse("{") })],
    ["rule-fault", "", (kit) => kit.create("Item")],
    ["bad-rule", "", (kit) => [one({})(kit), one({})(kit)]],
    ["rule-conflict", "guards", (kit) => [one({})(kit), kit.rule("S", { from: "Zoo" })]],
    ["wrong-type", "", (kit) => one({ bind: kit.lazy("L", { from: "Bird", to: "Item" }) })(kit)],
    [
      "runaway",
      "",
      (kit) => {
        const again = kit.lazy("L", { from: "Zoo", to: "Item", bind: (z) => ({ note: again(z) }) });
        one({ bind: (z) => ({ note: again(z) }) })(kit);
      },
    ],
  ])("%# is %s", async (code, hint, define) => {
    const problem = (await failureOf(() => run(define))).at(-1);
    expect(problem).toMatchObject({ code, at: { file: expect.stringContaining("typescript.test.ts") } });
    expect(problem.hint ?? "").toContain(hint);
  });
});

describe("copying", () => {
  const migrate = (change: (text: string) => string, define = (_) => {}) =>
    run(define, { to: "next.emf", copy: true }, { "next.emf": change(ZOO).replace("urn:zoo", "urn:zoo:2") });

  test("without rules gives an equal model", async () => {
    const { source, target, trace, diagnostics } = await run(() => {}, { to: "Zoo", copy: true });
    expect([equals(source.root, target.root), diagnostics]).toEqual([true, []]);
    expect(trace.sourcesOf(target.root.keepers[0])[0]).toBe(source.root.keepers[0]);
  });

  test("warns of each feature and class that is gone", async () => {
    const { diagnostics } = await migrate((text) =>
      text.replace("attr int legs;", "").replace(/class Keeper.*|val Keeper\S* keepers;/g, ""),
    );
    expect(diagnostics.map(({ message, at }) => `${at.line} ${message}`)).toEqual([
      "5 The new metamodel has no concrete class 'Keeper', which leaves out 1 object.",
      "5 The new 'Zoo' has no feature 'keepers', so its value is left out of 1 object.",
      "2 The new 'Animal' has no feature 'legs', so its value is left out of 3 objects.",
    ]);
  });

  test("leaves out what a rule without a target takes", async () => {
    const { target, diagnostics } = await migrate(String, ({ rule }) => rule("Extinct", { from: "Bird" }));
    expect([target.root.animals.map(String), target.root.animals[0].friend, diagnostics]).toEqual([
      ["Animal 'Leo'"],
      null,
      [],
    ]);
  });

  test("keeps a document's mixed text and its nil", async () => {
    const schema = `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:p" elementFormDefault="qualified">
      <xs:element name="p"><xs:complexType><xs:sequence><xs:element name="day" type="xs:int" nillable="true"/>
        <xs:element name="text"><xs:complexType mixed="true"><xs:sequence><xs:element name="b" type="xs:string"/></xs:sequence></xs:complexType></xs:element>
      </xs:sequence></xs:complexType></xs:element></xs:schema>`;
    const document = `<p xmlns="urn:p" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><day xsi:nil="true"/><text>a <b>b</b> c</text></p>`;
    const source = await workspaceWith({ "p.xsd": schema, "p.xml": document }).load("p.xml");
    const { target } = await transform(source, {
      with: defineRules({ from: "p.xsd", to: "p.xsd", copy: true }, () => {}),
    });
    expect(target.toText()).toMatch(/nil="true".*>a <(\w+:)?b>b<\S+ c</s);
  });

  test("lets classes that were read apart from the model's metamodel take it", async () => {
    const twin = async (text: string) => (await workspaceWith({ "zoo.emf": text }).loadMetamodel("zoo.emf")).root;
    const birds = (from) => {
      const Bird = from.getEClassifier("Bird");
      const define = ({ rule }) => rule("R", { from: "Animal", when: (a) => Bird.isInstance(a), to: "Item" });
      return run(define, { from });
    };
    const { source, target, trace } = await birds(await twin(ZOO));
    expect(target.roots.map((item) => source.root.animals.indexOf(trace.sourcesOf(item)[0]))).toEqual([1, 2]);
    const stale = await twin(ZOO.replace("attr int legs;", ""));
    expect(await failureOf(() => birds(stale))).toMatchObject([
      { severity: "error", hint: expect.stringContaining("Generate") },
    ]);
  });
});

test("the compiler refuses wrong features and wrong values", () => {
  const lines = [
    'rule("ok", { from: Animal, when: (a) => a.legs > 2, to: Item, bind: (a) => ({ text: a.name, tone: "loud", see: a.friend, items: [a, note(a), null] }) });',
    'rule("ok", { from: "Animal", to: "Item", bind: (a) => ({ anything: a.whatever }) });',
    'rule("ok", { from: Animal, to: Item, bind: (a) => ({ text: note(a).text ?? resolve(a, Item)?.text, see: create(Item, { text: all(Animal)[0].name }) }) });',
    'rule("wrong", { from: Animal, to: Item, bind: (a) => ({ text: a.nmae }) });',
    'rule("wrong", { from: Animal, to: Item, bind: (a) => ({ text: a.name, txet: a.name }) });',
    'rule("wrong", { from: Animal, to: Item, bind: (a) => ({ text: a.legs }) });',
    'rule("wrong", { from: Animal, to: Item, bind: () => ({ tone: "quiet" }) });',
    'rule("wrong", { from: Animal, when: (a) => a.text === "", to: Item });',
    'rule("wrong", { from: Animal, to: Item, bind: () => ({ see: create(Item, { text: "", txet: "" }) }) });',
    'rule("wrong", { from: Animal, to: Item, bind: (a) => ({ text: note(a.friend).text }) });',
    'rule("wrong", { from: Animal, to: Item, bind: (_, item) => ({ see: note(item) }) });',
  ];
  const source = (path: string) => JSON.stringify(join(PROJECT, "src", path));
  const { path } = folderWith({
    "rules.mts": `defineRules({ from: "Zoo", to: "List" }, ({ rule, lazy, create, resolve, all }) => { const note = lazy("Note", { from: Animal, to: Item });
      ${lines.join("\n")} });
      import { defineRules } from ${source("transform/typescript/rules.js")};
      import type { EClass, EObject } from ${source("ecore/index.js")};
      interface Animal extends EObject { name: string | null; legs: number; friend: Animal | null }
      interface Item extends EObject { text: string | null; tone: "plain" | "loud"; see: Item | null; items: Item[] }
      declare const Animal: EClass<Animal>, Item: EClass<Item>;`,
  });
  const options = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2023", "rules.mts"];
  const tsc = join(PROJECT, "node_modules/typescript/bin/tsc");
  const { stdout } = spawnSync(process.execPath, [tsc, ...options], { cwd: path, encoding: "utf8" });
  const refused = new Set(Array.from(stdout.matchAll(/^rules\.mts\((\d+)/gm), ([, line]) => lines[Number(line) - 2]));
  expect([...refused], stdout).toEqual(lines.filter((line) => line.includes('"wrong"')));
  expect(stdout).toContain('"the target has no feature": "txet"');
});

describe("a file of rules", () => {
  const RULES = `import { defineRules } from "mdd";
import { shout } from "./lib/text.js";
export default defineRules({ from: "Zoo", to: "List" }, ({ rule }) => {
  rule("Animal", { from: "Animal", to: "Heading", bind: (animal) => ({ text: shout(animal.name as string) }) });
});`;
  const project = (files = {}) =>
    folderWith({
      ...FILES,
      "transformations/rules.ts": RULES,
      "transformations/lib/text.ts":
        "type Text = string;\nexport const shout = (text: Text): Text => text.toUpperCase();",
      ...files,
    });

  test("is found by --to, and chained with ATL", () => {
    const { mdd } = project({
      "prose.emf": '@namespace(uri="urn:prose", prefix="p")\npackage prose; class Line { attr String text; }',
      "transformations/b.atl":
        "module b; create OUT : Prose from IN : List; rule R { from i : List!Heading to l : Prose!Line (text <- i.text + '!') }",
    });
    expect(mdd(["transform", "berlin.xmi", "--to", "prose"])).toMatchObject({
      stderr: "",
      stdout: expect.stringContaining('"LEO!"'),
    });
  });

  test("that does not load blocks only a route that is not found without it", () => {
    const { mdd } = project({ "transformations/broken.ts": 'import { defineRules } from "mdd";\nconst = ;' });
    expect(mdd(["transform", "berlin.xmi", "--to", "list"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('"LEO"'),
      stderr: expect.stringMatching(/^transformations\/broken.ts:2:7: warning: .*left out of the search/),
    });
    expect(mdd(["transform", "berlin.xmi", "--to", "prose"])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^transformations\/broken.ts:2:7: error: .*no metamodel 'prose'/s),
    });
  });

  test("fails with its own lines, and with the source's", () => {
    const { mdd } = project({ "berlin.xmi": BERLIN.replace(' name="Emu"', "") });
    const { status, stderr } = mdd(["transform", "berlin.xmi", "--with", "rules"]);
    expect(status).toBe(1);
    expect(stderr).toMatch(/^transformations\/lib\/text.ts:2:\d+: error: .*null.*\n.*const shout/);
    expect(stderr).toMatch(
      /called from transformations\/rules.ts:4:\d+\n {2}in rule 'Animal', for Bird \(berlin.xmi:3:3\)/,
    );
  });
});
