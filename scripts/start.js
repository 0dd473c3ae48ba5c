// `npm start`: installs and builds what is missing or stale, then runs the command in this process.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import "./install.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const changedAt = (...path) => statSync(join(root, ...path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

const builtAt = changedAt("dist", "mdd.cjs");
const isNewer = (folder) =>
  readdirSync(join(root, folder), { recursive: true }).some((file) => changedAt(folder, file) > builtAt);
if (["src", "metamodel"].some(isNewer)) {
  const { bundle } = await import("./bundle.js");
  await bundle("dist");
}

// npm runs scripts in the package's folder, but paths should mean what they meant where they were typed.
process.chdir(process.env.INIT_CWD ?? root);
await import("../dist/mdd.cjs");
