// Whole commands on generated models, beside EMF in the same run.
// usage: node bench/models.js [OBJECTS…]    (after npm run build; needs ../shared, Python, Java, EMF and GNU time)
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const speed = (file) => join(root, "..", "shared", "speed", file);
const mdd = [process.execPath, join(root, "dist", "mdd.js")];
const emf = join(root, "..", "shared", "emf", "emf");
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100, 100_000, 1_000_000];
const scratch = mkdtempSync(join(tmpdir(), "mdd-bench-"));
const [model, output, timing] = ["model.xmi", "output.xmi", "timing"].map((name) => join(scratch, name));

function run([program, ...args]) {
  // With this variable set, Node reads a bundle of certificates at each start.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const { status, stderr } = spawnSync(program, args, { env, encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${stderr}`);
}

/** The least of each measure over some runs. */
function measure(command, runs) {
  const samples = Array.from({ length: runs }, () => {
    run(["time", "-f", "%e %U %S %M", "-o", timing, ...command]);
    const [wall, user, system, kilobytes] = readFileSync(timing, "utf8").split(" ").map(Number);
    return { wall, cpu: user + system, memory: kilobytes / 1024 };
  });
  const least = (key) => Math.min(...samples.map((sample) => sample[key]));
  return `${least("wall").toFixed(2)} | ${least("cpu").toFixed(2)} | ${least("memory").toFixed(0)}`;
}

const metamodel = ["-m", speed("cd.ecore")];
const jobs = {
  "EMF: load and save, tuned": [emf, "copy", model, output, ...metamodel, "--tuned"],
  "mdd convert": [...mdd, "convert", model, ...metamodel, "-o", output],
  "mdd validate, with OCL": [...mdd, "validate", model, ...metamodel, "--ocl", speed("cd.ocl")],
  "mdd transform": [
    ...mdd,
    "transform",
    model,
    "--with",
    speed("cd2rel.atl"),
    "-m",
    `CD=${speed("cd.ecore")}`,
    "-m",
    `Rel=${speed("rel.ecore")}`,
    "-o",
    output,
  ],
};

try {
  console.log("| objects | job | wall s | CPU s | peak MB |\n| ---: | --- | ---: | ---: | ---: |");
  for (const size of sizes) {
    const script =
      "import sys; sys.path.insert(0, sys.argv[1]); from generate import write_model; write_model(sys.argv[2], int(sys.argv[3]))";
    run(["python3", "-B", "-c", script, speed(""), model, String(size)]);
    for (const [name, command] of Object.entries(jobs)) {
      console.log(`| ${size.toLocaleString("en-US")} | ${name} | ${measure(command, size > 100_000 ? 2 : 3)} |`);
    }
  }
} finally {
  rmSync(scratch, { recursive: true });
}
