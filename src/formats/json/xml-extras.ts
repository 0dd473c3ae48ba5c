// Carries through JSON what an XML file holds beside its model and would be wrong without: XMI extensions and
// attributes, and the prefixes that values in schema-based documents use. Comments and layout are not carried.
import type { EObject, Resource } from "../../ecore/index.js";
import { type Markup, XmlLayout } from "../xml/layout.js";
import { relocate } from "../xml/prefixes.js";
import type { XmlAttribute } from "../xml/scanner.js";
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
    const needsPrefixes = this.#layout?.usesSchema || this.#layout?.hasExtensions;
    const needed = attributes?.filter(({ name }) => needsPrefixes || /^xmi:(?!version$)/.test(name)) ?? [];
    return nonEmpty(
      Object.fromEntries(needed.map((one) => [one.name, relocate(one, this.resource.uri, this.uri).value])),
    );
  }

  #markup(markup: Markup | undefined): Extras {
    return { before: extensions(markup?.before), attributes: this.#attributes(markup?.attributes) };
  }

  of(object: EObject): Extras | undefined {
    const layout = this.#layout;
    const markup = layout?.markupOf(object);
    const isFirst = object.$resource !== null && object === this.resource.roots[0];
    if (!layout || (!markup && !isFirst)) return undefined;
    const values = [...(markup?.values ?? [])].flatMap(([feature, list]) =>
      list.flatMap((value, index) => [[`${feature.name}.${index}`, nonEmpty(this.#markup(value))]]),
    );
    return nonEmpty({
      header: isFirst ? this.#attributes(layout.header) : undefined,
      ...this.#markup(markup),
      atEnd: extensions(markup?.atEnd),
      values: nonEmpty(Object.fromEntries(values)),
      afterRoots: isFirst ? extensions(layout.wrapperEnd) : undefined,
    });
  }
}

export function readXmlExtras(node: JsonNode, object: EObject, layout: XmlLayout): void {
  const part = (parent: JsonNode, key: string): JsonNode | undefined =>
    parent.kind === "object" ? memberOf(parent, key)?.value : undefined;
  const texts = (list: JsonNode | undefined): string[] | undefined => {
    if (list?.kind !== "array") return undefined;
    layout.hasExtensions = true;
    return list.items.flatMap((item) => (item.kind === "string" ? [item.text] : []));
  };
  const attributes = (map: JsonNode | undefined): XmlAttribute[] | undefined =>
    map?.kind === "object"
      ? map.members.flatMap(({ key, value }) =>
          value.kind === "string" && /^[\p{L}_][\p{L}\d_.:-]*$/u.test(key) ? [{ name: key, value: value.text }] : [],
        )
      : undefined;
  const markup = (from: JsonNode): Markup => ({
    before: texts(part(from, "before")),
    attributes: attributes(part(from, "attributes")),
  });

  layout.header ??= attributes(part(node, "header"));
  layout.wrapperEnd = texts(part(node, "afterRoots")) ?? layout.wrapperEnd;
  const own = Object.assign(layout.mark(object), markup(node), { atEnd: texts(part(node, "atEnd")) });
  layout.isWrapped ||= layout.wrapperEnd.length > 0 || (object.$resource !== null && own.before !== undefined);
  const values = part(node, "values");
  for (const { key, value } of values?.kind === "object" ? values.members : []) {
    const [, name = "", index] = /^(.*)\.(\d{1,9})$/.exec(key) ?? [];
    const slot = object.$table.slotNamed(name);
    if (slot) Object.assign(layout.markValue(object, slot.feature, Number(index)), markup(value));
  }
}
