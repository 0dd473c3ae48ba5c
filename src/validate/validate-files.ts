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
import { asFolder, checkJsonSchema, fileNameOf } from "../formats/index.js";
import {
  filesInTree,
  foldersUnder,
  isConstraintFile,
  isModelFile,
  type Workspace,
  workspaceOf,
} from "../workspace/index.js";
import { type ValidateOptions, validate } from "./validate.js";

const MOST_LISTED = 8;

/** What `validateFiles` found in one file. */
export interface FileReport {
  readonly file: string;
  /** Whether it has no errors. It may have warnings. */
  readonly valid: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

export interface ValidateFilesOptions extends ValidateOptions {
  readonly lenient?: boolean;
  /** Called before each file is read. */
  readonly onProgress?: (file: string, done: number, total: number) => void;
}

/** The files under a folder, without hidden ones. Undefined for anything but a folder. */
function filesUnder({ host }: Workspace, path: string): string[] | undefined {
  const uri = host.toUri(path);
  if (!host.stat(uri)?.isFolder) return undefined;
  return filesInTree(foldersUnder(host, asFolder(uri))).filter((file) => !fileNameOf(file).startsWith("."));
}

function filesAt(workspace: Workspace, path: string): string[] {
  const models = filesUnder(workspace, path)?.filter((file) => isModelFile(workspace, file));
  if (models?.length === 0) throw usageError("no-models", "This folder holds no models.", undefined, { file: path });
  return models?.sort() ?? [path];
}

/** @internal A note on the OCL files in the folders that nothing applies, since "valid" says nothing about them. */
export function unusedConstraints(workspace: Workspace, paths: readonly string[]): Diagnostic[] {
  const { host, locator, options } = workspace;
  const applied = (options.constraints ?? []).map((path) => host.toUri(path));
  const unused = [...new Set(paths.flatMap((path) => filesUnder(workspace, path) ?? []))]
    .filter((uri) => isConstraintFile(uri) && !applied.includes(uri) && !locator.isBundled(uri))
    .map((uri) => host.toPath(uri));
  if (unused.length === 0) return [];
  const hint = `Add --ocl ${unused[0]}, or list such files under "constraints" in mdd.json.`;
  const message = `The constraints in ${count(unused.length, "OCL file")} were not checked.`;
  return [{ ...note("unused-constraints", message, undefined, hint), details: unused.slice(0, MOST_LISTED) }];
}

/** As `validate`, and for a model that passes, the further checks of its domain, such as the types in a game's rules. */
export async function validateFully(model: Resource<EObject>, options: ValidateOptions = {}): Promise<Diagnostic[]> {
  const found = validate(model, options);
  if (options.ocl === false || found.some(isError)) return found;
  for (const { check } of workspaceOf(model)?.locator.domains ?? []) found.push(...((await check?.(model)) ?? []));
  return found;
}

async function report(
  file: string,
  open: () => Promise<Resource<EObject>>,
  options: ValidateOptions,
): Promise<FileReport> {
  let diagnostics: readonly Diagnostic[];
  let name = file;
  try {
    const model = await open();
    name = model.name;
    const found = [...(await checkJsonSchema(model)), ...(await validateFully(model, options))];
    // A schema may refuse what the reader only warned of.
    const key = ({ code, at }: Diagnostic): string => `${code} ${at?.line}:${at?.column}`;
    const repeated = new Set(found.map(key));
    diagnostics = inReadingOrder([...model.diagnostics.filter((one) => !repeated.has(key(one))), ...found]);
  } catch (problem) {
    diagnostics = diagnosticsOf(problem);
  }
  return { file: name, valid: !diagnostics.some(isError), diagnostics };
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
    if (isConstraintFile(file)) {
      const diagnostics = inReadingOrder(workspace.constraints.check(file));
      reports.push({ file: name, valid: !diagnostics.some(isError), diagnostics });
      continue;
    }
    reports.push(await report(name, () => workspace.load(file, { lenient: options.lenient }), options));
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
    model = workspace.parse(JSON.stringify(data, null, 2) ?? "", { name: "<data>.json" });
    return model;
  };
  const result = await report("<data>.json", open, options);
  if (model) workspace.close(model);
  return result;
}
