import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Workspace } from "../../src/index.js";
import { folderWith, MDD, PROJECT, SHARED } from "./cli.js";

const CORPUS = join(SHARED, "corpus");

/** Runs one of the acceptance checks on the built command. */
export function runCheck(name: string) {
  const env = { ...process.env, MDD: `"${process.execPath}" "${MDD}"` };
  const { status, stdout, stderr } = spawnSync(join(SHARED, "check", name), { cwd: PROJECT, env, encoding: "utf8" });
  const lines = (stdout + stderr).trim().split("\n");
  console.log(`${name}: ${lines.at(-1)}`);
  return { status, score: lines.at(-1) ?? "", failures: lines.slice(0, -1) };
}

/** A copy of the corpus that a test may write into. */
export function corpusCopy() {
  const root = join(folderWith().path, "corpus");
  execFileSync("cp", ["-r", "--no-preserve=mode", CORPUS, root]);
  return root;
}

export async function openEntry({ folder, path, metamodels }) {
  const workspace = new Workspace({ folder });
  for (const metamodel of metamodels) await workspace.loadMetamodel(metamodel);
  return workspace.load(path);
}

/** The corpus's entries of some kinds, with their files as paths below `root`. */
export function corpusEntries(kinds: readonly string[], root = CORPUS) {
  return JSON.parse(readFileSync(join(CORPUS, "manifest.json"), "utf8"))
    .filter(({ kind }) => kinds.includes(kind))
    .map((entry) => {
      const folder = join(root, entry.repo.replace("/", "+"));
      return {
        ...entry,
        folder,
        path: join(folder, entry.file),
        metamodels: entry.metamodels.map((file) => join(folder, file)),
      };
    });
}
