// Checks an XML document against its schema, as it streams past.
import { quote } from "../../diagnostics/index.js";
import {
  builtInType,
  type ContentLeaf,
  type ElementDeclaration,
  keyOf,
  type NodeVisitor,
  type Preset,
  type SimpleValue,
  type Type,
  type XmlNode,
  type XmlValue,
  XSI_NAMESPACE,
} from "../../formats/index.js";
import { ContentModels, type Match } from "./content-models.js";
import { Identities } from "./identities.js";
import type { Report } from "./report.js";
import type { SchemaSet } from "./schema-set.js";
import { ValueChecker } from "./values.js";

const NOT_BLANK = /[^ \t\r\n]/;
const ANY_ROOT: ContentLeaf = { kind: "wildcard", processing: "strict", isExcluding: true, namespaces: [] };

interface OpenElement {
  readonly type: Type;
  readonly preset: Preset | undefined;
  readonly isNil: boolean;
  /** Absent where it may have no children. */
  readonly match: Match | undefined;
  hasChildren: boolean;
}

function xsiAttribute(node: XmlNode, name: string): XmlValue | undefined {
  return node.attributes.find((attribute) => attribute.name === name && attribute.namespace === XSI_NAMESPACE);
}

export class DocumentChecker implements NodeVisitor {
  readonly #identities: Identities;
  readonly #models: ContentModels;
  readonly #values: ValueChecker;
  /** Undefined for an element that is not checked. */
  readonly #open: (OpenElement | undefined)[] = [];

  constructor(
    readonly schemas: SchemaSet,
    readonly report: Report,
  ) {
    this.#identities = new Identities(report);
    this.#models = new ContentModels(schemas, report);
    this.#values = new ValueChecker(schemas, report);
  }

  enter(node: XmlNode): void {
    const parent = this.#open.at(-1);
    const leaf = node.parent ? parent && this.#placeIn(parent, node) : ANY_ROOT;
    const isSkipped = !leaf || (leaf.kind === "wildcard" && leaf.processing === "skip");
    this.#open.push(isSkipped ? undefined : this.#begin(node, leaf));
  }

  leave(node: XmlNode): void {
    const open = this.#open.pop();
    if (!open) return;
    if (open.match) this.#models.finish(open.match, node);
    this.#identities.leave(node, this.#readText(node, open));
  }

  #placeIn(parent: OpenElement, child: XmlNode): ContentLeaf | undefined {
    const isFirst = !parent.hasChildren;
    parent.hasChildren = true;
    if (parent.match) return this.#models.step(parent.match, child);
    const message = `<${child.tag}> cannot stand here: <${child.parent?.tag}> holds no elements.`;
    if (isFirst) this.report("misplaced-element", child, message);
    return undefined;
  }

  #begin(node: XmlNode, leaf: ContentLeaf): OpenElement {
    const element = leaf.kind === "element" ? leaf : this.schemas.element(keyOf(node));
    const type = this.#typeOf(node, element, leaf.kind === "wildcard" && leaf.processing === "strict");
    const complex = type.kind === "complex" ? type : undefined;
    const constraints = element?.constraints ?? [];
    const hasKeys = constraints.length > 0 || this.#identities.isActive;
    this.#identities.enter(node, constraints, this.#values.readAttributes(node, complex, hasKeys));
    const isNil = element !== undefined && this.#isNil(node, element);
    const content = isNil || element?.preset?.isFixed ? undefined : complex?.content;
    return { type, preset: element?.preset, isNil, match: content && this.#models.start(content), hasChildren: false };
  }

  #typeOf(node: XmlNode, element: ElementDeclaration | undefined, isStrict: boolean): Type {
    const attribute = xsiAttribute(node, "type");
    const type = (attribute && this.#namedType(node, attribute, element)) ?? element?.type ?? this.schemas.anyType;
    if (!element && !attribute && isStrict) {
      this.report("undeclared-element", node, `No schema declares <${node.tag}>.`, {
        hint: "Name its schema with -m.",
      });
    } else if (element?.isAbstract) {
      const [standIn] = this.schemas.standIns(element);
      const hint = standIn && `Write one that stands in for it, such as ${quote(standIn.name)}.`;
      this.report("abstract-element", node, `<${node.tag}> is abstract.`, { hint });
    } else if (type.kind === "complex" && type.isAbstract) {
      const hint = "Name a derived type with xsi:type.";
      this.report("abstract-class", node, `The type of <${node.tag}> is abstract.`, { attribute, hint });
    }
    return type;
  }

  #namedType(node: XmlNode, attribute: XmlValue, element: ElementDeclaration | undefined): Type | undefined {
    const name = this.#values.read(node, attribute, builtInType("QName"));
    const type = name && this.schemas.type(name.key);
    if (!name || (type && (!element || this.schemas.mayReplace(type, element)))) return type;
    const why = type ? `cannot replace the type of <${node.tag}>` : "is no type of the schema";
    this.report("wrong-class", node, `${quote(name.text)} ${why}.`, { attribute });
    return undefined;
  }

  #isNil(node: XmlNode, element: ElementDeclaration): boolean {
    const attribute = xsiAttribute(node, "nil");
    if (!attribute) return false;
    const isNil = this.#values.read(node, attribute, builtInType("boolean"))?.key === "true";
    if (!element.isNillable || (isNil && element.preset?.isFixed))
      this.report("not-nillable", node, `<${node.tag}> cannot be nil.`);
    return isNil;
  }

  /** Null where the element has no value, and undefined where it has been reported as wrong. */
  #readText(node: XmlNode, { type, preset, isNil, match, hasChildren }: OpenElement): SimpleValue | null | undefined {
    const simple = type.kind === "simple" ? type : type.isMixed ? builtInType("anySimpleType") : type.simpleContent;
    if (simple && !isNil) return hasChildren ? null : this.#values.read(node, undefined, simple, preset);
    if (NOT_BLANK.test(node.text)) {
      this.report("stray-text", node, `<${node.tag}> cannot hold the text ${quote(node.text.trim())}.`);
    } else if (node.text !== "" && !match && !hasChildren) {
      this.report("stray-text", node, `<${node.tag}> must be empty, even of white space.`);
    }
    return null;
  }
}
