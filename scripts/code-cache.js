// usage: node scripts/code-cache.js BUILD_FOLDER
// V8 compiles a function when it is first called, so some usual calls run once before their code is saved. Reading a
// cache takes time too, so each of the quickest commands has its own, with no code of the others.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";

const filename = resolve(process.argv[2], "command.js");
const ownRequire = createRequire(filename);
// A cache is good only under the flags that it was made with, and the command starts with none.
const require = (name) => (name === "node:v8" ? { ...ownRequire(name), setFlagsFromString() {} } : ownRequire(name));

/** Runs the calls on a script of their own: V8 would share the code of scripts with the same origin. */
async function cacheAfter(calls, columnOffset) {
  const script = new Script(readFileSync(filename, "latin1"), { filename, columnOffset });
  const module = { exports: {} };
  script.runInThisContext()(module, require, (name) => import(name), pathToFileURL(filename).href);
  for (const call of calls) await module.exports.main(call.split(" "));
  return script.createCachedData();
}

/** The first also makes the files that the others read. */
const CALLS = {
  any: [
    "convert BoardGame.emf -o game.ecore",
    "convert chess.xml -o chess.xmi",
    "convert chess.xml -o chess.json",
    "validate chess.json game.ecore",
    "perft chess --depth 1",
  ],
  convert: ["convert chess.xmi -m game.ecore -o copy.xmi"],
  transform: ["transform chess.xml --to gamedsl -o game.xmi"],
};

const [start, scratch] = [process.cwd(), mkdtempSync(join(tmpdir(), "mdd-"))];
process.chdir(scratch);
try {
  for (const [index, [name, calls]] of Object.entries(CALLS).entries())
    writeFileSync(resolve(filename, `../${name}.cache`), await cacheAfter(calls, index));
} finally {
  process.chdir(start);
  rmSync(scratch, { recursive: true });
}
