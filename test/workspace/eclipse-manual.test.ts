import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { convert } from "../../src/core.js";
import { folderWith, PROJECT } from "../support/cli.js";
import { textOf, workspaceWith } from "../support/workspace.js";
import { BERLIN, FILES, HEADER, LIST } from "../transform/support.js";

test("the commands in 'Coming from Eclipse' run", { timeout: 60_000 }, async () => {
  const workspace = workspaceWith(FILES);
  await convert(workspace, "zoo.emf", "zoo.ecore");
  const folder = folderWith({
    "zoo/model/zoo.ecore": textOf(workspace, "zoo.ecore"),
    "zoo/model/zoo.ocl": "context Animal inv Named: name <> ''",
    "lab/list.emf": LIST,
    "lab/berlin.xmi": BERLIN,
    "lab/Zoo2List.atl": `${HEADER} rule Zoo { from z : Zoo!Zoo to i : List!Item (text <- z.name) }`,
    "lab/list.xmi": '<?xml version="1.0" encoding="ISO-8859-1"?><Item xmlns="urn:list" text="Berlin"/>',
  });
  const commands = readFileSync(join(PROJECT, "docs/from-eclipse.md"), "utf8").match(/(?<=^mdd )\w+ \S*[./].*/gm) ?? [];
  expect(commands).toHaveLength(5);
  for (const command of commands) expect(folder.mdd(command.split(" "))).toMatchObject({ status: 0, stderr: "" });
  expect(folder.read("zoo.svg")).toContain("Animal");
  expect(folder.read("src-gen/zoo/Animal.java")).toContain("getName()");
});
