import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, MDD, PROJECT } from "../support/cli.js";

const TRAMWAY = readFileSync(join(PROJECT, "models/tramway.xml"), "utf8");
const EDITED = TRAMWAY.replaceAll("Zoo", "Park")
  .replace('"15"', '"12"')
  .replace("  <lines", '  <stops name="Airport" stepFree="false"/>\n$&');
const files = { "old.xml": TRAMWAY, "new.xml": EDITED };

describe("mdd diff", () => {
  test("prints what the manual shows, and ends with 1", () => {
    const { status, stdout } = folderWith(files).mdd(["diff", "old.xml", "new.xml"]);
    expect(status).toBe(1);
    expect(readFileSync(join(PROJECT, "docs/diff.md"), "utf8")).toContain(
      `$ mdd diff old.xml new.xml\n${stdout}\`\`\``,
    );
  });

  test("gives JSON", () => {
    const { changes } = JSON.parse(folderWith(files).mdd(["diff", "old.xml", "-", "--json"], EDITED).stdout);
    expect(changes.map(({ kind }) => kind)).toEqual(["change", "add", "change"]);
    expect(changes[2]).toMatchObject({ feature: "minutesApart", after: { value: 12 }, implied: [] });
    expect(changes[2].before).toEqual({
      class: "Line",
      path: "Green",
      at: { file: "old.xml", line: 9, column: 23 },
      value: 15,
    });
  });

  test("is silent about equal models, and needs two", () => {
    const { mdd } = folderWith(files);
    expect(mdd(["diff", "old.xml", "tramway"])).toMatchObject({ status: 0, stdout: "" });
    expect(mdd(["diff", "old.xml"])).toMatchObject({ status: 2, stderr: expect.stringContaining("two models") });
  });

  test("serves git as its diff driver", () => {
    const { path } = folderWith({ "maps/tram.xml": TRAMWAY, ".gitattributes": "*.xml diff=mdd\n" });
    const driver = `diff.mdd.command="${process.execPath}" "${MDD}" diff --git`;
    const git = (...args) => execFileSync("git", ["-c", driver, ...args], { cwd: path, encoding: "utf8" });
    git("init", "-q");
    git("add", "maps");
    writeFileSync(join(path, "maps/tram.xml"), EDITED);
    expect(git("diff")).toContain(
      "diff --mdd a/maps/tram.xml b/maps/tram.xml\nRenamed Stop 'Zoo' to 'Park'.\n  maps/tram.xml:7:10",
    );
    expect(git("diff", "--cached")).toContain("Added Network 'Tramway' to the top level, with 7 objects in it.");
  });
});

describe("mdd diagram", () => {
  test.each([
    ["a.svg", "<svg "],
    ["a.mmd", "classDiagram"],
    ["a.dot", "digraph "],
  ])("takes the format of %s from its extension", (name, start) => {
    const { mdd, read } = folderWith(files);
    expect(mdd(["diagram", "old.xml", "-o", name, "--focus", "Red", "--depth", "1"])).toMatchObject({
      status: 0,
      stderr: "",
    });
    expect(read(name).slice(0, start.length)).toBe(start);
  });

  test.each([
    [["-o", "a.png"], 2, "does not draw '.png' files"],
    [["--depth", "2"], 2, "Add --focus"],
    [["-o", "old.xml", "--format", "svg"], 1, "would replace a file"],
  ])("refuses %j, and writes nothing", (args, status, text) => {
    const { mdd, read, path } = folderWith(files);
    expect(mdd(["diagram", "old.xml", ...args])).toMatchObject({ status, stderr: expect.stringContaining(text) });
    expect([readdirSync(path).length, read("old.xml")]).toEqual([2, TRAMWAY]);
  });

  test("does not replace the model's metamodel", () => {
    const metamodel = "package p; class A {}";
    const { mdd, read } = folderWith({ "p.emf": metamodel, "a.json": '{ "eClass": "A" }' });
    expect(mdd(["diagram", "a.json", "-o", "p.emf", "--format", "dot"]).stderr).toContain("would replace a file");
    expect(read("p.emf")).toBe(metamodel);
  });
});

test("mdd transform --to uml puts the profile beside its output", () => {
  const { mdd, path } = folderWith();
  expect(mdd(["transform", "chess.xml", "--to", "uml", "-o", "out/chess.uml"]).status).toBe(0);
  expect(readdirSync(join(path, "out")).sort()).toEqual(["BoardGame.profile.uml", "chess.uml"]);
});
