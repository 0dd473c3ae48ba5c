import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { Ecore, EObject, tableOf } from "../../src/ecore/index.js";
import { folderWith, MDD } from "../support/cli.js";
import { TREE, treeXml } from "../support/tree.js";

test.each([1, 40])("a class of %i features makes objects as the shared constructor does", (count) => {
  const eStructuralFeatures = Array.from({ length: count }, (_, index) =>
    Ecore.EAttribute.create({ name: `f${index}`, eType: Ecore.EString }),
  );
  const { Instance } = tableOf(Ecore.EClass.create({ name: "A", eStructuralFeatures }));
  expect(Object.getPrototypeOf(Instance)).not.toBe(EObject);
  for (const given of [[], ["origin", 7, "container", "slot", 9]]) {
    const [own, shared] = [new Instance(...given), Reflect.construct(EObject, given, Instance)];
    expect(Object.entries(own)).toEqual(Object.entries(shared));
    expect([own instanceof EObject, Object.isExtensible(own)]).toEqual([true, false]);
  }
});

test("models load where text may not be compiled", () => {
  const { path, mdd } = folderWith({ "tree.emf": TREE, "a.xmi": treeXml("", "<kids/>") });
  const call = ["convert", "a.xmi", "-o", "-"];
  const strict = ["--disallow-code-generation-from-strings", MDD, ...call];
  const { stdout } = spawnSync(process.execPath, strict, { cwd: path, encoding: "utf8" });
  expect(stdout).toContain("<kids/>");
  expect(stdout).toBe(mdd(call).stdout);
});
