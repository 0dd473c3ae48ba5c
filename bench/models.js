// Whole commands on generated models, beside EMF where it is installed. It prints Markdown, and needs GNU time.
// usage: npm run bench -- models [jobs | shapes | huge]…    EMF_JARS names the folder of EMF's jars.
import { cpus, loadavg } from "node:os";
import { delimiter, join } from "node:path";
import { libraryLines } from "./models/library.js";
import { cellsOf, mdd, measure, printHead, printRow, run, writeLines } from "./models/measure.js";
import { SHAPES } from "./models/shapes.js";

const COSTS = ["wall s", "CPU s", "peak MB"];
const RUNS_BY_SIZE = new Map([
  [100, 5],
  [100_000, 3],
  [1_000_000, 1],
]);
const JOBS = {
  convert: mdd("convert model.xmi -m library.ecore -o copy.xmi"),
  validate: mdd("validate model.xmi -m library.ecore --ocl library.ocl"),
  transform: mdd("transform model.xmi --with library2site.atl -m Library=library.ecore -m Site=site.ecore -o site.xmi"),
};

/** The command that runs EmfPeer.java, or undefined where there is no JDK or no EMF. */
function emfPeer() {
  const folder = process.env.EMF_JARS ?? "/usr/share/java";
  const jars = ["common", "ecore", "ecore-xmi"].map((name) => join(folder, `eclipse-emf-${name}.jar`));
  const classPath = ["-cp", [...jars, "."].join(delimiter)];
  try {
    run(["javac", ...classPath, "EmfPeer.java"]);
    return ["java", ...classPath, "EmfPeer", "library.ecore", "model.xmi"];
  } catch {
    console.log("\nEMF is left out: it needs a JDK, and Debian's libeclipse-emf-ecore-xmi-java or EMF_JARS.");
    return undefined;
  }
}

function jobs() {
  const emf = emfPeer();
  const costs = new Map();
  printHead("job", "objects", ...COSTS);
  for (const [size, runs] of RUNS_BY_SIZE) {
    writeLines("model.xmi", libraryLines(size));
    const commands = Object.entries(JOBS).map(([name, command]) => [`mdd ${name}`, command]);
    if (emf && size === 100_000) commands.unshift(["EMF load and validate", emf]);
    if (emf) commands.unshift(["EMF load and save", [...emf, "copy.xmi"]]);
    for (const [name, command] of commands) {
      costs.set(`${name} ${size}`, measure(command, runs));
      printRow(name, size, ...cellsOf(costs.get(`${name} ${size}`)));
    }
  }
  printRatios(costs);
}

function printRatios(costs) {
  const ratios = [
    ["convert 1,000,000: CPU, to EMF's load and save", "cpu", "mdd convert 1000000", "EMF load and save 1000000"],
    ["the same: wall time", "wall", "mdd convert 1000000", "EMF load and save 1000000"],
    ["the same: peak memory", "memory", "mdd convert 1000000", "EMF load and save 1000000"],
    ["validate 100,000 with OCL: CPU, to EMF without", "cpu", "mdd validate 100000", "EMF load and validate 100000"],
    ["transform 100,000: CPU, to EMF's load and save", "cpu", "mdd transform 100000", "EMF load and save 100000"],
    ["convert 100: wall time, to EMF's load and save", "wall", "mdd convert 100", "EMF load and save 100"],
    ["transform 100: wall time, to the same", "wall", "mdd transform 100", "EMF load and save 100"],
    ...Object.keys(JOBS).map((job) => [
      `${job}: CPU, 1,000,000 to 100,000`,
      "cpu",
      `mdd ${job} 1000000`,
      `mdd ${job} 100000`,
    ]),
  ];
  printHead("ratio", "measured");
  for (const [title, key, ours, theirs] of ratios) {
    if (costs.has(theirs)) printRow(title, (costs.get(ours)[key] / costs.get(theirs)[key]).toFixed(2));
  }
}

function shapes() {
  printHead("shape", "size", ...COSTS, "CPU, to a tenth of the size");
  for (const [name, size, prepare] of SHAPES) {
    const [tenth, whole] = [size / 10, size].map((count) => measure(prepare(count)));
    printRow(name, size, ...cellsOf(whole), (whole.cpu / tenth.cpu).toFixed(1));
  }
}

function huge() {
  printHead("with Node's default heap", "objects", ...COSTS);
  writeLines("model.xmi", libraryLines(5_000_000));
  printRow("mdd convert", 5_000_000, ...cellsOf(measure(JOBS.convert)));
}

const parts = { jobs, shapes, huge };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
if (!wanted.every((name) => Object.hasOwn(parts, name))) {
  console.error(`The parts are: ${Object.keys(parts).join(", ")}.`);
  process.exit(2);
}
console.log(
  `${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}, load ${loadavg()[0].toFixed(1)}`,
);
for (const name of ["library", "site", "graph"]) run(mdd(`convert ${name}.emf -o ${name}.ecore`));
for (const name of wanted) parts[name]();
