import { count, error, MddError, note, quoteList, usageError } from "../diagnostics/index.js";
import { contentsOf } from "../ecore/index.js";
import { extensionOf, fileNameOf, resolveUri } from "../formats/index.js";
import { isModelFile } from "../workspace/index.js";
import type { Workspace } from "./node-workspace.js";
import { readProject } from "./project.js";

const METAMODEL_EXTENSIONS = [".ecore", ".emf"];
/** Other tools' files, which nobody means as a model. */
const SETTINGS_FILE = /^(\..*|pom\.xml|build\.xml|(mdd|package|package-lock|[jt]sconfig.*|biome)\.json)$/;

/** A file that names no metamodel may still fit one. One without any parts would fit by chance. */
async function readsAsModel(workspace: Workspace, uri: string): Promise<boolean> {
  try {
    return (await workspace.load(uri)).roots.some((root) => contentsOf(root).length > 0);
  } catch (problem) {
    if (problem instanceof MddError) return false;
    throw problem;
  }
}

/**
 * The models in the working folder and in `./models`, and the XML and JSON files there that were passed over.
 * Metamodels count only where there is nothing else.
 */
async function modelsAtHand(workspace: Workspace): Promise<{ found: string[]; passedOver: string[] }> {
  const { host, locator } = workspace;
  const files = [host.folder, `${host.folder}models/`].flatMap((folder) => locator.filesIn(folder));
  const declared = files.filter((uri) => isModelFile(workspace, uri));
  const models = declared.filter((uri) => !METAMODEL_EXTENSIONS.includes(extensionOf(uri)));
  const doubtful = files.filter(
    (uri) =>
      models.length === 0 && [".xml", ".json"].includes(extensionOf(uri)) && !SETTINGS_FILE.test(fileNameOf(uri)),
  );
  for (const uri of doubtful) if (await readsAsModel(workspace, uri)) models.push(uri);
  const paths = (uris: readonly string[]): string[] => uris.map((uri) => host.toPath(uri));
  return { found: paths(models.length > 0 ? models : declared), passedOver: paths(doubtful) };
}

/** The model for a call that names none: that of `mdd.json`, the only one at hand, or else a domain's example. */
export async function defaultModel(workspace: Workspace): Promise<string> {
  if (workspace.project.model !== undefined) return workspace.project.model;
  const { found, passedOver } = await modelsAtHand(workspace);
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
    const message = `There is no model here, so taking the bundled ${fileNameOf(uri)}.`;
    const doubt =
      passedOver.length > 0 ? `If you meant ${quoteList(passedOver)}, name it to see what is wrong.` : undefined;
    workspace.options.onNote?.(note("bundled-model", message, undefined, doubt));
    return uri;
  }
  throw usageError("no-model", "No model is named, and this folder has none.", hint);
}
