// usage: npm run bench [-- NAME [ARGUMENT…]]    Runs bench/NAME.js, or else every benchmark.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { bundle, root } from "./bundle.js";

const [wanted, ...args] = process.argv.slice(2);
const names = readdirSync(join(root, "bench")).flatMap((file) => /^(.*)\.js$/.exec(file)?.[1] ?? []);
if (wanted !== undefined && !names.includes(wanted)) {
  console.error(`There is no benchmark '${wanted}'. There are: ${names.join(", ")}.`);
  process.exit(2);
}

await bundle(process.env.MDD_DIST ?? "dist");
for (const name of wanted ? [wanted] : names) {
  console.log(`\n# ${name}\n`);
  const { status } = spawnSync(process.execPath, [join(root, "bench", `${name}.js`), ...args], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
