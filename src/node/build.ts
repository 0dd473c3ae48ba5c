import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Diagnostic, MddError, usageError } from "../diagnostics/index.js";
import { decodeText } from "../formats/index.js";
import { RECORD_FILE } from "../generate/index.js";
import { type Domain, positionOfSetting } from "../workspace/index.js";
import type { Steps } from "./build-steps.js";
import { readRecord } from "./generated-record.js";
import { NodeHost } from "./node-host.js";
import { Workspace } from "./node-workspace.js";
import { PROJECT_FILE } from "./project.js";
import { StagingHost } from "./staging-host.js";
import { carryOut, prune, reportOf, type WriteOptions, type WriteReport } from "./write-files.js";
import { planWrites, type WriteRequest } from "./write-plan.js";

/** Which project `build` builds, and what it may do. */
export interface BuildOptions extends WriteOptions {
  /** That of `mdd.json`. By default the current folder. */
  readonly folder?: string | undefined;
  /** Domains besides the bundled one, as for a workspace. */
  readonly domains?: readonly Domain[] | undefined;
  /** Hears the warnings. */
  readonly onNote?: ((note: Diagnostic) => void) | undefined;
  /** @internal */
  readonly host?: NodeHost;
}

/** One for each folder that the steps write to, or wrote to last time. The project's own record lists those. */
function requestsOf(steps: Steps, force: boolean | undefined): WriteRequest[] {
  const { host } = steps.workspace;
  const root = resolve(fileURLToPath(host.folder));
  const earlier = new Map(Array.from(readRecord(root, ".").build, ([path, names]) => [resolve(root, path), names]));
  const build = new Map(
    Array.from(steps.outputs, ([folder, { templates }]) => [
      relative(root, folder).replaceAll(sep, "/") || ".",
      [...new Set(templates)].sort(),
    ]),
  );
  const left = [...earlier.keys()].filter((folder) => host.stat(pathToFileURL(folder).href)?.isFolder);
  return Array.from(new Set([...steps.outputs.keys(), ...left, root]), (folder) => {
    const { files = [], templates = [] } = steps.outputs.get(folder) ?? {};
    return {
      folder,
      name: folder === root ? "." : host.toPath(pathToFileURL(folder).href),
      files,
      templates: [...templates, ...(earlier.get(folder) ?? [])],
      force,
      isInUse: (path) => steps.uses(path),
      build: folder === root ? build : undefined,
    };
  });
}

/**
 * Runs the steps in `mdd.json`. Nothing is written unless all succeed, and then as `writeFiles` would write it. The
 * report's paths start at the project's folder.
 */
export async function build(options: BuildOptions = {}): Promise<WriteReport> {
  const { domains, onNote, force } = options;
  const host = new StagingHost(options.host ?? new NodeHost(options.folder));
  const uri = host.folder + PROJECT_FILE;
  if (!host.stat(uri))
    throw usageError("no-project", `This folder has no ${PROJECT_FILE}.`, "'mdd init' starts a project.");
  const source = decodeText(PROJECT_FILE, host.read(uri));
  const workspace = await Workspace.open({ host, domains, onNote });
  const { steps = [] } = workspace.project;
  if (steps.length === 0) {
    const hint = 'Add some, such as "steps": [{ "run": "validate", "paths": ["."] }].';
    throw usageError("bad-project", "There are no steps to run.", hint, { file: PROJECT_FILE });
  }
  const runner = new (await import("./build-steps.js")).Steps(workspace);
  for (const [index, step] of steps.entries()) {
    try {
      await runner.run(step);
    } catch (problem) {
      if (!(problem instanceof MddError)) throw problem;
      const at = positionOfSetting(source, ["steps", index]);
      const placed = problem.diagnostics.map((fault) => ({ ...fault, at: fault.at ?? at }));
      throw new MddError(placed, problem.kind);
    }
  }
  const plans = planWrites(requestsOf(runner, force));
  if (!options.dryRun) {
    carryOut(plans);
    // A folder in the project that no step writes to any more goes, if nothing else is in it.
    for (const { name, dropsRecord } of plans)
      if (dropsRecord && !isAbsolute(name) && !name.startsWith(".."))
        prune(fileURLToPath(host.folder), join(name, RECORD_FILE));
  }
  const paths = (kind: keyof WriteReport): string[] =>
    plans.flatMap((plan) => reportOf(plan)[kind].map((path) => join(plan.name, path).replaceAll(sep, "/")));
  return { written: paths("written"), unchanged: paths("unchanged"), removed: paths("removed") };
}
