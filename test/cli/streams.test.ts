import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, MDD } from "../support/cli.js";

test("the work is done although nobody reads the messages", async () => {
  const { path, read } = folderWith();
  const child = spawn(process.execPath, [MDD, "transform", "chess.xml", "--to", "gamedsl", "-o", "a.xmi"], {
    cwd: path,
  });
  child.stderr.destroy();
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(read("a.xmi")).toContain("<?xml");
});

test.runIf(existsSync("/dev/full")).each(["perft tic-tac-toe --depth 1", "play tic-tac-toe"])(
  "%s says that the disk is full",
  (call) => {
    const full = openSync("/dev/full", "w");
    const { status, stderr } = spawnSync(process.execPath, [MDD, ...call.split(" ")], {
      cwd: folderWith().path,
      stdio: ["ignore", full, "pipe"],
      encoding: "utf8",
    });
    closeSync(full);
    expect(stderr).toContain("Standard output cannot be written: the disk is full.");
    expect(status).toBe(2);
  },
);
