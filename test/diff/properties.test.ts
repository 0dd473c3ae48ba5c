import fc from "fast-check";
import { expect, test } from "vitest";
import { copy, deleteObjects, diff, Ecore, EObject, Workspace } from "../../src/core.js";
import { get, randomEdit, randomMetamodel, randomObjects } from "../support/random-model.js";

const classOf = (object) => EObject.prototype.eClass.call(object);
const containerOf = (object) => EObject.prototype.eContainer.call(object);
const storedFeatures = (object) => classOf(object).eAllStructuralFeatures.filter((feature) => !feature.container);

function valuesOf(object, feature) {
  if (feature.unsettable && !EObject.prototype.eIsSet.call(object, feature)) return [];
  const value = get(object, feature);
  return feature.many ? [...value] : value === null ? [] : [value];
}

/** A model as plain lists, which have none of the kernel's side effects. `nodeOf` stands in for each object. */
function mirror(objects, nodeOf) {
  for (const object of objects) {
    const node = nodeOf(object);
    node.class = classOf(object).name;
    for (const feature of storedFeatures(object)) {
      const isLink = Ecore.EReference.isInstance(feature);
      node.lists.set(
        feature.name,
        valuesOf(object, feature).map((value) => (isLink ? nodeOf(value) : value)),
      );
      if (feature.containment) node.containments.add(feature.name);
    }
  }
}

function nodes() {
  const known = new Map();
  return (object) => known.get(object) ?? known.set(object, { lists: new Map(), containments: new Set() }).get(object);
}

/** What a mirror says, with links as numbers in document order. */
function spelt(roots) {
  const all = [...roots];
  for (const node of all) for (const name of [...node.containments].sort()) all.push(...node.lists.get(name));
  const valueText = (value) => (value?.lists ? `#${all.indexOf(value)}` : value);
  return all.map((node) => [
    node.class,
    [...node.lists]
      .flatMap(([name, values]) => (values.length > 0 ? [[name, values.map(valueText)]] : []))
      .sort(([a], [b]) => a.localeCompare(b)),
  ]);
}

/**
 * Applies differences to a mirror of `before`. It takes from `after` only what they name: new objects and new values.
 * An object that they leave alone is found again as the next such object in the same list.
 */
function applied(before, after, differences) {
  const nodeOf = nodes();
  mirror(before.all(), nodeOf);
  const top = { lists: new Map([[null, before.roots.map(nodeOf)]]) };
  const all = differences.flatMap((difference) => [difference, ...difference.implied]);
  const placed = all.filter(({ kind }) => kind !== "change");
  for (const { before: old } of placed.filter(({ kind }) => kind !== "add")) {
    const list = (old.place.container === null ? top : nodeOf(before.find(old.place.container))).lists.get(
      old.place.feature,
    );
    expect(list.splice(list.indexOf(nodeOf(old.object)), 1)).toEqual([nodeOf(old.object)]);
  }
  const arrivals = new Map(placed.filter((one) => one.after).map((one) => [one.after.object, one]));
  const counterparts = new Map();
  const added = new Set();
  const fill = (node, name, members) => {
    const list = node.lists.get(name) ?? [];
    node.lists.set(name, list);
    members.forEach((member, index) => {
      const arrival = arrivals.get(member);
      const isNew = arrival ? arrival.kind === "add" : added.has(containerOf(member));
      if (isNew) added.add(member);
      if (isNew || arrival)
        list.splice(arrival?.after.place.index ?? index, 0, nodeOf(isNew ? member : arrival.before.object));
      counterparts.set(member, list[index]);
    });
  };
  fill(top, null, after.roots);
  for (const object of after.all()) {
    for (const feature of storedFeatures(object).filter(({ containment }) => containment)) {
      counterparts.get(object).containments.add(feature.name);
      fill(counterparts.get(object), feature.name, valuesOf(object, feature));
    }
  }
  const setFrom = (object, name) => {
    const feature = classOf(object).getEStructuralFeature(name);
    const values = feature ? valuesOf(object, feature).map((value) => counterparts.get(value) ?? value) : [];
    counterparts.get(object).lists.set(name, values);
  };
  for (const object of added) {
    counterparts.get(object).class = classOf(object).name;
    for (const { name } of storedFeatures(object).filter(({ containment }) => !containment)) setFrom(object, name);
  }
  for (const { feature, before: old, after: now } of all.filter(({ kind }) => kind === "change")) {
    expect(counterparts.get(now.object)).toBe(nodeOf(old.object));
    if (feature === "xsi:type") nodeOf(old.object).class = now.value;
    else setFrom(now.object, feature);
  }
  return top.lists.get(null);
}

/** A new class brings attributes with their defaults, which is no change. */
function withoutDefaults(spelling, classes) {
  const features = new Map(
    classes.flatMap((type) => type.eStructuralFeatures).map((feature) => [feature.name, feature]),
  );
  const isDefault = ([name, values]) =>
    !features.get(name).many && !features.get(name).unsettable && Object.is(values[0], features.get(name).defaultValue);
  return spelling.map(([name, lists]) => [name, lists.filter((list) => !isDefault(list))]);
}

test("applying the differences to the first model gives the second", () => {
  const kinds = new Set();
  fc.assert(
    fc.property(fc.gen(), fc.nat(12), (draw, edits) => {
      const { classes, ePackage } = randomMetamodel(draw);
      const workspace = new Workspace();
      workspace.register(ePackage);
      const rootsOf = (entries) => entries.map(({ object }) => object).filter((object) => !containerOf(object));
      const first = [...randomObjects(draw, classes), ...randomObjects(draw, classes)];
      for (let step = 0; step < 40; step++) randomEdit(draw, first);
      const before = workspace.create("a.xmi", rootsOf(first));
      const copies = workspace.create("copy.xmi", copy(before.roots));
      expect(diff(before, copies)).toEqual([]);

      if (draw(fc.boolean)) deleteObjects([copies.all()[draw(fc.nat, { max: copies.all().length - 1 })]]);
      const kept = copies.all().map((object) => ({ object, eClass: classOf(object) }));
      const second = [...kept, ...(kept.length === 0 || draw(fc.boolean) ? randomObjects(draw, classes) : [])];
      for (let step = 0; step < edits; step++) randomEdit(draw, second);
      const after = workspace.create("b.xmi", rootsOf(second));

      const differences = diff(before, after);
      for (const { kind } of differences) kinds.add(kind);
      const nodeOf = nodes();
      mirror(after.all(), nodeOf);
      expect(withoutDefaults(spelt(applied(before, after, differences)), classes)).toEqual(
        withoutDefaults(spelt(after.roots.map(nodeOf)), classes),
      );
    }),
    { seed: 10, numRuns: Number(process.env.MDD_RUNS ?? 100) },
  );
  expect([...kinds].sort()).toEqual(["add", "change", "delete", "move"]);
}, 120_000);
