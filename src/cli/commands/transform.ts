import { type Command, Option } from "commander";
import { error, inputError, MddError, quoteList, usageError } from "../../diagnostics/index.js";
import { type EObject, isA, type Resource } from "../../ecore/index.js";
import { encodeText } from "../../formats/index.js";
import type { Workspace } from "../../node/index.js";
import { Chain, openTransformation, type Setting, type TransformResult } from "../../transform/index.js";
import { companionFiles, type OutputFile, outputFile } from "../../workspace/index.js";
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
import { printDiagnostics, printResult, showProgress } from "../terminal.js";

interface TransformFlags extends WorkspaceFlags {
  to?: string;
  with?: string;
  in?: Record<string, string>;
  out?: Record<string, string>;
  library?: Record<string, string>;
  superimpose?: string[];
  output?: string;
  trace?: string;
  explain?: boolean;
  strict?: boolean;
}

/** Where each output goes, and the folder under which `writeTo` stays. */
interface Destinations {
  readonly paths: ReadonlyMap<string, string>;
  readonly folder: string;
}

const LOSSES = ["dropped-value", "not-copied"];
const NAMED_METAMODEL = /^[^=/\\]+=/;

function destinationsOf(names: readonly string[], { out = {}, output }: TransformFlags): Destinations {
  const [only] = names;
  if (only !== undefined && names.length === 1 && !Object.hasOwn(out, only)) {
    return { paths: new Map([[only, output ?? "-"]]), folder: output?.replace(/[^/\\]*$/, "") || "." };
  }
  const missing = names.filter((name) => !Object.hasOwn(out, name));
  if (missing.length > 0 && output === undefined) {
    const hint = `Pass --out ${missing[0]}=FILE, or a folder with -o.`;
    throw usageError("missing-output", `No file is given for ${quoteList(missing, "and")}.`, hint);
  }
  const inFolder = missing.map((name) => [name, `${output}/${name.replace(/[/\\]/g, "_")}.xmi`] as const);
  return { paths: new Map([...inFolder, ...Object.entries(out)]), folder: output ?? "." };
}

/** A trace links to the inputs and the outputs, so each must be a file, and stay one of its own. */
function checkTraceable({ host }: Workspace, { trace }: TransformFlags, inputs: string[], outputs: string[]): void {
  if (trace === undefined) return;
  if ([...inputs, ...outputs].includes("-"))
    throw usageError(
      "wrong-call",
      "A trace links to files, so it needs one for each model.",
      "Name the output with -o, and read no input from -.",
    );
  const read = inputs.map((path) => host.toUri(path));
  const replaced = [trace, ...outputs].find((path) => read.includes(host.toUri(path)));
  if (replaced !== undefined)
    throw inputError(
      "refused-write",
      "This input would be replaced, and the trace links to it.",
      { file: replaced },
      "Write to another file.",
    );
}

/** An output may replace an input, as refining and migrating do, unless something of it has been left out. */
function checkLossless(
  { diagnostics }: TransformResult,
  inputs: Iterable<Resource>,
  outputUris: readonly string[],
): void {
  const replaced = [...inputs].find(({ uri }) => outputUris.includes(uri));
  if (!replaced || !diagnostics.some(({ code }) => LOSSES.includes(code))) return;
  const message = "The result would replace this input, and parts of it were left out.";
  throw new MddError([
    ...diagnostics,
    error("refused-write", message, { file: replaced.name }, "Write to another file."),
  ]);
}

/** A model may replace a model that the run has read, and a metamodel a metamodel. Anything else is a slip. */
function checkReplaceable(chain: Chain, uri: string, result?: Resource<EObject>): void {
  const role = chain.roleOf(uri);
  if (!role || (result && role === (isA(result.roots[0], "EPackage") ? "metamodel" : "model"))) return;
  const at = { file: chain.workspace.host.toPath(uri) };
  throw inputError(
    "refused-write",
    `A result would replace this ${role}, which the run uses.`,
    at,
    "Write to another file.",
  );
}

/** Writes all of the files or none. */
async function save(
  chain: Chain,
  result: TransformResult,
  { paths, folder }: Destinations,
  trace?: string,
): Promise<void> {
  const { host } = chain.workspace;
  printDiagnostics(result.diagnostics);
  const fileFor = (model: Resource<EObject>, path: string): OutputFile =>
    outputFile(model, host.toUri(path), path === "-" ? { format: "xml" } : {});
  const models = Object.entries(result.targets).flatMap(([name, model]) => {
    const path = paths.get(name) as string;
    if (path !== "-") checkReplaceable(chain, host.toUri(path), model);
    return [fileFor(model, path), ...companionFiles(model, host.toUri(path))];
  });
  if (trace !== undefined) models.push(fileFor(await chain.traceModel(trace), trace));
  const texts = result.files.map(({ path, text }) => ({
    uri: host.toUri(`${folder}/${path}`),
    content: encodeText([text]),
  }));
  for (const { uri } of texts) checkReplaceable(chain, uri);
  if (trace !== undefined) checkReplaceable(chain, host.toUri(trace));
  const files = [...models, ...texts];
  const taken = new Set<string>();
  const twice = files.find(({ uri }) => taken.size === taken.add(uri).size);
  if (twice)
    throw usageError("same-output", "Two results would go to this file.", undefined, { file: host.toPath(twice.uri) });
  await host.write(files);
}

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
  const setting: Setting = { metamodels, libraries, superimpose };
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
    const result = await chain.follow(input, flags.to, setting, flags.trace === undefined ? undefined : flags.output);
    return save(chain, result, destinationsOf(Object.keys(result.targets), flags), flags.trace);
  }

  const transformation = await openTransformation(workspace, flags.with, setting);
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
