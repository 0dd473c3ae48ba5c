import {
  type EClassifier,
  ECORE_NAMESPACE,
  Ecore,
  type EPackage,
  XML_NAMESPACE,
  xmlName,
  xmlNamespaceOfPackage,
  xmlNamespacePackage,
  xmlTypePackage,
} from "../../../ecore/index.js";
import type { Schema, Type, TypeName } from "../schema/components.js";
import type { XmlNode } from "../tree.js";
import { annotate, hintOf, locate, madeFrom, spell } from "./annotations.js";
import { byName, className, packageName, UniqueNames } from "./names.js";

interface Home {
  readonly ePackage: EPackage;
  readonly names: UniqueNames;
  readonly xmlNames: UniqueNames;
  readonly classifiers: EClassifier[];
}

function makePackage(namespace: string, roots: readonly XmlNode[]): EPackage {
  const [root] = roots;
  // EMF takes the file's absolute address, which would tie all that is saved to one machine.
  const fileName = encodeURIComponent((root?.source.file ?? "").replace(/.*[/\\]/, ""));
  const nsURI = namespace || (hintOf("nsURI", root) ?? fileName);
  const usual = nsURI === fileName ? className(decodeURIComponent(fileName).replace(/\.\w+$/, "")) : packageName(nsURI);
  const name = hintOf("package", ...roots)?.replace(/.*\./, "") ?? usual;
  const nsPrefix = hintOf("nsPrefix", ...roots) ?? usual.replace(/^(?=xml)/i, "_").replaceAll("$", "_");
  const ePackage = madeFrom(Ecore.EPackage.create({ name, nsURI, nsPrefix }), root);
  if (!namespace) spell(ePackage, { qualified: "false" });
  return ePackage;
}

/** One package for each target namespace, and the names of the classifiers in them. */
export class Packages {
  readonly #homes = new Map<string, Home>();
  readonly #names = new Map<Type, { name: string; xmlName: string }>();

  constructor(readonly schema: Schema) {
    for (const [namespace, roots] of schema.documents) {
      if (namespace === XML_NAMESPACE && this.#homes.size > 0) continue;
      const xmlNames = new UniqueNames((name, number) => name.replace(/_\._|$/, `_._${number}$&`), String);
      this.#homes.set(namespace, {
        ePackage: makePackage(namespace, roots),
        names: new UniqueNames(),
        xmlNames,
        classifiers: [],
      });
    }
    // Where names clash, the types that the schema names come before those whose names are made up.
    const rank = ([, { isAnonymous }]: [Type, TypeName]): number => Number(isAnonymous);
    const offset = ([, { node }]: [Type, TypeName]): number => node?.offset ?? 0;
    for (const [type, { namespace, name, node }] of [...schema.names].sort(
      (a, b) => rank(a) - rank(b) || offset(a) - offset(b),
    )) {
      const home = node && this.#homes.get(namespace);
      if (!home) continue;
      this.#names.set(type, {
        name: home.names.claim(hintOf("name", node) ?? className(name)),
        xmlName: home.xmlNames.claim(name),
      });
    }
  }

  has(namespace: string): boolean {
    return this.#homes.has(namespace);
  }

  /** The types that need classifiers of their own. */
  get types(): Type[] {
    return [...this.#names.keys()];
  }

  nodeOf(type: Type): XmlNode | undefined {
    return this.schema.names.get(type)?.node;
  }

  /** The classifier that EMF has for a type of XML Schema, of the `xml:` attributes or of Ecore. */
  builtIn(type: Type): EClassifier | undefined {
    if (this.#names.has(type)) return undefined;
    const { namespace, name = "anySimpleType" } = this.schema.names.get(type) ?? {};
    if (namespace === ECORE_NAMESPACE) return Ecore.ePackage.getEClassifier(name) as EClassifier;
    if (type.kind === "complex") return Ecore.EObject;
    const { eClassifiers } = namespace === XML_NAMESPACE ? xmlNamespacePackage() : xmlTypePackage();
    return (
      eClassifiers.find((other) => xmlName(other) === name) ??
      (xmlTypePackage().getEClassifier("String") as EClassifier)
    );
  }

  /** Names and files the classifier of `type`. */
  place<T extends EClassifier>(classifier: T, type: Type): T {
    const { namespace, node } = this.schema.names.get(type) as TypeName;
    const names = this.#names.get(type);
    classifier.name = names?.name ?? null;
    spell(madeFrom(classifier, node), { name: names?.xmlName });
    annotate(classifier, ECORE_NAMESPACE, { constraints: hintOf("constraints", node) });
    this.#homes.get(namespace)?.classifiers.push(classifier);
    return classifier;
  }

  /** Files a classifier that stands for no type of the schema. */
  add<T extends EClassifier>(classifier: T, namespace: string, node: XmlNode | undefined): T {
    const home = this.#homes.get(namespace) as Home;
    classifier.name = home.names.claim(classifier.name ?? "");
    home.classifiers.push(classifier);
    return locate(classifier, node);
  }

  /** How the annotations in the namespace `from` refer to the classifier of a type in `namespace`. */
  reference(classifier: EClassifier, namespace: string, from: string): string {
    const home = classifier.ePackage ? xmlNamespaceOfPackage(classifier.ePackage) : namespace;
    return qualified(home, xmlName(classifier), from);
  }

  /** The main schema's first. */
  finish(): EPackage[] {
    return Array.from(this.#homes.values(), ({ ePackage, classifiers }) => {
      ePackage.eClassifiers = classifiers.sort(byName);
      return ePackage;
    });
  }
}

/** ExtendedMetaData's `namespace#name`, as written in the namespace `from`. */
export function qualified(namespace: string, name: string, from: string): string {
  return namespace === from ? name : `${namespace}#${name}`;
}
