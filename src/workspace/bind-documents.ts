import { type Diagnostic, diagnosticsOf } from "../diagnostics/index.js";
import { allPackages, Ecore, type EPackage, namespaceOf } from "../ecore/index.js";
import { type DocumentFile, Documents } from "../ocl/index.js";
import type { Workspace } from "./workspace.js";

/** Reads Complete OCL files, with the metamodels that they may name. `own` are those of the model, and come first. */
export function bindDocuments(workspace: Workspace, paths: readonly string[], own: readonly EPackage[]): Documents {
  const failures: Diagnostic[] = [];
  const attempt = <T>(action: () => readonly T[]): readonly T[] => {
    try {
      return action();
    } catch (problem) {
      failures.push(...diagnosticsOf(problem));
      return [];
    }
  };
  const files = paths.flatMap((path) => attempt((): DocumentFile[] => [workspace.readSource(path)]));
  // `shop.ocl` needs no import for the `shop.ecore` beside it.
  const namesakes = files.flatMap(({ uri }) => [".ecore", ".emf"].map((extension) => uri.replace(/\.\w+$/, extension)));
  const beside = namesakes.filter((uri) => workspace.locator.isFile(uri));
  const open = allPackages(workspace.resources.flatMap(({ roots }) => roots));
  // A model may have been opened with another copy of the metamodel that a document imports.
  const inUse = (ePackage: EPackage): EPackage =>
    [...own, ...workspace.registered].find((other) => namespaceOf(other) === namespaceOf(ePackage)) ?? ePackage;
  const importPackages = (reference: string, base: string): EPackage[] =>
    attempt(() => workspace.links.packagesAt(reference, base)).map(inUse);
  const documents = new Documents(files, {
    packages: [
      ...own.filter((one) => one !== Ecore.ePackage),
      ...workspace.registered,
      ...beside.flatMap((uri) => importPackages(uri, uri)),
      ...open,
    ],
    importPackages,
    importDocument(reference, base) {
      const uri = workspace.links.packages.mapper.fileFor(reference, base);
      return uri === undefined ? undefined : attempt(() => [{ uri, source: workspace.locator.readSource(uri) }])[0];
    },
  });
  documents.diagnostics.unshift(...failures);
  return documents;
}
