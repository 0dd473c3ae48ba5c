import { type Diagnostic, didYouMean, error, type Position, quote } from "../diagnostics/index.js";
import {
  allPackages,
  type EClassifier,
  type EPackage,
  namespaceOf,
  resourceOf,
  XML_SCHEMA_NAMESPACE,
  xmlName,
  xmlNamespaceOfPackage,
  xmlTypePackage,
} from "../ecore/index.js";
import type { ReadContext } from "./format.js";

export function classifierIn(ePackage: EPackage, name: string, byXmlName = false): EClassifier | undefined {
  const byName = ePackage.eClassifiers.findLast((type) => type.name === name);
  return (!byXmlName && byName) || (ePackage.eClassifiers.find((type) => xmlName(type) === name) ?? byName);
}

/** Finds the packages and classes that one file names. */
export class TypeFinder {
  /** Where the file says that the metamodel of each namespace lies. */
  readonly locations = new Map<string, string>();
  readonly #packages = new Map<string, EPackage | undefined>();

  constructor(readonly context: ReadContext) {}

  /** `mentioning` is a name that the package should declare, which decides between several for one namespace. */
  packageOf(namespace: string, mentioning?: string): EPackage | undefined {
    if (!this.#packages.has(namespace)) this.#packages.set(namespace, this.#findPackage(namespace, mentioning));
    return this.#packages.get(namespace);
  }

  #findPackage(namespace: string, mentioning: string | undefined): EPackage | undefined {
    if (namespace === XML_SCHEMA_NAMESPACE) return xmlTypePackage();
    // The packages of one file belong together, so another version of one of them must not be taken.
    const sibling = this.#used().find((other) =>
      [namespaceOf(other), xmlNamespaceOfPackage(other)].includes(namespace),
    );
    return sibling ?? this.context.findPackage(namespace, { location: this.locations.get(namespace), mentioning });
  }

  /** The packages in the files of those that have been asked for. */
  #used(): EPackage[] {
    const found = [...this.#packages.values()].flatMap((ePackage) => (ePackage && resourceOf(ePackage)?.roots) ?? []);
    return allPackages(found);
  }

  /** The packages in which a name without a namespace is looked for, in groups, the likeliest first. */
  *scopes(near: EClassifier | null): Generator<readonly EPackage[]> {
    if (near?.ePackage) yield [near.ePackage];
    yield this.#used();
    yield* this.context.knownPackages();
  }

  find(namespace: string, name: string, near: EClassifier | null, byXmlName = false): EClassifier | undefined {
    if (namespace !== "") {
      const ePackage = this.packageOf(namespace, name);
      return ePackage && classifierIn(ePackage, name, byXmlName);
    }
    for (const packages of this.scopes(near)) {
      for (const ePackage of packages) {
        const found = classifierIn(ePackage, name, byXmlName);
        if (!found) continue;
        this.#packages.set(namespaceOf(ePackage), this.#packages.get(namespaceOf(ePackage)) ?? ePackage);
        return found;
      }
    }
    return undefined;
  }

  /** Why `find` gave nothing. `alsoKnown` are further names that may have been meant. */
  notFound(namespace: string, name: string, at: Position, alsoKnown: readonly string[] = []): Diagnostic {
    const ePackage = namespace === "" ? undefined : this.packageOf(namespace);
    const scope = ePackage ? [ePackage] : [...this.scopes(null)].flat();
    const supply = "Name its file with -m, or put it beside the model or under the working folder.";
    if (namespace !== "" && !ePackage) {
      const hint = didYouMean(namespace, scope.map(namespaceOf)) ?? supply;
      return error("unknown-namespace", `No metamodel was found for the namespace ${quote(namespace)}.`, at, hint);
    }
    const hint = didYouMean(name, [...alsoKnown, ...scope.flatMap((one) => one.eClassifiers.map((type) => type.name))]);
    if (ePackage)
      return error("unknown-class", `Package ${quote(ePackage.name)} has no class ${quote(name)}.`, at, hint);
    return error("unknown-class", `No known metamodel has a class ${quote(name)}.`, at, hint ?? supply);
  }
}
