// Finds a template, what it extends, its variants and its files.
import {
  type Diagnostic,
  diagnosticsOf,
  didYouMean,
  inputError,
  MddError,
  quote,
  quoteList,
  usageError,
} from "../diagnostics/index.js";
import { asFolder, fileNameOf, resolveUri } from "../formats/index.js";
import { childUri, filesInTree, foldersUnder, type Locator } from "../workspace/index.js";
import { type Manifest, mergeManifests, placeInManifest, readManifest } from "./manifest.js";
import { type EjsTemplate, TemplateFile } from "./template-file.js";

export interface Template {
  readonly name: string;
  /** Its own folder, and then those of what it extends. The first that has a file gives it. */
  readonly folders: readonly string[];
  readonly manifest: Manifest;
}

/** The folders in `./templates`, and then the bundled ones. */
function namedTemplates(locator: Locator): string[] {
  return locator
    .library("templates")
    .flatMap((folder) => locator.host.list(folder).flatMap((entry) => (entry.isFolder ? childUri(folder, entry) : [])));
}

function hintFor(name: string, library: readonly string[]): string | undefined {
  const names = [...new Set(library.map(templateName))].sort();
  return didYouMean(name, names) ?? (names.length > 0 ? `Name a folder, or ${quoteList(names)}.` : undefined);
}

/** A template's folder. A bare name is first that of a template in `./templates`, or of a bundled one. */
export function findTemplate(locator: Locator, name: string): string {
  const library = namedTemplates(locator);
  const named = library.find((folder) => templateName(folder) === name);
  if (named) return named;
  const uri = locator.host.toUri(name);
  const found = locator.host.stat(uri);
  if (found?.isFolder) return asFolder(uri);
  if (found) {
    const hint = /\.(?:mtl|egl|egx|xtend|xpt|\w*jet)$/.test(name)
      ? "mdd runs EJS, and no template language of Eclipse. 'mdd init' writes a template to start from."
      : "Put the file into a folder, and name that.";
    throw usageError("unknown-template", "A template is a folder, but this is a file.", hint, { file: name });
  }
  throw usageError("unknown-template", `There is no template ${quote(name)}.`, hintFor(name, library));
}

export function templateName(folder: string): string {
  return fileNameOf(folder.slice(0, -1));
}

/** What the last of `heirs` extends. They are passed over, so that `./templates/java` can extend the bundled `java`. */
function findBase(locator: Locator, name: string, heirs: readonly string[]): string {
  const heir = heirs.at(-1) as string;
  const library = namedTemplates(locator).filter((folder) => !heirs.includes(folder));
  const base = library.find((folder) => templateName(folder) === name) ?? resolveUri(asFolder(name), heir);
  if (!heirs.includes(base) && locator.host.stat(base)?.isFolder) return base;
  const at = placeInManifest(name, locator, heir);
  if (heirs.includes(base)) throw inputError("bad-template", "This template would extend itself.", at);
  throw inputError("bad-template", `There is no template ${quote(name)} to extend.`, at, hintFor(name, library));
}

export async function readTemplate(locator: Locator, folder: string): Promise<Template> {
  const folders = [folder];
  let own = await readManifest(locator, folder);
  let manifest = own;
  while (own.extends !== undefined) {
    const base = findBase(locator, own.extends, folders);
    folders.push(base);
    own = await readManifest(locator, base);
    manifest = mergeManifests(own, manifest);
  }
  return { name: templateName(folder), folders, manifest };
}

function missingVariant(name: string, locator: Locator, { folders }: Template): MddError {
  const names = folders.flatMap((folder) => locator.host.list(folder)).map((entry) => entry.name);
  const at = placeInManifest(name, locator, folders[0] as string);
  return inputError("bad-template", `The variant ${quote(name)} has no folder.`, at, didYouMean(name, names));
}

/** The template itself, if it has no variants. */
export async function variantsOf(locator: Locator, template: Template): Promise<Template[]> {
  const { variants: names = [], settings } = template.manifest;
  if (names.length === 0) return [template];
  const variants: Template[] = [];
  for (const name of names) {
    const folders = template.folders
      .map((folder) => childUri(folder, { name, isFolder: true }))
      .filter((folder) => locator.host.stat(folder)?.isFolder);
    if (folders.length === 0) throw missingVariant(name, locator, template);
    const manifests = await Promise.all(folders.map((folder) => readManifest(locator, folder)));
    variants.push({ name: template.name, folders, manifest: manifests.reduceRight(mergeManifests, { settings }) });
  }
  return variants;
}

/** The path that a template file's own text goes to. An include, or a file in a folder of includes, has none. */
export function outputPathOf(path: string): string | undefined {
  return /(^|\/)_/.test(path) ? undefined : path.slice(0, -".ejs".length);
}

/** The URI of every file under any of `folders`, by its path there. The first that has a path gives it. */
export function filesOf(locator: Locator, folders: readonly string[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const folder of folders.toReversed()) {
    for (const uri of filesInTree(foldersUnder(locator.host, folder)))
      files.set(uri.slice(folder.length).split("/").map(fileNameOf).join("/"), uri);
  }
  return files;
}

/** Every `.ejs` file of a template, by its path there. */
export async function compileFiles(locator: Locator, template: Template): Promise<Map<string, TemplateFile>> {
  const sources = [...filesOf(locator, template.folders)].filter(([path]) => path.endsWith(".ejs"));
  if (sources.every(([path]) => outputPathOf(path) === undefined)) {
    const hint = "A file NAME.ejs gives the file NAME, unless its name starts with _.";
    const at = { file: locator.host.toPath(template.folders[0] as string) };
    throw usageError("empty-template", "This folder holds no template file.", hint, at);
  }
  const { Template } = (await import("ejs")).default as unknown as { Template: EjsTemplate };
  const files = new Map<string, TemplateFile>();
  const problems: Diagnostic[] = [];
  for (const [path, uri] of sources) {
    try {
      files.set(path, new TemplateFile(path, uri, locator.readSource(uri), Template));
    } catch (problem) {
      problems.push(...diagnosticsOf(problem));
    }
  }
  if (problems.length > 0) throw new MddError(problems);
  return files;
}
