import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gameXml, listingsIn, paperXml } from "../games/support.js";
import { folderWith } from "../support/cli.js";

const [FOX] = listingsIn("games.md", "xml");
const OTHER = FOX.replace("Fox and Geese", "Other");

describe("without a model", () => {
  test.each([
    ["that of mdd.json", { "mdd.json": '{ "model": "b.xml" }', "a.xml": FOX, "b.xml": OTHER }, "Other.str", /^$/],
    ["the only one", { "a.xml": FOX, "pom.xml": "<project/>", "package.json": "{}" }, "FoxAndGeese.str", /a\.xml/],
    ["one in ./models, not a metamodel", { "models/a.xml": FOX, "m.emf": "package m;" }, "FoxAndGeese.str", /a\.xml/],
    [
      "one with no namespace",
      { "a.xml": FOX.replace(/bg:| xmlns:bg=".*?"/g, ""), "b.json": "{}" },
      "FoxAndGeese.str",
      /a\.xml/,
    ],
    [
      "the bundled chess, and names what it passed over",
      { "a.xml": FOX.replace("boardgame", "bordgame"), "package.json": "{}" },
      "Chess.str",
      /If you meant 'a\.xml', name it/,
    ],
    ["the bundled chess", {}, "Chess.str", /bundled chess\.xml/],
  ])("it takes %s", (_, files, output, message) => {
    const { mdd, path } = folderWith(files);
    expect(mdd(["generate", "--template", "summary"])).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(message),
    });
    expect(readdirSync(join(path, "generated/summary"))).toEqual([".mdd-generated.json", output]);
  });

  test("it lists several", () => {
    const { status, stderr } = folderWith({ "a.xml": FOX, "b.xml": OTHER }).mdd(["generate", "--template", "java"]);
    expect(status).toBe(2);
    expect(stderr).toContain("2 models.\n  a.xml\n  b.xml\n");
  });
});

test("the manual's template gives what the manual says", () => {
  const [[page, stops], [helpers], [manifest], [expected]] = ["ejs", "js", "json", "md"].map((language) =>
    listingsIn("templates.md", language),
  );
  const { mdd, read } = folderWith({
    "report/README.md.ejs": page,
    "report/_stops.ejs": stops,
    "report/helpers.mjs": helpers,
    "report/template.json": manifest,
  });
  expect(mdd(["generate", "tramway.xml", "--template", "./report"]).stdout).toBe(
    "generated/report: 3 files written.\n",
  );
  expect(read("generated/report/README.md")).toBe(expected);
  expect(read("generated/report/lines/green.txt")).toBe("Every 15 minutes\n");
});

test("a name means a template in ./templates first, and a folder of that name last", () => {
  const { mdd, read } = folderWith({ "templates/summary/a.ejs": "mine", "java/a.ejs": "never", "own/a.ejs": "own" });
  for (const name of ["summary", "java", "own"]) mdd(["generate", "chess", "--template", name]);
  expect([read("generated/summary/a"), read("generated/own/a")]).toEqual(["mine", "own"]);
  expect(read("generated/java/chess/King.java")).toContain("class King");
});

test("the paper's XML is lifted for the java template, which takes a package", () => {
  const engine = "<gameName>Farm</gameName><movableElement><name>fox, old goose</name></movableElement>";
  const { mdd, read } = folderWith({ "farm.xml": paperXml(engine) });
  expect(mdd(["generate", "farm.xml", "--template", "java", "--set", "package=org.farm", "-o", "src"]).status).toBe(0);
  expect(read("src/org/farm/OldGoose.java")).toContain("package org.farm;");
});

test("a broken constraint is a warning, and with --strict an error", () => {
  const { mdd, path } = folderWith({ "a.xml": gameXml('<levels name="main"/>') });
  const strict = mdd(["generate", "a.xml", "--template", "java", "--strict"]);
  expect(strict).toMatchObject({ status: 1, stderr: expect.stringMatching(/a\.xml:1:1: error: .*no board/) });
  expect(existsSync(join(path, "generated"))).toBe(false);
  const lenient = mdd(["generate", "a.xml", "--template", "java"]);
  expect(lenient).toMatchObject({ status: 0, stderr: expect.stringMatching(/a\.xml:1:1: warning: .*no board/) });
});

test("two templates share a folder, and one that gives nothing any more loses its files", () => {
  const { mdd, path } = folderWith({ "own/a.ejs": "a" });
  for (const name of ["own", "summary"]) mdd(["generate", "chess", "--template", name, "-o", "out"]);
  expect(readdirSync(join(path, "out"))).toEqual([".mdd-generated.json", "Chess.str", "a"]);
  writeFileSync(join(path, "own/a.ejs"), "");
  mdd(["generate", "chess", "--template", "own", "-o", "out"]);
  expect(readdirSync(join(path, "out"))).toEqual([".mdd-generated.json", "Chess.str"]);
});

describe("helpers", () => {
  const call = ["generate", "chess", "--template", "t", "-o", "out"];

  test("may be TypeScript, and import files, packages and Node's modules", () => {
    const { mdd, read } = folderWith({
      "t/a.ejs": "<%= shout(root.gameName) %>",
      "t/helpers.ts": `import { basename } from "node:path"; import { mark } from "marks"; import { loud } from "./loud.js";
        export const shout = (text: string): string => loud(text) + mark + basename(import.meta.url);`,
      "t/loud.ts": "export const loud = (text: string) => text.toUpperCase();",
      "node_modules/marks/package.json": '{ "type": "module", "exports": "./mark.js" }',
      "node_modules/marks/mark.js": 'export const mark = "!";',
    });
    expect(mdd(call).status).toBe(0);
    expect(read("out/a")).toBe("CHESS!helpers.ts");
  });

  test.each([
    [
      { "t/helpers.mjs": "\nexport const f = (n) =>\n  n.trim();" },
      /t\/helpers\.mjs:3:5: .*null.*called from t\/a\.ejs:2:5/s,
    ],
    [
      { "t/helpers.ts": "type N = string;\n\nexport const f = (n: N) =>\n  n.trim();" },
      /t\/helpers\.ts:4:5: .*called from/s,
    ],
    [{ "t/helpers.js": "\nexports.f = (n) => n.trim();" }, /t\/helpers\.js:2:22: /],
    [
      { "t/helpers.mjs": 'export * from "./a b.mjs";', "t/a b.mjs": "\nexport const f = () => g;" },
      /t\/a b\.mjs:2:24: /,
    ],
    [{ "t/helpers.mjs": "\nnull.a;" }, /t\/helpers\.mjs:2:6: /],
    [{ "t/helpers.ts": '\nconst é = "é" +;' }, /t\/helpers\.ts:2:16: /],
    [{ "t/helpers.mjs": '\nimport "./gone.mjs";' }, /t\/helpers\.mjs:2:8: /],
    [{ "t/helpers.mjs": "", "t/helpers.ts": "" }, /this one has two/],
  ])("a fault in %j has its place", (files, message) => {
    const { mdd } = folderWith({ "t/a.ejs": "\n<%= f(root.author) %>", ...files });
    expect(mdd(call)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });
});

test("messages name a bundled file from mdd's folder", () => {
  const { mdd } = folderWith({ "a.xml": gameXml("") });
  expect(mdd(["validate", "a.xml"]).stderr).toContain(`declared at ${join("<mdd>", "metamodel", "BoardGame.ocl")}:`);
  expect(mdd(["validate", "chess"]).stdout).toBe(`${join("<mdd>", "models", "chess.game")} is valid.\n`);
});

test("an edit by hand stops a run, until --force", () => {
  const { mdd, path, read } = folderWith();
  const call = ["generate", "chess", "--template", "summary", "-o", "out"];
  mdd(call);
  expect(mdd(call).stdout).toBe("out: 0 files written, 1 unchanged.\n");
  writeFileSync(join(path, "out/Chess.str"), "mine");
  expect(mdd(call)).toMatchObject({ status: 1, stderr: expect.stringContaining("out/Chess.str: error:") });
  expect(read("out/Chess.str")).toBe("mine");
  expect(mdd([...call, "--force"]).status).toBe(0);
  expect(read("out/Chess.str")).toContain("Game Name: Chess");
});

test.each([
  ["chess --template jaav", 2, "Did you mean 'java'?"],
  ["chess --template t/a.ejs", 2, "A template is a folder"],
  ["chess --template java --set pakage=a", 2, "Did you mean 'package'?"],
  ["chess --template java --set package=a.class", 2, "It is a Java package"],
  ["chess --template java --set package=../up", 2, "It is a Java package"],
  ["chess --template java --set package=a.", 2, "It is a Java package"],
  ["chess --template java --set package", 2, "NAME=VALUE"],
  ["chess", 2, "--template"],
  ["tramway --template java", 1, "'Ecore', but this is one of 'TransitMap'.\n  hint: Name its metamodel instead"],
  ["chess --template ./t", 1, "t/a.ejs:2:5: error: Class 'GameEngine' has no feature 'gameNmae'."],
  ["chess --template ./broken", 1, "broken/helpers.mjs:1:14: error:"],
  ["chess --template java -o -", 2, "it needs a folder"],
  ["hollow.xml --template java", 1, "hollow.xml: error: Transforming this model to 'BoardGame'"],
  ["two.xml --template java", 1, "must have one root"],
  ["piece.xml --template java", 1, "not a GameEngine"],
])("generate %s ends with status %i, and writes nothing", (call, status, message) => {
  const { mdd, path } = folderWith({
    "t/a.ejs": "\n<%= root.gameNmae %>",
    "t/b.ejs": "fine",
    "broken/a.ejs": "a",
    "broken/helpers.mjs": "export const = 1;",
    "hollow.xml": '<game xmlns="http://www.example.org/game"/>',
    "two.xml": `<xmi:XMI xmlns:xmi="http://www.omg.org/XMI">${gameXml("")}${gameXml("")}</xmi:XMI>`,
    "piece.xml": '<bg:MovableElement xmlns:bg="urn:mdd:boardgame" name="King"/>',
  });
  const result = mdd(["generate", ...call.split(" ")]);
  expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/\n\s+at /);
  expect(existsSync(join(path, "generated"))).toBe(false);
});
