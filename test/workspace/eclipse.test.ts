// Folders as Eclipse leaves them.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { convert, generate, transform, validateFiles } from "../../src/core.js";
import { folderWith, MDD } from "../support/cli.js";
import { failureOf, textOf, workspaceWith } from "../support/workspace.js";
import { BERLIN, FILES, HEADER, LIST, sketch, ZOO } from "../transform/support.js";

const XMI = 'xmlns:xmi="http://www.omg.org/XMI"';
const ATL = `${HEADER} rule Animal { from a : Zoo!Animal to i : List!Item (text <- a.name) }`;

describe("the files of Eclipse's tools", () => {
  test("are no models of a folder", async () => {
    const workspace = workspaceWith({
      ...FILES,
      "bin/main.emtl": `<xmi:XMI ${XMI} xmlns:m="http://www.eclipse.org/acceleo/mtl/3.0"><m:Module/></xmi:XMI>`,
      "run.qvtotrace": `<t:Trace ${XMI} xmlns:t="http:///www.eclipse.org/m2m/qvt/operational/trace.ecore"/>`,
      "form.view": `<v:View ${XMI} xmlns:v="http://org/eclipse/emf/ecp/view/model/1180"/>`,
    });
    const reports = await validateFiles(workspace, ["."]);
    expect(reports.map(({ file }) => file)).toEqual(["berlin.xmi", "list.emf", "zoo.emf"]);
  });

  test.each([
    ["http://www.eclipse.org/emf/2002/GenModel", "Name the .ecore file"],
    ["http://www.eclipse.org/uml2/5.0.0/UML", "plugins folder"],
    ["urn:mine", "Name its file with -m"],
  ])("the missing metamodel %s is reported once", async (namespace, hint) => {
    const workspace = workspaceWith({ "a.xmi": `<xmi:XMI ${XMI} xmlns:m="${namespace}"><m:A/><m:B/></xmi:XMI>` });
    expect(await failureOf(() => workspace.load("a.xmi"))).toMatchObject([{ hint: expect.stringContaining(hint) }]);
  });

  test.each([
    ["a.asm", "compiled ATL"],
    ["a.launch", "launch configuration"],
    ["a.qvto", "does not run"],
    ["a.ecore", "metamodel"],
  ])("%s is no transformation", async (file, what) => {
    const workspace = workspaceWith({ ...FILES, [file]: "<x/>" });
    const problems = await failureOf(async () => transform(await workspace.load("berlin.xmi"), { with: file }));
    expect(problems).toMatchObject([{ code: "not-runnable", message: expect.stringContaining(what) }]);
  });

  test("an Acceleo module is no template", async () => {
    const workspace = workspaceWith({ ...FILES, "main.mtl": "" });
    const [problem] = await failureOf(async () =>
      generate(await workspace.load("berlin.xmi"), { template: "main.mtl" }),
    );
    expect(problem.hint).toContain("EJS");
  });
});

describe("ATL", () => {
  test("--to finds it in any folder, but not its built copy, and no code", async () => {
    const workspace = workspaceWith({
      ...FILES,
      "lab/src/a.atl": ATL,
      "lab/bin/a.atl": ATL,
      "lab/rules.ts": "throw defineRules;",
      "other/b.atl": "module b; create OUT : Broken from IN : Broken;",
      "other/Broken.ecore": "<",
    });
    const model = await workspace.load("berlin.xmi");
    expect((await transform(model, { to: "list" })).target.roots).toHaveLength(3);
    const [problem] = await failureOf(() => transform(model, { to: "broken" }));
    expect(problem.details).toEqual(["a.atl leads from Zoo to List", "b.atl leads from Broken to Broken"]);
  });

  test("--to does not take two metamodels for one because both have KM3's primitive types", async () => {
    const km3 = (name: string) => `<xmi:XMI ${XMI} xmlns:e="http://www.eclipse.org/emf/2002/Ecore">
      <e:EPackage name="PrimitiveTypes"/>
      <e:EPackage name="${name}"><eClassifiers xmi:type="e:EClass" name="Thing"/></e:EPackage></xmi:XMI>`;
    const workspace = workspaceWith({
      ...Object.fromEntries(["A", "B", "C"].map((name) => [`${name}.ecore`, km3(name)])),
      "a.xmi": '<Thing xmlns="A"/>',
      "t.atl": "module t; create OUT : C from IN : B;",
    });
    const problems = await failureOf(async () => transform(await workspace.load("a.xmi"), { to: "C" }));
    expect(problems).toMatchObject([{ message: "No transformation leads from 'A' to 'C'." }]);
  });

  test("a table of 900 'else (if' runs", async () => {
    const rows = Array.from({ length: 900 }, (_, row) => `(if n = ${row} then 'r${row}' else `);
    const rules = `helper def : row(n : Integer) : String = ${rows.join("")}''${" endif)".repeat(900)};
      rule Zoo { from z : Zoo!Zoo to i : List!Item (text <- thisModule.row(899)) }`;
    expect(await sketch(rules)).toBe("r899");
  });
});

describe("projects side by side", () => {
  const PROJECTS = {
    "zoo/.project": "",
    "zoo/bin/zoo.emf": ZOO.replace("name", "stale"),
    "zoo/model/zoo.emf": ZOO,
    "list/.project": "",
    "list/model/list.emf": LIST,
    "lab/.project": "",
    "lab/berlin.xmi": BERLIN,
    "lab/a.atl": ATL,
  };
  const inLab = (files) => {
    const cwd = join(folderWith(files).path, "lab");
    return spawnSync(process.execPath, [MDD, "transform", "berlin.xmi", "--with", "a.atl"], { cwd, encoding: "utf8" });
  };

  test("see each other's metamodels", () => {
    expect(inLab(PROJECTS)).toMatchObject({ status: 0, stdout: expect.stringContaining('<list:Item text="Tit"/>') });
  });

  test("a folder that is no project is not searched", () => {
    const { "zoo/.project": _, ...files } = PROJECTS;
    expect(inLab(files).stderr).toContain("No metamodel was found for the namespace 'urn:zoo'");
  });
});

test("a feature that is inherited from a missing plug-in is traced to that", async () => {
  const files = {
    "a.ecore": `<e:EPackage ${XMI} xmlns:e="http://www.eclipse.org/emf/2002/Ecore" name="a" nsURI="urn:a">
      <eClassifiers xmi:type="e:EClass" name="Base" eSuperTypes="platform:/plugin/ids/model/ids.emf#//Known"/>
      <eClassifiers xmi:type="e:EClass" name="A" eSuperTypes="#//Base"/></e:EPackage>`,
    "copies/ids.emf": '@namespace(uri="urn:ids", prefix="ids") package ids; class Known { attr String key; }',
    "a.xmi": '<A xmlns="urn:a" key="1"/>',
  };
  const [problem] = await failureOf(() => workspaceWith(files).load("a.xmi"));
  expect(problem.hint).toMatch(/inherits from platform:\/plugin\/ids\/model\/ids.emf.*--map/);
  const mapped = workspaceWith(files, { map: { "platform:/plugin/ids/model/": "copies" } });
  expect((await mapped.load("a.xmi")).root.key).toBe("1");
});

test("a model is not saved over its metamodel", async () => {
  const workspace = workspaceWith(FILES);
  await convert(workspace, "zoo.emf", "zoo.ecore");
  const fresh = workspaceWith({ "zoo.ecore": textOf(workspace, "zoo.ecore"), "berlin.xmi": BERLIN });
  expect(await failureOf(() => convert(fresh, "berlin.xmi", "zoo.ecore"))).toMatchObject([{ code: "refused-write" }]);
  expect(textOf(fresh, "zoo.ecore")).toContain("EPackage");
});

describe("the command", () => {
  test("says which constraints a folder's check left out", () => {
    const folder = folderWith({ ...FILES, "rules.ocl": "context Animal inv Named: name <> 'Leo'" });
    expect(folder.mdd(["validate", "."])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("--ocl rules.ocl"),
    });
    const { status, stderr } = folder.mdd(["validate", ".", "--ocl", "rules.ocl"]);
    expect(status).toBe(1);
    expect(stderr).not.toContain("not checked");
  });

  test("knows a transformation in the place of the model", () => {
    expect(folderWith().mdd(["transform", "a.atl"]).stderr).toContain("MODEL --with a.atl");
  });

  test("suggests the module that rules meant to import", () => {
    const folder = folderWith({ ...FILES, "made/zoo.ts": "", "rules.ts": 'import "./made/Zooo.js";' });
    const { stderr } = folder.mdd(["transform", "berlin.xmi", "--with", "rules.ts"]);
    expect(stderr).toMatch(/rules.ts:1:8: error: There is no module '.\/made\/Zooo.js'.*Did you mean 'zoo.js'/s);
  });
});
