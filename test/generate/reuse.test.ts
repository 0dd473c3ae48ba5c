import { describe, expect, test } from "vitest";
import { faults, run } from "./support.js";

const json = JSON.stringify;

describe("variants", () => {
  const files = {
    "template.json": json({ variants: ["list", "shop"], settings: { all: { default: "1" } } }),
    "list/template.json": json({ metamodels: ["list"] }),
    "list/a.ejs": "list <%= root.items %> <%= settings.all %>",
    "shop/a.ejs": "shop <%= settings.all %>",
  };
  const project = {
    "list.emf": '@namespace(uri="urn:list", prefix="list") package list; class List { attr String items; }',
    "transformations/Shop2List.atl": `module Shop2List; create OUT : list from IN : shop;
      rule Shop2List { from s : shop!Shop to t : list!List (items <- s.name) }`,
  };

  test.each([
    ["one that serves the model wins", "shop", "shop 1"],
    ["or else one that a transformation leads to", "other", "list A&B 1"],
  ])("%s", async (_, metamodel, a) => {
    expect(await run({ ...files, "shop/template.json": json({ metamodels: [metamodel] }) }, {}, project)).toEqual({
      a,
    });
  });

  test("one without a folder is a fault", async () => {
    expect(await faults({ ...files, "template.json": '{ "variants": ["shpo"] }' })).toEqual([
      "t/template.json:1:16 The variant 'shpo' has no folder. Did you mean 'shop'?",
    ]);
  });
});

test("the setting * takes any name, within its pattern", async () => {
  const files = {
    "template.json": json({ settings: { a: {}, "*": { pattern: "\\d+" } } }),
    "a.ejs": "<%= JSON.stringify(settings) %>",
  };
  expect(await run(files, { b: "1" })).toEqual({ a: '{"a":null,"b":"1"}' });
  expect(await faults(files, { b: "x" })).toEqual(["The setting 'b' cannot be 'x'. It must match \\d+."]);
});

describe("extends", () => {
  const base = {
    "templates/base/template.json": json({ settings: { a: { default: "1" }, b: { default: "2" } } }),
    "templates/base/page.ejs": "<%- include('_head') %> <%- include('_foot') %> <%= settings.a + settings.b %>",
    "templates/base/dropped.ejs": "x",
    "templates/base/_head.ejs": "head",
    "templates/base/_foot.ejs": "foot",
  };

  test.each(["base", "../templates/base"])("%s gives all that the template lacks", async (name) => {
    const manifest = json({ extends: name, settings: { b: { default: "3" } } });
    const files = { "template.json": manifest, "_head.ejs": "mine", "dropped.ejs": "", "new.ejs": "new" };
    expect(await run(files, {}, base)).toEqual({ page: "mine foot 13", new: "new" });
  });

  test.each([
    ["bsae", "There is no template 'bsae' to extend. Did you mean 'base'?"],
    [".", "This template would extend itself."],
  ])("%s is refused", async (name, fault) => {
    expect(await faults({ "template.json": json({ extends: name }) }, {}, base)).toEqual([
      `t/template.json:1:12 ${fault}`,
    ]);
  });
});
