import { chmodSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json";
import { NodeHost } from "../../src/node/index.js";
import { folderWith } from "../support/cli.js";
import { TREE, treeXml } from "../support/tree.js";
import { failureOf } from "../support/workspace.js";

const FILES = { "tree.emf": TREE, "good.xmi": treeXml('s="a"'), "bad.xmi": treeXml("", '  <kids tgas="a"/>') };

test("--version and --help", () => {
  const { mdd } = folderWith();
  expect(mdd(["--version"]).stdout).toBe(`${manifest.version}\n`);
  for (const command of [[], ["validate"], ["convert"], ["query"], ["transform"], ["generate"]]) {
    expect(mdd([...command, "--help"]).stdout).toMatch(/Examples:\n {2}mdd /);
  }
});

test("a mistake gives its place, its line and a hint, and no output", () => {
  const { mdd, path } = folderWith(FILES);
  const { status, stdout, stderr } = mdd(["convert", "bad.xmi", "-o", "new/out.json"]);
  expect([status, stdout, existsSync(join(path, "new"))]).toEqual([1, "", false]);
  expect(stderr).toBe(`bad.xmi:2:9: error: Class 'Node' has no feature 'tgas'.
  2 |   <kids tgas="a"/>
    |         ^
  hint: Did you mean 'tags'?
`);
});

test.each([
  [["convrt"], "Did you mean convert?"],
  [["convert", "good.xmi"], "--output"],
  [["convert", "god.xmi", "-o", "a.json"], "Did you mean 'good.xmi'?"],
  [["convert", "good.xmi", "-o", "."], "it is a folder"],
  [["convert", "good.xmi", "-o", "good.xmi/a.json"], "is a file"],
  [["convert", "tree.emf", "-o", "tree.xsd"], "does not write"],
  [["validate", "missing.xmi"], "no such file"],
  [["validate", "good.xmi", "--map", "nothing"], "NAME=VALUE"],
])("%j is a wrong call", (args, words) => {
  const { status, stderr } = folderWith(FILES).mdd(args);
  expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("- is standard input and output", () => {
  const { stdout } = folderWith(FILES).mdd(["convert", "-", "-o", "-", "--format", "json"], FILES["good.xmi"]);
  expect(JSON.parse(stdout)).toEqual({ eClass: "urn:tree#//Node", s: "a" });
});

test("--lenient converts the rest, and lists what it skipped", () => {
  const { mdd, read } = folderWith(FILES);
  expect(mdd(["convert", "bad.xmi", "-o", "a.json", "--lenient"]).stderr).toContain("bad.xmi:2:9: warning: Skipped:");
  expect(JSON.parse(read("a.json")).kids).toEqual([{}]);
});

describe("validate", () => {
  test("sums up a folder", () => {
    const { status, stdout } = folderWith(FILES).mdd(["validate", "."]);
    expect([status, stdout]).toEqual([1, "1 of 3 files is not valid: 1 error.\n"]);
  });

  test("--json", () => {
    const { stdout, stderr } = folderWith(FILES).mdd(["validate", "good.xmi", "bad.xmi", "--json"]);
    expect(stderr).toBe("");
    expect(JSON.parse(stdout)).toMatchObject({
      valid: false,
      errors: 1,
      files: [
        { file: "good.xmi", valid: true },
        { diagnostics: [{ code: "unknown-feature", file: "bad.xmi", line: 2, column: 9 }] },
      ],
    });
  });

  test("caps what it prints, and counts the rest", () => {
    const { stderr, stdout } = folderWith({ ...FILES, "many.xmi": treeXml("", "<kdis/>\n".repeat(30)) }).mdd([
      "validate",
      "many.xmi",
      "--max",
      "2",
    ]);
    expect(stderr.match(/error:/g)).toHaveLength(2);
    expect(stderr).toContain("28 more problems");
    expect(stdout).toContain("30 errors");
  });
});

describe("mdd.json", () => {
  test("names metamodels and maps URIs", () => {
    const { mdd } = folderWith({
      "mdd.json": '{"metamodels": [".hidden/tree.emf"], "map": {"lib:/": "shelf"}}',
      ".hidden/tree.emf": TREE,
      "shelf/b.xmi": treeXml(),
      "a.xmi": treeXml("", '<ref href="lib:/b.xmi#/"/>'),
    });
    expect(mdd(["validate", "a.xmi"]).stdout).toBe("a.xmi is valid.\n");
  });

  test("has its mistakes placed", () => {
    const { stderr } = folderWith({ ...FILES, "mdd.json": '{\n"metamodel": [],\n"constraints": [1]}' }).mdd([
      "validate",
      "good.xmi",
    ]);
    expect(stderr).toMatch(/mdd.json:2:1: error: .*Did you mean 'metamodels'/s);
    expect(stderr).toContain("mdd.json:3:17: error: Expected a value of type string");
  });
});

describe("writing", () => {
  const bytes = (text) => [Buffer.from(text)];

  test("is all or nothing", async () => {
    const { path, read } = folderWith({ "kept.txt": "old" });
    const host = new NodeHost(path);
    const files = ["kept.txt", "new/a.txt", "kept.txt/b.txt"].map((name) => ({
      uri: host.toUri(name),
      content: bytes("new"),
    }));
    expect((await failureOf(() => host.write(files)))[0].code).toBe("cannot-write");
    expect([readdirSync(path), read("kept.txt")]).toEqual([["kept.txt"], "old"]);
  });

  test.skipIf(process.platform === "win32")("keeps a file's mode, and goes through a link", async () => {
    const { path, read } = folderWith({ "real.txt": "old" });
    chmodSync(join(path, "real.txt"), 0o640);
    symlinkSync("real.txt", join(path, "link.txt"));
    const host = new NodeHost(path);
    await host.write([{ uri: host.toUri("link.txt"), content: bytes("new") }]);
    expect([
      read("real.txt"),
      statSync(join(path, "real.txt")).mode & 0o777,
      lstatSync(join(path, "link.txt")).isSymbolicLink(),
    ]).toEqual(["new", 0o640, true]);
  });
});

test("a query cannot take both its model and its expressions from standard input", () => {
  expect(folderWith().mdd(["query", "-"], "<a/>")).toMatchObject({ status: 2, stderr: expect.stringContaining("-e") });
});
