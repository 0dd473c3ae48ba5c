import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "../support/cli.js";
import { BERLIN, FILES, HEADER, ZOO } from "../transform/support.js";

const RULES = "rule Animal { from a : Zoo!Animal to i : List!Item (text <- a.name.debug('saw')) }";
const project = (files = {}) => folderWith({ ...FILES, "transformations/a.atl": HEADER + RULES, ...files });
const run = (folder, line: string, input = "") => folder.mdd(["transform", ...line.split(" ")], input);

describe("--to", () => {
  test("prints XMI, and nothing else, on standard output", () => {
    const { status, stdout, stderr } = run(project(), "- --to list", BERLIN);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^<\?xml[\s\S]*<list:Item text="Tit"\/>\n<\/xmi:XMI>\n$/);
    expect(stderr).toContain("saw: 'Leo'");
  });

  test("writes the format that -o names", () => {
    const folder = project();
    expect(run(folder, "berlin.xmi --to LIST -o out/list.json").stdout).toBe("");
    expect(JSON.parse(folder.read("out/list.json"))).toHaveLength(3);
  });

  test("finds the bundled transformations", () => {
    expect(run(folderWith(), "chess.xml --to gamedsl").stdout).toContain("<gamedsl:Game ");
  });

  test("lists what can be reached", () => {
    const { status, stderr } = run(project(), "berlin.xmi --to nowhere");
    expect(status).toBe(2);
    expect(stderr).toContain("can be transformed to 'list'");
  });

  test("warns of a broken constraint, and stops for it with --strict", () => {
    const folder = project({ "zoo.emf": ZOO.replace("attr int legs;", "attr int legs; attr String[1] home;") });
    const warned = run(folder, "berlin.xmi --to list");
    expect([warned.status, warned.stderr]).toEqual([0, expect.stringMatching(/berlin.xmi:2:\d+: warning: .*'home'/)]);
    expect(run(folder, "berlin.xmi --to list --strict")).toMatchObject({ status: 1, stdout: "" });
  });
});

describe("--with", () => {
  const TWO = `module t; create X : List, Y : List from IN : Zoo;
    rule Zoo { from z : Zoo!Zoo to x : List!Item (text <- 'x'), y : List!Item in Y (text <- z.name) }`;

  test.each([
    "berlin.xmi --with transformations/a.atl -o out.xmi",
    "berlin.xmi --with a -m list.emf -o out.xmi",
    "--with transformations/a.atl -m Zoo=zoo.emf -m List=list.emf --in IN=berlin.xmi --out OUT=out.xmi",
  ])("%s", (line) => {
    const folder = project();
    expect(run(folder, line).status).toBe(0);
    expect(folder.read("out.xmi")).toContain('<list:Item text="Leo"/>');
  });

  test("reads each input with its own metamodel, though two share a namespace", () => {
    const folder = project({
      "new/zoo.emf": ZOO.replace("class Zoo { attr String name;", "class Zoo { attr String title;"),
      "t.atl": "module t; create OUT : New from IN : Old; rule R { from z : Old!Zoo to n : New!Zoo (title <- z.name) }",
    });
    expect(run(folder, "berlin.xmi --with t.atl -m Old=zoo.emf -m New=new/zoo.emf").stdout).toContain('title="Berlin"');
  });

  test("puts several outputs into the folder of -o", () => {
    const folder = project({ "t.atl": TWO });
    expect(run(folder, "berlin.xmi --with t.atl --out X=x.json -o all").status).toBe(0);
    expect(folder.read("x.json") + folder.read("all/Y.xmi")).toMatch(/"text": "x"[\s\S]*text="Berlin"/);
  });

  test("writes no output if one cannot be written", () => {
    const folder = project({ "t.atl": TWO.replace("z.name", "'\\u0001'") });
    expect(run(folder, "berlin.xmi --with t.atl --out X=x.xmi --out Y=y.xmi").status).toBe(1);
    expect(existsSync(join(folder.path, "x.xmi"))).toBe(false);
  });

  test("prints a query's result, and keeps writeTo below -o", () => {
    const folder = project({
      "q.atl": "query q = Zoo!Bird.allInstances()->collect(b | b.name.writeTo('/../' + b.name));",
    });
    expect(run(folder, "berlin.xmi --with q.atl -o files").stdout).toBe("Sequence {true, true}\n");
    expect(readdirSync(join(folder.path, "files"))).toEqual(["Emu", "Tit"]);
  });

  test("shows a failure in its source, and writes nothing", () => {
    const folder = project({ "t.atl": `${HEADER}\n${RULES.replace("a.name", "a.friend.name")}` });
    const { status, stderr } = run(folder, "berlin.xmi --with t.atl -o out.xmi");
    expect(status).toBe(1);
    expect(stderr).toMatch(/t.atl:2:70: error: [\s\S]*in rule 'Animal', for Bird 'Tit' \(berlin.xmi:4:3\)/);
    expect(existsSync(join(folder.path, "out.xmi"))).toBe(false);
  });

  test.each([
    ["berlin.xmi", "--to NAME"],
    ["berlin.xmi --to list --with t.atl", "cannot be used with"],
    ["--with t.atl --out X=x --out Y=y", "--in IN=FILE"],
    ["--with t.atl --in INN=berlin.xmi -o all", "Did you mean 'IN'?"],
    ["berlin.xmi --with t.atl", "--out X=FILE"],
    ["berlin.xmi --with t.atl --out X=x --out Y=x", "Two results"],
    ["berlin.xmi --with tt.atl", "Did you mean 't.atl'?"],
  ])("%s is a wrong call", (line, text) => {
    const { status, stderr } = run(project({ "t.atl": TWO }), line);
    expect([status, stderr]).toEqual([2, expect.stringContaining(text)]);
  });
});

test("--to does not replace its input", () => {
  const game = '<bg:GameEngine xmlns:bg="urn:mdd:boardgame" gameName="Mine"/>';
  const { mdd, read } = folderWith({ "a.xml": game });
  expect(mdd(["transform", "a.xml", "--to", "gamedsl", "-o", "./a.xml"]).status).toBe(1);
  expect(read("a.xml")).toBe(game);
});

test.each([
  ["--with a.atl -o list.emf", "list.emf", "metamodel"],
  ["--to list -o zoo.emf", "zoo.emf", "metamodel"],
  ["--with a.atl -o transformations/a.atl", "transformations/a.atl", "transformation"],
  ["--with a.atl -o out.xmi --trace zoo.emf", "zoo.emf", "metamodel"],
  ["--with q.atl", "berlin.xmi", "model"],
  ["--with a.atl --library Texts=Texts.atl -o Texts.atl", "Texts.atl", "transformation"],
  ["--with user.atl -o Texts.atl", "Texts.atl", "transformation"],
  ["--to list --superimpose user.atl -o user.atl", "user.atl", "transformation"],
])("%s does not replace %s", (options, file, role) => {
  const folder = project({
    "q.atl": "query q = 'text'.writeTo('berlin.xmi');",
    "Texts.atl": "library Texts; helper def : one() : Integer = 1;",
    "user.atl": `${HEADER} uses Texts; ${RULES}`,
  });
  const before = folder.read(file);
  const { status, stderr } = run(folder, `berlin.xmi ${options}`);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`would replace this ${role}`)]);
  expect(folder.read(file)).toBe(before);
});

describe("writeTo", () => {
  const WRITES = "'new'.writeTo('first.txt') and 'new'.writeTo('docs/notes.txt')";
  const files = {
    "q.atl": `query q = ${WRITES};`,
    "t.atl": `${HEADER} entrypoint rule Start() { do { ${WRITES}; } }`,
    "docs/notes.txt": "new, and mine",
  };

  test.each([
    ["--with q.atl", "replaced: -o FOLDER."],
    ["--with t.atl -o out.xmi", "replaced: --out OUT=FILE -o FOLDER."],
  ])("replaces no file for %s", (options, hint) => {
    const folder = project(files);
    expect(run(folder, `berlin.xmi ${options}`)).toMatchObject({ status: 1, stderr: expect.stringContaining(hint) });
    expect([folder.read("docs/notes.txt"), existsSync(join(folder.path, "first.txt"))]).toEqual([
      "new, and mine",
      false,
    ]);
  });

  test("replaces one in the folder that -o names, and may write the same text again", () => {
    const folder = project(files);
    expect(run(folder, "--with q.atl -o .").status).toBe(0);
    expect([folder.read("docs/notes.txt"), run(folder, "--with q.atl").status]).toEqual(["new", 0]);
  });

  test("follows no link out of its folder", () => {
    const folder = project({ ...files, "out/other.txt": "" });
    symlinkSync(join(folder.path, "docs"), join(folder.path, "out/docs"), "junction");
    expect([run(folder, "--with q.atl -o out").status, folder.read("docs/notes.txt")]).toEqual([1, "new, and mine"]);
  });
});

test("validate takes the names of metamodels as transform does", () => {
  const folder = project({
    "t.atl": "module t; create OUT : B from IN : A; rule R { from z : A!Zoo to i : B!Item (txt <- '') }",
  });
  const { status, stderr } = folder.mdd(["validate", "t.atl", "-m", "A=zoo.emf", "-m", "list.emf"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("Did you mean 'text'?")]);
});

describe("--trace", () => {
  test("links the input to the output, from any folder", () => {
    const folder = project();
    expect(run(folder, "berlin.xmi --to list -o out/list.xmi --trace traces/t.xmi").status).toBe(0);
    expect(folder.read("traces/t.xmi")).toMatch(
      /<links rule="Animal">\s*<sources [^>]*href="..\/berlin.xmi#\/\/@animals.2"\/>\s*<targets [^>]*href="..\/out\/list.xmi#\/2"/,
    );
  });

  test.each([
    ["--trace t.xmi", 2],
    ["-o out.xmi --trace berlin.xmi", 1],
  ])("refuses %s", (flags, status) => {
    const folder = project();
    expect([run(folder, `berlin.xmi --with a ${flags}`).status, folder.read("berlin.xmi")]).toEqual([status, BERLIN]);
  });
});

test("--with does not replace an input that it has left parts of out", () => {
  const folder = project({ "t.atl": `${HEADER} rule R { from z : Zoo!Zoo to i : List!Item (items <- z.animals) }` });
  expect([run(folder, "berlin.xmi --with t.atl -o berlin.xmi").status, folder.read("berlin.xmi")]).toEqual([1, BERLIN]);
});
