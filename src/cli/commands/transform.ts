import { type Command, Option } from "commander";
import { inputError, quote, usageError } from "../../diagnostics/index.js";
import type { Resource } from "../../ecore/index.js";
import { Chain, openTransformation, type Setup, type Transformation } from "../../transform/index.js";
import type { Workspace } from "../../workspace/index.js";
import { checkInput } from "../check-input.js";
import {
  assignments,
  loadModel,
  NAMED_METAMODEL_HELP,
  openWithNames,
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

async function loadInput(workspace: Workspace, path: string, flags: TransformFlags): Promise<Resource> {
  const model = await loadModel(workspace, path, flags);
  checkInput(model, flags.strict);
  return model;
}

async function followRoute(
  chain: Chain,
  model: string,
  goal: string,
  setup: Setup,
  flags: TransformFlags,
): Promise<void> {
  const { workspace } = chain;
  const { output = "-", trace } = flags;
  checkTraceable(workspace, flags, [model], [output]);
  const input = await loadInput(workspace, model, flags);
  if (output !== "-" && workspace.host.toUri(output) === input.uri) {
    const message = "The result would replace the model that it is made from.";
    throw inputError("refused-write", message, { file: input.name }, "Give -o another file.");
  }
  showProgress("Transforming…");
  const result = await chain.follow(input, goal, setup, trace === undefined ? undefined : output);
  await save(chain, result, destinationsOf(Object.keys(result.targets), flags), trace);
}

/** `paths` has the file of each input. */
async function runOne(
  chain: Chain,
  transformation: Transformation,
  paths: ReadonlyMap<string, string>,
  flags: TransformFlags,
): Promise<void> {
  const { workspace } = chain;
  transformation.checkNames("output", Object.keys(flags.out ?? {}), transformation.outputNames);
  const destinations = destinationsOf(transformation.outputNames, flags);
  const outputs = [...destinations.paths.values()];
  checkTraceable(workspace, flags, [...paths.values()], outputs);
  const inputs = new Map<string, Resource>();
  for (const [name, path] of paths) {
    await transformation.prepareInput(name);
    inputs.set(name, await loadInput(workspace, path, flags));
  }
  showProgress("Transforming…");
  await chain.run(transformation, inputs, (name) => destinations.paths.get(name));
  const result = chain.result();
  checkLossless(workspace, result, inputs.values(), outputs);
  await save(chain, result, destinations, flags.trace);
  if (chain.answer !== undefined) printResult(chain.answer);
}

function tell(text: string): void {
  showProgress(null);
  process.stderr.write(`${text}\n`);
}

async function run(model: string | undefined, flags: TransformFlags, { args }: Command): Promise<void> {
  const [, second] = args;
  if (model !== undefined && /\.(?:atl|m?ts|launch)$/.test(model)) {
    const hint = `Write: mdd transform ${model.endsWith(".launch") ? "" : `${second ?? "MODEL"} `}--with ${model}`;
    throw usageError("wrong-call", "This is a transformation, where its input is needed.", hint, { file: model });
  }
  if (second !== undefined) {
    const hint = "Name a transformation with --with, several inputs with --in NAME=FILE, and the output with -o.";
    throw usageError(
      "wrong-call",
      `Only one file may stand without an option, and ${quote(second)} is a second.`,
      hint,
    );
  }
  const { workspace, metamodels } = await openWithNames(flags);
  const chain = new Chain(workspace, { onLog: tell, onExplain: flags.explain ? tell : undefined });
  const launch = flags.with?.endsWith(".launch")
    ? (await import("../../transform/launch.js")).readLaunch(workspace, flags.with)
    : undefined;
  const setup: Setup = {
    metamodels: { ...launch?.metamodels, ...metamodels },
    libraries: { ...launch?.libraries, ...flags.library },
    superimpose: flags.superimpose ?? launch?.superimpose,
  };
  if (flags.with !== undefined) {
    const transformation = await openTransformation(workspace, launch?.transformation ?? flags.with, setup);
    return runOne(chain, transformation, transformation.nameInputs(flags.in ?? {}, model, launch?.inputs), flags);
  }
  if (flags.to !== undefined && model !== undefined) return followRoute(chain, model, flags.to, setup, flags);
  throw usageError("wrong-call", "Give a model and --to NAME, or --with FILE.", "Add --help for some examples.");
}

export function addTransform(program: Command): void {
  const command = program
    .command("transform")
    .description("transform a model with ATL or TypeScript")
    .argument("[model]", "a file, the name of a bundled model, or - for standard input")
    .allowExcessArguments()
    .addOption(
      new Option("--to <name>", "the metamodel to end at; the transformations are found").conflicts([
        "with",
        "in",
        "out",
      ]),
    )
    .option("--with <file>", "an ATL module or query, its .launch file, or rules in TypeScript")
    .option("--in <name=file>", "an input, by its name in the header; may repeat", assignments)
    .option("--out <name=file>", "an output, by its name in the header; may repeat", assignments)
    .option("--library <name=file>", "the file for 'uses NAME'; may repeat", assignments)
    .option("--superimpose <file>", "a module whose rules and helpers take over; may repeat", repeated)
    .option("-o, --output <path>", "the file of the only output; otherwise the folder for all that is written")
    .option("--trace <file>", "also save which rule made which target from which source, as a model")
    .option("--explain", "print each rule's matches and time, and the sources that no rule took")
    .option("--strict", "stop if an input breaks a constraint");
  withExamples(withWorkspaceOptions(command, NAMED_METAMODEL_HELP), [
    "mdd transform chess.xml --to gamedsl",
    "mdd transform chess.xml --to gamedsl -o chess.json",
    "mdd transform families.xmi --with Families2Persons.atl -o persons.xmi",
    "mdd transform families.xmi --with rules.ts -o persons.xmi --trace trace.xmi --explain",
    "mdd transform --with Merge.atl -m MM=shop.ecore --in A=a.xmi --in B=b.xmi --out OUT=all.xmi",
  ]).action(run);
}
