import { MddError, usageError } from "../diagnostics/index.js";
import { allPackages, type EObject, type Resource } from "../ecore/index.js";
import { Workspace, workspaceOf } from "../workspace/index.js";
import { importHelpers, modulePositionIn } from "./helpers.js";
import { readManifest, resolveSettings } from "./manifest.js";
import type { GeneratedFile } from "./output-path.js";
import { Rendering } from "./rendering.js";
import { metamodelOf, servedModel } from "./served-model.js";
import { compileFiles, findTemplate, outputPathOf, templateName } from "./template.js";

export interface GenerateOptions {
  /** A folder, or the name of a template in `./templates` or of a bundled one. */
  readonly template: string;
  /** Values for the settings that the template declares. */
  readonly settings?: Readonly<Record<string, string | undefined>>;
}

/**
 * Runs a template on a model, and gives the files without writing them. A model that the template does not serve is
 * first transformed into one that it does.
 */
export async function generate(model: Resource<EObject>, options: GenerateOptions): Promise<GeneratedFile[]> {
  if (typeof options?.template !== "string") throw usageError("unknown-template", "generate() needs a template.");
  const workspace = workspaceOf(model) ?? new Workspace();
  const { locator } = workspace;
  const folder = findTemplate(locator, options.template);
  const manifest = await readManifest(locator, folder);
  const settings = resolveSettings(manifest, options.settings ?? {});
  const templates = await compileFiles(locator, folder);
  const name = templateName(folder);
  const served = await servedModel(workspace, model, manifest.metamodels ?? [], name);
  const metamodel = metamodelOf(served);
  const globals = { ...(await importHelpers(locator, folder)), root: served.root, model: served, metamodel, settings };
  const rendering = new Rendering(templates, globals, allPackages(metamodel ? [metamodel] : []), (frame) =>
    modulePositionIn(frame, locator, folder),
  );
  for (const [uri, template] of templates) {
    const path = outputPathOf(uri, folder);
    if (path !== undefined) rendering.render(template, path);
  }
  if (rendering.problems.length > 0) throw new MddError(rendering.problems);
  return rendering.files.map((file) => ({ ...file, template: name }));
}
