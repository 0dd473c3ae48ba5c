// Checks an XML document against its schema.
import { didYouMean, quote } from "../../diagnostics/index.js";
import {
  admits,
  builtInType,
  type ComplexType,
  type ContentLeaf,
  type ElementDeclaration,
  identityOf,
  keyOf,
  type Preset,
  Refusal,
  readValue,
  type SimpleType,
  type SimpleValue,
  type Type,
  type XmlNode,
  type XmlValue,
  XSI_NAMESPACE,
} from "../../formats/index.js";
import { ContentModels } from "./content-models.js";
import type { Fault } from "./fault.js";
import { type ElementValues, Identities } from "./identities.js";
import type { SchemaSet } from "./schema-set.js";

const XSI_ATTRIBUTES = ["type", "nil", "schemaLocation", "noNamespaceSchemaLocation"];
const NOT_BLANK = /[^ \t\r\n]/;

export function checkDocument(root: XmlNode, schemas: SchemaSet): Fault[] {
  return new DocumentChecker(schemas).check(root);
}

class DocumentChecker {
  readonly #faults: Fault[] = [];
  readonly #report = (fault: Fault): void => void this.#faults.push(fault);
  readonly #identities = new Identities(this.#report);
  readonly #models: ContentModels;
  readonly #ids = new Set<string>();
  /** The elements still to check, the next one last. */
  readonly #waiting: { node: XmlNode; leaf: ContentLeaf }[] = [];

  constructor(readonly schemas: SchemaSet) {
    this.#models = new ContentModels(schemas, this.#report);
  }

  check(root: XmlNode): Fault[] {
    this.#waiting.push({
      node: root,
      leaf: { kind: "wildcard", processing: "strict", isExcluding: true, namespaces: [] },
    });
    for (let next = this.#waiting.pop(); next; next = this.#waiting.pop()) this.#checkElement(next.node, next.leaf);
    this.#identities.check();
    return this.#faults;
  }

  #fault(code: string, node: XmlNode, message: string, attribute?: XmlValue, hint?: string): undefined {
    this.#report({ code, node, attribute, message, hint });
  }

  #checkElement(node: XmlNode, leaf: ContentLeaf): void {
    if (leaf.kind === "wildcard" && leaf.processing === "skip") return;
    const element = leaf.kind === "element" ? leaf : this.schemas.element(keyOf(node));
    const xsi = (name: string): XmlValue | undefined =>
      node.attributes.find((attribute) => attribute.name === name && attribute.namespace === XSI_NAMESPACE);
    const [named, nil] = [xsi("type"), xsi("nil")];
    if (!element && !named && leaf.kind === "wildcard" && leaf.processing === "strict") {
      this.#fault(
        "undeclared-element",
        node,
        `No schema declares <${node.tag}>.`,
        undefined,
        "Name its schema with -m.",
      );
    }
    if (element?.isAbstract) {
      const [standIn] = this.schemas.standIns(element);
      this.#fault(
        "abstract-element",
        node,
        `<${node.tag}> is abstract.`,
        undefined,
        standIn && `Write one that stands in for it, such as ${quote(standIn.name)}.`,
      );
    }
    const type = (named && this.#namedType(node, named, element)) ?? element?.type ?? this.schemas.anyType;
    if (type.kind === "complex" && type.isAbstract && !element?.isAbstract) {
      this.#fault(
        "abstract-class",
        node,
        `The type of <${node.tag}> is abstract.`,
        named,
        "Name a derived type with xsi:type.",
      );
    }
    const values: ElementValues = { text: null, attributes: [] };
    if (this.#identities.enter(node, element?.constraints ?? [])) this.#identities.values.set(node, values);
    this.#checkAttributes(node, type.kind === "complex" ? type : undefined, values);
    if (!(nil && element && this.#isNil(node, nil, element))) this.#checkContent(node, type, element?.preset, values);
  }

  #namedType(node: XmlNode, attribute: XmlValue, element: ElementDeclaration | undefined): Type | undefined {
    const name = this.#read(node, attribute, builtInType("QName"));
    const type = name && this.schemas.type(name.key);
    if (!name || (type && (!element || this.schemas.mayReplace(type, element)))) return type;
    const why = type ? `cannot replace the type of <${node.tag}>` : "is no type of the schema";
    return this.#fault("wrong-class", node, `${quote(name.text)} ${why}.`, attribute);
  }

  #isNil(node: XmlNode, attribute: XmlValue, element: ElementDeclaration): boolean {
    const isNil = this.#read(node, attribute, builtInType("boolean"))?.key === "true";
    if (!element.isNillable || (isNil && element.preset?.isFixed))
      this.#fault("not-nillable", node, `<${node.tag}> cannot be nil.`, attribute);
    else if (isNil && (node.text || node.children.length > 0))
      this.#fault("not-nillable", node, `<${node.tag}> is nil, so it must be empty.`);
    return isNil;
  }

  /** The value of an attribute, or else of the element's text. */
  #read(node: XmlNode, attribute: XmlValue | undefined, type: SimpleType, preset?: Preset): SimpleValue | undefined {
    const usual = preset && readValue(type, preset.text, preset.node.scope);
    const text = attribute?.value ?? node.text;
    let value = !attribute && text === "" && usual ? usual : readValue(type, text, node.scope);
    if (preset?.isFixed && usual && !(value instanceof Refusal)) {
      if (usual instanceof Refusal || identityOf(usual) !== identityOf(value))
        value = new Refusal(`the fixed value ${quote(preset.text)}`);
    }
    if (value instanceof Refusal) {
      const message = `${quote(text)} is no value for ${quote((attribute ?? node).tag)}: expected ${value.expected}.`;
      return this.#fault("bad-value", node, message, attribute);
    }
    for (const { role, key } of value.items ?? [value]) {
      if (role !== "ID") continue;
      if (this.#ids.has(key)) this.#fault("duplicate-id", node, `The ID ${quote(key)} is taken.`, attribute);
      this.#ids.add(key);
    }
    return value;
  }

  #checkAttributes(node: XmlNode, type: ComplexType | undefined, values: ElementValues): void {
    const given = new Set<string>();
    for (const attribute of node.attributes) {
      if (attribute.namespace === XSI_NAMESPACE && XSI_ATTRIBUTES.includes(attribute.name)) continue;
      const key = keyOf(attribute);
      const use = type?.attributes.get(key);
      const wildcard = type?.attributeWildcard;
      const processing = wildcard && admits(wildcard, attribute.namespace) ? wildcard.processing : undefined;
      const declaration =
        use?.declaration ?? (processing && processing !== "skip" ? this.schemas.attribute(key) : undefined);
      given.add(key);
      if (declaration || (processing && processing !== "strict")) {
        const value = this.#read(
          node,
          attribute,
          declaration?.type ?? builtInType("anySimpleType"),
          (use ?? declaration)?.preset,
        );
        if (declaration || processing !== "skip") values.attributes.push({ ...attribute, value });
      } else if (processing) {
        this.#fault(
          "undeclared-attribute",
          node,
          `No schema declares ${quote(attribute.tag)}.`,
          attribute,
          "Name its schema with -m.",
        );
      } else {
        const hint = didYouMean(
          attribute.name,
          Array.from(type?.attributes.values() ?? [], (other) => other.declaration.name),
        );
        this.#fault(
          "unknown-feature",
          node,
          `<${node.tag}> cannot have the attribute ${quote(attribute.tag)}.`,
          attribute,
          hint,
        );
      }
    }
    for (const [key, { declaration, isRequired, preset }] of type?.attributes ?? []) {
      if (given.has(key)) continue;
      if (isRequired)
        this.#fault("missing-attribute", node, `<${node.tag}> needs the attribute ${quote(declaration.name)}.`);
      const value =
        preset && this.#identities.values.has(node) && readValue(declaration.type, preset.text, preset.node.scope);
      if (value && !(value instanceof Refusal)) values.attributes.push({ ...declaration, value });
    }
  }

  #checkContent(node: XmlNode, type: Type, preset: Preset | undefined, values: ElementValues): void {
    const { simpleContent, content, isMixed } =
      type.kind === "complex" ? type : { simpleContent: type, content: undefined, isMixed: false };
    const [child] = node.children;
    if (child && (!content || preset?.isFixed)) {
      this.#fault("misplaced-element", child, `<${child.tag}> cannot stand here: <${node.tag}> holds no elements.`);
      return;
    }
    if (simpleContent) values.text = this.#read(node, undefined, simpleContent, preset);
    else if (isMixed && !child) values.text = this.#read(node, undefined, builtInType("anySimpleType"), preset);
    else if (!isMixed && (content ? NOT_BLANK.test(node.text) : node.text !== "")) {
      const what = NOT_BLANK.test(node.text) ? `the text ${quote(node.text.trim())}` : "even white space";
      this.#fault("stray-text", node, `<${node.tag}> cannot hold ${what}.`);
    }
    const leaves = content ? this.#models.match(node, content) : [];
    for (let index = leaves.length - 1; index >= 0; index--) {
      const leaf = leaves[index];
      if (leaf) this.#waiting.push({ node: node.children[index] as XmlNode, leaf });
    }
  }
}
