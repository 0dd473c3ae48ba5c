// The files that transformations lie in.
import { fileNameOf } from "../formats/index.js";
import type { Workspace } from "../workspace/index.js";

export function isCodeFile(uri: string): boolean {
  return /(?<!\.d)\.m?[jt]s$/.test(uri);
}

/** Those of the project, then the bundled ones. */
export function transformationFiles({ locator }: Workspace): string[] {
  return locator.library("transformations").flatMap((folder) => locator.filesIn(folder));
}

/** A bare name may also be that of a file among the transformations. */
export function locateTransformation(workspace: Workspace, path: string): string {
  const { locator, host } = workspace;
  if (/[/\\]/.test(path) || locator.isFile(host.toUri(path))) return locator.locate(path);
  const names = [path, `${path}.atl`, `${path}.ts`];
  return transformationFiles(workspace).find((file) => names.includes(fileNameOf(file))) ?? locator.locate(path);
}
