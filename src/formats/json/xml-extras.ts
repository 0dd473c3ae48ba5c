// Carries through JSON what an XML file holds beside its model and would be wrong without: XMI extensions and
// attributes, and of a schema's documents the prefixes that values use, the names that no feature records and the
// elements that are left empty for their default. Comments and layout are not carried.
import { MddError, SourceText } from "../../diagnostics/index.js";
import { type EObject, type EStructuralFeature, type Resource, xmlName, xmlNamespace } from "../../ecore/index.js";
import { isSchemaBased } from "../xml/binding.js";
import { XML_NAME } from "../xml/characters.js";
import { type ValueMarkup, XmlLayout } from "../xml/layout.js";
import { scanXml, type XmlAttribute } from "../xml/scan/scanner.js";
import { relocate } from "../xml/write/prefixes.js";
import { type JsonNode, memberOf } from "./syntax.js";

type Extras = Record<string, unknown>;

function nonEmpty(extras: Extras): Extras | undefined {
  const entries = Object.entries(extras).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function extensions(markup: readonly string[] | undefined): string[] | undefined {
  const elements = markup?.filter((text) => !/^<[!?]/.test(text));
  return elements?.length ? elements : undefined;
}

export class XmlExtrasWriter {
  readonly #layout: XmlLayout | undefined;

  constructor(
    readonly resource: Resource<EObject>,
    readonly uri: string,
  ) {
    this.#layout = resource.layout instanceof XmlLayout ? resource.layout : undefined;
  }

  #attributes(attributes: readonly XmlAttribute[] | undefined): Extras | undefined {
    // Without the metamodel's location, Eclipse could not open the file that comes back.
    const hasLocation = attributes?.some(({ name }) => /^xsi:\w*[sS]chemaLocation$/.test(name));
    const needsPrefixes = this.#layout?.usesSchema || this.#layout?.hasExtensions || hasLocation;
    const needed = attributes?.filter(({ name }) => needsPrefixes || /^(?!xmlns|xsi:|xmi:version$)/.test(name)) ?? [];
    return nonEmpty(
      Object.fromEntries(needed.map((one) => [one.name, relocate(one, this.resource.uri, this.uri).value])),
    );
  }

  #markup(markup: ValueMarkup | undefined): Extras {
    const { substitute, text } = markup ?? {};
    return {
      before: extensions(markup?.before),
      atEnd: extensions(markup?.atEnd),
      attributes: this.#attributes(markup?.attributes),
      element: substitute && [xmlNamespace(substitute), xmlName(substitute)],
      empty: text?.trim() === "" || undefined,
    };
  }

  of(object: EObject): Extras | undefined {
    const layout = this.#layout;
    const markup = layout?.markupToWrite(object);
    const isFirst = object.$resource !== null && object === this.resource.roots[0];
    if (!layout || (!markup && !isFirst)) return undefined;
    const values = [...(markup?.values ?? [])].flatMap(([feature, list]) =>
      list.flatMap((value, index) => [[`${feature.name}.${index}`, nonEmpty(this.#markup(value))]]),
    );
    return nonEmpty({
      header: isFirst ? this.#attributes(layout.header) : undefined,
      plain: (isFirst && layout.usesSchema === false && isSchemaBased(object.$table.eClass.ePackage)) || undefined,
      root: isFirst && layout.usesSchema ? layout.rootName?.name : undefined,
      ...this.#markup(markup),
      typed: (layout.usesSchema && markup?.hasType) || undefined,
      values: nonEmpty(Object.fromEntries(values)),
      afterRoots: isFirst ? extensions(layout.wrapperEnd) : undefined,
    });
  }
}

export function partOf(parent: JsonNode | undefined, key: string): JsonNode | undefined {
  return parent?.kind === "object" ? memberOf(parent, key)?.value : undefined;
}

function attributesIn(map: JsonNode | undefined): XmlAttribute[] | undefined {
  if (map?.kind !== "object") return undefined;
  return map.members.flatMap(({ key, value }) =>
    value.kind === "string" && XML_NAME.test(key) ? [{ name: key, value: value.text }] : [],
  );
}

/** The root element's declarations and the locations of its schemas. */
export function headerIn(extras: JsonNode | undefined): XmlAttribute[] | undefined {
  return attributesIn(partOf(extras, "header"));
}

function isElement(text: string): boolean {
  try {
    scanXml(new SourceText("", text), { open() {}, close() {} });
    return !/^\s*<[!?]/.test(text);
  } catch (problem) {
    if (problem instanceof MddError) return false;
    throw problem;
  }
}

export function readXmlExtras(
  node: JsonNode,
  object: EObject,
  layout: XmlLayout,
  globalElement: (namespace: string, name: string) => EStructuralFeature | undefined,
  mismatch: (node: JsonNode, expectation: string) => undefined,
): void {
  if (node.kind !== "object") mismatch(node, `The key "$xml" takes an object`);
  const texts = (list: JsonNode | undefined): string[] | undefined => {
    if (list?.kind !== "array") return undefined;
    layout.hasExtensions = true;
    return list.items.flatMap((item) =>
      item.kind === "string" && isElement(item.text)
        ? [item.text]
        : (mismatch(item, "An XMI extension is one well-formed XML element") ?? []),
    );
  };
  const substitute = (pair: JsonNode | undefined): EStructuralFeature | undefined => {
    const [namespace, name] = pair?.kind === "array" ? pair.items : [];
    return namespace?.kind === "string" && name?.kind === "string"
      ? globalElement(namespace.text, name.text)
      : undefined;
  };
  const markup = (from: JsonNode): ValueMarkup => ({
    substitute: substitute(partOf(from, "element")),
    text: partOf(from, "empty") && "",
    before: texts(partOf(from, "before")),
    atEnd: texts(partOf(from, "atEnd")),
    attributes: attributesIn(partOf(from, "attributes")),
  });

  layout.header ??= headerIn(node);
  if (partOf(node, "plain")) layout.usesSchema = false;
  layout.wrapperEnd = texts(partOf(node, "afterRoots")) ?? layout.wrapperEnd;
  const own = Object.assign(layout.mark(object), markup(node));
  own.hasType = partOf(node, "typed") !== undefined;
  const root = partOf(node, "root");
  if (root?.kind === "string" && XML_NAME.test(root.text)) layout.rootName = { object, name: root.text };
  // Only `xmi:XMI` has other attributes in its header: on a root they would be features.
  if (headerIn(node)?.some(({ name }) => !/^(xmlns|xsi:|xmi:)/.test(name)))
    layout.isWrapped = layout.hasExtensions = true;
  layout.isWrapped ||= layout.wrapperEnd.length > 0 || (object.$resource !== null && own.before !== undefined);
  const values = partOf(node, "values");
  for (const { key, value } of values?.kind === "object" ? values.members : []) {
    const [, name = "", index] = /^(.*)\.(\d{1,9})$/.exec(key) ?? [];
    const slot = object.$table.slotNamed(name);
    if (slot) Object.assign(layout.markElement(object, slot, Number(index)), markup(value));
  }
}
