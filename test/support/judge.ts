import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { SHARED } from "./cli.js";

/** Eclipse EMF's answers to calls such as `["same", a, b]`, all from one Java process. */
export function askEmf(calls: readonly (readonly string[])[]) {
  const input = calls.map((call) => `${call.join("\t")}\n`).join("");
  const { stdout, stderr } = spawnSync(join(SHARED, "emf", "emf"), ["batch"], {
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  const lines = stdout.split("\n").filter(Boolean);
  if (lines.length !== calls.length)
    throw new Error(`EMF answered ${lines.length} of ${calls.length} calls: ${stderr}`);
  return lines.map((line) => ({ ok: line.startsWith("ok\t"), text: line.slice("ok\t".length) }));
}
