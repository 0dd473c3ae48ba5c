// Runs whole commands in a scratch folder, and takes their cost from GNU time.
import { spawnSync } from "node:child_process";
import { closeSync, cpSync, mkdtempSync, openSync, readFileSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const build = new URL(`../../${process.env.MDD_DIST ?? "dist"}/`, import.meta.url);
export const scratch = mkdtempSync(join(tmpdir(), "mdd-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
process.on("SIGINT", () => process.exit(130));
cpSync(fileURLToPath(new URL(".", import.meta.url)), scratch, { recursive: true });

export const mdd = (call) => [process.execPath, fileURLToPath(new URL("mdd.cjs", build)), ...call.split(" ")];

export function run([program, ...args]) {
  // With this variable set, Node reads a bundle of certificates at each start.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const { status, stderr, error } = spawnSync(program, args, { cwd: scratch, env, encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${error?.message ?? stderr}`);
}

/** The least wall seconds, CPU seconds and peak megabytes over some runs. */
export function measure(command, runs = 1) {
  const samples = Array.from({ length: runs }, () => {
    const start = performance.now();
    run([process.platform === "darwin" ? "gtime" : "time", "-f", "%U %S %M", "-o", "cost.txt", ...command]);
    const wall = (performance.now() - start) / 1000;
    const [user, system, kilobytes] = readFileSync(join(scratch, "cost.txt"), "utf8").split(" ").map(Number);
    return { wall, cpu: user + system, memory: kilobytes / 1024 };
  });
  const least = (key) => Math.min(...samples.map((sample) => sample[key]));
  return { wall: least("wall"), cpu: least("cpu"), memory: least("memory") };
}

export function writeLines(name, lines) {
  const file = openSync(join(scratch, name), "w");
  let text = "";
  for (const line of lines) {
    text += `${line}\n`;
    if (text.length < 1 << 16) continue;
    writeSync(file, text);
    text = "";
  }
  writeSync(file, text);
  closeSync(file);
}

export const cellsOf = ({ wall, cpu, memory }) => [wall.toFixed(2), cpu.toFixed(2), memory.toFixed(0)];

export function printRow(...cells) {
  console.log(`| ${cells.map((cell) => cell.toLocaleString("en-US")).join(" | ")} |`);
}

/** The first column holds words, and the others numbers. */
export function printHead(...titles) {
  console.log();
  printRow(...titles);
  printRow(...titles.map((_, column) => (column === 0 ? "---" : "---:")));
}
