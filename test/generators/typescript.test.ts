import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { defineMetamodel, implement, query, validate } from "../../src/core.js";
import { MDD, PROJECT } from "../support/cli.js";
import { failureOf, workspaceWith } from "../support/workspace.js";
import { AWKWARD, generated, listing, modulesOf, projectWith, SHOP, typeErrors, under } from "./support.js";

const CORNER = { "corner.json": listing("json") };

/** As release 0.1 generated it, with a program that uses it. It must never change. */
const STORED = Object.fromEntries(
  ["notes.ts", "notes.metamodel.ts", "main.ts"].map((name) => [
    name,
    readFileSync(join(PROJECT, "test/stored/1/typescript", name), "utf8"),
  ]),
);

const ORDERS = {
  "main/orders.xsd": `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
    <xs:include schemaLocation="../common/types.xsd"/>
    <xs:element name="order"><xs:complexType mixed="true"><xs:sequence>
      <xs:element name="first" type="Code"/><xs:element name="second" type="xs:int" maxOccurs="2"/>
    </xs:sequence></xs:complexType></xs:element></xs:schema>`,
  "common/types.xsd": `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
    <xs:simpleType name="Code"><xs:restriction base="xs:string"><xs:pattern value="\\d+"/></xs:restriction></xs:simpleType>
    </xs:schema>`,
};

test("the manual's example runs on the built package, without the metamodel's file", async () => {
  const code = await generated("typescript", SHOP, { import: "mdd" });
  const { path } = projectWith({ ...under("generated", code), ...CORNER, "main.ts": listing("ts") });
  const mdd = pathToFileURL(join(dirname(MDD), "index.js")).href;
  const options = { bundle: true, format: "esm", alias: { mdd }, external: [mdd, "zod"] } as const;
  buildSync({ absWorkingDir: path, entryPoints: ["main.ts"], outfile: "main.js", ...options });
  const { stdout, stderr } = spawnSync(process.execPath, ["main.js"], { cwd: path, encoding: "utf8", env: {} });
  expect({ stdout, stderr }).toEqual({ stdout: listing("text"), stderr: "" });
});

test("the code compiles strictly whatever the names, and mistakes in its use do not", async () => {
  const mistakes = [
    "Shop.Book.create({ titel: 'Odes' });",
    "Shop.Book.create({ genre: 'opera' });",
    "model.root.writers.push(book);",
    "model.root.worth = 1;",
    "book.title.length;",
    "model.root.name.length;",
    "implement(Shop.Item, 'priceAftre', () => 1);",
    "implement(Shop.Item, 'priceAfter', () => 'cheap');",
    "ShopSchema.parse({}).nmae;",
  ];
  const hidingMistakes = [
    "mixed.eClass();",
    "mixed.eClass.nmae;",
    "mixed.toString = 1;",
    "mixed.eIsSet = true;",
    "Package.Hiding.create({ eClass: 'a' });",
    "Package.Hiding.create({ toString: 1 });",
    "implement(Package.Hiding, 'eIsSet', () => 1);",
  ];
  const trusting = `import { Shop } from "./trusting/shop.js";
    export const name: string = Shop.Shop.create({ name: "Corner" }).name;
    // @ts-expect-error
    Shop.Book.create().title.length;`;
  const awkward = `import { defineRules, type EObject, implement } from "mdd";
    import { Package } from "./odd/package.js";
    const error = Package.Error.create({ class: "a", new: true, date: new Date(), big: 1n, size: "large" });
    export const made: string | null = Package.Object.create({ constructor: "c", eClass: "e", class: undefined }).constructor;
    // @ts-expect-error
    error.constructor = 1;
    // @ts-expect-error
    Package.Object.create({ constructor: 1 });
    const mixed = Package.Mixed.create({ eClass: Package.Root, toString: null, eContents: ["a"], eGet: "value" });
    mixed.toString = mixed.eClass.name;
    mixed.eClass = null;
    mixed.eContents.push(mixed.eGet);
    export const read: [string, EObject, boolean] = [mixed.toString, mixed, mixed.eGet === "value"];
    implement(Package.Hiding, "eIsSet", () => true);
    defineRules({ from: Package, to: Package }, ({ create }) => create(Package.Hiding, { eClass: mixed, toString: "a" }));
    ${hidingMistakes.map((mistake) => `// @ts-expect-error\n${mistake}`).join("\n")}
    export const text: Package.string_ = Package.string.create();
    export const errors: Package.Error[] = [error.delete(error) ?? error, ...Package.Object.create({ errors: [error] }).errors];`;
  const files = {
    ...under("generated", await generated("typescript", SHOP)),
    ...under("odd", await generated("typescript", AWKWARD)),
    ...under("orders", await generated("typescript", ORDERS)),
    "main.ts": listing("ts") + mistakes.map((mistake) => `// @ts-expect-error\n${mistake}\n`).join(""),
    "awkward.ts": awkward,
    ...under("trusting", await generated("typescript", SHOP, { required: "non-null" })),
    "trusting.ts": trusting,
    ...under("stored", STORED),
  };
  expect(typeErrors(files)).toBe("");
});

test("code that release 0.1 generated still runs", async () => {
  const core = JSON.stringify(join(PROJECT, "src/core.ts"));
  const files = Object.entries(STORED).map(([name, text]) => [name, text.replace('"mdd/core"', core)]);
  const { note } = await import(join(projectWith(Object.fromEntries(files)).path, "main.ts"));
  expect([note.toString, note.mood, note.replies[0].parent]).toEqual(["Hello", "glad", note]);
});

test("its declarations need no inference", async () => {
  const files = { ...(await generated("typescript", SHOP)), "inferred.ts": "export const one = Number('1');" };
  const flags = { noCheck: true, noResolve: true, noEmit: false, declaration: true, isolatedDeclarations: true };
  expect(typeErrors(files, flags)).toMatch(/^inferred\.ts.*TS9010.*\n$/);
});

test.each([
  ["package.ts", "other.ts"],
  ["other.ts", "package.ts"],
])("packages that refer to each other load as %s, then %s", async (first, second) => {
  const load = await modulesOf(AWKWARD);
  const { Package, Other } = { ...(await load(first)), ...(await load(second)) };
  const twin = Other.Object.create();
  const heir = Other.Heir.create({ twin });
  expect(twin.back).toBe(heir);
  expect(Package.Error.isInstance(heir)).toBe(true);
  expect(heir.class).toBe('a \\"b \\u0041 \n é');
  expect(Package.Bottom.create({ größe: 2 }).next).toBe(3);
});

test("the generated classes win over the metamodel's file, also for one that extends it", async () => {
  const { Shop } = await (await modulesOf(SHOP))("shop.ts");
  const workspace = workspaceWith({
    ...SHOP,
    "maps.emf":
      '@namespace(uri="urn:maps", prefix="m") package maps; import "shop.emf"; class Atlas extends shop.Book {}',
    "a.json":
      '{ "eClass": "https://example.org/shop#//Shop", "items": [{ "eClass": "urn:maps#//Atlas", "price": 3 }] }',
  });
  const model = await workspace.load("a.json", { root: Shop.Shop });
  expect(model.allOf(Shop.Book)).toHaveLength(1);
  expect(query(model, "Book.allInstances()->size() + worth")).toBe(4);
});

test("a model that was loaded with the metamodel's file is not silently empty", async () => {
  const { Shop } = await (await modulesOf(SHOP))("shop.ts");
  const workspace = workspaceWith({ ...SHOP, ...CORNER });
  const model = await workspace.load("corner.json");
  expect(await failureOf(() => model.allOf(Shop.Book))).toMatchObject([{ code: "other-metamodel" }]);
  expect(await failureOf(() => workspace.load("corner.json", { root: Shop.Shop }))).toMatchObject([
    { code: "other-metamodel" },
  ]);
});

test("a body from implement() outlives registering", async () => {
  const { Shop } = await (await modulesOf(SHOP))("shop.ts");
  implement(Shop.Shop, "worth", () => 7);
  workspaceWith().register(Shop.ePackage);
  expect(Shop.Shop.create().worth).toBe(7);
});

test("a schema's documents are still judged by the schema", async () => {
  const { Orders } = await (await modulesOf(ORDERS))("orders.ts");
  const problemsIn = (body: string) =>
    validate(workspaceWith().parse(`<order>${body}</order>`, { name: "a.xml", root: Orders.DocumentRoot }));
  expect(problemsIn("<first>1</first><second>2</second>")).toEqual([]);
  expect(problemsIn("<second>2</second><first>1</first>")).not.toEqual([]);
  expect(problemsIn("<first>x</first><second>2</second>")).not.toEqual([]);
});

test("the metamodel is read on first use, and not before", async () => {
  const broken = defineMetamodel({ version: 1, files: { "a.emf": "package a; class {" } });
  const classifiers = broken.classifiers<any>({ name: "a" }, ["A"]);
  expect(await failureOf(() => classifiers.A)).toMatchObject([{ at: { file: "a.emf", line: 1 } }]);
});

test("zod=false leaves out the one file that imports zod", async () => {
  const files = await generated("typescript", SHOP, { zod: "false" });
  expect(Object.keys(files).sort()).toEqual(["shop.metamodel.ts", "shop.ts"]);
  expect(Object.values(files).join()).not.toContain("zod");
});
