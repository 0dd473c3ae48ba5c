import { type Command, Option } from "commander";
import { inputError, usageError } from "../../diagnostics/index.js";
import type { Resource } from "../../ecore/index.js";
import type { Workspace } from "../../node/index.js";
import { Chain, openTransformation, type Setup } from "../../transform/index.js";
import {
  assignments,
  checkInput,
  loadModel,
  openWorkspace,
  repeated,
  type WorkspaceFlags,
  withExamples,
  withWorkspaceOptions,
} from "../options.js";
import { printResult, showProgress } from "../terminal.js";
import { checkLossless, checkTraceable, destinationsOf, type OutputFlags, save } from "./transform-output.js";

interface TransformFlags extends WorkspaceFlags, OutputFlags {
  to?: string;
  with?: string;
  in?: Record<string, string>;
  library?: Record<string, string>;
  superimpose?: string[];
  explain?: boolean;
  strict?: boolean;
}

const NAMED_METAMODEL = /^[^=/\\]+=/;

async function loadInput(workspace: Workspace, path: string, flags: TransformFlags): Promise<Resource> {
  const model = await loadModel(workspace, path, flags);
  checkInput(model, flags.strict);
  return model;
}

async function run(model: string | undefined, flags: TransformFlags): Promise<void> {
  if (model !== undefined && /\.(?:atl|m?ts)$/.test(model)) {
    const hint = `Write: mdd transform MODEL --with ${model}`;
    throw usageError("wrong-call", "This is a transformation, where its input is needed.", hint, { file: model });
  }
  const { metamodel = [], library: libraries, superimpose } = flags;
  const workspace = await openWorkspace({
    ...flags,
    metamodel: metamodel.filter((text) => !NAMED_METAMODEL.test(text)),
  });
  const named = metamodel.filter((text) => NAMED_METAMODEL.test(text));
  const metamodels = named.reduce<Record<string, string>>((all, text) => assignments(text, all), {});
  for (const path of Object.values(metamodels)) await workspace.loadMetamodel(path);
  const setup: Setup = { metamodels, libraries, superimpose };
  const tell = (text: string): void => {
    showProgress(null);
    process.stderr.write(`${text}\n`);
  };
  const chain = new Chain(workspace, { onLog: tell, onExplain: flags.explain ? tell : undefined });

  if (flags.with === undefined) {
    if (flags.to === undefined || model === undefined) {
      throw usageError("wrong-call", "Give a model and --to NAME, or --with FILE.", "Add --help for some examples.");
    }
    checkTraceable(workspace, flags, [model], [flags.output ?? "-"]);
    const input = await loadInput(workspace, model, flags);
    if (flags.output !== undefined && flags.output !== "-" && workspace.host.toUri(flags.output) === input.uri) {
      const message = "The result would replace the model that it is made from.";
      throw inputError("refused-write", message, { file: input.name }, "Give -o another file.");
    }
    showProgress("Transforming…");
    const result = await chain.follow(input, flags.to, setup, flags.trace === undefined ? undefined : flags.output);
    return save(chain, result, destinationsOf(Object.keys(result.targets), flags), flags.trace);
  }

  const transformation = await openTransformation(workspace, flags.with, setup);
  transformation.checkNames("output", Object.keys(flags.out ?? {}), transformation.outputNames);
  const destinations = destinationsOf(transformation.outputNames, flags);
  const paths = transformation.nameInputs(flags.in ?? {}, model);
  checkTraceable(workspace, flags, [...paths.values()], [...destinations.paths.values()]);
  const inputs = new Map<string, Resource>();
  for (const [name, path] of paths) {
    await transformation.prepareInput(name);
    inputs.set(name, await loadInput(workspace, path, flags));
  }
  showProgress("Transforming…");
  await chain.run(transformation, inputs, (name) => destinations.paths.get(name));
  const result = chain.result();
  const outputUris = [...destinations.paths.values()]
    .filter((path) => path !== "-")
    .map((path) => workspace.host.toUri(path));
  checkLossless(result, inputs.values(), outputUris);
  await save(chain, result, destinations, flags.trace);
  if (chain.answer !== undefined) printResult(chain.answer);
}

export function addTransform(program: Command): void {
  const command = program
    .command("transform")
    .description("transform a model with ATL or TypeScript")
    .argument("[model]", "a file, the name of a bundled model, or - for standard input")
    .addOption(
      new Option("--to <name>", "the metamodel to end at; the transformations are found").conflicts([
        "with",
        "in",
        "out",
      ]),
    )
    .option("--with <file>", "an ATL module or query, or rules in TypeScript")
    .option("--in <name=file>", "an input, by its name in the header; may repeat", assignments)
    .option("--out <name=file>", "an output, by its name in the header; may repeat", assignments)
    .option("--library <name=file>", "the file for 'uses NAME'; may repeat", assignments)
    .option("--superimpose <file>", "a module whose rules and helpers take over; may repeat", repeated)
    .option("-o, --output <path>", "the file of the only output; otherwise the folder for all that is written")
    .option("--trace <file>", "also save which rule made which target from which source, as a model")
    .option("--explain", "print each rule's matches and time, and the sources that no rule took")
    .option("--strict", "stop if an input breaks a constraint");
  withExamples(
    withWorkspaceOptions(command, "a metamodel, or NAME=FILE for the one that the ATL calls NAME; may repeat"),
    [
      "mdd transform chess.xml --to gamedsl",
      "mdd transform chess.xml --to gamedsl -o chess.json",
      "mdd transform families.xmi --with Families2Persons.atl -o persons.xmi",
      "mdd transform families.xmi --with rules.ts -o persons.xmi --trace trace.xmi --explain",
      "mdd transform --with Merge.atl -m MM=shop.ecore --in A=a.xmi --in B=b.xmi --out OUT=all.xmi",
    ],
  ).action(run);
}
