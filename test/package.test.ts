import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { runInNewContext } from "node:vm";
import { build, transformSync } from "esbuild";
import { expect, test } from "vitest";
import { folderWith, MDD, PROJECT } from "./support/cli.js";

const PAGES = ["README.md", ...readdirSync(join(PROJECT, "docs")).map((page) => join("docs", page))];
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

// A name may join these lists. None may ever leave them.
test("the public API", async () => {
  const [core, node, games] = await Promise.all([
    import("../src/core.js"),
    import("../src/index.js"),
    import("../src/games/index.js"),
  ]);
  expect(Object.keys(core).sort().join(" ")).toBe(
    "EObject Ecore MddError MemoryHost Workspace convert copy deleteObjects equals formatDiagnostic generate implement invariant query transform usages validate validateFiles validateJson",
  );
  expect(Object.keys(node).filter((name) => !(name in core))).toEqual(["writeFiles"]);
  expect(Object.keys(games).sort()).toEqual(["BoardGame", "GameDSL"]);
});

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

test("the README's game is valid, and its mistake gets the message that it shows", () => {
  const [game] = blocks("README.md", "xml");
  expect(folderWith({ "fox.xml": game }).mdd(["validate", "fox.xml"]).stdout).toBe("fox.xml is valid.\n");
  const { stderr } = folderWith({ "fox.xml": game.replace('goals="TrapFox"', 'goals="TrapFix"') }).mdd([
    "generate",
    "fox.xml",
    "--template",
    "java",
  ]);
  expect(blocks("README.md", "")).toContain(stderr);
});

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const targets = [
    ...read(page)
      .replace(/```.*?```/gs, "")
      .matchAll(/\]\((?!https?:)([^)#\s]+)/g),
  ].map((match) => match[1]);
  expect(targets.filter((target) => !existsSync(join(PROJECT, dirname(page), target)))).toEqual([]);
});
