import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, MDD, SHARED } from "../support/cli.js";
import { askEmf } from "../support/judge.js";

const SPEED = join(SHARED, "speed");

test("classes become the tables that Eclipse ATL makes of them", () => {
  const { path, mdd } = folderWith();
  const [classes, tables] = [join(path, "cd.xmi"), join(path, "rel.xmi")];
  const script = "import sys, pathlib, generate; generate.write_model(pathlib.Path(sys.argv[1]), 1000)";
  spawnSync("python3", ["-B", "-c", script, classes], { cwd: SPEED });
  const { status, stderr } = mdd(["transform", classes, "--with", join(SPEED, "cd2rel.atl"), "-o", tables]);
  expect([status, stderr]).toEqual([0, ""]);
  expect(askEmf([["same", join(SPEED, "rel-1000.xmi"), tables, "-m", join(SPEED, "rel.ecore")]])).toMatchObject([
    { ok: true },
  ]);
});

// ATL_CLONES names a folder with clones of the repositories that the cases come from.
test.runIf(process.env.ATL_CLONES)("public transformations give what Eclipse ATL gives", { timeout: 1_200_000 }, () => {
  const { status, stdout } = spawnSync(join(SHARED, "check", "atl"), [process.env.ATL_CLONES], {
    encoding: "utf8",
    env: { ...process.env, MDD: `${process.execPath} ${MDD}` },
  });
  expect(status, stdout).toBe(0);
});
