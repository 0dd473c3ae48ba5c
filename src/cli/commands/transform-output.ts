import { join } from "node:path";
import { error, inputError, MddError, usageError } from "../../diagnostics/index.js";
import { type EObject, isA, type Resource } from "../../ecore/index.js";
import { OBSTACLES, occupantOf } from "../../node/write-obstacles.js";
import {
  type Chain,
  type Destinations,
  isOnlyOutput,
  placeOutputs,
  type TransformResult,
} from "../../transform/index.js";
import { companionFiles, type OutputFile, outputFile, type Workspace } from "../../workspace/index.js";
import { printDiagnostics } from "../terminal.js";

export interface OutputFlags {
  out?: Record<string, string>;
  output?: string;
  trace?: string;
}

const LOSSES = ["dropped-value", "not-copied"];

/** Standard output takes the only output, and is no folder for several. */
export function destinationsOf(names: readonly string[], { out = {}, output = "-" }: OutputFlags): Destinations {
  const path = output !== "-" || isOnlyOutput(names, out) ? output : undefined;
  return placeOutputs(names, out, path, (name) => `Pass --out ${name}=FILE, or a folder with -o.`);
}

/** A trace links to the inputs and the outputs, so each must be a file, and stay one of its own. */
export function checkTraceable({ host }: Workspace, { trace }: OutputFlags, inputs: string[], outputs: string[]): void {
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
export function checkLossless(
  { host }: Workspace,
  { diagnostics }: TransformResult,
  inputs: Iterable<Resource>,
  outputs: readonly string[],
): void {
  const outputUris = outputs.filter((path) => path !== "-").map((path) => host.toUri(path));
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

/** A path of `writeTo` is the transformation's choice, so it may well be that of a file which the user has not thought of. */
function textFile(
  chain: Chain,
  { path, text }: TransformResult["files"][number],
  destinations: Destinations,
): OutputFile {
  const { host } = chain.workspace;
  const { folder, isFolderNamed, paths } = destinations;
  const uri = host.toUri(`${folder}/${path}`);
  const bytes = Buffer.from(text);
  checkReplaceable(chain, uri);
  const occupant = occupantOf(folder, path);
  if (occupant && (occupant.kind !== "file" || occupant.path !== path)) {
    const at = { file: join(folder, occupant.path) };
    throw inputError("refused-write", OBSTACLES[occupant.kind], at, "Move it away, or choose another folder.");
  }
  if (occupant && !isFolderNamed && !bytes.equals(host.read(uri, bytes.length + 1))) {
    const naming = [...Array.from(paths.keys(), (name) => `--out ${name}=FILE`), "-o FOLDER"].join(" ");
    const hint = `Nothing was written. Move it away, or name the folder in which files may be replaced: ${naming}.`;
    throw inputError("refused-write", "'writeTo' would replace this file.", { file: host.toPath(uri) }, hint);
  }
  return { uri, content: [bytes] };
}

/** Writes all of the files or none. */
export async function save(
  chain: Chain,
  result: TransformResult,
  destinations: Destinations,
  trace?: string,
): Promise<void> {
  const { host } = chain.workspace;
  printDiagnostics(result.diagnostics);
  const fileFor = (model: Resource<EObject>, path: string): OutputFile =>
    outputFile(model, host.toUri(path), path === "-" ? { format: "xml" } : {});
  const models = Object.entries(result.targets).flatMap(([name, model]) => {
    const path = destinations.paths.get(name) as string;
    if (path !== "-") checkReplaceable(chain, host.toUri(path), model);
    return [fileFor(model, path), ...companionFiles(model, host.toUri(path))];
  });
  if (trace !== undefined) models.push(fileFor(await chain.traceModel(trace), trace));
  if (trace !== undefined) checkReplaceable(chain, host.toUri(trace));
  const files = [...models, ...result.files.map((file) => textFile(chain, file, destinations))];
  const taken = new Set<string>();
  const twice = files.find(({ uri }) => taken.size === taken.add(uri).size);
  if (twice)
    throw usageError("same-output", "Two results would go to this file.", undefined, { file: host.toPath(twice.uri) });
  await host.write(files);
}
