// From the names that transformations give to metamodels, to the metamodels.
import { allPackages, type EObject, type EPackage, isA, type Resource } from "../ecore/index.js";
import { fileNameOf, folderOf, resolveUri } from "../formats/index.js";
import type { Workspace } from "../workspace/index.js";
import { type MetamodelName, packagesAround } from "./atl/index.js";

export function isMetamodelFile(path: string): boolean {
  return /\.(ecore|emf|xsd)$/i.test(path);
}

/** A file's name without its folder and its extension. */
export function stemOf(uri: string): string {
  return fileNameOf(uri).replace(/\.[^.]*$/, "");
}

export function isSameName(a: string | null | undefined, b: string | null | undefined): boolean {
  return !!a && a.toLowerCase() === b?.toLowerCase();
}

/** The packages of the metamodel that a model's first root belongs to. */
export function packagesOfModel(model: Resource<EObject>): EPackage[] | undefined {
  const ePackage = model.roots[0]?.$table.eClass.ePackage;
  return ePackage ? packagesAround(ePackage) : undefined;
}

/** Whether they are one metamodel, which may have been read from two files. */
export function areTwins(some: readonly EPackage[], others: readonly EPackage[]): boolean {
  return some.some(({ nsURI, name }) => others.some((other) => (other.nsURI ?? other.name) === (nsURI ?? name)));
}

/** What a metamodel may be called: by its packages, their namespaces, or its file. */
export function namesOfMetamodel(workspace: Workspace, packages: readonly EPackage[]): string[] {
  const tops = packages.filter((ePackage) => !isA(ePackage.$container, "EPackage"));
  const file = tops[0] && workspace.fileOf(tops[0]);
  const stems = file && isMetamodelFile(file) ? [stemOf(file)] : [];
  return [...tops.map(({ name }) => name), ...stems, ...tops.map(({ nsURI }) => nsURI)].filter((name) => name !== null);
}

/** Opens a metamodel as `-m` does, which also makes it the first choice for its namespace. */
export async function openMetamodel(workspace: Workspace, metamodel: string | EPackage): Promise<EPackage[]> {
  if (typeof metamodel === "string") return allPackages((await workspace.loadMetamodel(metamodel)).roots);
  workspace.register(metamodel);
  return packagesAround(metamodel);
}

/** The metamodel files that a transformation in `near` may mean by a bare name. */
export function metamodelFiles({ locator }: Workspace, near: string): string[] {
  const [own = "", ...bundled] = locator.library("metamodel");
  return [folderOf(near), own, locator.host.folder, ...bundled]
    .flatMap((folder) => locator.filesIn(folder))
    .filter(isMetamodelFile);
}

/** `-- @path` starts with the Eclipse project, whose folder may be any of those above the transformation. */
function fileAtPath({ locator }: Workspace, path: string, near: string): string | undefined {
  const relative = path.replace(/^platform:\/resource/, "").replace(/^\//, "");
  const withoutProject = relative.replace(/^[^/]*\//, "");
  return ["./", "../", "../../", "../../../"]
    .flatMap((up) => [relative, withoutProject].map((tail) => resolveUri(up + tail, near)))
    .find((uri) => locator.isFile(uri));
}

/** Looks among the metamodels that are open, then follows the annotations, then goes by file and package names. */
export async function findMetamodel(
  workspace: Workspace,
  { name, nsURI, path }: MetamodelName,
  near: string,
): Promise<EPackage[] | undefined> {
  const isMeant = (ePackage: EPackage): boolean =>
    namesOfMetamodel(workspace, [ePackage]).some((known) => isSameName(known, name) || known === nsURI);
  const open = workspace.registered.find(isMeant) ?? (nsURI ? workspace.findPackage(nsURI) : undefined);
  if (open) return packagesAround(open);
  const files = metamodelFiles(workspace, near);
  const file =
    (path && fileAtPath(workspace, path, near)) ??
    files.find((uri) => isSameName(stemOf(uri), name)) ??
    files.find((uri) => path !== undefined && fileNameOf(uri) === fileNameOf(path));
  if (file) return openMetamodel(workspace, file);
  if (isSameName(name, "ecore")) return openMetamodel(workspace, "ecore");
  const found = workspace.findPackage(name) ?? workspace.findPackage(name.toLowerCase());
  return found && packagesAround(found);
}
