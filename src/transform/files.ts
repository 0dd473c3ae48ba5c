// The files that transformations lie in.
import { extensionOf, fileNameOf } from "../formats/index.js";
import type { Workspace } from "../workspace/index.js";
import { BUILD_OUTPUT } from "../workspace/locator.js";

export function isCodeFile(uri: string): boolean {
  return /(?<!\.d)\.m?[jt]s$/.test(uri);
}

/** Those of the project, then the bundled ones. */
export function transformationFiles({ locator }: Workspace): string[] {
  return locator.library("transformations").flatMap((folder) => locator.filesIn(folder));
}

/** The other ATL files under the working folder, where Eclipse projects keep theirs. Code is never picked up so. */
export function scatteredAtlFiles(workspace: Workspace): string[] {
  const { locator, host } = workspace;
  const known = transformationFiles(workspace);
  return locator.files
    .filter(
      (uri) => extensionOf(uri) === ".atl" && !known.includes(uri) && !BUILD_OUTPUT.test(uri.slice(host.folder.length)),
    )
    .sort();
}

/** A bare name may also be that of a file among the transformations. */
export function locateTransformation(workspace: Workspace, path: string): string {
  const { locator, host } = workspace;
  if (/[/\\]/.test(path) || locator.isFile(host.toUri(path))) return locator.locate(path);
  const names = [path, `${path}.atl`, `${path}.ts`];
  return transformationFiles(workspace).find((file) => names.includes(fileNameOf(file))) ?? locator.locate(path);
}
