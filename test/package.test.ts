import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { runInNewContext } from "node:vm";
import { build, transformSync } from "esbuild";
import { expect, test } from "vitest";
import { folderWith, MDD, PROJECT } from "./support/cli.js";

const DOCS = readdirSync(join(PROJECT, "docs")).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", "CONTRIBUTING.md", ...DOCS.map((page) => join("docs", page))];
const read = (page) => readFileSync(join(PROJECT, page), "utf8");
const blocks = (page, language) =>
  [...read(page).matchAll(/^```(\w*)\n(.*?)^```$/gms)]
    .filter((match) => match[1] === language)
    .map((match) => match[2]);

/** A folder in which `mdd` is installed. */
function project(files) {
  const exports = { ".": "./dist/index.js", "./core": "./dist/core.js", "./games": "./dist/games.js" };
  const folder = folderWith({ ...files, "node_modules/mdd/package.json": JSON.stringify({ type: "module", exports }) });
  symlinkSync(dirname(MDD), join(folder.path, "node_modules/mdd/dist"), "junction");
  return folder;
}

test("the core bundles for a browser, and runs without Node's globals", async () => {
  const contents = `import { Workspace, query } from "./core.js";
    const { root } = new Workspace().parse("package p; class A {}", { name: "p.emf" });
    globalThis.answer = query(root, "eClassifiers->first().name");`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: dirname(MDD) },
    bundle: true,
    write: false,
    platform: "browser",
    logLevel: "silent",
  });
  const globals: any = { URL, TextDecoder, TextEncoder };
  runInNewContext(outputFiles[0].text, globals);
  expect(globals.answer).toBe("A");
});

test("the published types stand alone, hold no `any`, and fit the README's program", () => {
  const { path } = folderWith({
    "package.json": '{"type": "module"}',
    "example.ts": blocks("README.md", "ts")[0],
    "node_modules/mdd/package.json": read("package.json"),
  });
  const tsc = (...args) =>
    spawnSync(process.execPath, [join(PROJECT, "node_modules/typescript/bin/tsc"), ...args], {
      cwd: path,
      encoding: "utf8",
    });
  tsc("-p", PROJECT, "--declaration", "--emitDeclarationOnly", "--outDir", "node_modules/mdd/dist/types");
  const { status, stdout } = tsc(
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--listFiles",
    "example.ts",
  );
  expect(status, stdout).toBe(0);
  const declarations = stdout.split(/\r?\n/).filter((file) => file.includes("node_modules/mdd/"));
  const code = (file) => readFileSync(file, "utf8").replace(/\/\*.*?\*\/|"[^"\n]*"/gs, "");
  expect(declarations.length).toBeGreaterThan(10);
  expect(declarations.filter((file) => /\bany\b(?!\??:)/.test(code(file)))).toEqual([]);
});

test.each([...blocks("README.md", "ts"), ...blocks("docs/library.md", "js")])(
  "the manual's program %# runs",
  (code) => {
    const { path } = project({ "example.mjs": transformSync(code, { loader: "ts" }).code });
    const { status, stderr } = spawnSync(process.execPath, ["example.mjs"], { cwd: path, encoding: "utf8" });
    expect([status, stderr]).toEqual([0, ""]);
  },
);

test("the README's game plays, and its mistake gets the message that it shows", () => {
  const [game] = blocks("README.md", "game");
  const moves = "a1\na2\nb2\na3\nc3\n";
  expect(folderWith({ "three.game": game }).mdd(["play", "three.game"], moves).stdout).toMatch(/Cross wins!\n$/);
  const { stderr } = folderWith({ "three.game": game.replace("(empty)", "(emtpy)") }).mdd(["play", "three.game"]);
  expect(blocks("README.md", "")).toContain(stderr);
});

test("the README lists every page", () => {
  expect(DOCS.filter((page) => !read("README.md").includes(`](docs/${page})`))).toEqual([]);
});

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const targets = [
    ...read(page)
      .replace(/```.*?```/gs, "")
      .matchAll(/\]\((?!https?:)([^)#\s]+)/g),
  ].map((match) => match[1]);
  expect(targets.filter((target) => !existsSync(join(PROJECT, dirname(page), target)))).toEqual([]);
});
