// The examples of docs/transformations.md, run as they stand.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, PROJECT } from "../support/cli.js";

const PAGE = readFileSync(join(PROJECT, "docs/transformations.md"), "utf8");

/** The blocks that follow a line such as "`shop.emf`:", by that name. */
const FILES = Object.fromEntries(
  Array.from(PAGE.matchAll(/`([\w./-]+)`:\n\n```\w*\n(.*?)```/gs), ([, name, text]) => [name, text]),
);

/** Runs the first command of the page that has `word`. */
function runCommand(folder, word: string) {
  const line = PAGE.split("\n").find((text) => text.startsWith("mdd ") && text.includes(word));
  const result = folder.mdd(line.split(" ").slice(1));
  expect(result.status, result.stderr).toBe(0);
  return result;
}

test("the ATL and the TypeScript give the same model, and the trace and the explanation are as shown", () => {
  const folder = folderWith(FILES);
  expect(runCommand(folder, "validate Shop2Catalogue.atl").stderr).toBe("");
  const { stderr } = runCommand(folder, "--explain");
  const timeless = (text: string) => text.replace(/ +[\d.]+ ms| +time/g, "");
  expect(timeless(PAGE)).toContain(timeless(stderr));
  expect(runCommand(folder, "query trace.xmi").stdout).toBe("Sequence{'Catalogue', 'Entry'}\n");
  const fromAtl = folder.read("catalogue.xmi");
  expect(fromAtl).toContain('text="Emma, by Austen"');
  runCommand(folder, "shop.emf --template typescript");
  runCommand(folder, "catalogue.emf --template typescript");
  expect(runCommand(folder, "--with rules.ts")).toMatchObject({ stdout: fromAtl, stderr: "" });
});

test("the migration gives the model that is shown", () => {
  const { "migrated.xmi": migrated, ...given } = FILES;
  const folder = folderWith(given);
  expect(runCommand(folder, "--with migrate.ts").stderr).toBe("");
  expect(folder.read("migrated.xmi")).toBe(migrated);
  runCommand(folder, "validate migrated.xmi");
});
