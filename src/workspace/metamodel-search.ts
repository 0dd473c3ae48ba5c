import { extensionOf, folderOf } from "../formats/index.js";
import { BUILD_OUTPUT, distance, type Locator } from "./locator.js";

/**
 * Of several files for one namespace in one folder, the earlier extension wins. Xcore and Xtext are found so that the
 * message can say how to export them.
 */
const EXTENSIONS = [".ecore", ".emf", ".xsd", ".xcore", ".xtext", ".xmi", ".json"];
const NAMESPACE =
  /(?:\bnsURI"?\s*[=:]|@namespace\s*\([^)]*?\buri\s*=|\btargetNamespace\s*=|\bgenerate\s+\w+)\s*["']([^"']*)["']/g;
const PACKAGE_NAME = /<(?:[\w.]+:EPackage|eSubpackages)\s[^>]*?\bname="([^"]*)"|^\s*package\s+([\w.]+)/gm;

interface Declarations {
  readonly namespaces: ReadonlySet<string>;
  readonly packageNames: ReadonlySet<string>;
}

/** Finds the files that may declare a namespace. It only skims them: the workspace then opens one to be sure. */
export class MetamodelSearch {
  readonly #declarations = new Map<string, Declarations>();
  #all: string[] | undefined;

  constructor(readonly locator: Locator) {}

  #metamodelFiles(files: readonly string[]): string[] {
    const rank = (uri: string): number => EXTENSIONS.indexOf(extensionOf(uri));
    const mayBeMetamodel = (uri: string): boolean =>
      rank(uri) >= 0 && (rank(uri) < EXTENSIONS.indexOf(".xmi") || /[:/]EPackage\b/.test(this.locator.peek(uri, 1024)));
    return files.filter(mayBeMetamodel).sort((a, b) => rank(a) - rank(b));
  }

  bundled(): string[] {
    return this.locator.domains.flatMap(({ folder }) =>
      this.#metamodelFiles(this.locator.filesIn(`${folder}metamodel/`)),
    );
  }

  beside(near: string): string[] {
    return this.#metamodelFiles(this.locator.filesIn(folderOf(near)));
  }

  /** Those in the working folder's `metamodel`. */
  own(): string[] {
    return this.#metamodelFiles(this.locator.filesIn(`${this.locator.host.folder}metamodel/`));
  }

  /** The files beside `near`, then all under the working folder: the nearest first, copies last. */
  *#places(near: string, bundled: "first" | "last"): Generator<readonly string[]> {
    if (bundled === "first") yield this.bundled();
    yield this.beside(near);
    this.#all ??= this.#metamodelFiles(this.locator.files);
    const { folder } = this.locator.host;
    const isCopy = (uri: string): number => {
      const output = BUILD_OUTPUT.exec(uri.slice(folder.length))?.[0];
      return Number(output !== undefined && !near.startsWith(folder + output));
    };
    yield this.#all.toSorted((a, b) => isCopy(a) - isCopy(b) || distance(near, a) - distance(near, b));
    if (bundled === "last") yield this.bundled();
  }

  /** The files with a package of that namespace; failing that, of that name; failing both, in Eclipse projects around. */
  *candidates(namespace: string, near: string): Generator<string> {
    const seen = new Set([near]);
    for (const key of ["namespaces", "packageNames"] as const) {
      // A namespace has one owner, but anybody may call a package 'Trace'.
      for (const files of this.#places(near, key === "namespaces" ? "first" : "last")) {
        for (const uri of files) {
          if (seen.has(uri) || !this.#declarationsOf(uri)[key].has(namespace)) continue;
          seen.add(uri);
          yield uri;
        }
      }
    }
    for (const uri of this.#metamodelFiles(this.locator.filesAround(near))) {
      const { namespaces, packageNames } = this.#declarationsOf(uri);
      if (!seen.has(uri) && (namespaces.has(namespace) || packageNames.has(namespace))) yield uri;
    }
  }

  #declarationsOf(uri: string): Declarations {
    const known = this.#declarations.get(uri);
    if (known) return known;
    const text = this.locator.peek(uri);
    const namespaces = new Set(
      Array.from(text.matchAll(NAMESPACE), ([, value = ""]) => value.replaceAll("&amp;", "&")),
    );
    if (
      extensionOf(uri) === ".xsd"
        ? namespaces.size === 0
        : /key="qualified" value="false"|qualified\s*=\s*"false"/.test(text)
    )
      namespaces.add("");
    const packageNames = new Set(Array.from(text.matchAll(PACKAGE_NAME), ([, xml, emfatic]) => xml ?? emfatic ?? ""));
    this.#declarations.set(uri, { namespaces, packageNames });
    return { namespaces, packageNames };
  }
}
