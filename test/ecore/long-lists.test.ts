import { inspect } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FEW_TO_MOVE } from "../../src/ecore/list-gap.js";
import { treeWorkspace, treeXml } from "../support/tree.js";

const LENGTH = FEW_TO_MOVE + 200;

async function longTree() {
  const kids = Array.from({ length: LENGTH }, (_, at) => `<kids n="${at}" idols="/"/>`).join("");
  const { workspace } = await treeWorkspace({ "a.xmi": treeXml("", kids) });
  return (await workspace.load("a.xmi")) as any;
}

const at = (list, pick) => pick % list.length;
const EDITS = {
  shift: (list) => list.shift(),
  pop: (list) => list.pop(),
  splice: (list, pick) => list.splice(at(list, pick), 1)[0],
  "splice two": (list, pick) => list.splice(-at(list, pick), 2).at(-1),
  "splice past the end": (list) => list.splice(list.length, 1).length,
  "by value": (list, pick) => list.splice(list.indexOf(list[at(list, pick)]), 1)[0],
  "to the end": (list, pick) => list.push(list.splice(at(list, pick), 1)[0]),
  "to the front": (list, pick) => list.unshift(list.splice(at(list, pick), 1)[0]),
  "past the end": (list) => list[list.length],
  keys: (list) => Object.keys(list).length,
  shown: (list) => /\d+ more items/.exec(inspect(list, { depth: 0, maxArrayLength: 1 }))[0],
};

test.each(["kids", "fans"])("a long list of %s takes any series of edits as an array does", async (name) => {
  const { root } = await longTree();
  const all = [...root[name]];
  const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS), "shift", "other end"), fc.oneof(fc.nat(5), fc.nat()));
  const behavesAsArray = (edits) => {
    root[name] = all;
    const [list, array] = [root[name], [...all]];
    for (const [kind, pick] of edits) {
      if (kind !== "other end") expect(EDITS[kind](list, pick) === EDITS[kind](array, pick), kind).toBe(true);
      else Object.assign(EDITS.splice(array, pick), name === "kids" ? { parent: null } : { idols: [] });
      expect(root[name].length).toBe(array.length);
    }
    expect([...list].map(({ n }) => n).join() === array.map(({ n }) => n).join()).toBe(true);
  };
  fc.assert(fc.property(fc.array(edit, { minLength: 5, maxLength: 30 }), behavesAsArray), { seed: 6, numRuns: 12 });
});

test("saving and listeners see a long list without its removed members", async () => {
  const model = await longTree();
  const indexes = [];
  model.onChange(({ kind, index }) => kind === "remove" && indexes.push(index));
  for (const kid of model.root.fans.slice(0, 6)) if (kid.n % 2 === 0) model.root.fans.splice(kid.n / 2, 1);
  expect(indexes).toEqual([0, 0, 1, 0, 2, 0]);
  expect(model.toText()).toContain('fans="//@kids.1 //@kids.3 //@kids.5 //@kids.6 ');
});
