import { type Diagnostic, didYouMean, error, MddError, type Position, quote } from "../diagnostics/index.js";
import {
  allPackages,
  type EClassifier,
  type EPackage,
  findBuiltIn,
  namespaceOf,
  positionOf,
  resourceOf,
  XML_SCHEMA_NAMESPACE,
  xmlName,
  xmlNamespaceOfPackage,
  xmlTypePackage,
} from "../ecore/index.js";
import { eclipseHint } from "./eclipse-tools.js";
import type { ReadContext } from "./format.js";
import type { XmlAttribute } from "./xml/scan/scanner.js";
import { schemaOf } from "./xsd/index.js";

function classifierIn(ePackage: EPackage, name: string, byXmlName = false): EClassifier | undefined {
  const byName = ePackage.eClassifiers.findLast((type) => type.name === name);
  return (!byXmlName && byName) || (ePackage.eClassifiers.find((type) => xmlName(type) === name) ?? byName);
}

/** Finds the packages and classes that one file names. */
export class TypeFinder {
  /** Where the file says that the metamodel of each namespace lies. */
  readonly #locations = new Map<string, string>();
  readonly #packages = new Map<string, EPackage | undefined>();

  constructor(readonly context: ReadContext) {}

  noteLocations(attributes: readonly XmlAttribute[]): void {
    for (const { name, value } of attributes) {
      const words = name === "xsi:schemaLocation" ? value.trim().split(/\s+/) : [];
      for (let at = 1; at < words.length; at += 2) this.#locations.set(words[at - 1] as string, words[at] as string);
      if (name !== "xsi:noNamespaceSchemaLocation") continue;
      // The package of a schema without a namespace is known by the name of its file.
      this.#locations.set("", value.trim()).set(value.trim().replace(/.*\//, ""), value.trim());
    }
  }

  /**
   * The package for a name that a wildcard takes, which can be kept without one. Beside a schema that the user named,
   * only named ones count, so that the verdict does not depend on what else lies about.
   */
  openPackageOf(namespace: string): EPackage | undefined {
    const [named = []] = this.context.knownPackages();
    const used = this.#used();
    const isClosed = used.some((one) => named.includes(one) && schemaOf(one));
    const isAtHand =
      findBuiltIn(namespace) ?? [...used, ...named].find((one) => xmlNamespaceOfPackage(one) === namespace);
    return isClosed && !isAtHand ? undefined : this.packageOf(namespace);
  }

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
    if (sibling) return sibling;
    const found = this.context.findPackage(namespace, { location: this.#locations.get(namespace), mentioning });
    return found && this.#packages.size === 0 ? this.#asImported(found) : found;
  }

  /** A schema has its own copy of each that it imports, and its derived types and substitutes fit only that copy. */
  #asImported(ePackage: EPackage): EPackage {
    const family = (one: EPackage | undefined): EPackage[] => allPackages((one && resourceOf(one)?.roots) ?? []);
    const isSame = (a: EPackage, b: EPackage): boolean =>
      a.nsURI === b.nsURI && positionOf(a)?.file === positionOf(b)?.file;
    let widest = ePackage;
    for (const [namespace, location] of this.#locations) {
      if (!location.endsWith(".xsd") || family(widest).some((one) => xmlNamespaceOfPackage(one) === namespace))
        continue;
      try {
        const others = family(this.context.findPackage(namespace, { location }));
        const copies = [widest, ...family(widest)].map((one) => others.find((other) => isSame(one, other)));
        if (!copies.includes(undefined)) widest = copies[0] as EPackage;
      } catch (problem) {
        // It is reported if the file does use that namespace.
        if (!(problem instanceof MddError)) throw problem;
      }
    }
    return widest;
  }

  /** The packages in the files of those that have been asked for. */
  #used(): EPackage[] {
    const found = [...this.#packages.values()].flatMap((ePackage) => (ePackage && resourceOf(ePackage)?.roots) ?? []);
    return allPackages(found);
  }

  /** The packages in which a name without a namespace is looked for, in groups, the likeliest first. */
  *scopes(near: EClassifier | null, wanted?: readonly string[]): Generator<readonly EPackage[]> {
    if (near?.ePackage) yield [near.ePackage];
    yield this.#used();
    yield* this.context.knownPackages(wanted);
  }

  find(namespace: string, name: string, near: EClassifier | null, byXmlName = false): EClassifier | undefined {
    if (namespace !== "") {
      // Only the copy that declares the feature's type has classes that fit it.
      if (near?.ePackage?.nsURI === namespace && !this.#packages.has(namespace))
        this.#packages.set(namespace, near.ePackage);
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
    const scope = ePackage ? [ePackage] : [...this.scopes(null, namespace === "" ? [name] : [])].flat();
    const supply = "Name its file with -m, or put it beside the model or under the working folder.";
    if (namespace !== "" && !ePackage) {
      const hint = [didYouMean(namespace, scope.map(namespaceOf)), eclipseHint(namespace) ?? supply]
        .filter(Boolean)
        .join(" ");
      return error("unknown-namespace", `No metamodel was found for the namespace ${quote(namespace)}.`, at, hint);
    }
    const hint = didYouMean(name, [...alsoKnown, ...scope.flatMap((one) => one.eClassifiers.map((type) => type.name))]);
    if (ePackage)
      return error("unknown-class", `Package ${quote(ePackage.name)} has no class ${quote(name)}.`, at, hint);
    const where = "Name its metamodel with -m, or put that beside the model or in ./metamodel.";
    return error("unknown-class", `No known metamodel has a class ${quote(name)}.`, at, hint ?? where);
  }
}
