// The attributes and the text of a document's elements.
import { didYouMean, quote } from "../../diagnostics/index.js";
import {
  admits,
  builtInType,
  type ComplexType,
  identityOf,
  keyOf,
  type Name,
  type Preset,
  Refusal,
  readValue,
  type SimpleType,
  type SimpleValue,
  type XmlNode,
  type XmlValue,
  XSI_NAMESPACE,
} from "../../formats/index.js";
import type { Report } from "./report.js";
import type { SchemaSet } from "./schema-set.js";

const XSI_ATTRIBUTES = ["type", "nil", "schemaLocation", "noNamespaceSchemaLocation"];

export interface AttributeValue {
  readonly name: Name;
  /** Undefined where it has been reported as wrong. */
  readonly value: SimpleValue | undefined;
}

export class ValueChecker {
  readonly #ids = new Set<string>();

  constructor(
    readonly schemas: SchemaSet,
    readonly report: Report,
  ) {}

  /** The value of an attribute, or else of the element's text. */
  read(node: XmlNode, attribute: XmlValue | undefined, type: SimpleType, preset?: Preset): SimpleValue | undefined {
    const usual = preset && readValue(type, preset.text, preset.node.scope);
    const text = attribute?.value ?? node.text;
    let value = !attribute && text === "" && usual ? usual : readValue(type, text, node.scope);
    if (preset?.isFixed && usual && !(value instanceof Refusal)) {
      const isKept = !(usual instanceof Refusal) && identityOf(usual) === identityOf(value);
      if (!isKept) value = new Refusal(`the fixed value ${quote(preset.text)}`);
    }
    if (value instanceof Refusal) {
      const message = `${quote(text)} is no value for ${quote((attribute ?? node).tag)}: expected ${value.expected}.`;
      this.report("bad-value", node, message, { attribute });
      return undefined;
    }
    for (const { role, key } of value.items ?? [value]) {
      if (role !== "ID") continue;
      if (this.#ids.has(key)) this.report("duplicate-id", node, `The ID ${quote(key)} is taken.`, { attribute });
      this.#ids.add(key);
    }
    return value;
  }

  /** Gives their values, with those that the schema supplies by default if `withDefaults`. */
  readAttributes(node: XmlNode, type: ComplexType | undefined, withDefaults: boolean): AttributeValue[] {
    const values: AttributeValue[] = [];
    for (const attribute of node.attributes) {
      if (attribute.namespace === XSI_NAMESPACE && XSI_ATTRIBUTES.includes(attribute.name)) continue;
      const use = type?.attributes.get(keyOf(attribute));
      const meaning = use
        ? { type: use.declaration.type, preset: use.preset }
        : this.#undeclared(node, attribute, type);
      if (meaning) values.push({ name: attribute, value: this.read(node, attribute, meaning.type, meaning.preset) });
    }
    for (const { declaration, isRequired, preset } of type?.attributes.values() ?? []) {
      if (!isRequired && !(preset && withDefaults)) continue;
      if (
        node.attributes.some(({ name, namespace }) => name === declaration.name && namespace === declaration.namespace)
      )
        continue;
      if (isRequired)
        this.report("missing-attribute", node, `<${node.tag}> needs the attribute ${quote(declaration.name)}.`);
      const value = preset && readValue(declaration.type, preset.text, preset.node.scope);
      values.push({ name: declaration, value: value instanceof Refusal ? undefined : value });
    }
    return values;
  }

  /** What a wildcard makes of an attribute. Undefined where it is refused, or skipped. */
  #undeclared(
    node: XmlNode,
    attribute: XmlValue,
    type: ComplexType | undefined,
  ): { type: SimpleType; preset?: Preset } | undefined {
    const wildcard = type?.attributeWildcard;
    if (!wildcard || !admits(wildcard, attribute.namespace)) {
      const known = Array.from(type?.attributes.values() ?? [], ({ declaration }) => declaration.name);
      const message = `<${node.tag}> cannot have the attribute ${quote(attribute.tag)}.`;
      this.report("unknown-feature", node, message, { attribute, hint: didYouMean(attribute.name, known) });
      return undefined;
    }
    if (wildcard.processing === "skip") return undefined;
    const declaration = this.schemas.attribute(keyOf(attribute));
    if (!declaration && wildcard.processing === "strict") {
      const message = `No schema declares the attribute ${quote(attribute.tag)}.`;
      this.report("undeclared-attribute", node, message, { attribute, hint: "Name its schema with -m." });
    }
    return declaration ?? { type: builtInType("anySimpleType") };
  }
}
