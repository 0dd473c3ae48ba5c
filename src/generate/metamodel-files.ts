// A metamodel as text that generated code can carry with it.
import { MddError } from "../diagnostics/index.js";
import {
  allContents,
  allPackages,
  copy,
  type EObject,
  type EPackage,
  equals,
  findBuiltIn,
  forEachLink,
  isA,
  type Resource,
  resolveAll,
  topOf,
} from "../ecore/index.js";
import { fileNameOf, folderOf, schemaOf, stemOf } from "../formats/index.js";
import { readEmbedded, Workspace } from "../workspace/index.js";

type Files = Record<string, string>;

export function isBuiltIn(ePackage: EPackage): boolean {
  return findBuiltIn(ePackage.nsURI ?? "") === ePackage;
}

/** The outermost packages of a file, and then of those that its links lead to, other than the built-in ones. */
function rootPackages(model: Resource<EObject>): EPackage[] {
  const roots = new Set(model.roots.filter((root) => isA(root, "EPackage")));
  const follow = (target: EObject): void => {
    const top = topOf(target);
    if (isA(top, "EPackage") && !top.$proxy && !isBuiltIn(top)) roots.add(top);
  };
  for (const root of roots) {
    for (const object of allContents([root])) {
      resolveAll(object);
      // Annotations may point at anything, such as the UML model that the package was made from.
      if (!isA(object, "EAnnotation")) forEachLink(object, follow);
    }
  }
  return [...roots];
}

/** The files as their author wrote them, by their paths from the folder that holds them all. */
function originals(model: Resource<EObject>, main: EPackage, { host }: Workspace): Files | undefined {
  const source = main.$origin?.source;
  const documents = [...(schemaOf(main)?.documents.values() ?? [])].flat();
  const sources = documents.length > 0 ? documents.map((node) => node.source) : source ? [source] : [];
  const files = sources
    .map(({ file, text }, index) => ({ uri: index === 0 ? model.uri : host.toUri(file), text }))
    .filter(({ uri }, index) => index === 0 || host.stat(uri));
  if (files.length === 0) return undefined;
  let folder = folderOf(model.uri);
  while (folder !== "" && !files.every(({ uri }) => uri.startsWith(folder))) folder = folder.replace(/[^/]*\/?$/, "");
  const pathOf = (uri: string): string => uri.slice(folder.length).split("/").map(fileNameOf).join("/");
  return Object.fromEntries(files.map(({ uri, text }) => [pathOf(uri), text.replace(/\r\n?/g, "\n")]));
}

function givesBack(files: Files, roots: readonly EPackage[]): boolean {
  try {
    return equals(readEmbedded(files).roots, roots);
  } catch (problem) {
    if (problem instanceof MddError) return false;
    throw problem;
  }
}

/**
 * The original files where they give the same metamodel on their own: they have its comments, and a schema says more
 * than Ecore can. Otherwise one Ecore file with all the packages that it needs.
 */
export function metamodelFiles(model: Resource<EObject>, workspace: Workspace): Files {
  const roots = rootPackages(model);
  const files = roots[0] && roots.length === model.roots.length ? originals(model, roots[0], workspace) : undefined;
  if (files && givesBack(files, roots)) return files;
  const copies = copy(roots);
  const kept = new Set(allContents(copies));
  for (const object of kept) {
    if (isA(object, "EAnnotation")) object.references = object.references.filter((target) => kept.has(target));
  }
  const name = `${stemOf(model.uri)}.ecore`;
  return { [name]: new Workspace().create(name, copies).toText() };
}

export function packagesOf(model: Resource<EObject>): EPackage[] {
  return rootPackages(model).flatMap((root) => allPackages([root]));
}
