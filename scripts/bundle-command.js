// The command is built apart from the library, for a quick start: see src/cli/parts.ts.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { moduleToScript } from "./module-to-script.js";
import { onlyWhatIsUsed } from "./only-what-is-used.js";

/** Writes `mdd.cjs`, and the parts that it loads to `command/`. */
export async function bundleCommand({ root, outdir, options }) {
  const folder = join(outdir, "command");
  const result = await build({
    ...options,
    entryPoints: ["src/cli/main.ts"],
    outdir: folder,
    format: "esm",
    splitting: true,
    minifyWhitespace: true,
    lineLimit: 120,
    legalComments: "none",
    plugins: [...options.plugins, onlyWhatIsUsed(join(root, "src"))],
    write: false,
  });
  mkdirSync(folder);
  for (const { path, text } of result.outputFiles) writeFileSync(path, moduleToScript(text));
  await build({ ...options, entryPoints: ["src/mdd.ts"], outfile: join(outdir, "mdd.cjs"), format: "cjs" });
  // Without the caches, the command only starts more slowly.
  spawnSync(process.execPath, [join(root, "scripts/code-cache.js"), outdir], { stdio: "ignore", timeout: 60_000 });
  return result;
}
