import fc from "fast-check";
import { expect, test } from "vitest";
import { copy, EObject, equals, MddError, validate } from "../../src/core.js";
import { get, randomEdit, randomMetamodel, randomObjects } from "../support/random-model.js";
import { treeWorkspace, treeXml } from "../support/tree.js";
import { workspaceWith } from "../support/workspace.js";

const RUNS = { seed: 2026, numRuns: Number(process.env.MDD_RUNS ?? 60), endOnFailure: true };
const containerOf = (object) => EObject.prototype.eContainer.call(object);
const valuesOf = (object, feature) => [get(object, feature) ?? []].flat();

test("random edits keep containment and opposites consistent", () => {
  const property = fc.property(fc.gen(), (draw) => {
    const objects = randomObjects(draw, randomMetamodel(draw).classes);
    for (let edit = 0; edit < 60; edit++) {
      randomEdit(draw, objects);
      const holders = new Map();
      for (const { eClass, object } of objects) {
        for (const feature of eClass.eAllReferences) {
          const targets = valuesOf(object, feature);
          if (new Set(targets).size < targets.length) throw new Error(`${feature.name} repeats a target`);
          for (const target of targets) {
            if (feature.containment && holders.has(target)) throw new Error("a child has two containers");
            if (feature.containment) holders.set(target, object);
            if (feature.eOpposite && !valuesOf(target, feature.eOpposite).includes(object))
              throw new Error(`${feature.name} has no way back`);
          }
        }
      }
      expect(objects.every(({ object }) => containerOf(object) === (holders.get(object) ?? null))).toBe(true);
    }
  });
  fc.assert(property, RUNS);
});

test.each(["xml", "json"] as const)("a random metamodel and model go through %s and back", (format) => {
  const property = fc.property(fc.gen(), (draw) => {
    const { ePackage, classes } = randomMetamodel(draw);
    const objects = randomObjects(draw, classes);
    for (let edit = 0; edit < 60; edit++) randomEdit(draw, objects);
    const workspace = workspaceWith();
    workspace.register(ePackage);
    const roots = objects.map(({ object }) => object).filter((object) => !containerOf(object));
    for (const model of [workspace.create("random.ecore", [ePackage]), workspace.create("random.xmi", roots)]) {
      const text = model.toText({ format });
      const back = workspace.parse(text, { name: `back-${model.name}` });
      expect(equals(back.roots, model.roots), text).toBe(true);
      expect(back.toText()).toBe(text);
      expect(equals(copy(model.roots), model.roots)).toBe(true);
    }
  });
  fc.assert(property, RUNS);
});

const PIECES = [
  "<",
  ">",
  "/",
  '"',
  "&",
  "#",
  "@",
  ".",
  ":",
  "{",
  "}",
  "[",
  "]",
  ",",
  "%",
  " ",
  "0",
  "-1",
  "null",
  'xsi:nil="true" ',
  'href="#/" ',
  "<kids>",
  "eType",
  "$ref",
  "<!--",
  "\0",
];

/** Cuts, repeats, moves and inserts pieces of a valid file. */
function mutated(text: string) {
  const words = text.match(/\w+|\W/g) as string[];
  const place = fc.nat({ max: words.length - 1 });
  const edit = fc.tuple(
    place,
    fc.nat({ max: 2 }),
    fc.oneof(fc.constant(""), fc.constantFrom(...PIECES), fc.constantFrom(...words.filter((word) => /\w/.test(word)))),
  );
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((parts, [at, cut, added]) => parts.toSpliced(at, cut, added), words).join(""));
}

test.each([
  ["a model", "xml"],
  ["a model", "json"],
  ["a metamodel", "xml"],
  ["a metamodel", "json"],
] as const)("%s in mutated %s gives a model or a diagnostic", async (kind, format) => {
  const { workspace } = await treeWorkspace();
  const sample = treeXml(
    'n="1" big="2" date="2020-01-01" refs="k //@kids.1/@one" colour="GREEN"',
    '<!--c--><tags>a</tags><twice href="b.xmi#/"/><kids code="k" next="//@kids.1" xmi:id="i"/><kids><one xsi:type="t:Leaf"/></kids><map key="a" value="1"/><xmi:Extension/>',
  );
  const valid = (kind === "a model" ? workspace.parse(sample) : await workspace.load("tree.emf")).toText({ format });
  let loaded = 0;
  const property = fc.property(mutated(valid), fc.boolean(), (text, lenient) => {
    try {
      const model = workspace.parse(text, { name: "mutated", lenient });
      loaded++;
      validate(model);
      for (const to of ["json", "xml"] as const) model.toText({ format: to });
    } catch (problem) {
      if (!(problem instanceof MddError) || problem.diagnostics.length === 0) throw problem;
    }
  });
  fc.assert(property, { ...RUNS, numRuns: 4 * RUNS.numRuns });
  expect(loaded).toBeGreaterThan(20);
});
