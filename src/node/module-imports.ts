import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";

const IMPORT = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;

function textOf(path: string): string {
  try {
    return statSync(path).isFile() ? readFileSync(path, "utf8") : "";
  } catch {
    // Loading the module says what is wrong.
    return "";
  }
}

/** The files that an import of `path` may lead to. */
export function filesMeantBy(path: string): string[] {
  return [path, path.replace(/\.(m?)js$/, ".$1ts"), `${path}.ts`, `${path}.js`];
}

/**
 * The packages that a user's module imports, itself or through other files, as far as a glance at their text tells.
 * `onFile` hears each path that a relative import may mean, even where there is no file, before it is read.
 */
export function importedPackages(entry: string, onFile?: (path: string) => void): Set<string> {
  const [files, packages] = [new Set([entry]), new Set<string>()];
  for (const path of files) {
    onFile?.(path);
    for (const [, name = ""] of textOf(path).matchAll(IMPORT)) {
      if (!name.startsWith(".")) packages.add(name);
      else for (const meant of filesMeantBy(resolve(dirname(path), name))) files.add(meant);
    }
  }
  return packages;
}
