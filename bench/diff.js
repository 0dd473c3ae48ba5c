// Comparing two large models, beside the time that it takes to load both.
// usage: npm run bench -- diff [OBJECTS]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { libraryLines } from "./models/library.js";

/** In milliseconds. Unlike the clock, it does not count what else the machine is doing. */
function cpuTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** One measurement, in a process of its own, so that neither part profits from an earlier run. */
async function measure(first, second) {
  const { diff, Workspace } = await import(`../${process.env.MDD_DIST ?? "dist"}/index.js`);
  const workspace = new Workspace();
  await workspace.loadMetamodel(fileURLToPath(new URL("models/library.emf", import.meta.url)));
  const start = cpuTime();
  const models = [await workspace.load(first), await workspace.load(second)];
  const loaded = cpuTime();
  const { length } = diff(...models);
  console.log(JSON.stringify({ load: loaded - start, compare: cpuTime() - loaded, length }));
}

function everyNth(nth, pattern, change) {
  let seen = 0;
  return (text) => text.replace(pattern, (match) => (seen++ % nth === 0 ? change(match) : match));
}

const unnamed = (text) => text.replace(/ title="[^"]*"/g, "");
const someEdits = (text) =>
  [
    everyNth(100, /title="Book/g, () => 'title="Volume'),
    everyNth(300, /<parts .*\n/g, () => ""),
    everyNth(100, /pages="12"/g, () => 'pages="13"'),
  ].reduce((edited, edit) => edit(edited), text);
const same = (text) => text;

/** What is done to the generated model to get the first, and to that to get the second. */
const CASES = {
  "the same": [same, same],
  "renames, deletions and new values": [same, someEdits],
  "the same edits where nothing has a name": [unnamed, someEdits],
  "every tenth object renamed": [same, (text) => text.replaceAll('title="Book', 'title="Volume')],
  "every object renamed": [same, (text) => text.replaceAll(' title="', ' title="x')],
  "a new value in nine of ten": [
    same,
    (text) => text.replace(/ pages="[^"]*"/g, "").replace(/(<parts .*)\/>/g, '$1 pages="7"/>'),
  ],
};

function run(size) {
  const scratch = mkdtempSync(join(tmpdir(), "mdd-bench-"));
  const [first, second] = ["a.xmi", "b.xmi"].map((name) => join(scratch, name));
  try {
    const generated = [...libraryLines(Number(size))].join("\n");
    console.log(
      "| second model | differences | load both, CPU ms | compare, CPU ms | ratio |\n| --- | ---: | ---: | ---: | ---: |",
    );
    for (const [name, [prepare, edit]] of Object.entries(CASES)) {
      writeFileSync(first, prepare(generated));
      writeFileSync(second, edit(prepare(generated)));
      const samples = [1, 2].map(() => JSON.parse(execFileSync(process.execPath, [process.argv[1], first, second])));
      const [load, compare] = ["load", "compare"].map((key) => Math.min(...samples.map((sample) => sample[key])));
      console.log(
        `| ${name} | ${samples[0].length} | ${load.toFixed(0)} | ${compare.toFixed(0)} | ${(compare / load).toFixed(1)} |`,
      );
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

if (process.argv.length === 4) await measure(process.argv[2], process.argv[3]);
else run(process.argv[2] ?? "100000");
