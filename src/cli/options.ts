// The options that several commands share, and what they lead to.
import { type Command, InvalidArgumentError } from "commander";
import type { Resource } from "../ecore/index.js";
import { Workspace } from "../node/index.js";
import { printDiagnostics, showProgress } from "./terminal.js";

const LONGEST_SECONDS = 1_000_000;

export interface WorkspaceFlags {
  metamodel?: string[];
  map?: Record<string, string>;
  lenient?: boolean;
}

/** Reads an option that may repeat. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Reads a `NAME=VALUE` option that may repeat. */
export function assignments(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const equals = text.indexOf("=");
  if (equals <= 0) throw new InvalidArgumentError("It needs the form NAME=VALUE.");
  return { ...earlier, [text.slice(0, equals)]: text.slice(equals + 1) };
}

/** Reads an option that is a whole number. */
export function wholeNumber(least: number, most = Number.POSITIVE_INFINITY): (text: string) => number {
  const bounds = Number.isFinite(most) ? ` from ${least} to ${most}` : `, ${least} or more`;
  return (text) => {
    const number = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (number >= least && number <= most) return number;
    throw new InvalidArgumentError(`It must be a whole number${bounds}.`);
  };
}

/** Reads an option that is a time. */
export function seconds(text: string): number {
  const number = /^(\d+\.?\d*|\.\d+)s?$/.test(text) ? Number.parseFloat(text) : 0;
  if (number > 0 && number <= LONGEST_SECONDS) return number;
  throw new InvalidArgumentError("It must be a number of seconds, such as 10 or 0.5.");
}

export function withWorkspaceOptions(
  command: Command,
  metamodelHelp = "a metamodel (.ecore, .emf, .xsd); may repeat",
): Command {
  return command
    .option("-m, --metamodel <file>", metamodelHelp, repeated)
    .option("--map <prefix=dir>", "find URIs that start with PREFIX in DIR; may repeat", assignments)
    .option("--lenient", "load what can be loaded, and list what was skipped");
}

export function withExamples(command: Command, examples: readonly string[]): Command {
  return command.addHelpText("after", `\nExamples:\n${examples.map((example) => `  ${example}`).join("\n")}`);
}

export async function openWorkspace({ metamodel = [], map }: WorkspaceFlags): Promise<Workspace> {
  const workspace = await Workspace.open({ map, onNote: (note) => printDiagnostics([note]) });
  for (const path of metamodel) await workspace.loadMetamodel(path);
  return workspace;
}

/** The help for `-m` in the commands that read ATL. */
export const NAMED_METAMODEL_HELP = "a metamodel, or NAME=FILE for the one that ATL calls NAME; may repeat";

/** As `openWorkspace`, where `-m` may also be `NAME=FILE`. Gives those files by their names. */
export async function openWithNames(
  flags: WorkspaceFlags,
): Promise<{ workspace: Workspace; metamodels: Record<string, string> }> {
  const { metamodel: given = [] } = flags;
  const named = given.filter((text) => /^[^=/\\]+=/.test(text));
  const metamodels = named.reduce<Record<string, string>>((all, text) => assignments(text, all), {});
  const metamodel = [...given.filter((text) => !named.includes(text)), ...Object.values(metamodels)];
  return { workspace: await openWorkspace({ ...flags, metamodel }), metamodels };
}

/** Loads a model and prints its warnings. All that a lenient load skipped is listed. */
export async function loadModel(
  workspace: Pick<Workspace, "load">,
  path: string,
  { lenient }: WorkspaceFlags,
): Promise<Resource> {
  showProgress(`Reading ${path}…`);
  const model = await workspace.load(path, { lenient });
  printDiagnostics(model.diagnostics, lenient ? Number.POSITIVE_INFINITY : undefined);
  return model;
}
