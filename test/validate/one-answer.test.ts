import { expect, test } from "vitest";
import { MemoryHost, validate, validateFiles, Workspace } from "../../src/index.js";
import { folderWith } from "../support/cli.js";
import { brief } from "../support/workspace.js";

test("a fault in a game's rules is found by validate, by validateFiles and by the command", async () => {
  const text = (await new Workspace().load("tic-tac-toe")).toText().replace("(empty)", "(emtpy)");
  const { path, mdd } = folderWith({ "slip.game": text });
  const workspace = new Workspace({ folder: path });
  const model = await workspace.load("slip.game");
  const found = validate(model);
  expect(found).toMatchObject([{ severity: "error", hint: expect.stringContaining("'empty'") }]);
  expect((await validateFiles(workspace, ["slip.game"]))[0].diagnostics).toEqual(found);
  expect(JSON.parse(mdd(["validate", "slip.game", "--json"]).stdout).files[0].diagnostics).toMatchObject([
    { message: found[0].message },
  ]);
  expect(validate(model, { constraints: false })).toEqual([]);
});

test("a domain checks the models that are otherwise valid", () => {
  const check = ({ root }) => [{ severity: "warning", code: "mine", message: "Mine.", at: root.ePosition() }];
  const workspace = new Workspace({ host: new MemoryHost(), domains: [{ folder: "file:///mine/", check }] });
  expect(brief(validate(workspace.parse("package p;", { name: "p.emf" })))).toEqual(["1:9 mine"]);
  expect(brief(validate(workspace.parse("package p; class A { attr String[2..1] a; }", { name: "p.emf" })))).toEqual([
    "1:33 invalid-bounds",
  ]);
});
