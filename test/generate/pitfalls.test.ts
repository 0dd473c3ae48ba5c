// Faults that users have met in other generators and modelling tools. Those of the code that is generated from a
// metamodel are in test/generators/, and those of a browser in test/conformance/browser.test.ts.
import { spawnSync } from "node:child_process";
import { existsSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import * as library from "../../src/index.js";
import { folderWith, MDD } from "../support/cli.js";
import { faults, MODEL, run, SHOP } from "./support.js";

const PROJECT = { "shop.emf": SHOP, "shop.xmi": MODEL };
const GENERATE = ["generate", "shop.xmi", "-t", "t", "-o", "out"];

test("<%= escapes nothing", async () => {
  expect(await run({ "a.ejs": "<%= root.books[0].title %>" })).toEqual({ a: "List<T>" });
});

test("an indented region is kept byte for byte, and a second run changes nothing", () => {
  const { mdd, path, read } = folderWith({
    ...PROJECT,
    "t/a.ejs": "<%= root.name %> {\n    <%- include('_b') %>\n}\n",
    "t/_b.ejs": "// mdd:begin body\n// to do\n// mdd:end\n",
  });
  mdd(GENERATE);
  const edited = read("out/a").replace("    // to do\n", "\tone(); \n\n      two();\n");
  writeFileSync(join(path, "out/a"), edited);
  writeFileSync(join(path, "shop.xmi"), MODEL.replace("A&amp;B", "C"));
  expect(mdd(GENERATE).stdout).toBe("out: 1 file written.\n");
  const { mtimeMs } = statSync(join(path, "out/a"));
  expect(mdd(GENERATE).stdout).toBe("out: 0 files written, 1 unchanged.\n");
  expect([read("out/a"), statSync(join(path, "out/a")).mtimeMs]).toEqual([edited.replace("A&B", "C"), mtimeMs]);
});

test.each(["\n", "\r\n", " \n", " \t\r\n"])("a control line that ends in %j leaves nothing", async (end) => {
  expect(await run({ "a.ejs": `<% file("b", () => { %>${end}b\n<% }) %>${end}` })).toEqual({ b: "b\n" });
});

test("a fault in an included template has that template's file and line", async () => {
  const files = { "a.ejs": "<%- include('_x/b') %>", "_x/b.ejs": "<%- include('c') %>", "_x/c.ejs": "\n\n<%= nope %>" };
  expect(await faults(files)).toEqual([expect.stringMatching(/^t\/_x\/c.ejs:3:5 nope is not defined/)]);
});

test.each([
  ["metamodel/Cookbook.emf", "package {"],
  ["metamodel/Cookbook.ocl", "context Recipe inv: ("],
  ["models/kitchen.xmi", "<a"],
  ["transformations/Cookbook2Shopping.atl", "module"],
  ["templates/site/_unused.ejs", "<% if ( %>"],
  ["templates/site/helpers.mjs", "export {"],
  ["templates/site/template.json", "{"],
  ["mdd.json", "{"],
])("a syntax error in %s fails the build, which writes nothing", async (file, text) => {
  const { path, mdd } = folderWith();
  await library.init({ folder: path });
  writeFileSync(join(path, file), text);
  const { status, stderr } = mdd(["build"]);
  expect([status, existsSync(join(path, "generated"))]).toEqual([1, false]);
  expect(stderr.replaceAll("\\", "/")).toContain(`${file}:1:`);
});

test.each(["index", "core", "games"])("importing %s.js runs no command, and needs no window", (entry) => {
  const url = pathToFileURL(join(dirname(MDD), `${entry}.js`));
  const { path } = folderWith({ "a.mjs": `await import(${JSON.stringify(url)});` });
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(path, "a.mjs"), "--help"], { encoding: "utf8" });
  expect([status, stdout, stderr]).toEqual([0, "", ""]);
});

test.each(["validate", "convert", "query", "transform", "generate", "diff", "diagram", "init", "build"])(
  "the command %s is also a function",
  (command) => expect(library).toHaveProperty(command, expect.any(Function)),
);

test.each(["helpers.mjs", "helpers.ts"])("%s loads from a path that is no URL as it stands", (module) => {
  // On Windows every path is one, for its drive would be read as a scheme.
  const folder = process.platform === "win32" ? "a #1 %20ü" : "C:/a #1? %20ü";
  const { mdd, read } = folderWith({
    ...PROJECT,
    [`${folder}/a.ejs`]: "<%= answer %>",
    [`${folder}/${module}`]: 'export { answer } from "./more.mjs";',
    [`${folder}/more.mjs`]: "export const answer = 42;",
  });
  expect(mdd(["generate", "shop.xmi", "-t", folder, "-o", "out"]).stderr).toBe("");
  expect(read("out/a")).toBe("42");
});
