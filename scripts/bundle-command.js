// The command is one script apart from the library, since only a script can start from V8's code cache.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, transform } from "esbuild";

/** A cached script cannot `import()`, so it is handed a function that does. Text in strings stays as it is. */
async function withoutDynamicImports(code) {
  const marked = code.replace(/(?<![\w$.])import\(/g, "__import__(");
  const options = {
    define: { __import__: "importModule" },
    legalComments: "none",
    minifyWhitespace: true,
    lineLimit: 120,
  };
  return (await transform(marked, options)).code.replaceAll("__import__(", "import(");
}

/** The script is read without decoding, but esbuild leaves other characters in patterns. */
function inAscii(code) {
  if (/String\.raw`[^`]*\P{ASCII}/u.test(code)) throw new Error("A String.raw template must be in ASCII.");
  return code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Writes `command.js`, which src/mdd.ts runs, and `command.cache`. */
export async function bundleCommand({ root, outdir, options }) {
  const result = await build({
    ...options,
    entryPoints: ["src/cli/main.ts"],
    format: "cjs",
    define: { "import.meta.url": "moduleUrl" },
    write: false,
  });
  const code = inAscii(await withoutDynamicImports(result.outputFiles[0].text));
  writeFileSync(
    join(outdir, "command.js"),
    `(function (module, require, importModule, moduleUrl) {"use strict";${code}})`,
  );
  // Without the cache, the command only starts more slowly.
  spawnSync(process.execPath, [join(root, "scripts/code-cache.js"), outdir], { stdio: "ignore", timeout: 60_000 });
  return result;
}
