import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Workspace } from "../../src/core.js";
import { jsonSchemaOf } from "../../src/formats/json/metamodel-schema.js";
import { randomEdit, randomMetamodel, randomObjects } from "../support/random-model.js";
import { workspaceWith } from "../support/workspace.js";
import { AWKWARD, generated, listing, modulesOf, SHOP } from "./support.js";

const compile = (schema) => new Ajv2020({ strictTypes: false, ownProperties: true }).compile(schema);

/** Whether the JSON Schema and zod accept a file, and where zod finds fault. */
async function judgeFor(files: Record<string, string>, stem: string) {
  const accepts = compile(JSON.parse((await generated("json-schema", files))[`${stem}.schema.json`]));
  const { ModelSchema } = await (await modulesOf(files))(`${stem}.zod.ts`);
  return (json: unknown) => {
    const issues = ModelSchema.safeParse(json).error?.issues ?? [];
    expect(accepts(json), JSON.stringify(json)).toBe(issues.length === 0);
    return issues.map(({ path }) => `/${path.join("/")}`).join();
  };
}

test("the JSON Schema and zod agree on what is wrong with a file", async () => {
  const faultIn = await judgeFor(SHOP, "shop");
  const withItem = (item) => ({ name: "a", items: [item] });
  const cases = [
    [JSON.parse(listing("json")), ""],
    [[{ name: "a", _id: "x", $xml: {} }, { eClass: "https://example.org/shop#//Writer" }], ""],
    [withItem({ $ref: "book.json#/" }), ""],
    [withItem({ eClass: "Book", title: null, price: "NaN" }), ""],
    [{}, "/name"],
    [{ name: "a", nmae: "b" }, "/"],
    [{ name: "a", worth: 1 }, "/"],
    [{ name: "a", items: {} }, "/items"],
    [withItem({ title: "a" }), "/items/0/eClass"],
    [withItem({ eClass: "Item" }), "/items/0/eClass"],
    [withItem({ eClass: "Writer" }), "/items/0/eClass"],
    [withItem({ eClass: "Voucher", genre: "novel" }), "/items/0"],
    [withItem({ eClass: "Book", genre: "opera" }), "/items/0/genre"],
    [withItem({ eClass: "Book", price: "cheap" }), "/items/0/price"],
    [withItem({ eClass: "Book", authors: [{ name: "a" }] }), "/items/0/authors/0/$ref,/items/0/authors/0"],
    [null, "/"],
  ];
  expect(cases.map(([json]) => [json, faultIn(json)])).toEqual(cases);
});

test("a link is required unless its other end, which could give it, is saved", async () => {
  const text = `package a; class A { !resolve ref A[+]#back to; transient ref A[*]#to back; ref A[1]#left right; ref A[1]#right left; }`;
  const { A } = JSON.parse((await generated("json-schema", { "a.emf": text }))["a.schema.json"]).$defs;
  expect([A.required, A.properties.to.minItems]).toEqual([["to"], 1]);
});

test("features may be named like the keys that are no features", async () => {
  const faultIn = await judgeFor(AWKWARD, "package");
  const $type = "urn:odd#//Object";
  expect(faultIn({ $type, eClass: "mine", errors: [{ $type: "urn:other#//Heir", constructor: "c" }] })).toBe("");
  expect(faultIn({ $type, constructor: 1 })).toBe("/constructor");
});

test("mixed content and what XML holds beside the model are accepted", async () => {
  const files = {
    "note.xsd": `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="note">
      <xs:complexType mixed="true"><xs:sequence><xs:element name="n" type="xs:int" nillable="true" maxOccurs="9"/>
      </xs:sequence></xs:complexType></xs:element></xs:schema>`,
    "a.xml": '<note xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">a <n>1</n><n xsi:nil="true"/></note>',
  };
  const faultIn = await judgeFor(files, "note");
  const json = JSON.parse((await workspaceWith(files).load("a.xml")).toText({ format: "json" }));
  expect(json).toHaveProperty("$xml");
  expect(faultIn(json)).toBe("");
  expect(faultIn({ ...json, mixed: [{ m: 1 }] })).toBe("/mixed/0");
});

test("the schema accepts whatever mdd writes", () => {
  const property = fc.property(fc.gen(), (draw) => {
    const { ePackage, classes } = randomMetamodel(draw);
    const objects = randomObjects(draw, classes);
    for (let edits = 0; edits < 25; edits++) randomEdit(draw, objects);
    const roots = objects.map(({ object }) => object).filter((object) => object.$container === null);
    const text = new Workspace().create("a.json", roots).toText();
    const accepts = compile(jsonSchemaOf([ePackage]));
    expect(accepts(JSON.parse(text)), `${JSON.stringify(accepts.errors)}\n${text}`).toBe(true);
  });
  fc.assert(property, { seed: 7, numRuns: Number(process.env.MDD_RUNS ?? 15), endOnFailure: true });
});
