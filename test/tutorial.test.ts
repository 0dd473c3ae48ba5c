import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { generate, validate, Workspace } from "../src/index.js";
import { projectWith, typeErrors } from "./generators/support.js";
import { folderWith, MDD, PROJECT } from "./support/cli.js";

const bundled = (path: string) => readFileSync(join(PROJECT, path), "utf8");

/** Each listing, with the file that the line before it ends in. */
const LISTINGS = Array.from(
  bundled("docs/tutorial.md").matchAll(/^(?:.*`(.+)`:\n\n)?```(\w+)\n([\s\S]*?)^```/gm),
  ([, file, language, text]) => ({ file, language, text }),
);

/** Stands in for tsx, on the built package. */
function runTypeScript(cwd: string, file: string) {
  const mdd = pathToFileURL(join(dirname(MDD), "index.js")).href;
  const options = { bundle: true, format: "esm", alias: { mdd, "mdd/core": mdd }, external: [mdd, "zod"] } as const;
  buildSync({ absWorkingDir: cwd, entryPoints: [file], outfile: "main.js", ...options });
  return spawnSync(process.execPath, ["main.js"], { cwd, encoding: "utf8", env: {} });
}

function patched(text: string, diff: string) {
  const side = (sign: string) =>
    diff
      .split("\n")
      .flatMap((line) => (line[0] === sign || line[0] === " " ? line.slice(1) : []))
      .join("\n");
  expect(text.split(side("-")), diff).toHaveLength(2);
  return text.replace(side("-"), () => side("+"));
}

test("the tutorial, followed from top to bottom, prints what it shows", { timeout: 120_000 }, () => {
  const { path, read, mdd } = projectWith({});
  for (const { file, language, text } of LISTINGS) {
    if (language !== "console") {
      mkdirSync(dirname(join(path, file)), { recursive: true });
      writeFileSync(join(path, file), language === "diff" ? patched(read(file), text) : text);
      continue;
    }
    for (const [, command, shown] of text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      const [program, ...args] = Array.from(command.matchAll(/"(.*?)"|\S+/g), ([word, quoted]) => quoted ?? word);
      const { stdout, stderr, status } = program === "mdd" ? mdd(args) : runTypeScript(path, args[1]);
      expect.soft(shown.startsWith(stdout) ? stdout + stderr : stderr + stdout, command).toBe(shown);
      expect.soft(status, command).toBe(/error|difference/.test(shown) ? 1 : 0);
    }
  }
  expect(read("state-machine.svg")).toBe(bundled("docs/images/state-machine.svg"));
  const sources = readdirSync(join(path, "src"), { recursive: true }).filter((name) => name.endsWith(".ts"));
  expect(typeErrors(Object.fromEntries(sources.map((name) => [name, read(`src/${name}`)])))).toBe("");
});

test("the bundled example is the tutorial's, under namespaces of its own", async () => {
  const copies = LISTINGS.filter(({ file }) => /^(metamodel|transformations|templates)\//.test(file));
  expect(copies).toHaveLength(6);
  for (const { file, text } of copies) expect(bundled(file)).toContain(text.replace("urn:example:", "urn:mdd:"));

  const model = await new Workspace({ folder: folderWith().path }).load("turnstile");
  expect(validate(model)).toEqual([]);
  expect(await generate(model, { template: "state-machine" })).toMatchObject([
    { path: "turnstile.ts", text: expect.stringContaining('send(event: "coin" | "kick" | "push")') },
  ]);
});
