import { type Command, InvalidArgumentError } from "commander";
import { findTemplate, generate, templateName } from "../../generate/index.js";
import { defaultModel, writeFiles } from "../../node/index.js";
import { defaultFolderFor } from "../../node/write-files.js";
import { checkInput } from "../check-input.js";
import {
  assignments,
  loadModel,
  openWorkspace,
  type WorkspaceFlags,
  withExamples,
  withWorkspaceOptions,
} from "../options.js";
import { showProgress } from "../terminal.js";
import { printReport, type WriteFlags, withWriteOptions } from "../write-report.js";

interface GenerateFlags extends WorkspaceFlags, WriteFlags {
  template: string;
  output?: string;
  set?: Record<string, string>;
  strict?: boolean;
}

function folderName(text: string): string {
  if (text === "-" || text === "") throw new InvalidArgumentError("A template gives files, so it needs a folder.");
  return text;
}

export function addGenerate(program: Command): void {
  const command = program
    .command("generate")
    .description("write code or text from a model, with a template")
    .argument("[model]", "by default the one in mdd.json, or the only one in the folder, or a bundled example")
    .requiredOption(
      "-t, --template <name|dir>",
      "a bundled template (java, typescript, json-schema, docs, …), or a folder of .ejs files",
    )
    .option("-o, --output <dir>", "where the files go (default: generated/NAME)", folderName)
    .option("--set <name=value>", "a setting that the template declares; may repeat", assignments)
    .option("--strict", "stop if the model breaks a constraint");
  withExamples(withWorkspaceOptions(withWriteOptions(command)), [
    "mdd generate --template java",
    "mdd generate backgammon.xml --template java --set package=org.example.game -o src/generated",
    "mdd generate shop.xmi --template ./report",
    "mdd generate shop.ecore --template typescript -o src/shop --check",
  ]).action(async (path: string | undefined, flags: GenerateFlags) => {
    const workspace = await openWorkspace(flags);
    // Looked up before the model is read, so that a mistyped name is answered at once.
    const name = templateName(findTemplate(workspace.locator, flags.template));
    const model = await loadModel(workspace, path ?? (await defaultModel(workspace)), flags);
    checkInput(model, flags.strict);
    showProgress("Generating…");
    const files = await generate(model, { template: flags.template, settings: flags.set });
    const folder = flags.output ?? defaultFolderFor(name);
    const options = { force: flags.force, dryRun: flags.dryRun || flags.check, template: name };
    printReport(await writeFiles(files, folder, options), folder, folder, flags);
  });
}
