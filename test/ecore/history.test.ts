import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { deleteObjects, EObject, History } from "../../src/core.js";
import { get, randomEdit, randomMetamodel, randomObjects } from "../support/random-model.js";
import { failureOf, workspaceWith } from "../support/workspace.js";

const SHOP = `@namespace(uri="urn:shop", prefix="shop") package shop;
class Shop { attr String name; unsettable attr int floors; unsettable attr String[*] tags; val Book[*]#shop books; ref Book best; }
class Book { attr String title; ref Shop#books shop; }`;
const shopXml = (name, best) =>
  `<shop:Shop xmlns:shop="urn:shop" name="${name}" best="${best}"><books title="A"/><books title="B"/><books title="C"/></shop:Shop>`;

async function open() {
  const files = { "shop.emf": SHOP, "a.xmi": shopXml("a", "//@books.1"), "b.xmi": shopXml("b", "a.xmi#//@books.0") };
  const workspace = workspaceWith(files);
  const model: any = await workspace.load("b.xmi");
  const history = new History(model);
  onTestFinished(() => history.close());
  return { workspace, model, history, shop: model.root };
}

test.each([
  ["a value", ({ shop }) => shop.eSet("name", "c")],
  ["an unsettable value", ({ shop }) => shop.eSet("floors", 0)],
  ["an unsettable list", ({ shop }) => shop.tags.push("x")],
  ["an order", ({ shop }) => shop.books.reverse()],
  ["a container", ({ shop }) => shop.books[1].eSet("shop", null)],
  ["a deletion", ({ shop }) => deleteObjects(shop.books.slice(0, 2))],
  ["a new root", ({ model, shop }) => model.add(shop.books[1])],
  ["a link into a file that it loads", ({ shop }) => shop.eSet("best", shop.best.shop.books[2])],
])("an edit of %s is one step", async (_, edit) => {
  const scene = await open();
  const { model, history } = scene;
  const before = model.toText();
  edit(scene);
  const after = model.toText();
  expect(after).not.toBe(before);
  expect([history.undo(), model.toText(), history.canUndo, history.undo()]).toEqual([true, before, false, false]);
  expect([history.redo(), model.toText(), history.canRedo]).toEqual([true, after, false]);
});

test("an empty list is unset again after an undo", async () => {
  const { shop, history } = await open();
  shop.tags = [];
  history.undo();
  expect(shop.eIsSet("tags")).toBe(false);
  history.redo();
  expect(shop.eIsSet("tags")).toBe(true);
});

test("a transaction is one step, and an inner one that fails takes back only its own edits", async () => {
  const { shop, history } = await open();
  const fail = () => {
    shop.books.shift();
    shop.floors = "many";
  };
  const result = history.transact(() => {
    shop.name = "c";
    expect(() => history.transact(fail)).toThrow("floors");
    return shop.books.pop().title;
  });
  expect([result, shop.name, shop.books.map(({ title }) => title)]).toEqual(["C", "c", ["A", "B"]]);
  history.undo();
  expect([shop.name, shop.books.length, history.canUndo]).toEqual(["b", 3, false]);
});

test("an edit ends redo, and a transaction that failed does not", async () => {
  const { shop, history } = await open();
  shop.name = "c";
  history.undo();
  const [{ message }] = await failureOf(() => history.transact(async () => shop.eSet("name", "d")));
  expect([message, shop.name, history.canRedo]).toEqual(["A transaction cannot be async.", "b", true]);
  shop.name = "e";
  expect(history.canRedo).toBe(false);
});

test("listeners hear an undo, when the model is whole again", async () => {
  const { model, shop, history } = await open();
  const book = shop.books.pop();
  const heard = [];
  model.onChange(({ kind, feature }) => heard.push([kind, feature.name, book.shop === shop]));
  history.undo();
  expect(heard).toEqual([
    ["add", "books", true],
    ["set", "shop", true],
  ]);
});

test("edits to another model, and all after close(), are not recorded", async () => {
  const { workspace, shop, history } = await open();
  (await workspace.load("a.xmi")).root.name = "z";
  expect(history.canUndo).toBe(false);
  history.close();
  shop.name = "c";
  expect(history.canUndo).toBe(false);
});

test("undo and redo pass through every state of any run of edits", () => {
  const property = fc.property(fc.gen(), (draw) => {
    const objects = randomObjects(draw, randomMetamodel(draw).classes);
    const all = objects.map(({ object }) => object);
    const model = workspaceWith().create("m.xmi", all);
    const plain = (value) =>
      Array.isArray(value) ? value.map(plain) : value instanceof EObject ? `#${all.indexOf(value)}` : value;
    const { eIsSet, eContainer } = EObject.prototype;
    const state = () => [
      plain(model.roots),
      objects.map(({ eClass, object }) => [
        plain(eContainer.call(object)),
        eClass.eAllStructuralFeatures.map((feature) => [eIsSet.call(object, feature), plain(get(object, feature))]),
      ]),
    ];
    const history = new History(model);
    const states = [state()];
    for (let round = 0; round < 8; round++) {
      history.transact(() => {
        model.add(all[round % all.length]);
        model.remove(model.roots[0]);
        for (let edit = 0; edit < 4; edit++) randomEdit(draw, objects);
      });
      states.push(state());
    }
    for (const earlier of states.slice(0, -1).reverse()) expect([history.undo(), state()]).toEqual([true, earlier]);
    for (const later of states.slice(1)) expect([history.redo(), state()]).toEqual([true, later]);
    history.close();
  });
  fc.assert(property, { seed: 7, endOnFailure: true, numRuns: Number(process.env.MDD_RUNS ?? 60) });
});
