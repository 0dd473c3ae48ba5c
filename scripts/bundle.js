import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundleCommand } from "./bundle-command.js";
import { bundleWeb } from "./bundle-web.js";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Lets the source embed a file with `import text from "./file?raw"`, as vitest does. */
const rawText = {
  name: "raw-text",
  setup(builder) {
    builder.onResolve({ filter: /\?raw$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.slice(0, -"?raw".length)),
      suffix: "?raw",
    }));
    builder.onLoad({ filter: /./ }, ({ path, suffix }) =>
      suffix === "?raw" ? { contents: readFileSync(path), loader: "text" } : undefined,
    );
  },
};

function licencesOf(inputs) {
  const folders = new Set(inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]).filter(Boolean));
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
    const file = readdirSync(join(root, folder)).find((entry) => /^licen[sc]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(root, folder, file), "utf8") : ""}`;
  });
}

/** Each `NAME.worker.ts` becomes `NAME.worker.js`, beside the code that starts it. */
function workerEntries() {
  const files = readdirSync(join(root, "src"), { recursive: true }).filter((file) => file.endsWith(".worker.ts"));
  return Object.fromEntries(files.map((file) => [basename(file, ".ts"), join("src", file)]));
}

/** The development dependencies are bundled, for a quick start; `dependencies` stay outside and are loaded when first used. */
export async function bundle(folder) {
  const outdir = join(root, folder);
  const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  rmSync(outdir, { recursive: true, force: true });
  const options = {
    absWorkingDir: root,
    bundle: true,
    platform: "node",
    mainFields: ["module", "main"],
    target: "node20",
    external: Object.keys(dependencies),
    plugins: [rawText],
    metafile: true,
    logLevel: "warning",
  };
  const entryPoints = {
    index: "src/index.ts",
    core: "src/core.ts",
    games: "src/games/index.ts",
    ...workerEntries(),
  };
  const library = await build({ ...options, entryPoints, outdir, splitting: true, format: "esm" });
  await bundleWeb({ root, outdir, plugins: [rawText] });
  const command = await bundleCommand({ root, outdir, options });
  const inputs = [library, command].flatMap(({ metafile }) => Object.keys(metafile.inputs));
  chmodSync(join(outdir, "mdd.cjs"), 0o755);
  writeFileSync(join(outdir, "THIRD-PARTY-LICENSES.txt"), licencesOf(inputs).join("\n\n"));
}
