import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { toJSONSchema } from "zod/mini";
import { build, init, Workspace, writeFiles } from "../../src/index.js";
import { projectSchema } from "../../src/node/project-schema.js";
import * as z from "../../src/workspace/settings-schema.js";
import { folderWith, PROJECT } from "../support/cli.js";
import { failureOf } from "../support/workspace.js";

const readJson = (path) => JSON.parse(readFileSync(join(PROJECT, path), "utf8"));

test("the published schema is that of the code: run vitest with -u after a change", async () => {
  const schema = { title: "mdd.json", ...toJSONSchema(projectSchema(z).schema) };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(join(PROJECT, "mdd.schema.json"));
});

test("it accepts the projects that come with mdd, and no unknown key", () => {
  const accepts = new Ajv().compile(readJson("mdd.schema.json"));
  const folders = [".", "starters/language", "starters/game", "test/stored/1"];
  expect(folders.filter((folder) => !accepts(readJson(`${folder}/mdd.json`)))).toEqual([]);
  expect(accepts({ steps: [{ run: "validate", template: "t" }] })).toBe(false);
});

test.each([
  ['{ "version": 2, "new": 1 }', "3 This file has format version 2, and this mdd reads version 1. Update mdd."],
  ['{ "version": "1" }', "3 Expected 1 here."],
  ['{ "stpes": [] }', "3 There is no setting 'stpes'. Did you mean 'steps'?"],
  ['{ "steps": [{ "run": "generat" }] }', /^15 Expected 'validate', .* here. Did you mean 'generate'\?/],
  ['{ "steps": [{}] }', /^13 The setting 'run' is missing here. It may be 'validate', /],
  ['{ "steps": [{ "run": "generate" }] }', "13 The setting 'template' is missing here."],
  ['{ "steps": [{ "run": "validate", "model": "a" }] }', "34 The setting 'model' does not belong here."],
  ['{ "steps": [{ "run": "convert", "output": "" }] }', "33 This cannot be empty."],
  ['{ "steps": [{ "run": "transform", "output": "a" }] }', /^13 A transform step needs either 'to'/],
  ['{ "steps": [{ "run": "transform", "to": "a" }] }', "13 A transform step needs 'output' or 'out'."],
])("%s is refused", async (text, fault) => {
  const found = await failureOf(() => Workspace.open({ folder: folderWith({ "mdd.json": text }).path }));
  expect(found).toHaveLength(1);
  expect([found[0].at.column, found[0].message, found[0].hint].filter(Boolean).join(" ")).toMatch(fault);
});

// The files in test/stored/1 are as release 0.1 took and wrote them. They must never change.
describe("a project of format version 1", () => {
  function stored() {
    const folder = folderWith();
    cpSync(join(PROJECT, "test/stored/1"), folder.path, { recursive: true });
    return folder;
  }

  test("builds, knows its earlier files by their record, and keeps its region", async () => {
    const { path, read } = stored();
    writeFileSync(
      join(path, "shop.xmi"),
      read("shop.xmi")
        .replace("Corner", "Market")
        .replace(/<books.*Emma.*/, ""),
    );
    expect(await build({ folder: path })).toEqual({
      written: ["shop.json", "copy.xmi", "named.xmi", "sign.xmi", "shop.txt", "shop.mmd"].map((name) => `out/${name}`),
      unchanged: ["out/Kim.txt"],
      removed: ["out/Emma.txt"],
    });
    expect(read("out/shop.txt")).toBe("Hello, Market\n# mdd:begin notes\nWritten by hand.\n# mdd:end\n");
  });

  test("has a value for each key that mdd.json can have", () => {
    const { steps, ...rest } = readJson("test/stored/1/mdd.json");
    const keysOf = (part) => Object.keys(part).filter((key) => !/^(\{\}|\[\])$/.test(JSON.stringify(part[key])));
    const { properties } = readJson("mdd.schema.json");
    expect(["steps", ...keysOf(rest)].sort()).toEqual(Object.keys(properties).sort());
    for (const { properties: keys } of properties.steps.items.oneOf) {
      const used = steps.filter(({ run }) => run === keys.run.const).flatMap(keysOf);
      expect(new Set(used)).toEqual(new Set(Object.keys(keys)));
    }
  });

  test("lets a program replace the file that it wrote with no template", async () => {
    const report = await writeFiles([{ path: "plain.txt", text: "new" }], join(stored().path, "out"));
    expect(report).toEqual({ written: ["plain.txt"], unchanged: [], removed: [] });
  });

  test.each(["mdd.json", ".mdd-generated.json", "out/.mdd-generated.json", "templates/pages/template.json"])(
    "is refused if %s is of a later version, even with force",
    async (file) => {
      const { path, read } = stored();
      writeFileSync(join(path, file), read(file).replace('"version": 1', '"version": 2, "more": 1'));
      expect(await failureOf(() => build({ folder: path, force: true }))).toMatchObject([
        { message: expect.stringContaining("has format version 2"), hint: "Update mdd.", at: { file } },
      ]);
    },
  );

  test("removes the files of a step that has gone", async () => {
    const { path, read } = stored();
    const project = JSON.parse(read("mdd.json"));
    writeFileSync(join(path, "mdd.json"), JSON.stringify({ ...project, steps: project.steps.toSpliced(2, 1) }));
    expect((await build({ folder: path })).removed).toEqual(["out/copy.xmi"]);
  });

  test("still sees an edit by hand", async () => {
    const { path } = stored();
    writeFileSync(join(path, "out/Kim.txt"), "mine");
    expect(await failureOf(() => build({ folder: path }))).toMatchObject([{ code: "refused-write" }]);
  });
});

describe("build", () => {
  async function project(steps, files = {}) {
    const folder = folderWith(files);
    await init({ folder: folder.path });
    const setSteps = (steps) =>
      writeFileSync(
        join(folder.path, "mdd.json"),
        JSON.stringify({ ...JSON.parse(folder.read("mdd.json")), steps }, null, 1),
      );
    setSteps(steps);
    return { ...folder, setSteps, build: (options = {}) => build({ folder: folder.path, ...options }) };
  }
  const toList = { run: "transform", to: "Shopping", output: "out/list.xmi" };

  test("a step reads what an earlier one gave, even in a dry run", async () => {
    const steps = [
      toList,
      { run: "validate", paths: ["out"] },
      { run: "generate", model: "out/list.xmi", template: "t" },
    ];
    const { build, read } = await project(steps, { "t/a.ejs": "<%= root.items[1].amount %>" });
    expect((await build({ dryRun: true })).written).toEqual(["out/list.xmi", "generated/t/a"]);
    expect(() => read("out/list.xmi")).toThrow("ENOENT");
    await build();
    expect(read("generated/t/a")).toBe("450");
  });

  test("rules import the types that an earlier step generates, not those on disk", async () => {
    const note = (feature) =>
      `@namespace(uri="urn:note", prefix="note") package Note; class Page { attr String ${feature}; }`;
    const rules = (feature) => `import { defineRules } from "mdd";
      import { Note } from "./deep/types/note.js";
      export default defineRules({ from: "Cookbook", to: Note }, ({ rule }) => {
        rule("Page", { from: "Recipe", to: Note.Page, bind: ({ name }) => ({ ${feature}: name }) });
      });`;
    const { build, path, read } = await project([
      { run: "generate", model: "note.emf", template: "typescript", output: "deep/types" },
      { run: "transform", with: "rules.ts", output: "pages.json" },
    ]);
    for (const feature of ["title", "heading"]) {
      writeFileSync(join(path, "note.emf"), note(feature));
      writeFileSync(join(path, "rules.ts"), rules(feature));
      await build();
      expect(read("pages.json")).toContain(`"${feature}"`);
    }
  });

  test("a helper imports a generated module, with what was written in its regions", async () => {
    const steps = [
      { run: "generate", template: "first", output: "deep/code" },
      { run: "generate", template: "second", output: "out" },
    ];
    const { build, path, read } = await project(steps, {
      "one.ts": "export const one = 1;",
      "first/n.ts.ejs": 'import { one } from "../../one.js";\n// mdd:begin n\nexport const n = one;\n// mdd:end\n',
      "second/helpers.mjs": 'export { n } from "../deep/code/n.js";',
      "second/a.ejs": "<%= n %>",
    });
    await build();
    expect(read("out/a")).toBe("1");
    writeFileSync(join(path, "deep/code/n.ts"), read("deep/code/n.ts").replace("= one", "= one + 1"));
    await build();
    expect(read("out/a")).toBe("2");
  });

  describe("a step that is removed", () => {
    const page = { run: "generate", template: "t", output: "deep/pages" };
    const files = { "t/a.ejs": "# mdd:begin mine\n# mdd:end\n" };

    test("takes its files, its record and its empty folders along", async () => {
      const { build, setSteps, path } = await project([page, toList], files);
      await build();
      setSteps([{ ...toList, output: "list.xmi" }]);
      const report = { written: ["list.xmi"], unchanged: [], removed: ["deep/pages/a", "out/list.xmi"] };
      expect(await build({ dryRun: true })).toEqual(report);
      expect(await build()).toEqual(report);
      expect(["deep", "out"].filter((name) => existsSync(join(path, name)))).toEqual([]);
      setSteps([{ run: "validate" }]);
      expect((await build()).removed).toEqual(["list.xmi"]);
      expect(existsSync(join(path, ".mdd-generated.json"))).toBe(false);
    });

    test.each(["mine", "# mdd:begin mine\ntext\n# mdd:end\n"])("stops the build for %j, by hand", async (text) => {
      const { build, setSteps, path, read } = await project([page], files);
      await build();
      writeFileSync(join(path, "deep/pages/a"), text);
      setSteps([toList]);
      expect(await failureOf(build)).toMatchObject([{ code: "refused-write" }]);
      expect(read("deep/pages/a")).toBe(text);
    });

    test.each([
      [{ run: "validate", paths: ["out/list.xmi"] }],
      [{ run: "convert", model: "out/list.xmi", output: "out/list.json" }],
    ])("leaves a file that %j still reads", async (step) => {
      const { build, setSteps, read } = await project([toList]);
      await build();
      setSteps([step]);
      expect((await build()).removed).toEqual([]);
      expect(read("out/list.xmi")).toContain("flour");
    });
  });

  test("one template may run on two models into one folder", async () => {
    const step = { run: "generate", template: "t", output: "out" };
    const steps = [step, { ...step, model: "metamodel/Shopping.emf", output: "./out/" }];
    const { build } = await project(steps, { "t/a.ejs": "<% file(metamodel.name, () => {}) %>" });
    await build();
    expect(await build()).toEqual({ written: [], unchanged: ["out/Cookbook", "out/ecore"], removed: [] });
  });

  test("each of several outputs goes to its file in 'out', or else into the folder", async () => {
    const atl = `module Split; create A : Cookbook, B : Cookbook from IN : Cookbook;
      rule I { from s : Cookbook!Ingredient to t : Cookbook!Ingredient in A (name <- s.name) }
      rule P { from s : Cookbook!Portion to t : Cookbook!Portion in B (amount <- s.amount) }`;
    const step = { run: "transform", with: "Split.atl", in: { IN: "kitchen" }, out: { A: "x/a.xmi" }, output: "y" };
    const { build, read } = await project([step], { "Split.atl": atl });
    await build();
    expect(read("x/a.xmi")).toContain('name="flour"');
    expect(read("y/B.xmi")).toContain('amount="200"');
  });

  test.each([
    ["'a'", "out", "a"],
    ["'a'.writeTo('b')", "out/b", "a"],
  ])("the query %s gives the file %s", async (query, file, text) => {
    const { build, read } = await project([{ run: "transform", with: "Q.atl", output: "out" }], {
      "Q.atl": `query Q = ${query};`,
    });
    await build();
    expect(read(file)).toBe(text);
  });

  test("a diagram step draws, in the format of its extension", async () => {
    const { build, read } = await project([{ run: "diagram", model: "Cookbook", output: "a.mmd", focus: ["Portion"] }]);
    await build();
    expect(read("a.mmd")).toMatch(/^classDiagram.*Ingredient/ms);
  });

  test.each([
    [[toList, toList], "An earlier step writes 'out/list.xmi' too."],
    [[{ ...toList, output: "models/kitchen.xmi" }], "This step would replace 'models/kitchen.xmi', which is an input."],
    [[toList, { run: "generate", template: "sight" }], "There is no template 'sight'."],
    [[{ ...toList, out: { OTHER: "a.xmi" } }], "The transformation has no output 'OTHER'."],
  ])("%j is refused at its step, even with force", async (steps, message) => {
    const { build, read } = await project(steps);
    expect(await failureOf(() => build({ force: true }))).toMatchObject([{ message, at: { file: "mdd.json" } }]);
    expect(() => read("out/list.xmi")).toThrow("ENOENT");
  });

  test("a file in the way in one folder keeps all from being written", async () => {
    const { build, read } = await project([{ run: "generate", template: "site" }, toList], { "out/list.xmi": "mine" });
    expect(await failureOf(build)).toMatchObject([{ code: "refused-write" }]);
    expect(() => read("generated/site/index.md")).toThrow("ENOENT");
  });

  test.each([
    [[{ ...toList, to: undefined, with: "transformations/Cookbook2Shopping.atl" }], "'out/list.xmi'"],
    [[toList, { run: "generate", model: "out/list.xmi", template: "t" }], "'out/list.xmi'"],
    [[{ run: "generate", template: "t" }], "the template's model of 'Shopping'"],
  ])("what a transformation makes in %j is checked, once", async (steps, result) => {
    const files = { "t/a.ejs": "a", "t/template.json": '{ "metamodels": ["Shopping"] }' };
    const { build, path } = await project(steps, files);
    writeFileSync(join(path, "metamodel/Cookbook.ocl"), "context Shopping::Item inv hasUnit: unit <> null");
    const notes = [];
    await build({ onNote: (note) => notes.push(note) });
    expect(notes).toMatchObject([
      {
        severity: "warning",
        message: "Item 'eggs' breaks the invariant 'hasUnit'.",
        at: { file: "models/kitchen.xmi", line: 5 },
        details: expect.arrayContaining([`This is in ${result}, which a transformation made.`]),
      },
    ]);
  });

  test("a broken constraint fails a validate step, and is one warning otherwise", async () => {
    const bad = '<c:Portion xmlns:c="urn:example:cookbook" amount="0"/>';
    const files = { "bad.xmi": bad, "t/a.ejs": "a" };
    const step = { run: "generate", model: "bad.xmi", template: "t" };
    const notes = [];
    await (await project([step, { ...step, output: "b" }], files)).build({ onNote: (note) => notes.push(note) });
    const errors = await failureOf((await project([{ run: "validate", paths: ["bad.xmi"] }], files)).build);
    expect(notes).toEqual(errors.map((error) => ({ ...error, severity: "warning" })));
  });
});
