import { type Command, Option } from "commander";
import { inputError, usageError } from "../../diagnostics/index.js";
import { DIAGRAM_FORMATS, type DiagramOptions, diagram, diagramFormatOf } from "../../diagram/index.js";
import { encodeText } from "../../formats/index.js";
import {
  loadModel,
  openWorkspace,
  repeated,
  type WorkspaceFlags,
  wholeNumber,
  withExamples,
  withWorkspaceOptions,
} from "../options.js";
import { showProgress } from "../terminal.js";

interface DiagramFlags extends WorkspaceFlags, DiagramOptions {
  output: string;
}

async function run(input: string, flags: DiagramFlags): Promise<void> {
  if (flags.depth !== undefined && flags.focus === undefined) {
    throw usageError("wrong-call", "--depth says how far to go from a focus.", "Add --focus NAME.");
  }
  const workspace = await openWorkspace(flags);
  const uri = workspace.host.toUri(flags.output);
  const format = flags.format ?? diagramFormatOf(uri);
  const model = await loadModel(workspace, input, flags);
  showProgress("Drawing…");
  const text = await diagram(model, { ...flags, format });
  showProgress(null);
  const replaced = flags.output === "-" ? undefined : [model, ...workspace.resources].find((read) => read.uri === uri);
  if (replaced) {
    const message = "The diagram would replace a file that it is drawn from.";
    throw inputError("refused-write", message, { file: replaced.name }, "Give -o another file.");
  }
  await workspace.host.write([{ uri, content: encodeText([text]) }]);
}

export function addDiagram(program: Command): void {
  const command = program
    .command("diagram")
    .description("draw a metamodel as classes, or a model as objects")
    .argument("<input>", "a file, the name of a bundled model, or - for standard input")
    .option("-o, --output <file>", "its extension gives the format: .svg, .mmd or .dot; - is standard output", "-")
    .addOption(new Option("--format <format>", "the format, whatever the extension").choices(DIAGRAM_FORMATS))
    .option("--focus <name>", "draw only this class, package or object, and its neighbours; may repeat", repeated)
    .option("--depth <n>", "how many lines away a neighbour may be (default: 1)", wholeNumber(0))
    .option("--objects", "draw plain objects, also for a metamodel or a game");
  withExamples(withWorkspaceOptions(command), [
    "mdd diagram library.ecore -o library.svg",
    "mdd diagram chess.xml -o chess.svg",
    "mdd diagram boardgame --focus Rules --depth 1 -o rules.mmd",
  ]).action(run);
}
