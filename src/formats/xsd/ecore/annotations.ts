// What a metamodel's elements keep of the schema: their place in it, its comments, and their spelling in XML.
import type { SourceText } from "../../../diagnostics/index.js";
import {
  ECORE_NAMESPACE,
  Ecore,
  type EModelElement,
  EXTENDED_METADATA,
  GEN_MODEL,
  type Origin,
} from "../../../ecore/index.js";
import { XSI_NAMESPACE } from "../../xml/binding.js";
import { childrenOf } from "../schema/nodes.js";
import { attributeOf, type XmlNode } from "../tree.js";

const DERIVATIONS = ["simpleContent", "complexContent", "extension", "restriction", "list", "union"];

export type Details = Readonly<Record<string, string | undefined>>;

/** The value of `ecore:NAME` on the first of `nodes` that has it. */
export function hintOf(name: string, ...nodes: readonly (XmlNode | undefined)[]): string | undefined {
  return nodes.map((node) => node && attributeOf(node, name, ECORE_NAMESPACE)).find((value) => value !== undefined);
}

/** Adds details, but for those without a value. A second value for a key goes on a further line. */
export function annotate(element: EModelElement, source: string | null, details: Details): void {
  for (const [key, value] of Object.entries(details)) {
    if (value === undefined) continue;
    let annotation = element.eAnnotations.find((other) => other.source === source);
    if (!annotation) {
      annotation = Ecore.EAnnotation.create({ source });
      element.eAnnotations.push(annotation);
    }
    const detail = annotation.details.find((other) => other.key === key);
    if (detail) detail.value += `\n${value}`;
    else annotation.details.push(Ecore.EStringToStringMapEntry.create({ key, value }));
  }
}

export function spell(element: EModelElement, details: Details): void {
  annotate(element, EXTENDED_METADATA, details);
}

/** Its text, or its markup as written if it has elements. */
function bodyOf({ children, text, source, offset, end }: XmlNode): string {
  if (children.length === 0) return text;
  const markup = source.slice(offset, end).replace(/\r\n?/g, "\n");
  return markup.slice(/^(?:[^>"']|"[^"]*"|'[^']*')*>/.exec(markup)?.[0].length, markup.lastIndexOf("</"));
}

/** The children of the annotations of `node`, and of those on the parts that only say how a type is derived. */
export function notesOf(node: XmlNode | undefined): XmlNode[] {
  const isWanted = (note: XmlNode): boolean => hintOf("ignore", note) !== "true";
  const annotations = childrenOf(node, "annotation").filter(isWanted);
  const own = annotations.flatMap((annotation) => childrenOf(annotation, "documentation", "appinfo")).filter(isWanted);
  return [...own, ...childrenOf(node, ...DERIVATIONS).flatMap(notesOf)];
}

const origins = new WeakMap<SourceText, Origin>();

export function locate<T extends EModelElement>(element: T, node: XmlNode | undefined): T {
  if (!node) return element;
  const { source } = node;
  if (!origins.has(source)) origins.set(source, { locate: (offset) => source.positionAt(offset) });
  element.$origin = origins.get(source) as Origin;
  element.$offset = node.offset;
  return element;
}

/** Gives `element` the place of `node`, and the notes and foreign attributes of `node`, or else of `declaration`. */
export function madeFrom<T extends EModelElement>(element: T, node: XmlNode | undefined, declaration?: XmlNode): T {
  const own = notesOf(node);
  for (const note of own.length > 0 ? own : notesOf(declaration)) {
    const [source = null, key = "appinfo"] = [attributeOf(note, "source"), hintOf("key", note)];
    const isStructure = source === ECORE_NAMESPACE && (key === "operations" || key === "typeParameters");
    if (note.name === "documentation") annotate(element, GEN_MODEL, { documentation: bodyOf(note) });
    else if (!isStructure) annotate(element, source, { [key]: bodyOf(note) });
  }
  for (const { namespace, name, value } of node?.attributes ?? []) {
    if (!["", ECORE_NAMESPACE, XSI_NAMESPACE].includes(namespace)) annotate(element, namespace, { [name]: value });
  }
  return locate(element, node);
}
