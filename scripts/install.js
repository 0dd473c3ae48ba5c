// Installs the dependencies when they are missing or older than the lockfile, so that a fresh clone needs no set-up step.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("..", import.meta.url);

function packagesIn(lockfile) {
  try {
    return JSON.parse(readFileSync(new URL(lockfile, root), "utf8")).packages;
  } catch {
    return {};
  }
}

const installed = packagesIn("node_modules/.package-lock.json");
const isMissing = ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version;

if (Object.entries(packagesIn("package-lock.json")).some(isMissing)) {
  console.error("Installing dependencies…");
  // The last three flags undo what an enclosing `npm install -g` or `npm pack --dry-run` passes down.
  const command =
    "npm ci --ignore-scripts --no-audit --no-fund --loglevel=error --include=dev --no-global --no-dry-run";
  const { status } = spawnSync(command, { cwd: fileURLToPath(root), shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}
