// usage: npm run bench -- generate
// A template that writes one file for each object, beside plain EJS with no record, checks or regions.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ejs from "ejs";

const { generate, Workspace, writeFiles } = await import(`../${process.env.MDD_DIST ?? "dist"}/index.js`);

const PAGE = "class <%= stop.name %> {\n  // mdd:begin body\n  // mdd:end\n}\n";
const LOOP = '<% for (const stop of root.stops) file(stop.name, () => { %><%- include("_page", { stop }) %><% }) %>';

async function milliseconds(work) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

const rows = [];
for (const files of [2500, 10_000, 40_000]) {
  const [template, ours, theirs] = [0, 1, 2].map(() => mkdtempSync(join(tmpdir(), "mdd-bench-")));
  writeFileSync(join(template, "all.ejs"), LOOP);
  writeFileSync(join(template, "_page.ejs"), PAGE);
  const stops = Array.from({ length: files }, (_, index) => `<stops name="S${index}"/>`).join("");
  const model = new Workspace().parse(`<t:Network xmlns:t="urn:mdd:transitmap">${stops}</t:Network>`);
  const run = async () => writeFiles(await generate(model, { template }), ours);
  const plain = () => {
    const page = ejs.compile(PAGE);
    for (const stop of model.root.stops) writeFileSync(join(theirs, stop.name), page({ stop }));
  };
  rows.push({
    files,
    "mdd (ms)": await milliseconds(run),
    "mdd, unchanged (ms)": await milliseconds(run),
    "EJS (ms)": await milliseconds(plain),
  });
  for (const folder of [template, ours, theirs]) rmSync(folder, { recursive: true });
}
console.table(rows);
