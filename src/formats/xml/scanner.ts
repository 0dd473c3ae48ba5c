import { SaxesParser } from "saxes";
import type { SourceText } from "../../diagnostics/index.js";
import { XML_NAMESPACE } from "../../ecore/index.js";
import { MAX_DEPTH, tooDeep } from "../limits.js";
import { type Doctype, readDoctype } from "./doctype.js";
import { syntaxError } from "./syntax-error.js";

export interface XmlAttribute {
  /** As written, with its prefix. */
  readonly name: string;
  readonly value: string;
}

export interface XmlElement {
  /** As written, with its prefix. */
  readonly name: string;
  /** As written, the `xmlns` declarations among them. */
  readonly attributes: readonly XmlAttribute[];
  /** Of its `<`. */
  readonly offset: number;
}

export interface XmlName {
  /** "" for none; undefined where the prefix is not declared. */
  readonly namespace: string | undefined;
  readonly prefix: string;
  readonly local: string;
}

/** The prefixes in force at the element that is being reported. */
export class Namespaces {
  readonly #bindings = new Map<string, string[]>([["xml", [XML_NAMESPACE]]]);
  readonly #declared: { depth: number; prefix: string }[] = [];

  /** For elements and for values that are QNames. An attribute without a prefix has no namespace. */
  resolve(name: string): XmlName {
    const colon = name.indexOf(":");
    const prefix = colon < 0 ? "" : name.slice(0, colon);
    const namespace = this.#bindings.get(prefix)?.at(-1) ?? (colon < 0 ? "" : undefined);
    return { namespace, prefix, local: colon < 0 ? name : name.slice(colon + 1) };
  }

  /** By prefix, with "" for the default namespace. */
  snapshot(): Map<string, string> {
    const inForce = [...this.#bindings].filter(([, namespaces]) => namespaces.length > 0);
    return new Map(inForce.map(([prefix, namespaces]) => [prefix, namespaces.at(-1) as string]));
  }

  declare(depth: number, prefix: string, namespace: string): void {
    if (!this.#bindings.get(prefix)?.push(namespace)) this.#bindings.set(prefix, [namespace]);
    this.#declared.push({ depth, prefix });
  }

  leave(depth: number): void {
    for (let last = this.#declared.at(-1); last?.depth === depth; last = this.#declared.at(-1)) {
      this.#bindings.get(last.prefix)?.pop();
      this.#declared.pop();
    }
  }
}

/** The prefix that an `xmlns` attribute declares, "" for the default namespace, or undefined for any other. */
export function declaredPrefix(name: string): string | undefined {
  return name.startsWith("xmlns") && (name.length === 5 || name[5] === ":") ? name.slice(6) : undefined;
}

const NAME_START =
  "A-Z_a-z\\xc0-\\xd6\\xd8-\\xf6\\xf8-\\u02ff\\u0370-\\u1fff\\u2070-\\u218f\\u2c00-\\u2fef\\u3001-\\ufffd";
export const XML_NAME = new RegExp(`^[${NAME_START}][${NAME_START}\\d.:\\xb7\\u0300-\\u036f\\u203f\\u2040-]*$`);

export interface XmlHandler {
  open(element: XmlElement, namespaces: Namespaces): void;
  /** `end` is the offset after the closing `>`. */
  close(element: XmlElement, end: number): void;
  /** Only inside the root element. `offset` is where the markup before it ends. */
  text?(text: string, isCdata: boolean, offset: number): void;
  comment?(text: string): void;
  instruction?(target: string, data: string): void;
  doctype?(text: string): void;
  declaration?(declaration: { version?: string; encoding?: string; standalone?: string }): void;
}

/**
 * `on()` adds each handler as a computed property, and after a few of those V8 makes the parser a dictionary, which
 * is several times slower. Declaring the properties keeps it a plain object.
 */
class FastParser extends (SaxesParser as new (options: object) => object) {
  errorHandler: unknown;
  attributeHandler: unknown;
  openTagHandler: unknown;
  closeTagHandler: unknown;
  textHandler: unknown;
  cdataHandler: unknown;
  commentHandler: unknown;
  piHandler: unknown;
  doctypeHandler: unknown;
  xmldeclHandler: unknown;
}

/** Streams a document to `handler`. Broken XML, and XML past the limits, is thrown as an MddError. */
export function scanXml(source: SourceText, handler: XmlHandler): void {
  // XML allows nothing before its declaration, but editors and templates often leave an empty line there.
  const start = /^\s*/.exec(source.text)?.[0].length ?? 0;
  // Prefixes are resolved here, because the parser's own way is quadratic in depth.
  const parser = new FastParser({ xmlns: false, position: false }) as unknown as SaxesParser<{ xmlns: false }>;
  const namespaces = new Namespaces();
  const open: XmlElement[] = [];
  let attributes: XmlAttribute[] = [];
  let doctype: Doctype | undefined;
  let closed: XmlElement | undefined;
  let markupEnd = start;
  let isAtEnd = false;
  const here = (): number => (isAtEnd ? source.text.length : start + parser.position);
  const passed = (): void => {
    markupEnd = here();
  };

  parser.on("error", ({ message }) => {
    const element = message.startsWith("unexpected close tag") ? closed : open.at(-1);
    const from = element === closed ? here() : markupEnd;
    throw syntaxError(source, message, { from: element ? from : markupEnd, offset: here(), open: element });
  });
  parser.on("attribute", (attribute) => attributes.push(attribute));
  parser.on("opentag", ({ name }) => {
    passed();
    const offset = source.text.lastIndexOf("<", markupEnd - 1);
    if (open.length >= MAX_DEPTH) throw tooDeep(source.positionAt(offset));
    for (const fallback of doctype?.attributeDefaults.get(name) ?? []) {
      if (!attributes.some((given) => given.name === fallback.name)) attributes.push(fallback);
    }
    const element = { name, attributes, offset };
    open.push(element);
    for (const attribute of attributes) {
      const prefix = declaredPrefix(attribute.name);
      if (prefix !== undefined) namespaces.declare(open.length, prefix, attribute.value);
    }
    attributes = [];
    handler.open(element, namespaces);
  });
  parser.on("closetag", () => {
    passed();
    closed = open.at(-1) as XmlElement;
    handler.close(closed, markupEnd);
    namespaces.leave(open.length);
    open.pop();
  });
  parser.on("text", (text) => open.length > 0 && handler.text?.(text, false, markupEnd));
  parser.on("cdata", (text) => {
    handler.text?.(text, true, markupEnd);
    passed();
  });
  parser.on("comment", (text) => {
    passed();
    handler.comment?.(text);
  });
  parser.on("processinginstruction", ({ target, body }) => {
    passed();
    handler.instruction?.(target, body);
  });
  parser.on("doctype", (text) => {
    passed();
    doctype = readDoctype(text, parser.ENTITIES, () => source.positionAt(here() - 1));
    handler.doctype?.(text);
  });
  parser.on("xmldecl", (declaration) => {
    passed();
    handler.declaration?.(declaration);
  });

  parser.write(start > 0 ? source.text.slice(start) : source.text);
  isAtEnd = true;
  parser.close();
}
