import { MddError } from "../diagnostics/index.js";
import {
  allPackages,
  type EObject,
  type EPackage,
  findBuiltIn,
  isA,
  namespaceOf,
  type Resource,
  xmlName,
  xmlNamespaceOfPackage,
} from "../ecore/index.js";
import { extensionOf, globalFeatures, type PackageClues, schemaOf, splitFragment } from "../formats/index.js";
import type { Locator } from "./locator.js";
import { MetamodelSearch } from "./metamodel-search.js";
import type { UriMapper } from "./uri-mapper.js";

function packageFor(packages: readonly EPackage[], namespace: string): EPackage | undefined {
  return (
    packages.find((one) => namespaceOf(one) === namespace) ??
    packages.find((one) => xmlNamespaceOfPackage(one) === namespace) ??
    packages.find((one) => one.name === namespace)
  );
}

/** A schema in several files may mention an element in one that does not declare it. */
function lacksRoot(ePackage: EPackage, name: string | undefined): boolean {
  if (name === undefined || !schemaOf(ePackage) || ePackage.getEClassifier(name)) return false;
  return !globalFeatures(ePackage, "element").some((element) => xmlName(element) === name);
}

function hasWords(text: string, wanted: readonly string[]): boolean {
  const words = new Set(text.split(/[^\p{L}\p{N}_$]+/u));
  return wanted.every((word) => words.has(word));
}

/**
 * Finds the package of a namespace. Only those that the user names hold for the whole workspace; the others are found
 * from the file that asks, so that two projects can each have their own version.
 */
export class PackageFinder {
  /** The latest first. */
  readonly registered: EPackage[] = [];
  #search: MetamodelSearch;
  readonly #found = new Map<string, EPackage | undefined>();

  constructor(
    readonly locator: Locator,
    readonly mapper: UriMapper,
    readonly openMetamodel: (uri: string) => Resource<EObject>,
    readonly openResources: () => readonly Resource<EObject>[],
  ) {
    this.#search = new MetamodelSearch(locator);
  }

  forgetSearches(): void {
    this.locator.forgetTree();
    this.#search = new MetamodelSearch(this.locator);
    this.#found.clear();
  }

  find(namespace: string, near: string, { location, mentioning }: PackageClues = {}): EPackage | undefined {
    const known = (namespace !== "" && findBuiltIn(namespace)) || packageFor(this.registered, namespace);
    if (known) return known;
    const located = location === undefined ? undefined : this.#at(location, namespace, near);
    if (located) return located;
    // A name without a namespace is far likelier to be in a named metamodel than in some schema of the folder.
    if (namespace === "" && (mentioning === undefined || this.registered.length > 0)) return undefined;
    const key = `${near} ${namespace}`;
    if (!this.#found.has(key)) this.#found.set(key, this.#searchFor(namespace, near, mentioning));
    return (
      this.#found.get(key) ?? packageFor(allPackages(this.openResources().flatMap(({ roots }) => roots)), namespace)
    );
  }

  #at(reference: string, namespace: string, near: string): EPackage | undefined {
    const { location, fragment } = splitFragment(reference);
    const uri = this.mapper.fileFor(location, near);
    const resource = uri === undefined ? undefined : this.openMetamodel(uri);
    const named = fragment ? resource?.find(fragment) : undefined;
    const packages = allPackages(resource?.roots ?? []);
    return (
      packageFor(packages, namespace) ??
      (isA(named, "EPackage") ? named : packages.length === 1 ? packages[0] : undefined)
    );
  }

  #searchFor(namespace: string, near: string, mentioning: string | undefined): EPackage | undefined {
    const lacking: string[] = [];
    let failure: MddError | undefined;
    const open = (uri: string): EPackage | undefined => {
      try {
        return packageFor(allPackages(this.openMetamodel(uri).roots), namespace);
      } catch (problem) {
        if (!(problem instanceof MddError)) throw problem;
        failure ??= problem;
        return undefined;
      }
    };
    for (const uri of this.#search.candidates(namespace, near)) {
      const isLacking =
        mentioning !== undefined && !this.locator.peek(uri).toLowerCase().includes(mentioning.toLowerCase());
      const found = isLacking ? undefined : open(uri);
      if (found && !lacksRoot(found, mentioning)) return found;
      if ((isLacking && namespace !== "") || found) lacking.push(uri);
    }
    // The file that declares the root may be a part that loads only within a schema which includes it.
    for (const uri of failure ? lacking.filter((file) => extensionOf(file) === ".xsd") : []) {
      const found = open(uri);
      if (found && !lacksRoot(found, mentioning)) return found;
    }
    // A broken metamodel is the real cause, so its errors are worth more than "not found".
    if (failure) throw failure;
    return lacking[0] === undefined ? undefined : open(lacking[0]);
  }

  /** Where a class without a namespace may be, the likeliest first. Past the last, see `ReadContext.knownPackages`. */
  *known(near: string, wanted: readonly string[] = []): Generator<readonly EPackage[]> {
    yield this.registered;
    yield allPackages(this.openResources().flatMap(({ roots }) => roots));
    const files = new Set([...this.#search.beside(near), ...this.#search.own(), ...this.#search.bundled()]);
    files.delete(near);
    let failure: MddError | undefined;
    for (const uri of files) {
      try {
        yield allPackages(this.openMetamodel(uri).roots);
      } catch (problem) {
        if (!(problem instanceof MddError)) throw problem;
        if (wanted.length > 0 && hasWords(this.locator.peek(uri), wanted)) failure ??= problem;
      }
    }
    if (failure) throw failure;
  }
}
