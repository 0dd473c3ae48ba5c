import {
  count,
  type Diagnostic,
  diagnosticsOf,
  inReadingOrder,
  isError,
  note,
  usageError,
} from "../diagnostics/index.js";
import type { EObject, Resource } from "../ecore/index.js";
import { asFolder, checkJsonSchema, extensionOf, fileNameOf } from "../formats/index.js";
import { filesInTree, foldersUnder, isConstraintFile, isModelFile, type Workspace } from "../workspace/index.js";
import { type ValidateOptions, validate } from "./validate.js";

const MOST_LISTED = 8;
const DATA_NAME = "<data>.json";

/** What `validateFiles` found in one file. */
export interface FileReport {
  readonly file: string;
  /** Whether it has no errors. It may have warnings. */
  readonly valid: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

/** How `validateFiles` reads and checks. */
export interface ValidateFilesOptions extends ValidateOptions {
  /** Loads what can be loaded, and reports the rest as warnings. */
  readonly lenient?: boolean | undefined;
  /** @internal The file for each name of a metamodel in ATL. */
  readonly metamodels?: Readonly<Record<string, string>> | undefined;
  /** @internal Called before each file is read. */
  readonly onProgress?: (file: string, done: number, total: number) => void;
}

/** The files under a folder, without hidden ones. Undefined for anything but a folder. */
function filesUnder({ host, locator }: Workspace, path: string): string[] | undefined {
  const uri = locator.uriOf(path);
  if (!host.stat(uri)?.isFolder) return undefined;
  return filesInTree(foldersUnder(host, asFolder(uri))).filter((file) => !fileNameOf(file).startsWith("."));
}

function filesAt(workspace: Workspace, path: string): string[] {
  const models = filesUnder(workspace, path)?.filter((file) => isModelFile(workspace, file));
  const hint = "OCL and ATL files are checked when they are named.";
  if (models?.length === 0) throw usageError("no-models", "This folder holds no models.", hint, { file: path });
  return models?.sort() ?? [path];
}

/** @internal A note on the OCL files in the folders that nothing applies, since "valid" says nothing about them. */
export function unusedConstraints(workspace: Workspace, paths: readonly string[]): Diagnostic[] {
  const { host, locator, options } = workspace;
  const applied = (options.constraints ?? []).map((path) => locator.uriOf(path));
  const unused = [...new Set(paths.flatMap((path) => filesUnder(workspace, path) ?? []))]
    .filter((uri) => isConstraintFile(uri) && !applied.includes(uri) && !locator.isBundled(uri))
    .map((uri) => host.toPath(uri));
  if (unused.length === 0) return [];
  const hint = `Add --ocl ${unused[0]}, or list such files under "constraints" in mdd.json.`;
  const message = `The constraints in ${count(unused.length, "OCL file")} were not checked.`;
  return [{ ...note("unused-constraints", message, undefined, hint), details: unused.slice(0, MOST_LISTED) }];
}

function reportOn(file: string, diagnostics: readonly Diagnostic[]): FileReport {
  return { file, valid: !diagnostics.some(isError), diagnostics };
}

/** The problems of a file of OCL or ATL. Undefined for any other. */
async function checkProgram(
  workspace: Workspace,
  file: string,
  { metamodels }: ValidateFilesOptions,
): Promise<readonly Diagnostic[] | undefined> {
  if (isConstraintFile(file)) return inReadingOrder(workspace.constraints.check(file));
  if (extensionOf(file) !== ".atl") return undefined;
  const { checkAtlFile } = await import("../transform/index.js");
  // The next file may mean another metamodel by the same name.
  return workspace.tentatively(() => checkAtlFile(workspace, file, { metamodels }));
}

/** What reading the model's text showed, and then what `validate` finds. */
async function checkFile(
  workspace: Workspace,
  file: string,
  open: () => Promise<Resource<EObject>>,
  options: ValidateOptions,
): Promise<FileReport> {
  let name = file;
  try {
    const model = await open();
    name = model.name;
    if (options.constraints !== false) for (const { prepare } of workspace.locator.domains) await prepare?.(model);
    const found = [...(await checkJsonSchema(model)), ...validate(model, options)];
    // A schema may refuse what the reader only warned of.
    const key = ({ code, at }: Diagnostic): string => `${code} ${at?.line}:${at?.column}`;
    const repeated = new Set(found.map(key));
    return reportOn(name, inReadingOrder([...model.diagnostics.filter((one) => !repeated.has(key(one))), ...found]));
  } catch (problem) {
    return reportOn(name, diagnosticsOf(problem));
  }
}

/** Loads and checks each file, and every model in each folder. A file that does not load is reported, not thrown. */
export async function validateFiles(
  workspace: Workspace,
  paths: readonly string[],
  options: ValidateFilesOptions = {},
): Promise<FileReport[]> {
  const files = [...new Set(paths.flatMap((path) => filesAt(workspace, path)))];
  const reports: FileReport[] = [];
  for (const file of files) {
    const name = file.startsWith("file:") ? workspace.host.toPath(file) : file;
    options.onProgress?.(name, reports.length, files.length);
    const open = (): Promise<Resource> => workspace.load(file, { lenient: options.lenient });
    const faults = await checkProgram(workspace, file, options);
    reports.push(faults ? reportOn(name, faults) : await checkFile(workspace, name, open, options));
  }
  return reports;
}

/** Checks data that came from elsewhere, such as the body of a request, as `validateFiles` checks a JSON file. */
export async function validateJson(
  workspace: Workspace,
  data: unknown,
  options: ValidateOptions = {},
): Promise<FileReport> {
  let model: Resource | undefined;
  const open = async (): Promise<Resource> => {
    model = workspace.parse(JSON.stringify(data, null, 2) ?? "", { name: DATA_NAME });
    return model;
  };
  const result = await checkFile(workspace, DATA_NAME, open, options);
  if (model) workspace.close(model);
  return result;
}
