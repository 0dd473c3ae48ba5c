import { expect, test } from "vitest";
import { transform, Workspace } from "../../src/index.js";
import { folderWith } from "../support/cli.js";

const metamodel = (name: string, namespace = '@namespace(uri="urn:mine", prefix="m")') =>
  `${namespace} package ${name}; class Machine { attr String mine; }`;
const model = (namespace = "urn:mine") => `<m:Machine xmlns:m="${namespace}" mine="yes"/>`;
const workspaceOn = (files) => new Workspace({ folder: folderWith(files).path });

test.each([
  ["a class's bare name", { "metamodel/a.emf": metamodel("a"), "models/a": '{ "eClass": "Machine", "mine": "yes" }' }],
  ["its keys", { "metamodel/a.emf": metamodel("a"), "models/a": '{ "mine": "yes" }' }],
  ["a package's name", { "far/a.emf": metamodel("StateMachine", ""), "models/a": model("StateMachine") }],
])("by %s, a model finds the user's metamodel before a bundled one", async (_, files) => {
  expect((await workspaceOn(files).load("models/a")).root.mine).toBe("yes");
});

const copy = (from: string, to: string) => `module Copy; create OUT : ${to} from IN : ${from};
  rule M { from s : ${from}!Machine to t : ${to}!Machine (mine <- s.mine) }`;

test.each([
  ["by its file's name", { "far/away/StateMachine.emf": metamodel("a"), "t.atl": copy("a", "StateMachine") }],
  [
    "by its package's name",
    { "far/away/a.emf": metamodel("StateMachine"), "t.atl": copy("StateMachine", "StateMachine") },
  ],
  ["as that of the input", { "a.emf": metamodel("a"), "t.atl": copy("StateMachine", "a") }],
])("ATL finds the user's metamodel %s, before a bundled namesake", async (_, files) => {
  const source = await workspaceOn({ ...files, "a.xmi": model() }).load("a.xmi");
  expect((await transform(source, { with: "t.atl" })).target.root.mine).toBe("yes");
});
