import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { copy, deleteObjects, equals, usages, validate } from "../../src/core.js";
import { treeWorkspace, treeXml } from "../support/tree.js";
import { failureOf } from "../support/workspace.js";

test("removing an object leaves a link that stops the save; deleting it clears links into its whole subtree", async () => {
  const { parse } = await treeWorkspace();
  const model = parse(
    'ref="inner" refs="inner other"',
    '<kids code="outer"><one code="inner"/></kids><kids code="other"/>',
  );
  const [outer] = model.root.kids.splice(0, 1);
  const [problem] = await failureOf(() => model.toText());
  expect([problem.code, problem.message]).toEqual([
    "dangling-link",
    "Feature 'ref' of Node refers to Node 'inner', which is in no model.",
  ]);
  model.root.kids.push(outer);
  deleteObjects(outer);
  expect([model.root.ref, model.root.refs.map(({ code }) => code), model.root.kids.length]).toEqual([
    null,
    ["other"],
    1,
  ]);
});

test("usages and deletion reach the other open files", async () => {
  const { workspace } = await treeWorkspace({
    "a.xmi": treeXml("", '<ref href="b.xmi#k"/>'),
    "b.xmi": treeXml('refs="k"', '<kids code="k"/>'),
  });
  const [a, b]: any[] = [await workspace.load("a.xmi"), await workspace.load("b.xmi")];
  const found = usages(b.root.kids[0]).map(({ object, feature }) => `${object.eResource()?.name} ${feature.name}`);
  expect(found).toEqual(["a.xmi ref", "b.xmi refs"]);
  deleteObjects(b.root.kids[0]);
  expect(a.root.ref).toBe(null);
});

test("a copy's inner links lead to copies; outer ones stay, unless they have an opposite", async () => {
  const { root } = (await treeWorkspace()).parse(
    "",
    '<kids code="a" ref="b" refs="out" next="out" idols="b" date="2020-01-01"><kids code="b"/></kids><kids code="out"/>',
  );
  const [original, outside] = root.kids;
  const copied = copy(original);
  expect(copied.ref).toBe(copied.kids[0]);
  expect(copied.kids[0].fans[0]).toBe(copied);
  expect(copied.refs[0]).toBe(outside);
  expect([copied.next, copied.parent, outside.previous === original]).toEqual([null, null, true]);
  expect(copied.date).not.toBe(original.date);
});

test.each([
  ['<kids n="1"/><kids ref="//@kids.0"/>', true],
  ['<kids n="2"/><kids ref="//@kids.0"/>', false],
  ['<kids n="1"/><kids ref="//@kids.1"/>', false],
  ['<kids n="1" optional="0"/><kids ref="//@kids.0"/>', false],
  ['<kids n="1" xsi:type="t:Leaf"/><kids ref="//@kids.0"/>', false],
  ['<kids n="1"/>', false],
])("equality with %s is %s", async (children, expected) => {
  const { parse } = await treeWorkspace();
  expect(equals(parse("", '<kids n="1"/><kids ref="//@kids.0"/>').root, parse("", children).root)).toBe(expected);
});

test.each(["xml", "json"] as const)(
  "deep nesting and a long chain of opposites need no stack, through %s",
  async (format) => {
    const { node, workspace } = await treeWorkspace();
    // From the bottom up: while any model has a listener, an edit looks for its resource through all its containers.
    let top = node({ code: "last" });
    for (let level = 30_000; level > 1; level--) top = node({ code: `n${level}`, next: top, one: top });
    const root = node({ one: top });
    const back = workspace.parse(workspace.create("deep.xmi", [root]).toText({ format }));
    expect(equals(copy(root), back.root)).toBe(true);
    expect(validate(back)).toEqual([]);
    deleteObjects(root.one.one);
    expect(root.one.next).toBe(null);
  },
);

test("nothing global keeps a metamodel alive", async () => {
  setFlagsFromString("--expose-gc");
  const use = async () => {
    const { parse, type } = await treeWorkspace();
    const model = parse('ref="/"', "<kids/>");
    validate(model);
    model.toText();
    return new WeakRef(type("Node"));
  };
  const classes = [];
  for (let round = 0; round < 20; round++) classes.push(await use());
  await new Promise((done) => setTimeout(done));
  runInNewContext("gc")();
  // The engine may still hold the latest in a cache.
  expect(classes.filter((reference) => reference.deref()).length).toBeLessThan(5);
});
