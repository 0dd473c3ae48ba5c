import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, MDD } from "../support/cli.js";
import { TREE, treeXml } from "../support/tree.js";

const CTRL_C_WHILE_WRITING = `require("node:fs").writeSync = () => {
  process.kill(process.pid, "SIGINT");
  for (const start = Date.now(); Date.now() - start < 20000; );
  process.exit(3);
};`;

test.skipIf(process.platform === "win32").each(["b.xmi", "new/b.json"])(
  "Ctrl-C while %s is saved leaves nothing",
  (name) => {
    const files = {
      "a.xmi": treeXml("", "<kids/>"),
      "b.xmi": "old",
      "stop.cjs": CTRL_C_WHILE_WRITING,
      "tree.emf": TREE,
    };
    const folder = folderWith(files);
    const call = ["-r", "./stop.cjs", MDD, "convert", "a.xmi", "-o", name];
    const result = spawnSync(process.execPath, call, { cwd: folder.path, encoding: "utf8" });
    expect(result).toMatchObject({ signal: "SIGINT", stderr: "" });
    expect(readdirSync(folder.path).sort()).toEqual(Object.keys(files));
    expect(folder.read("b.xmi")).toBe("old");
  },
);
