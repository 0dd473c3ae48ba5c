// usage: node scripts/code-cache.js BUILD_FOLDER
// V8 compiles a function when it is first called, so some usual calls run once before their code is saved.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { buildSync } from "esbuild";

const CALLS = [
  "convert BoardGame.emf -o game.ecore",
  "convert chess.xml -o chess.xmi",
  "convert chess.xmi -m game.ecore -o copy.xmi",
  "convert chess.xml -o chess.json",
  "validate chess.json game.ecore",
  "transform chess.xml --to gamedsl -o game.xmi",
  "perft chess --depth 1",
  "init",
  "convert metamodel/Cookbook.emf -o cookbook.ecore",
  "validate models/kitchen.xmi",
  "transform models/kitchen.xmi --with transformations/Cookbook2Shopping.atl -m Cookbook=cookbook.ecore -o list.xmi",
];

const launcher = resolve(process.argv[2], "mdd.cjs");
const ownRequire = createRequire(launcher);
// A cache is good only under the flags that it was made with, and the command starts with none.
const require = (name) => (name === "node:v8" ? { ...ownRequire(name), setFlagsFromString() {} } : ownRequire(name));
// From beside the launcher, it finds the same dependencies.
const loader = resolve(launcher, "../parts.js");
buildSync({ entryPoints: [fileURLToPath(new URL("../src/cli/parts.ts", import.meta.url))], outfile: loader });
const parts = new (await import(pathToFileURL(loader))).Parts(launcher, require);
rmSync(loader);

const [start, scratch] = [process.cwd(), mkdtempSync(join(tmpdir(), "mdd-"))];
process.chdir(scratch);
try {
  for (const call of CALLS) await parts.load("main").main(call.split(" "));
  mkdirSync(parts.cacheFolder);
  for (const [file, script] of parts.scripts) writeFileSync(file, script.createCachedData());
} finally {
  process.chdir(start);
  rmSync(scratch, { recursive: true });
}
