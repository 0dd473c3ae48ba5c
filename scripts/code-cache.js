// usage: node scripts/code-cache.js BUILD_FOLDER
// V8 compiles a function when it is first called, so the usual commands run once before their code is saved.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";

const filename = resolve(process.argv[2], "command.js");
const script = new Script(readFileSync(filename, "latin1"), { filename });
const ownRequire = createRequire(filename);
// A cache is good only under the flags that it was made with, and the command starts with none.
const require = (name) => (name === "node:v8" ? { ...ownRequire(name), setFlagsFromString() {} } : ownRequire(name));
const module = { exports: {} };
script.runInThisContext()(module, require, (name) => import(name), pathToFileURL(filename).href);

const [start, scratch] = [process.cwd(), mkdtempSync(join(tmpdir(), "mdd-"))];
process.chdir(scratch);
try {
  for (const call of [
    "convert BoardGame.emf -o game.ecore",
    "convert chess.xml -o chess.json",
    "convert chess.json -m game.ecore -o chess.xmi",
    "validate chess.xml game.ecore",
    "transform chess.xml --to gamedsl -o game.xmi",
  ]) {
    await module.exports.main(call.split(" "));
  }
} finally {
  process.chdir(start);
  rmSync(scratch, { recursive: true });
}
writeFileSync(resolve(filename, "../command.cache"), script.createCachedData());
