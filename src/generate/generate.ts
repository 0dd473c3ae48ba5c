import { MddError, usageError } from "../diagnostics/index.js";
import { allPackages, type EObject, type Resource } from "../ecore/index.js";
import { Workspace, workspaceOf } from "../workspace/index.js";
import { builtInHelpers } from "./built-ins.js";
import { importHelpers, modulePositionIn } from "./helpers.js";
import { resolveSettings } from "./manifest.js";
import type { GeneratedFile } from "./output-path.js";
import { Rendering } from "./rendering.js";
import { chooseVariant, metamodelOf } from "./served-model.js";
import { compileFiles, findTemplate, outputPathOf, readTemplate, variantsOf } from "./template.js";

/** Which template `generate` runs, and with what settings. */
export interface GenerateOptions {
  /** A folder, or the name of a template in `./templates` or of a bundled one. */
  readonly template: string;
  /** Values for the settings that the template declares. */
  readonly settings?: Readonly<Record<string, string | undefined>> | undefined;
}

/**
 * Runs a template on a model, and gives the files without writing them. A model that the template does not serve is
 * first transformed into one that it does.
 */
export async function generate(model: Resource<EObject>, options: GenerateOptions): Promise<GeneratedFile[]> {
  if (typeof options?.template !== "string") throw usageError("unknown-template", "generate() needs a template.");
  const workspace = workspaceOf(model) ?? new Workspace();
  const { locator } = workspace;
  const variants = await variantsOf(locator, await readTemplate(locator, findTemplate(locator, options.template)));
  const { template, served } = await chooseVariant(workspace, model, variants);
  const settings = resolveSettings(template.manifest, options.settings ?? {});
  const files = await compileFiles(locator, template);
  const sources = Array.from(files.values(), ({ source }) => source);
  const helpers = await builtInHelpers({ workspace, model: served, sources });
  for (const folder of template.folders.toReversed()) Object.assign(helpers, await importHelpers(locator, folder));
  const metamodel = metamodelOf(served);
  const globals = { ...helpers, root: served.root, model: served, metamodel, settings };
  const rendering = new Rendering(files, globals, allPackages(metamodel ? [metamodel] : []), (frame) =>
    modulePositionIn(frame, locator, template.folders),
  );
  for (const file of files.values()) {
    const path = outputPathOf(file.path);
    if (path !== undefined) rendering.render(file, path);
  }
  if (rendering.problems.size > 0) throw new MddError([...rendering.problems.values()]);
  return rendering.files.map((file) => ({ ...file, template: template.name }));
}
