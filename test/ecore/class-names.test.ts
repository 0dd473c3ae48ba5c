import { expect, test } from "vitest";
import { workspaceWith } from "../support/workspace.js";

const FILES = {
  "zoo.emf": '@namespace(uri="urn:zoo", prefix="z")\npackage zoo; class Zoo { val Animal[*] animals; } class Animal {}',
  "birds.emf": '@namespace(uri="urn:birds", prefix="b")\npackage birds; class Finch {}',
  "a.xmi": '<z:Zoo xmlns:z="urn:zoo"/>',
};

test("allOf gives nothing for a class without instances, and refuses a name that no class has", async () => {
  const workspace = workspaceWith(FILES);
  await workspace.loadMetamodel("birds.emf");
  const model = await workspace.load("a.xmi");
  expect([model.allOf("Animal"), model.allOf("Finch")]).toEqual([[], []]);
  const diagnostics = [expect.objectContaining({ code: "unknown-class", hint: "Did you mean 'Animal'?" })];
  expect(() => model.allOf("Aminal")).toThrow(expect.objectContaining({ diagnostics }));
});
