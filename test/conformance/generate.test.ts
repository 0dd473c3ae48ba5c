import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCheck } from "../support/checks.js";
import { PROJECT } from "../support/cli.js";

test("the acceptance check generate", () => {
  // The check compiles against the package's types, which the tests' own build leaves out.
  const tsc = join(PROJECT, "node_modules/typescript/bin/tsc");
  const options = ["--declaration", "--emitDeclarationOnly", "--outDir", "dist/types"];
  execFileSync(process.execPath, [tsc, ...options], { cwd: PROJECT });
  expect(runCheck("generate")).toMatchObject({ status: 0, failures: [] });
});
