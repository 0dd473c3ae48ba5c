import { count, error, MddError, note, usageError } from "../diagnostics/index.js";
import { extensionOf, fileNameOf, resolveUri } from "../formats/index.js";
import { isModelFile } from "../workspace/index.js";
import type { Workspace } from "./node-workspace.js";
import { readProject } from "./project.js";

const METAMODEL_EXTENSIONS = [".ecore", ".emf"];

/** The models in the working folder and in `./models`. Metamodels count only where there is nothing else. */
function modelsAtHand(workspace: Workspace): string[] {
  const { host, locator } = workspace;
  const files = [host.folder, `${host.folder}models/`]
    .flatMap((folder) => locator.filesIn(folder))
    .filter((uri) => isModelFile(workspace, uri));
  const models = files.filter((uri) => !METAMODEL_EXTENSIONS.includes(extensionOf(uri)));
  return (models.length > 0 ? models : files).map((uri) => host.toPath(uri));
}

/** The model for a call that names none: that of `mdd.json`, the only one at hand, or else a domain's example. */
export async function defaultModel(workspace: Workspace): Promise<string> {
  if (workspace.project.model !== undefined) return workspace.project.model;
  const found = modelsAtHand(workspace);
  const hint = 'Name one, or give it as "model" in mdd.json.';
  if (found.length > 1) {
    const message = `No model is named, and this folder has ${count(found.length, "model")}.`;
    throw new MddError([{ ...error("several-models", message, undefined, hint), details: found }], "usage");
  }
  if (found[0] !== undefined) {
    workspace.options.onNote?.(note("only-model", `Taking ${found[0]}, the only model here.`));
    return found[0];
  }
  for (const { folder } of workspace.locator.domains) {
    const { model } = await readProject(workspace.host, folder);
    if (model === undefined) continue;
    const uri = resolveUri(model, folder);
    workspace.options.onNote?.(
      note("bundled-model", `There is no model here, so taking the bundled ${fileNameOf(uri)}.`),
    );
    return uri;
  }
  throw usageError("no-model", "No model is named, and this folder has none.", hint);
}
