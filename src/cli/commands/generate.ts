import { join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { count } from "../../diagnostics/index.js";
import { findTemplate, generate, templateName } from "../../generate/index.js";
import { defaultModel, type WriteReport, writeFiles } from "../../node/index.js";
import {
  assignments,
  checkInput,
  loadModel,
  openWorkspace,
  type WorkspaceFlags,
  withExamples,
  withWorkspaceOptions,
} from "../options.js";
import { printResult, showProgress } from "../terminal.js";

interface GenerateFlags extends WorkspaceFlags {
  template: string;
  output?: string;
  set?: Record<string, string>;
  strict?: boolean;
  force?: boolean;
}

function folderName(text: string): string {
  if (text === "-" || text === "") throw new InvalidArgumentError("A template gives files, so it needs a folder.");
  return text;
}

function summary({ written, unchanged, removed }: WriteReport, folder: string): string {
  const parts = [`${count(written.length, "file")} written`];
  if (unchanged.length > 0) parts.push(`${unchanged.length} unchanged`);
  if (removed.length > 0) parts.push(`${removed.length} removed`);
  return `${folder}: ${parts.join(", ")}.`;
}

export function addGenerate(program: Command): void {
  const command = program
    .command("generate")
    .description("write code or text from a model, with a template")
    .argument("[model]", "by default the one in mdd.json, or the only one in the folder, or a bundled example")
    .requiredOption("-t, --template <name|dir>", "a bundled template (java, summary), or a folder of .ejs files")
    .option("-o, --output <dir>", "where the files go (default: generated/NAME)", folderName)
    .option("--set <name=value>", "a setting that the template declares; may repeat", assignments)
    .option("--strict", "stop if the model breaks a constraint")
    .option("--force", "also overwrite files that were edited by hand, or that mdd did not write");
  withExamples(withWorkspaceOptions(command), [
    "mdd generate --template java",
    "mdd generate backgammon.xml --template java --set package=org.example.game -o src/generated",
    "mdd generate shop.xmi --template ./report",
  ]).action(async (path: string | undefined, flags: GenerateFlags) => {
    const workspace = await openWorkspace(flags);
    // Looked up before the model is read, so that a mistyped name is answered at once.
    const name = templateName(findTemplate(workspace.locator, flags.template));
    const model = await loadModel(workspace, path ?? (await defaultModel(workspace)), flags);
    checkInput(model, flags.strict);
    showProgress("Generating…");
    const files = await generate(model, { template: flags.template, settings: flags.set });
    const folder = flags.output ?? join("generated", name);
    printResult(summary(await writeFiles(files, folder, { force: flags.force, template: name }), folder));
  });
}
