import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { onProgress } from "../../src/diagnostics/index.js";
import { validate } from "../../src/index.js";
import { folderWith, MDD } from "../support/cli.js";
import { TREE, treeWorkspace, treeXml } from "../support/tree.js";

const wide = (count) => treeXml("", '<kids ref="//@kids.0"/>\n'.repeat(count));

test("each long step reports its progress", async () => {
  const fractions = new Map();
  onProgress(({ activity, fraction }) => fractions.set(activity, fraction));
  onTestFinished(() => onProgress(undefined));
  const { workspace } = await treeWorkspace({ "a.xmi": wide(12_000) });
  const model = await workspace.load("a.xmi");
  validate(model);
  await model.save("b.json");
  expect([...fractions.keys()]).toEqual(["Reading a.xmi", "Linking a.xmi", "Checking a.xmi", "Writing b.json"]);
  expect(fractions.get("Reading a.xmi")).toBeGreaterThan(0.7);
  expect(fractions.get("Reading a.xmi")).toBeLessThan(1);
});

test("a model that does not fit the heap gets a message that says how to raise it", () => {
  const { path } = folderWith({ "tree.emf": TREE, "a.xmi": wide(300_000) });
  const call = ["--max-old-space-size=64", MDD, "convert", "a.xmi", "-o", "b.xmi"];
  const { status, stderr } = spawnSync(process.execPath, call, { cwd: path, encoding: "utf8" });
  expect(stderr).toMatch(/Reading a.xmi needs more than the 64 MB.*--max-old-space-size=128/s);
  expect([status, readdirSync(path).sort()]).toEqual([1, ["a.xmi", "tree.emf"]]);
});
