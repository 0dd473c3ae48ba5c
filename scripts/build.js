// usage: node scripts/build.js [--types] [--out FOLDER]
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundle, root } from "./bundle.js";

const { values } = parseArgs({ options: { types: { type: "boolean" }, out: { type: "string", default: "dist" } } });

await bundle(values.out);
if (values.types) {
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const options = ["--declaration", "--emitDeclarationOnly", "--outDir", join(values.out, "types")];
  process.exitCode = spawnSync(process.execPath, [tsc, ...options], { cwd: root, stdio: ["ignore", 2, 2] }).status ?? 1;
}
