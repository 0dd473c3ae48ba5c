import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { init } from "../../src/index.js";
import { folderWith, MDD } from "../support/cli.js";

const CHROMIUM = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);

async function newPage() {
  expect(CHROMIUM, "chromium is on the PATH").toBeDefined();
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  onTestFinished(() => browser.close());
  return browser.newPage();
}

/** Runs in the page. */
async function pipeline(files) {
  const { generate, History, MemoryHost, transform, validate, Workspace } = (globalThis as any).mdd;
  const workspace = new Workspace({ host: new MemoryHost(files), constraints: ["metamodel/Cookbook.ocl"] });
  const model = await workspace.load("models/kitchen.xmi");
  const history = new History(model);
  model.root.recipes[0].portions[0].amount = 0;
  const problems = validate(model).map(({ message, at }) => [at.line, message]);
  history.undo();
  const { target } = await transform(model, { to: "Shopping" });
  const pages = await generate(model, { template: "site" });
  return { problems, afterUndo: validate(model), list: target.toText({ format: "json" }), index: pages.at(-1).text };
}

test("mdd/core bundles with no Node built-ins, and in Chromium gives what the command gives", async () => {
  const { path, read, mdd } = folderWith();
  const files = Object.fromEntries((await init({ folder: path })).map((file) => [file, read(file)]));
  mdd(["build"]);
  // For a browser, esbuild refuses each built-in that a package does not replace.
  const { outputFiles } = await build({
    entryPoints: [join(dirname(MDD), "core.js")],
    globalName: "mdd",
    bundle: true,
    write: false,
    platform: "browser",
    logLevel: "error",
  });
  const page = await newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  expect(await page.evaluate(pipeline, files)).toEqual({
    problems: [[7, expect.stringContaining("A portion must have an amount above 0.")]],
    afterUndo: [],
    list: read("generated/shopping.json"),
    index: read("generated/site/index.md"),
  });
});

test("a chessman that two seats share is drawn in the colour of each", async () => {
  const rules = `game Towers { board grid(2, 2)  player Red  player Blue  piece Tower 'Tt' glyph '♜♜'
    action pass { say me.name }  goal Never: when stuck then draw  setup 't./.T' }`;
  const { read, mdd } = folderWith({ "towers.game": rules });
  mdd(["generate", "towers.game", "--template", "web"]);
  const page = await newPage();
  await page.setContent(read("generated/web/index.html"));
  const bodies = page.getByLabel("Board").first().locator(".chessman:not(.lines)");
  await bodies.first().waitFor();
  const fills = await bodies.evaluateAll((all) => all.map((one) => (globalThis as any).getComputedStyle(one).fill));
  expect(new Set(fills).size).toBe(2);
});
