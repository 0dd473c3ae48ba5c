import { describe, expect, test } from "vitest";
import { convert, Ecore, MemoryHost, validate, validateFiles, Workspace } from "../../src/core.js";
import { TREE, treeWorkspace, treeXml } from "../support/tree.js";
import { failureOf, textOf, workspaceWith } from "../support/workspace.js";

const version = (feature) => `@namespace(uri="urn:v", prefix="v") package v; class A { attr String ${feature}; }`;
const instance = (attributes) => `<v:A xmlns:xmi="http://www.omg.org/XMI" xmlns:v="urn:v" ${attributes}/>`;

describe("metamodels", () => {
  test("each project finds its own version of a namespace", async () => {
    const workspace = workspaceWith({
      "old/model/v.emf": version("before"),
      "old/data/a.xmi": instance('before="1"'),
      "new/model/v.emf": version("after"),
      "new/data/a.xmi": instance('after="1"'),
      "new/pom.xml": '<project xmlns="http://maven.apache.org/POM/4.0.0"/>',
      "new/package.json": "{}",
      "new/model/v.genmodel":
        '<g:GenModel xmlns:xmi="http://www.omg.org/XMI" xmlns:g="http://www.eclipse.org/emf/2002/GenModel"/>',
      "new/node_modules/x/broken.xmi": "<",
    });
    const reports = await validateFiles(workspace, ["."]);
    expect(reports.map(({ file, valid }) => `${file} ${valid}`)).toEqual([
      "new/data/a.xmi true",
      "new/model/v.emf true",
      "old/data/a.xmi true",
      "old/model/v.emf true",
    ]);
  });

  test("a folder's models are found in UTF-16 and after a long comment", async () => {
    const workspace = workspaceWith({
      "v.emf": version("s"),
      "long.v": `<!-- <licence> ${"text ".repeat(5000)}-->${instance('t="1"')}`,
      "wide.v": Buffer.from(`\ufeff${instance('t="1"')}`, "utf16le"),
    });
    const reports = await validateFiles(workspace, ["."]);
    expect(reports.map(({ file, valid }) => `${file} ${valid}`)).toEqual([
      "long.v false",
      "v.emf true",
      "wide.v false",
    ]);
  });

  test.each(["bin", "target/classes"])("a stale copy in %s comes after the original", async (folder) => {
    const workspace = workspaceWith({
      "meta/model/v.emf": version("after"),
      [`app/${folder}/v.emf`]: version("before"),
      [`app/${folder}/data/a.xmi`]: instance('before="1"'),
      "app/data/a.xmi": instance('after="1"'),
    });
    expect((await validateFiles(workspace, ["."])).flatMap(({ diagnostics }) => diagnostics)).toEqual([]);
  });

  describe("with two copies of a metamodel", () => {
    const base = '@namespace(uri="urn:v", prefix="v") package v; class A {} class B extends A {}';
    const problemsOf = async (children) => {
      const workspace = workspaceWith({
        "meta/v.emf": base,
        "meta/w.emf":
          '@namespace(uri="urn:w", prefix="w") package w; import "v.emf"; class W { val v.A a; ref v.A to; }',
        "app/v.emf": base,
        "app/a.xmi": instance(""),
        "app/w.xmi": `<w:W xmlns:w="urn:w" xmlns:v="urn:v">${children}</w:W>`,
      });
      return (await validateFiles(workspace, ["app/w.xmi"]))[0].diagnostics;
    };

    test("a child takes the copy that its feature has", async () => {
      expect(await problemsOf('<a xsi:type="v:B"/>')).toEqual([]);
    });

    test("a link to an object of the other copy names both", async () => {
      const [{ hint }] = await problemsOf('<to href="a.xmi#/"/>');
      expect(hint).toContain("two copies of the metamodel, 'app/v.emf' and 'meta/v.emf'");
    });
  });

  test("XML without a namespace counts as a model where a schema declares its root", async () => {
    const schema =
      '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="note" type="int"/><!-- project --></schema>';
    const reports = await validateFiles(
      workspaceWith({ "note.xsd": schema, "a.xml": "<note>x</note>", "build.xml": "<project/>" }),
      ["."],
    );
    expect(reports.map(({ file, valid }) => `${file} ${valid}`)).toEqual(["a.xml false"]);
  });

  test("a schemaLocation beats the search, and a named metamodel beats both", async () => {
    const files = {
      "near.emf": version("near"),
      "far/far.emf": version("far"),
      "named/v.emf": version("named"),
      "a.xmi": instance('xsi:schemaLocation="urn:v far/far.emf"'),
    };
    const feature = async (workspace) => (await workspace.load("a.xmi")).root.eClass().eStructuralFeatures[0].name;
    expect(await feature(workspaceWith(files))).toBe("far");
    const workspace = workspaceWith(files);
    await workspace.loadMetamodel("named/v.emf");
    expect(await feature(workspace)).toBe("named");
  });

  test("a package without a namespace is found by its name", async () => {
    const model = await workspaceWith({
      "m/f.emf": "package Families; class Family {}",
      "a.xmi": '<Family xmlns="Families"/>',
    }).load("a.xmi");
    expect(model.root.eClass().name).toBe("Family");
  });

  test.each([
    ["v.xcore", '@Ecore(nsURI="urn:v") package v class A {}'],
    ["V.xtext", 'grammar V generate v "urn:v" A: name=ID;'],
  ])("one that exists only as %s gets a word on exporting it", async (name, text) => {
    const [problem] = await failureOf(() => workspaceWith({ [name]: text, "a.xmi": instance("") }).load("a.xmi"));
    expect([problem.at?.file, problem.hint]).toEqual([name, expect.stringContaining(".ecore")]);
  });

  test("a broken metamodel gives its own error", async () => {
    const workspace = workspaceWith({ "v.emf": version("a").replace("String", "Strnig"), "a.xmi": instance("") });
    expect((await failureOf(() => workspace.load("a.xmi")))[0].at?.file).toBe("v.emf");
  });

  test.each([
    ["a.json", '{ "eClass": "A" }', "metamodel/v.emf"],
    ["a.json", '{ "colour": "red" }', "metamodel/v.emf"],
    ["a.xml", "<A/>", "metamodel/v.emf"],
    ["a.json", '{ "eClass": "B" }', "a.json"],
  ])("so does one that has the names in %s, %s, and no other", async (file, text, blamed) => {
    const workspace = workspaceWith({ "metamodel/v.emf": version("colour").replace("attr", "atr"), [file]: text });
    expect((await failureOf(() => workspace.load(file)))[0].at?.file).toBe(blamed);
  });

  test.each([
    "http://www.eclipse.org/emf/2002/Ecore",
    "platform:/resource/org.eclipse.emf.ecore/model/Ecore.ecore",
    "platform:/plugin/org.eclipse.emf.ecore/model/Ecore.ecore",
    "../../org.eclipse.emf.ecore/model/Ecore.ecore",
  ])("%s is Ecore, and keeps its spelling", (uri) => {
    const model: any = workspaceWith().parse(
      `<e:EAttribute xmlns:e="http://www.eclipse.org/emf/2002/Ecore" eType="e:EDataType ${uri}#//EInt"/>`,
    );
    expect(model.root.eType).toBe(Ecore.EInt);
    expect(model.toText()).toContain(`${uri}#//EInt`);
  });
});

describe("links between files", () => {
  const linking = (href) => treeXml("", `<ref href="${href}#k"/>`);
  const target = treeXml("", '<kids code="k" s="found"/>');

  test("load their file on first use", async () => {
    const { workspace } = await treeWorkspace({ "a.xmi": linking("sub/b%20c.xmi"), "sub/b c.xmi": target });
    const model: any = await workspace.load("a.xmi");
    await model.save("copy.json");
    expect(workspace.resources.map(({ name }) => name)).toEqual(["tree.emf", "a.xmi"]);
    expect(model.root.ref).toBe((await workspace.load("sub/b c.xmi")).find("k"));
  });

  test.each([
    ["platform:/resource/lib/b.xmi", { "deep/lib/b.xmi": target }, {}],
    [
      "platform:/resource/org.lib/b.xmi",
      { "checkout/b.xmi": target, "checkout/.project": "<projectDescription><name>org.lib</name>" },
      {},
    ],
    [
      "platform:/plugin/org.example.lib/b.xmi",
      {
        "bundles/lib/b.xmi": target,
        "bundles/lib/META-INF/MANIFEST.MF":
          "Manifest-Version: 1.0\r\nBundle-SymbolicName: org.exam\r\n ple.lib;singleton:=true\r\n",
      },
      {},
    ],
    ["platform:/plugin/org.lib/b.xmi", { "plugins/org.lib_1.2.0.v2024/b.xmi": target }, {}],
    [
      "platform:/plugin/org.lib/b.xmi",
      { ".project": "", "/other/b.xmi": target, "/other/META-INF/MANIFEST.MF": "Bundle-SymbolicName: org.lib" },
      {},
    ],
    ["../../lib/b.xmi", { "deep/lib/b.xmi": target }, {}],
    ["http://example.org/models/b.xmi", { "local/b.xmi": target }, { map: { "http://example.org/models/": "local" } }],
  ])("follow %s, and save it as it was", async (href, files, options) => {
    const { workspace } = await treeWorkspace({ "app/model/a.xmi": linking(href), ...files }, options);
    const model: any = await workspace.load("app/model/a.xmi");
    expect(model.root.ref.s).toBe("found");
    expect(model.toText()).toContain(`href="${href}#k"`);
  });

  test.each([
    [{}, "'b.xmi' was not found"],
    [{ "b.xmi": treeXml() }, "'b.xmi' has nothing at 'k'"],
    [{ "b.xmi": "<broken" }, "'b.xmi' cannot be loaded"],
  ])("that lead nowhere load, fail validation and are saved unchanged", async (files, reason) => {
    const model: any = await (await treeWorkspace({ "a.xmi": linking("b.xmi"), ...files })).workspace.load("a.xmi");
    expect(model.root.ref.eIsProxy()).toBe(true);
    expect(validate(model).map(({ message }) => message)).toEqual([expect.stringContaining(reason)]);
    expect(model.toText()).toContain('<ref href="b.xmi#k"/>');
  });

  test("a child may have a file of its own, whose faults count for its container", async () => {
    const files = {
      "a.xmi": treeXml("", '<kids href="b.xmi#/"/>'),
      "b.xmi": treeXml('s="b"', '<ref href="gone.xmi#/"/>'),
    };
    const model: any = await (await treeWorkspace(files)).workspace.load("a.xmi");
    expect([model.root.kids[0].s, model.root.kids[0].parent === model.root]).toEqual(["b", true]);
    expect(model.toText()).toContain('<kids href="b.xmi#/"/>');
    expect(validate(model).map(({ at }) => at?.file)).toEqual(["b.xmi"]);
  });

  test("never make an object contain itself", async () => {
    const model = (await treeWorkspace()).parse("", '<kids href="#/"/>');
    expect(validate(model).map(({ message }) => message)).toEqual([
      expect.stringContaining("not free to be contained"),
    ]);
  });

  test("are made between two new models", async () => {
    const { workspace, node } = await treeWorkspace();
    const far = workspace.create("far/b.xmi", [node()]);
    expect(workspace.create("near/a.xmi", [node({ ref: far.root })]).toText()).toContain('href="../far/b.xmi#/"');
  });
});

test("a file that was saved over is read again, and a link to a new file finds it", async () => {
  const { workspace, node } = await treeWorkspace({ "a.xmi": treeXml('s="old"', '<ref href="b.xmi#/"/>') });
  const old: any = await workspace.load("a.xmi");
  expect(old.root.ref.eIsProxy()).toBe(true);
  const fresh = workspace.create("fresh.xmi", [node({ s: "new" })]);
  await fresh.save("b.xmi");
  expect(old.root.ref.s).toBe("new");
  await fresh.save("a.xmi");
  expect((await workspace.load("a.xmi")).root.s).toBe("new");
});

test("find follows edits", async () => {
  const model = (await treeWorkspace()).parse("", '<kids code="a"/><kids code="b"/>');
  const [a, b] = [model.find("a"), model.find("b")];
  [a.code, b.code] = ["c", "a"];
  expect([model.find("a") === b, model.find("c") === a, model.find("b")]).toEqual([true, true, undefined]);
});

describe("names", () => {
  const host = new MemoryHost({
    "models/own.xmi": treeXml('s="own"'),
    "/kit/models/Oak.xmi": treeXml('s="oak"'),
    "/kit/metamodel/Tree.emf": TREE,
  });

  test("are looked up in ./models, then among a domain's, which is noted", async () => {
    const notes: string[] = [];
    const workspace = new Workspace({
      host,
      domains: [{ folder: "file:///kit/" }],
      onNote: ({ message }) => notes.push(message),
    });
    expect([(await workspace.load("own")).root.s, (await workspace.load("oak")).root.s]).toEqual(["own", "oak"]);
    expect(notes).toEqual(["Taking the bundled Oak.xmi."]);
    expect((await failureOf(async () => (await workspace.load("oak")).save()))[0].code).toBe("refused-write");
    expect((await failureOf(() => workspace.load("Oka.xmi")))[0].hint).toBe("Did you mean 'Oak.xmi'?");
  });

  test("the root's class can be demanded", async () => {
    const { workspace, type } = await treeWorkspace({ "a.xmi": treeXml() });
    expect((await failureOf(() => workspace.load("a.xmi", { root: type("Leaf") })))[0].code).toBe("wrong-class");
  });
});

test.each([
  ["a.xmi", "b.json", "{"],
  ["a.xmi", "b.tree", "<"],
  ["a.json", "b.tree", "<"],
  ["a.data", "b.data", "{"],
  ["tree.emf", "b.ecore", "<"],
  ["v.emf", "b.txt", "@"],
])("%s converts to %s", async (input, output, start) => {
  const { workspace } = await treeWorkspace({
    "a.xmi": treeXml(),
    "a.json": '{"eClass": "Node"}',
    "a.data": '{"eClass": "Node"}',
    "v.emf": version("a"),
  });
  await convert(workspace, input, output);
  expect(textOf(workspace, output)[0]).toBe(start);
});

test("text that does not parse leaves the open model of its name in the workspace", async () => {
  const workspace = workspaceWith();
  const first = workspace.parse("package p;", { name: "p.emf" });
  await failureOf(() => workspace.parse("package p; class {", { name: "p.emf" }));
  expect(await workspace.load("p.emf")).toBe(first);
});

test("a model's URI names its file, for saving as for loading", async () => {
  const workspace = workspaceWith({ "p.emf": "package p;" });
  const model = await workspace.load("p.emf");
  await model.save(model.uri.replace(/emf$/, "ecore"));
  expect((await workspace.load("p.ecore")).root.name).toBe("p");
});
