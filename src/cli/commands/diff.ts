import type { Command } from "commander";
import { usageError } from "../../diagnostics/index.js";
import { type Difference, diff } from "../../diff/diff.js";
import { formatDiff, formatDiffInColour } from "../../diff/format.js";
import type { Resource } from "../../ecore/index.js";
import { loadModel, openWorkspace, type WorkspaceFlags, withExamples, withWorkspaceOptions } from "../options.js";
import { hasColour, printDiagnostics, printResult, showProgress } from "../terminal.js";

interface DiffFlags extends WorkspaceFlags {
  json?: boolean;
  git?: boolean;
}

/** How git names the missing side of a file that was added or deleted. */
const NO_FILE = "/dev/null";

function print(differences: readonly Difference[], { json, git }: DiffFlags): void {
  showProgress(null);
  const plain = (key: string, value: unknown): unknown => (key === "object" ? undefined : value);
  if (json) printResult(JSON.stringify({ changes: differences }, plain, 2));
  else if (differences.length > 0)
    printResult((hasColour(process.stdout) ? formatDiffInColour : formatDiff)(differences));
  else if (git || process.stdout.isTTY) printResult("The models are the same.");
}

/** Git passes temporary copies. Each is read as if it stood at its own path, where its metamodel and its links are. */
async function readVersion(path: string, copy: string, flags: DiffFlags): Promise<Resource> {
  const workspace = await openWorkspace(flags);
  if (copy === NO_FILE) return workspace.create(path);
  const model = workspace.parse(workspace.readSource(copy).source.text, { name: path, lenient: flags.lenient });
  printDiagnostics(model.diagnostics);
  return model;
}

/** The arguments are `PATH OLD OLD-HASH OLD-MODE NEW NEW-HASH NEW-MODE [NEW-PATH …]`, or `PATH` for a conflict. */
async function runForGit(args: readonly string[], flags: DiffFlags): Promise<void> {
  const [path = "", oldCopy, , , newCopy, , , newPath = path] = args;
  if (args.length === 1) return printResult(`* Unmerged path ${path}`);
  if (oldCopy === undefined || newCopy === undefined || args.length < 7)
    throw usageError(
      "wrong-call",
      "--git takes the seven arguments that git gives a diff driver.",
      "To compare two files, leave it out.",
    );
  const differences = diff(await readVersion(path, oldCopy, flags), await readVersion(newPath, newCopy, flags));
  if (!flags.json) printResult(`diff --mdd a/${path} b/${newPath}`);
  print(differences, flags);
}

async function run(files: string[], flags: DiffFlags): Promise<void> {
  if (flags.git) return runForGit(files, flags);
  const [first, second] = files;
  if (first === undefined || second === undefined || files.length > 2)
    throw usageError("wrong-call", `Give two models to compare, not ${files.length}.`, "Add --help for some examples.");
  if (first === "-" && second === "-") throw usageError("wrong-call", "Only one model can come from standard input.");
  const workspace = await openWorkspace(flags);
  const [before, after] = [await loadModel(workspace, first, flags), await loadModel(workspace, second, flags)];
  showProgress("Comparing…");
  const differences = diff(before, after);
  if (differences.length > 0) process.exitCode = 1;
  print(differences, flags);
}

export function addDiff(program: Command): void {
  const command = program
    .command("diff")
    .description("say what was changed between two models; exit status 1 if they differ")
    .usage("[options] <old> <new>")
    .argument("<files...>", "each a file, the name of a bundled model, or - for standard input")
    .option("--json", "print the changes as JSON")
    .option("--git", "act as git's diff driver: take its arguments, and end with status 0");
  withExamples(withWorkspaceOptions(command), [
    "mdd diff old.ecore new.ecore",
    "mdd diff chess.xml chess.json --json",
    "git config diff.mdd.command 'mdd diff --git'",
  ]).action(run);
}
