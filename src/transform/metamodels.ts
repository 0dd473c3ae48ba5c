// From the names that transformations give to metamodels, to the metamodels.
import { allPackages, type EObject, type EPackage, isA, type Resource } from "../ecore/index.js";
import { fileNameOf, folderOf, resolveUri, stemOf } from "../formats/index.js";
import { childUri, type Workspace } from "../workspace/index.js";
import { distance, foldersAbove } from "../workspace/locator.js";
import { type MetamodelName, packagesAround } from "./atl/index.js";

const METAMODEL_FOLDER = /^(?:meta-?)?models?$|^mms?$|^ecores?$/i;
/** A package's namespace stands within so many bytes. */
const HEAD_LENGTH = 2000;

export function isMetamodelFile(path: string): boolean {
  return /\.(ecore|emf|xsd)$/i.test(path);
}

export function isSameName(a: string | null | undefined, b: string | null | undefined): boolean {
  return !!a && a.toLowerCase() === b?.toLowerCase();
}

/** The packages of the metamodel that a model's first root belongs to. */
export function packagesOfModel(model: Resource<EObject>): EPackage[] | undefined {
  const ePackage = model.roots[0]?.$table.eClass.ePackage;
  return ePackage ? packagesAround(ePackage) : undefined;
}

function keyOfPackage({ nsURI, name }: EPackage): string | null {
  return nsURI ?? name;
}

/** Many metamodels bring a package of primitive types along, under the same name, which says nothing about them. */
function hasClasses({ eClassifiers }: EPackage): boolean {
  return eClassifiers.some((type) => isA(type, "EClass"));
}

/** Whether they are one metamodel, which may have been read from two files. */
export function areTwins(some: readonly EPackage[], others: readonly EPackage[]): boolean {
  const keys = others.filter(hasClasses).map(keyOfPackage);
  return some.some((ePackage) => keys.includes(keyOfPackage(ePackage)));
}

export function isBundled(workspace: Workspace, [ePackage]: readonly EPackage[]): boolean {
  const file = ePackage && workspace.fileOf(ePackage);
  return !!file && workspace.locator.isBundled(file);
}

/** What a metamodel may be called: by its packages, their namespaces, or its file. */
export function namesOfMetamodel(workspace: Workspace, packages: readonly EPackage[]): string[] {
  const all = packages.filter((ePackage) => !isA(ePackage.$container, "EPackage"));
  const tops = all.length > 1 ? all.filter((top) => allPackages([top]).some(hasClasses)) : all;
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

/** The metamodel files in the folder of a transformation, and where Eclipse projects keep theirs around it. */
export function metamodelsBeside({ locator, host }: Workspace, near: string): string[] {
  const [own, parent] = [folderOf(near), resolveUri("../", near)];
  const usual = [own, parent].flatMap((folder) =>
    host
      .list(folder)
      .flatMap((entry) => (entry.isFolder && METAMODEL_FOLDER.test(entry.name) ? childUri(folder, entry) : [])),
  );
  return [own, ...usual].flatMap((folder) => locator.filesIn(folder)).filter(isMetamodelFile);
}

/** The metamodel files that a transformation in `near` may mean by a bare name. */
export function metamodelFiles(workspace: Workspace, near: string): string[] {
  const { locator, host } = workspace;
  const [own = "", ...bundled] = locator.library("metamodel");
  const filesIn = (folders: string[]): string[] =>
    folders.flatMap((folder) => locator.filesIn(folder)).filter(isMetamodelFile);
  const first = filesIn([folderOf(near), own, host.folder]);
  return [...new Set([...first, ...metamodelsBeside(workspace, near), ...filesIn(bundled)])];
}

/** `-- @path` starts with the Eclipse project, which may be any folder above the transformation, or lie in one. */
export function fileAtPath({ locator }: Workspace, path: string, near: string): string | undefined {
  const steps = path
    .replace(/^platform:\/(?:resource|plugin)/, "")
    .split(/[/\\]/)
    .filter((step) => step !== "" && step !== ".");
  const tails = [steps, steps.slice(1)].map((tail) => `./${tail.map(encodeURIComponent).join("/")}`);
  return foldersAbove(near)
    .flatMap((folder) => tails.map((tail) => resolveUri(tail, folder)))
    .find((uri) => locator.isFile(uri));
}

/** The metamodel files anywhere under the working folder, the nearest first. */
function distantFiles({ locator }: Workspace, near: string): string[] {
  return locator.files.filter(isMetamodelFile).sort((a, b) => distance(near, a) - distance(near, b));
}

/** Looks among the metamodels that are open, then follows the annotations, then goes by file and package names. */
export async function findMetamodel(
  workspace: Workspace,
  { name, nsURI, path }: MetamodelName,
  near: string,
): Promise<EPackage[] | undefined> {
  const { locator } = workspace;
  // A bundled transformation is written against one metamodel, which a namesake of the user's must not replace.
  const isExact = nsURI !== undefined && locator.isBundled(near);
  const isMeant = (ePackage: EPackage): boolean =>
    namesOfMetamodel(workspace, [ePackage]).some((known) => (!isExact && isSameName(known, name)) || known === nsURI);
  const open = workspace.registered.find(isMeant) ?? (nsURI ? workspace.findPackage(nsURI) : undefined);
  if (open) return packagesAround(open);
  const among = (files: readonly string[]): string | undefined =>
    files.find((uri) => isSameName(stemOf(uri), name)) ??
    files.find((uri) => path !== undefined && fileNameOf(uri) === fileNameOf(path));
  const annotated = path && fileAtPath(workspace, path, near);
  const file = annotated || among(metamodelFiles(workspace, near));
  // For the user's transformation, a bundled metamodel comes after every namesake of theirs.
  if (file && (annotated || locator.isBundled(near) || !locator.isBundled(file))) return openMetamodel(workspace, file);
  if (isSameName(name, "ecore")) return openMetamodel(workspace, "ecore");
  const found = workspace.findPackage(name) ?? workspace.findPackage(name.toLowerCase());
  if (found && (locator.isBundled(near) || !isBundled(workspace, [found]))) return packagesAround(found);
  const declares = (uri: string): boolean =>
    nsURI !== undefined && locator.peek(uri, HEAD_LENGTH).includes(`"${nsURI}"`);
  const last =
    metamodelsBeside(workspace, near).find(declares) ??
    among(distantFiles(workspace, near)) ??
    among(locator.filesAround(near).filter(isMetamodelFile)) ??
    file;
  return last === undefined ? found && packagesAround(found) : openMetamodel(workspace, last);
}
