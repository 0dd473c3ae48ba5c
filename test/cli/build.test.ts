import { spawn, spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { init } from "../../src/index.js";
import { listingsIn } from "../games/support.js";
import { folderWith, MDD } from "../support/cli.js";

async function started(files = {}) {
  const folder = folderWith(files);
  await init({ folder: folder.path });
  const write = (name, text) => writeFileSync(join(folder.path, name), text);
  return { ...folder, write, edit: (name, old, text) => write(name, folder.read(name).replace(old, text)) };
}

test("a new project builds at once, and --check follows its model", async () => {
  const { mdd, edit, read } = await started();
  expect(mdd(["build"])).toMatchObject({ status: 0, stdout: "mdd.json: 4 files written.\n", stderr: "" });
  expect(mdd(["build", "--check"])).toMatchObject({ status: 0, stdout: "mdd.json: 4 files up to date.\n" });
  edit("models/kitchen.xmi", "Pancakes", "Waffles");
  const changes =
    "create generated/site/recipes/waffles.md\nupdate generated/site/index.md\nremove generated/site/recipes/pancakes.md\n";
  expect(mdd(["build", "--check"])).toMatchObject({
    status: 1,
    stdout: changes,
    stderr: expect.stringContaining("stale: 3 files"),
  });
  expect(mdd(["generate", "-t", "site", "--check"])).toMatchObject({ status: 1, stdout: changes });
  expect(mdd(["generate", "-t", "site", "--dry-run"])).toMatchObject({
    status: 0,
    stdout: `${changes}generated/site: 2 files to write, 1 unchanged, 1 to remove.\n`,
  });
  expect(read("generated/site/index.md")).toContain("Pancakes");
});

test("a new game builds and plays at once", async () => {
  const { path, mdd } = folderWith();
  await init({ folder: path, game: true });
  expect(mdd(["build"])).toMatchObject({ status: 0, stdout: expect.stringContaining("files written"), stderr: "" });
  // After a step each, 4 × 4 ways: 48 steps of other frogs, 12 further steps and 6 captures.
  expect(mdd(["perft", "hop", "--depth", "3"]).stdout).toMatch(/^66$/m);
});

test("init overwrites nothing", () => {
  const { mdd, read } = folderWith({ "a/mdd.json": "mine" });
  expect(mdd(["init", "a"])).toMatchObject({ status: 1, stderr: expect.stringContaining("exists already") });
  expect(read("a/mdd.json")).toBe("mine");
  expect(() => read("a/models/kitchen.xmi")).toThrow("ENOENT");
});

test("a README that is there already stays, and is no obstacle", async () => {
  expect((await started({ "README.md": "mine" })).read("README.md")).toBe("mine");
});

test("a bundled template gives the same when it is copied out, and can be overridden by one file", () => {
  const { mdd, read, path } = folderWith({ "package.json": '{ "type": "commonjs" }' });
  const generate = (...more) => mdd(["generate", "chess", "-t", "summary", "-o", "out", ...more]);
  generate();
  mdd(["init", "--template", "summary"]);
  expect(generate("--check").status).toBe(0);
  rmSync(join(path, "templates"), { recursive: true });
  expect(mdd(["init", "--template", "summary", "--only", "summary.ejs"]).stdout).toContain("template.json");
  expect(generate("--check").status).toBe(0);
  writeFileSync(join(path, "templates/summary/summary.ejs"), "<%= metamodel.name %>");
  generate();
  expect(read("out/summary")).toBe("BoardGame");
});

test("--watch builds after each change, and outlives errors", async () => {
  const { path, edit, write, read } = await started({
    "templates/site/helpers.mjs": 'export * from "../../word.mjs";',
    "templates/site/word.ejs": "<%= word %>",
    "word.mjs": 'export const word = "one";',
  });
  const child = spawn(process.execPath, [MDD, "build", "--watch"], { cwd: path, stdio: ["ignore", "pipe", "ignore"] });
  onTestFinished(() => void child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const next = async () => (await lines.next()).value;
  expect(await next()).toContain("5 files written.");
  edit("word.mjs", "export", "process.exit(); export");
  expect(await next()).toContain("The build failed");
  write("word.mjs", 'export const word = "two";');
  expect(await next()).toContain("1 file written");
  expect(read("generated/site/word")).toBe("two");
  edit("models/kitchen.xmi", '"200"', '"0"');
  expect(await next()).toContain("The build failed");
  edit("models/kitchen.xmi", '"0"', '"300"');
  expect(await next()).toContain("2 files written");
  write("templates/site/new.ejs", "new");
  expect(await next()).toContain("1 file written");
});

test("the manual shows the project that init writes, and its program runs", async () => {
  const [[project], [program]] = ["json", "js"].map((language) => listingsIn("projects.md", language));
  const library = pathToFileURL(join(dirname(MDD), "index.js"));
  const { path, read } = folderWith({
    "cookbook/node_modules/mdd/mdd.schema.json": "{}",
    "a.mjs": program.replace('"mdd"', JSON.stringify(library)),
  });
  expect(spawnSync(process.execPath, ["a.mjs"], { cwd: path, encoding: "utf8" })).toMatchObject({
    status: 0,
    stderr: "",
  });
  expect(JSON.parse(read("cookbook/mdd.json"))).toEqual(JSON.parse(project));
});
