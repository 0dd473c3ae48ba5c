import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { runInNewContext } from "node:vm";
import { build, transformSync } from "esbuild";
import { expect, test } from "vitest";
import { SHOP, STOCK } from "./ocl/shop.js";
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

/** A program that compiles only if each optional member of each type of options takes `undefined`. */
function undefinedOptions() {
  const types = [...read("test/surface.txt").matchAll(/^import (\S+) (\w+Options)$/gm)];
  return `type Unset<T> = { [Key in keyof T]-?: object extends Pick<T, Key> ? void : T[Key] };
    type Undefined<T> = { [Key in keyof Unset<T>]: Unset<T>[Key] extends void ? undefined : Unset<T>[Key] };
    ${types.map(([, entry, name]) => `(given: Undefined<import("${entry}").${name}>): import("${entry}").${name} => given;`).join("\n")}`;
}

test("the published types stand alone, hold no `any`, take `undefined` for an option, and fit the README's program", () => {
  const { path } = folderWith({
    "options.ts": undefinedOptions(),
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
    "--exactOptionalPropertyTypes",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--listFiles",
    "example.ts",
    "options.ts",
  );
  expect(status, stdout).toBe(0);
  const declarations = stdout.split(/\r?\n/).filter((file) => file.includes("node_modules/mdd/"));
  const code = (file) => readFileSync(file, "utf8").replace(/\/\*.*?\*\/|"[^"\n]*"/gs, "");
  expect(declarations.length).toBeGreaterThan(10);
  expect(declarations.filter((file) => /\bany\b(?!\??:)/.test(code(file)))).toEqual([]);
});

test.each([
  ...["README.md", "docs/diagrams.md", "docs/templates.md"].flatMap((page) => blocks(page, "ts")),
  ...blocks("docs/library.md", "js"),
  blocks("docs/transformations.md", "ts").at(-1),
])("the manual's program %# runs", (code) => {
  const { path } = project({ "example.mjs": transformSync(code, { loader: "ts" }).code });
  const { status, stderr } = spawnSync(process.execPath, ["example.mjs"], { cwd: path, encoding: "utf8" });
  expect([status, stderr]).toEqual([0, ""]);
});

/** Runs the commands in a page's first block of them. */
function runCommands(page, { mdd }) {
  return blocks(page, "sh")[0]
    .trim()
    .split("\n")
    .map((line) => {
      const words = line.replace(/ +#.*/, "").match(/'[^']*'|\S+/g);
      const { status, stdout, stderr } = mdd(words.slice(1).map((word) => word.replaceAll("'", "")));
      expect(status, `${line}\n${stderr}`).toBe(0);
      return stdout;
    });
}

test("the examples of Emfatic run", () => {
  const folder = folderWith({
    "library.emf": blocks("docs/emfatic.md", "emfatic")[0],
    "books.xmi": '<Book xmlns="https://example.org/library" name="Emma" genre="novel"/>',
  });
  folder.mdd(["convert", "library.emf", "-o", "library.ecore"]);
  runCommands("docs/emfatic.md", folder);
  expect(JSON.parse(folder.read("books.json"))).toMatchObject({ name: "Emma", genre: "novel" });
});

test("the example of JSON is what mdd writes", () => {
  const [json] = blocks("docs/formats.md", "json");
  const { mdd } = folderWith({
    "a.json": json,
    "library.emf": `@namespace(uri="http://example.org/library", prefix="l") package library;
      class Library { val Book[*] books; val Writer[*] writers; }
      class Book { attr String title; ref Writer author; }
      class Writer { attr String name; }`,
  });
  expect(JSON.parse(mdd(["convert", "a.json", "-o", "-"]).stdout)).toEqual(JSON.parse(json));
});

test("the examples of XML Schema run", () => {
  const folder = folderWith({
    "order.xml": "<order><title>Emma</title></order>",
    "order.xsd": `<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="order">
      <complexType><sequence><element name="title" type="string"/></sequence></complexType>
    </element></schema>`,
  });
  runCommands("docs/xsd.md", folder);
  expect(JSON.parse(folder.read("order.json")).mixed).toEqual([{ order: { title: "Emma" } }]);
  expect(folder.read("order.ecore")).toContain('name="DocumentRoot"');
});

test("the commands of UML run", () => {
  const folder = folderWith();
  runCommands("docs/uml.md", folder);
  expect(folder.read("chess.uml")).toContain("BGEngine");
});

test("the library's example of comparing runs", () => {
  const old = read("models/tramway.xml");
  const { path } = project({
    "old.xml": old,
    "new.xml": old.replace('"Tramway"', '"Metro"'),
    "example.mjs": blocks("docs/diff.md", "ts")[0],
  });
  const { stdout, stderr } = spawnSync(process.execPath, ["example.mjs"], { cwd: path, encoding: "utf8" });
  expect(stdout, stderr).toContain("Renamed Network 'Tramway' to 'Metro'.");
});

test("the examples of OCL run", () => {
  const [program] = blocks("docs/ocl.md", "ts");
  const folder = project({
    "shop.emf": SHOP,
    "shop.xmi": STOCK.replace('cost="0.1"', 'cost="12"'),
    "shop.ocl": blocks("docs/ocl.md", "ocl")[0],
    "example.mjs": transformSync(`${program}console.log(names, problems[0].message);`, { loader: "ts" }).code,
  });
  folder.mdd(["convert", "shop.emf", "-o", "shop.ecore"]);
  rmSync(join(folder.path, "shop.emf"));
  expect(runCommands("docs/ocl.md", folder).at(-1)).toBe("Sequence{'Emma'}\n");
  const { stdout, stderr } = spawnSync(process.execPath, ["example.mjs"], { cwd: folder.path, encoding: "utf8" });
  expect(stdout, stderr).toMatch(/'Emma'.*'Short': It is long/s);
});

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

const prose = (page) => read(page).replace(/^```.*?^```$/gms, "");

/** As GitHub makes them from the headings. */
const anchorsOf = (page) =>
  Array.from(prose(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const links = Array.from(prose(page).matchAll(/\]\((?!https?:)([^)\s]+)/g), ([, link]) => link);
  const isDead = (link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(PROJECT, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  };
  expect(links.filter(isDead)).toEqual([]);
});

test.each(PAGES)("the commands and flags in %s exist", (page) => {
  const surface = read("test/surface.txt").split("\n");
  const calls = read(page).matchAll(/(?<=^|^\$ |`)(?:mdd|npm start --) ([a-z]+) ([^`\n#]*-[^`\n#]*)/gm);
  const used = [...calls].flatMap(([, command, rest]) =>
    (rest.match(/(?<=^| )--?[a-z][a-z-]*/g) ?? []).map((flag) => `mdd ${command} ${flag}`),
  );
  expect(used.filter((call) => !surface.includes(call))).toEqual([]);
});
