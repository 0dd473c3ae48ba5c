import { isXmiNamespace, XSI_NAMESPACE } from "../binding.js";
import { declaredPrefix, type Namespaces, type XmlName } from "../scan/namespaces.js";
import type { XmlAttribute, XmlElement } from "../scan/scanner.js";

/** A start tag's attributes, sorted by what they are for. */
export class TagInfo {
  type: XmlAttribute | undefined;
  typeAttribute = "xsi:type";
  id: string | undefined;
  idref: string | undefined;
  isNil = false;
  /** Those that give features their values. */
  readonly values: XmlAttribute[] = [];
  /** Those that are only kept: declarations, locations, and the rest of XMI's own. */
  kept: XmlAttribute[] | undefined;
  #hasHref = false;

  constructor(
    readonly element: XmlElement,
    namespaces: Namespaces,
  ) {
    const { attributes } = element;
    for (let index = 0; index < attributes.length; index++) {
      const attribute = attributes[index] as XmlAttribute;
      const { name } = attribute;
      if (name === "xsi:type" && !this.type) this.type = attribute;
      else if (name === "xmi:id") this.id = attribute.value;
      else if (!name.includes(":") && name !== "xmlns") {
        this.values.push(attribute);
        if (name === "href") this.#hasHref = true;
      } else if (declaredPrefix(name) !== undefined) this.#keep(standardDeclaration(attribute));
      else this.#sort(attribute, namespaces.resolve(name));
    }
  }

  /** Whether it has nothing but a type, an ID and values, and cannot be a link. */
  get isPlain(): boolean {
    return !this.kept && !this.isNil && !this.#hasHref && this.idref === undefined;
  }

  /** For an `xsi:type` that picks no class. */
  keepType(): void {
    if (this.type) this.#keep({ name: "xsi:type", value: this.type.value });
    this.type = undefined;
  }

  #sort(attribute: XmlAttribute, name: XmlName): void {
    const prefix = standardPrefix(name);
    const standard = `${prefix}:${name.local}`;
    if (!prefix) this.values.push(attribute);
    else if (name.local === "type") {
      if (!this.type) this.typeAttribute = standard;
      this.type ??= attribute;
    } else if (standard === "xmi:id") this.id = attribute.value;
    else if (standard === "xmi:idref") this.idref = attribute.value;
    else if (standard === "xsi:nil" && /^\s*(true|1)\s*$/.test(attribute.value)) this.isNil = true;
    else this.#keep({ name: standard, value: attribute.value });
  }

  #keep(attribute: XmlAttribute): void {
    this.kept ??= [];
    if (!this.kept.some(({ name }) => name === attribute.name)) this.kept.push(attribute);
  }
}

/** EMF goes by these two prefixes, declared or not, and other tools by their namespaces. */
export function standardPrefix({ prefix, namespace }: XmlName): "xsi" | "xmi" | undefined {
  if (prefix === "xsi" || namespace === XSI_NAMESPACE) return "xsi";
  return prefix === "xmi" || (prefix !== "" && isXmiNamespace(namespace)) ? "xmi" : undefined;
}

function standardDeclaration(declaration: XmlAttribute): XmlAttribute {
  const { name, value } = declaration;
  const isXmi = name !== "xmlns" && isXmiNamespace(value);
  return value === XSI_NAMESPACE ? { name: "xmlns:xsi", value } : isXmi ? { name: "xmlns:xmi", value } : declaration;
}
