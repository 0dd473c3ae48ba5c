import { type Diagnostic, didYouMean, MddError, quote, quoteList, usageError } from "../diagnostics/index.js";
import { fileNameOf } from "../formats/index.js";
import { childUri, foldersUnder, type Locator } from "../workspace/index.js";
import { type EjsTemplate, TemplateFile } from "./template-file.js";

/** A template's folder. A bare name is first that of a template in `./templates`, or of a bundled one. */
export function findTemplate(locator: Locator, name: string): string {
  const { host } = locator;
  const library = locator
    .library("templates")
    .flatMap((folder) => host.list(folder).flatMap((entry) => (entry.isFolder ? [childUri(folder, entry)] : [])));
  const named = library.find((folder) => templateName(folder) === name);
  if (named) return named;
  const uri = host.toUri(name);
  const found = host.stat(uri);
  if (found?.isFolder) return uri.replace(/\/?$/, "/");
  if (found) {
    const hint = "Put the file into a folder, and name that.";
    throw usageError("unknown-template", "A template is a folder, but this is a file.", hint, { file: name });
  }
  const names = [...new Set(library.map(templateName))].sort();
  const choices = names.length > 0 ? `Name a folder, or ${quoteList(names)}.` : undefined;
  throw usageError("unknown-template", `There is no template ${quote(name)}.`, didYouMean(name, names) ?? choices);
}

export function templateName(folder: string): string {
  return fileNameOf(folder.slice(0, -1));
}

/** The path that a template file's own text goes to. An include, or a file in a folder of includes, has none. */
export function outputPathOf(uri: string, folder: string): string | undefined {
  const steps = uri.slice(folder.length, -".ejs".length).split("/").map(fileNameOf);
  return steps.some((step) => step.startsWith("_")) ? undefined : steps.join("/");
}

/** Every `.ejs` file under `folder`, by URI. */
export async function compileFiles(locator: Locator, folder: string): Promise<Map<string, TemplateFile>> {
  const uris = [...foldersUnder(locator.host, folder)].flatMap(([parent, entries]) =>
    entries.flatMap((entry) => (!entry.isFolder && entry.name.endsWith(".ejs") ? [childUri(parent, entry)] : [])),
  );
  if (uris.every((uri) => outputPathOf(uri, folder) === undefined)) {
    const hint = "A file NAME.ejs gives the file NAME, unless its name starts with _.";
    const at = { file: locator.host.toPath(folder) };
    throw usageError("empty-template", "This folder holds no template file.", hint, at);
  }
  const { Template } = (await import("ejs")).default as unknown as { Template: EjsTemplate };
  const files = new Map<string, TemplateFile>();
  const problems: Diagnostic[] = [];
  for (const uri of uris) {
    try {
      files.set(uri, new TemplateFile(uri, locator.readSource(uri), Template));
    } catch (problem) {
      if (!(problem instanceof MddError)) throw problem;
      problems.push(...problem.diagnostics);
    }
  }
  if (problems.length > 0) throw new MddError(problems);
  return files;
}
