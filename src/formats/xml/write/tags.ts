import {
  type EClassifier,
  type EStructuralFeature,
  isA,
  namespaceOf,
  XML_SCHEMA_NAMESPACE,
  XML_TYPE_NAMESPACE,
  xmlName,
  xmlNamespaceOfPackage,
} from "../../../ecore/index.js";
import { spellingOf } from "../binding.js";
import type { Markup } from "../layout.js";
import type { XmlAttribute } from "../scan/scanner.js";
import type { Prefixes } from "./prefixes.js";
import type { Name, Printer } from "./printer.js";

/** Opens and closes elements under the names of features and classes, with the prefixes that those need. */
export class Tags {
  readonly #typeNames = new Map<EClassifier, string>();
  readonly #standardNames = new Map<string, Name>();
  #prefixesVersion = -1;

  constructor(
    readonly printer: Printer,
    readonly prefixes: Prefixes,
    readonly usesSchema: boolean,
  ) {}

  /** The name is asked for once the element's own declarations are in force. */
  open(markup: Markup | undefined, name: () => string, namespace?: string): void {
    const { printer, prefixes } = this;
    let attributes: readonly XmlAttribute[] = markup?.attributes ?? [];
    if (markup?.before && printer.depth > 0) for (const text of markup.before) printer.markup(text);
    prefixes.enter(printer.depth + 1, attributes);
    if (namespace === "" && prefixes.defaultNamespace !== "") {
      attributes = [...attributes.filter((attribute) => attribute.name !== "xmlns"), { name: "xmlns", value: "" }];
      prefixes.enter(printer.depth + 1, attributes);
    }
    printer.open(name());
    for (const attribute of attributes) this.standardAttribute(attribute.name, prefixes.relocate(attribute).value);
  }

  /** `isForeign` says that the feature is of another class, so that only its XML name identifies it. */
  openFeature(markup: Markup | undefined, feature: EStructuralFeature, isForeign: boolean): void {
    const { kind, namespace, plainName } = spellingOf(feature);
    if (this.usesSchema || isForeign) this.open(markup, () => this.featureName(feature, false), kind && namespace);
    else if (markup) this.open(markup, () => plainName);
    else this.printer.open(plainName);
  }

  close(): void {
    this.prefixes.leave(this.printer.depth);
    this.printer.close();
  }

  /** One that may be of `xsi:` or `xmi:`. */
  standardAttribute(name: string, value: string): void {
    this.#dropStaleNames();
    let known = this.#standardNames.get(name);
    if (!known) {
      known = this.printer.name(this.prefixes.standard(name));
      this.#standardNames.set(name, known);
    }
    this.printer.namedAttribute(known, value);
  }

  /** As ExtendedMetaData has it. */
  featureName(feature: EStructuralFeature, isAttribute: boolean): string {
    const { namespace, name } = spellingOf(feature);
    if (namespace === "") return name;
    return this.prefixes.qualify(namespace, name, feature.eContainingClass?.ePackage?.nsPrefix, isAttribute);
  }

  typeName(type: EClassifier): string {
    this.#dropStaleNames();
    let name = this.#typeNames.get(type);
    if (name === undefined) {
      name = this.prefixes.qualify(...this.#nameOf(type));
      this.#typeNames.set(type, name);
    }
    return name;
  }

  #dropStaleNames(): void {
    if (this.#prefixesVersion === this.prefixes.version) return;
    this.#prefixesVersion = this.prefixes.version;
    this.#typeNames.clear();
    this.#standardNames.clear();
  }

  #nameOf(type: EClassifier): [string, string, string | null] {
    const { ePackage } = type;
    if (ePackage?.nsURI === XML_TYPE_NAMESPACE && (this.usesSchema || isA(type, "EDataType"))) {
      return [XML_SCHEMA_NAMESPACE, xmlName(type), "xsd"];
    }
    const prefix = ePackage?.nsPrefix ?? ePackage?.name ?? null;
    if (this.usesSchema) return [xmlNamespaceOfPackage(ePackage), xmlName(type), prefix];
    return [ePackage ? namespaceOf(ePackage) : "", type.name ?? "", prefix];
  }
}
