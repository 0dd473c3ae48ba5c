import { quoteList, usageError } from "../diagnostics/index.js";

/** Where each output goes, and the folder under which `writeTo` stays. */
export interface Destinations {
  readonly paths: ReadonlyMap<string, string>;
  readonly folder: string;
  /** Whether `output` names that folder. */
  readonly isFolderNamed: boolean;
}

/** Whether there is one output and `out` has no file for it. Then `output` is its file, and otherwise a folder. */
export function isOnlyOutput(names: readonly string[], out: Readonly<Record<string, string>>): boolean {
  return names.length === 1 && !Object.hasOwn(out, names[0] as string);
}

/** `hintFor` says how to give a file for an output that has none. */
export function placeOutputs(
  names: readonly string[],
  out: Readonly<Record<string, string>>,
  output: string | undefined,
  hintFor: (name: string) => string,
): Destinations {
  if (output && isOnlyOutput(names, out)) {
    const folder = output.replace(/[^/\\]*$/, "") || ".";
    return { paths: new Map(names.map((name) => [name, output])), folder, isFolderNamed: false };
  }
  const missing = names.filter((name) => !Object.hasOwn(out, name));
  if (missing.length > 0 && !output) {
    const hint = hintFor(missing[0] as string);
    throw usageError("missing-output", `No file is given for ${quoteList(missing, "and")}.`, hint);
  }
  const inFolder = missing.map((name) => [name, `${output}/${name.replace(/[/\\]/g, "_")}.xmi`] as const);
  return { paths: new Map([...inFolder, ...Object.entries(out)]), folder: output || ".", isFolderNamed: !!output };
}
