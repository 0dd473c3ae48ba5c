import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { Ecore, EObject, implement } from "../../src/core.js";
import { treeWorkspace } from "../support/tree.js";
import { failureOf } from "../support/workspace.js";

const { node, type, workspace } = await treeWorkspace();
const names = (list) => list.map((item) => item.s).join("");
const nodes = (text) => [...text].map((s) => node({ s }));

describe("containment", () => {
  test.each([
    ["one", "one"],
    ["one", "kids"],
    ["kids", "one"],
    ["kids", "kids"],
  ])("a child moves from %s to %s, and links to it stay", (from, to) => {
    const [first, second, child, watcher] = nodes("abcw");
    const put = (parent, feature) => parent.eSet(feature, feature === "one" ? child : [child]);
    put(first, from);
    watcher.ref = child;
    put(second, to);
    expect(first.eContents()).toHaveLength(0);
    expect(child.eContainer()).toBe(second);
    expect(child.eContainmentFeature().name).toBe(to);
    expect(child.parent).toBe(to === "kids" ? second : null);
    expect(watcher.ref).toBe(child);
  });

  test("null empties a single containment", () => {
    const child = node();
    const parent = node({ one: child });
    parent.one = null;
    expect(child.eContainer()).toBe(null);
  });

  test("setting the container moves the child", () => {
    const [a, b, child] = nodes("abc");
    child.parent = a;
    child.parent = b;
    expect([names(a.kids), names(b.kids)]).toEqual(["", "c"]);
  });

  test("a root that is put into a container leaves its resource", () => {
    const [a, b] = nodes("ab");
    const resource = workspace.create("roots.xmi", [a, b]);
    a.kids.push(b);
    expect(names(resource.roots)).toBe("a");
    expect(b.eResource()).toBe(resource);
  });

  test("a cycle is refused, and nothing changes", async () => {
    const low = node({ s: "low" });
    const top = node({ kids: [node({ kids: [low] })] });
    expect((await failureOf(() => low.kids.push(node(), top)))[0].code).toBe("containment-cycle");
    expect((await failureOf(() => low.eSet("one", low)))[0].code).toBe("containment-cycle");
    expect(low.eContents()).toHaveLength(0);
  });
});

describe("opposites", () => {
  test("taking over a single opposite clears its former holder", () => {
    const [a, b, c] = nodes("abc");
    a.next = b;
    c.next = b;
    expect(a.next).toBe(null);
    expect(b.previous).toBe(c);
  });

  test("sorting a list leaves the other ends in their order", () => {
    const [a, b, x, y] = nodes("abxy");
    a.idols.push(y, x);
    b.idols.push(x);
    a.idols.sort((one, other) => one.s.localeCompare(other.s));
    expect([names(a.idols), names(x.fans)]).toEqual(["xy", "ab"]);
  });
});

describe("lists are arrays", () => {
  test.each([
    ["pop", (list) => list.pop(), "ab"],
    ["shift", (list) => list.shift(), "bc"],
    ["unshift", (list, x) => list.unshift(x), "xabc"],
    ["splice", (list, x) => list.splice(-2, 1, x), "axc"],
    ["reverse", (list) => list.reverse(), "cba"],
    ["an index", (list, x) => Reflect.set(list, 1, x), "axc"],
    ["length", (list) => Reflect.set(list, "length", 1), "a"],
    ["a swap", (list) => Object.assign(list, { 0: list[2], 2: list[0] }), "cba"],
    ["a repeat", (list) => list.push(list[0]), "abc"],
  ])("%s", (_, edit, expected) => {
    const all = nodes("abcx");
    const parent = node({ kids: all.slice(0, 3) });
    edit(parent.kids, all[3]);
    expect(names(parent.kids)).toBe(expected);
    expect(names(all.filter((child) => child.parent === parent))).toBe([...expected].sort().join(""));
  });

  test("a list that was taken earlier stays live", () => {
    const parent = node();
    const { kids } = parent;
    node({ s: "a" }).parent = parent;
    expect(Array.isArray(kids) && names(kids)).toBe("a");
  });

  test("a very long list of numbers is built without comparing each pair", () => {
    const holder = node();
    for (let number = 0; number < 300_000; number++) holder.numbers.push(number % 250_000);
    expect(holder.numbers.length).toBe(250_000);
  });
});

describe("values", () => {
  test("unset features read as their defaults", () => {
    const { s, n, five, boxed, big, flag, colour, ref, tags } = node();
    expect([s, n, five, boxed, big, flag, colour, ref, [...tags]]).toEqual([
      null,
      0,
      5,
      null,
      0n,
      false,
      "red",
      null,
      [],
    ]);
  });

  test("only an unsettable feature is set by its default value", () => {
    const object = node({ n: 0, optional: 0 });
    expect([object.eIsSet("n"), object.eIsSet("optional")]).toEqual([false, true]);
    object.eUnset("optional");
    expect(object.eIsSet("optional")).toBe(false);
  });

  test.each([
    ["n", 1.5, "a whole number"],
    ["n", 2 ** 31, "2147483647"],
    ["n", null, "a whole number"],
    ["big", 2 ** 60, "64 bits"],
    ["s", 3, "a string"],
    ["colour", "blue", "'red' or 'GREEN'"],
    ["leaf", node(), "an instance of 'Leaf'"],
    ["tags", "a", "a list"],
    ["tgas", [], "no feature 'tgas'"],
  ])("%s refuses %s", async (feature, value, words) => {
    expect((await failureOf(() => node({ [feature]: value })))[0].message).toContain(words);
  });

  test("a mistyped feature cannot be assigned", () => {
    expect(() => Object.assign(node(), { tgas: [] })).toThrow(/tgas/);
  });

  test("an abstract class has no instances", async () => {
    expect((await failureOf(() => type("Shape").create()))[0].code).toBe("abstract-class");
  });

  test("console.log shows the features", () => {
    expect(inspect(node({ s: "a", kids: [node({ code: "k" })] }))).toBe(
      "Node { s: 'a', kids: [ Node { code: 'k' } ] }",
    );
  });
});

describe("a metamodel in code", () => {
  const attribute = (name, more = {}) => Ecore.EAttribute.create({ name, eType: Ecore.EString, ...more });

  test.each(["constructor", "eContainer", "eClass", "__proto__", "toString", "then", "$values", "a b"])(
    "a feature may be called %s",
    (name) => {
      const eClass = Ecore.EClass.create({ name: "Odd", eStructuralFeatures: [attribute(name)] });
      const object = eClass.create();
      EObject.prototype.eSet.call(object, name, "value");
      expect(EObject.prototype.eGet.call(object, name)).toBe("value");
      expect(name === "$values" || object[name] === "value").toBe(true);
    },
  );

  test("instances follow a change to a superclass, and keep their values", () => {
    const [left, right] = ["Left", "Right"].map((name) =>
      Ecore.EClass.create({ name, eStructuralFeatures: [attribute(name.toLowerCase())] }),
    );
    const object: any = Ecore.EClass.create({ name: "Both", eSuperTypes: [left, right] }).create({
      left: "l",
      right: "r",
    });
    left.eStructuralFeatures.unshift(attribute("added", { defaultValueLiteral: "d" }));
    expect([object.left, object.right, object.added]).toEqual(["l", "r", "d"]);
    expect(right.isInstance(object)).toBe(true);
  });

  test("derived features and operations take TypeScript bodies, which subclasses may replace", async () => {
    const greet = Ecore.EOperation.create({
      name: "greet",
      eParameters: [Ecore.EParameter.create({ name: "other", eType: Ecore.EString })],
    });
    const features = [attribute("name"), attribute("loud", { derived: true, transient: true })];
    const person = Ecore.EClass.create({ name: "Person", eStructuralFeatures: features, eOperations: [greet] });
    const robot = Ecore.EClass.create({ name: "Robot", eSuperTypes: [person] });
    const [ann, hal]: any[] = [person.create({ name: "Ann" }), robot.create({ name: "Hal" })];
    expect((await failureOf(() => ann.greet("x")))[0].code).toBe("no-body");
    implement(person, "loud", (self: any) => self.name.toUpperCase());
    implement(person, "greet", (self, other) => `${self.name} greets ${other}`);
    implement(robot, "greet", () => "beep");
    expect([ann.loud, hal.loud, ann.greet("Bo"), hal.greet("Bo")]).toEqual(["ANN", "HAL", "Ann greets Bo", "beep"]);
    expect((await failureOf(() => ann.eSet("loud", "x")))[0].code).toBe("read-only");
  });

  test("a generic type reads as its erasure", () => {
    const bound = Ecore.ETypeParameter.create({
      name: "T",
      eBounds: [Ecore.EGenericType.create({ eClassifier: type("Leaf") })],
    });
    const reference = Ecore.EReference.create({ eType: type("Node") });
    reference.eGenericType = Ecore.EGenericType.create({ eTypeParameter: bound });
    expect(reference.eType).toBe(type("Leaf"));
  });

  test("Ecore describes itself, and cannot be changed", async () => {
    expect(Ecore.EClass.eClass()).toBe(Ecore.EClass);
    expect(Ecore.EReference.eAllSuperTypes.map(({ name }) => name).join()).toBe(
      "EModelElement,ENamedElement,ETypedElement,EStructuralFeature",
    );
    expect((await failureOf(() => Ecore.EPackage.create({ eClassifiers: [Ecore.EString] })))[0].code).toBe("read-only");
  });
});

describe("change events", () => {
  test("a resource hears of changes below its roots, once both ends of a link agree", () => {
    const [root, a, b] = nodes("rab");
    root.kids.push(a, b);
    const heard: string[] = [];
    const stop = workspace.create("heard.xmi", [root]).onChange(({ kind, object, feature, value, oldValue }: any) => {
      heard.push(
        `${kind} ${object.s}.${feature.name} ${oldValue?.s ?? oldValue} ${value?.s ?? value} ${a.next?.previous?.s}`,
      );
    });
    a.n = 3;
    a.n = 3;
    a.next = b;
    root.kids.pop();
    stop();
    a.n = 4;
    expect(heard).toEqual([
      "set a.n 0 3 undefined",
      "set a.next null b a",
      "set b.previous null a a",
      "remove r.kids b undefined a",
    ]);
  });
});

test("digits in a string are refused as text", () => {
  expect(() => node({ n: "1" })).toThrow("not the text '1'");
});
