// A build writes nothing before its end, yet a step's rules may import the types that an earlier step generated.
import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Plugin } from "esbuild";
import { filesMeantBy, importedPackages } from "./module-imports.js";

/** By path, the files that stand in for those on disk. */
export type StagedFiles = ReadonlyMap<string, Buffer>;

export function importsStaged(entry: string, staged: StagedFiles): boolean {
  let isFound = false;
  if (staged.size > 0)
    importedPackages(entry, (path) => {
      isFound ||= staged.has(path);
    });
  return isFound;
}

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/** The compiler finds packages only from a folder that exists. */
function existingFolderOf(path: string): string {
  const folder = dirname(path);
  return folder === path || existsSync(folder) ? folder : existingFolderOf(folder);
}

export function stagedModules(staged: StagedFiles): Plugin {
  return {
    name: "staged-modules",
    setup(builder) {
      if (staged.size === 0) return;
      builder.onResolve({ filter: /./ }, ({ path, importer, kind }) => {
        if (kind !== "entry-point" && !path.startsWith(".")) return undefined;
        const meant = filesMeantBy(resolve(dirname(importer), path));
        // The folder of a staged importer may be missing, and then the compiler cannot start from it.
        const found = meant.find((file) => staged.has(file)) ?? (staged.has(importer) && meant.find(isFile));
        return found ? { path: found } : undefined;
      });
      builder.onLoad({ filter: /./, namespace: "file" }, ({ path }) => {
        const contents = staged.get(path);
        // What the user wrote in protected regions is only in the file on disk.
        if (!contents || (contents.includes("mdd:begin") && existsSync(path))) return undefined;
        return { contents, loader: "default", resolveDir: existingFolderOf(path) };
      });
    },
  };
}
