import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Parts } from "../../src/cli/parts.js";
import { folderWith, MDD } from "../support/cli.js";
import { TREE, treeXml } from "../support/tree.js";

const names = () =>
  readdirSync(join(MDD, "../command"))
    .filter((file) => file.endsWith(".js"))
    .map((file) => file.slice(0, -3));

test("every part of the command loads", () => {
  const parts = new Parts(MDD, createRequire(MDD));
  for (const name of names()) parts.load(name);
  expect(parts.scripts.size).toBe(names().length);
});

test("no module exports a variable, whose changes another part would miss", () => {
  const files = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".ts"));
  expect(files.filter((file) => /^export (let|var) /m.test(readFileSync(join("src", file), "utf8")))).toEqual([]);
});

test("converting XMI loads no parser of text, and V8 accepts each code cache", () => {
  const spy = `const vm = require("node:vm");
    vm.Script = class extends vm.Script {
      constructor(code, options) {
        super(code, options);
        if (options) console.log(this.cachedDataRejected, code.includes("EmbeddedActionsParser"));
      }
    };`;
  const { path, mdd } = folderWith({ "spy.cjs": spy, "tree.emf": TREE, "a.xmi": treeXml("", "") });
  mdd(["convert", "tree.emf", "-o", "tree.ecore"]);
  const call = ["-r", "./spy.cjs", MDD, "convert", "a.xmi", "-m", "tree.ecore", "-o", "b.xmi"];
  const { stdout } = spawnSync(process.execPath, call, { cwd: path, encoding: "utf8" });
  expect(new Set(stdout.trim().split("\n"))).toEqual(new Set(["false false"]));
});

test.each([
  ["version", "v20.0.1"],
  ["platform", "other"],
  ["arch", "other"],
  ["execPath", MDD],
])("a Node with another %s is given no code cache, which could crash it", (key, value) => {
  const spy = `Object.defineProperty(process, ${JSON.stringify(key)}, { value: ${JSON.stringify(value)} });
    const vm = require("node:vm");
    vm.Script = class extends vm.Script {
      constructor(code, options) {
        super(code, options);
        if (options) console.error(options.cachedData === undefined);
      }
    };`;
  const call = ["-r", "./spy.cjs", MDD, "convert", "--help"];
  const { stderr } = spawnSync(process.execPath, call, { cwd: folderWith({ "spy.cjs": spy }).path, encoding: "utf8" });
  expect(new Set(stderr.trim().split("\n"))).toEqual(new Set(["true"]));
});
