import { alphabetOf } from "../../encoding.js";
import { MAX_INDENT } from "../../limits.js";
import type { TextBuffer } from "../../text-buffer.js";
import { XML_NAME } from "../characters.js";
import type { XmlLayout } from "../layout.js";
import type { XmlAttribute } from "../scan/scanner.js";
import { Snippet } from "../snippet.js";
import { MarkupBuffer, UNUSUAL } from "./markup-buffer.js";

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", '"': "&quot;", "]]>": "]]&gt;" };
const SPECIAL = /[^ !#-%'-;=-\\^-~\]]|\]\]>/gu;

const [TAG_END, EMPTY_TAG_END, QUOTE] = [new Snippet(">"), new Snippet("/>"), new Snippet('"')];

/** Thrown for a character that XML cannot hold in any form. */
export class IllegalCharacter extends Error {
  constructor(readonly code: number) {
    super();
  }
}

/** A name that has been checked, with the markup that it is written in. */
export interface Name {
  readonly text: string;
  /** `<name`, `</name>` and ` name="`. */
  readonly opening: Snippet;
  readonly closing: Snippet;
  readonly lead: Snippet;
  /** The number of the last tag that had it as an attribute. */
  lastTag: number;
}

/** Lays out elements as EMF does. The root's start tag is no part of the body, since it declares the body's prefixes. */
export class Printer {
  readonly #body: MarkupBuffer;
  readonly #alphabet: string | undefined;
  readonly #indents: Snippet[] = [];
  readonly #open: Name[] = [];
  readonly #wasInline: boolean[] = [];
  #root: { name: string; attributes: XmlAttribute[] } | undefined;
  readonly #names = new Map<string, Name>();
  #tagCount = 0;
  #column = 0;
  #isTagOpen = false;
  /** In mixed and simple content, white space would be content. */
  #isInline = false;

  constructor(
    readonly layout: XmlLayout,
    readonly encoding: string,
    readonly lineWidth: number,
    body: TextBuffer,
    /** Hears of a name that makes the text malformed. */
    readonly refuseName: (name: string, isRepeated: boolean) => void,
  ) {
    this.#body = new MarkupBuffer(body);
    this.#alphabet = alphabetOf(encoding);
  }

  get depth(): number {
    return this.#open.length;
  }

  #indent(depth: number): Snippet {
    const level = Math.min(depth, MAX_INDENT);
    this.#indents[level] ??= new Snippet(this.layout.newline + this.layout.indent.repeat(level));
    return this.#indents[level];
  }

  #endTag(ending: Snippet): void {
    if (this.#isTagOpen) this.#body.addSnippet(ending);
    this.#isTagOpen = false;
  }

  #startLine(depth: number): void {
    const indent = this.#indent(depth);
    this.#body.addSnippet(indent);
    this.#column = indent.text.length - this.layout.newline.length;
  }

  #startItem(): void {
    this.#endTag(TAG_END);
    this.#column = 0;
    if (!this.#isInline) this.#startLine(this.#open.length);
  }

  name(text: string): Name {
    let name = this.#names.get(text);
    if (!name) {
      const [opening, closing, lead] = [new Snippet(`<${text}`), new Snippet(`</${text}>`), new Snippet(` ${text}="`)];
      name = { text, opening, closing, lead, lastTag: 0 };
      this.#names.set(text, name);
      if (!XML_NAME.test(text)) this.refuseName(text, false);
    }
    return name;
  }

  open(text: string): void {
    const name = this.name(text);
    this.#tagCount++;
    if (this.#open.length === 0) this.#root = { name: text, attributes: [] };
    else {
      this.#startItem();
      this.#body.addSnippet(name.opening);
      this.#column += name.opening.text.length;
    }
    this.#open.push(name);
    this.#wasInline.push(this.#isInline);
    this.#isTagOpen = true;
    this.#isInline = false;
  }

  attribute(name: string, value: string): void {
    this.namedAttribute(this.name(name), value);
  }

  namedAttribute(name: Name, value: string): void {
    if (name.lastTag === this.#tagCount) this.refuseName(name.text, true);
    name.lastTag = this.#tagCount;
    if (this.#open.length === 1) this.#root?.attributes.push({ name: name.text, value: this.#escape(value, true) });
    else if (this.#column > this.lineWidth)
      this.#body.add(this.#spaced(`${name.text}="${this.#escape(value, true)}"`, this.#open.length + 1));
    else {
      this.#body.addSnippet(name.lead);
      this.#column += name.lead.text.length + this.#addEscaped(value, true) + 1;
      this.#body.addSnippet(QUOTE);
    }
  }

  /** Gives the length that was added. */
  #addEscaped(text: string, isAttribute: boolean): number {
    if (this.#body.addUsual(text)) return text.length;
    const escaped = this.#escape(text, isAttribute);
    this.#body.add(escaped);
    return escaped.length;
  }

  #spaced(attribute: string, depth: number): string {
    const wraps = this.#column > this.lineWidth;
    const space = wraps ? this.#indent(depth).text : " ";
    this.#column = (wraps ? -this.layout.newline.length : this.#column) + space.length + attribute.length;
    return space + attribute;
  }

  /** From here to the end of the open element, adds no white space. */
  inline(): void {
    this.#isInline = true;
  }

  text(text: string): void {
    this.#endTag(TAG_END);
    this.#isInline = true;
    this.#addEscaped(text, false);
  }

  /** A comment or the like, as it is. */
  markup(text: string): void {
    this.#startItem();
    this.#body.add(text.replaceAll("\n", this.layout.newline));
  }

  close(): void {
    const { closing } = this.#open.pop() as Name;
    if (this.#isTagOpen) this.#endTag(EMPTY_TAG_END);
    else {
      if (!this.#isInline) this.#startLine(this.#open.length);
      this.#body.addSnippet(closing);
    }
    this.#isInline = this.#wasInline.pop() as boolean;
  }

  #escape(text: string, isAttribute: boolean): string {
    if (!UNUSUAL.test(text)) return text;
    return text.replace(SPECIAL, (found) => {
      if (found === "]]>" && isAttribute) return found;
      const entity = ENTITIES[found];
      if (entity) return entity;
      if (!isAttribute && (found === "\n" || found === "\t")) return found === "\n" ? this.layout.newline : found;
      const code = found.codePointAt(0) as number;
      const isOneOne = this.layout.version === "1.1";
      const isControl = code < 0x20 && !"\t\n\r".includes(found);
      if (
        code === 0 ||
        (isControl && !isOneOne) ||
        (code >= 0xd800 && code < 0xe000) ||
        code === 0xfffe ||
        code === 0xffff
      ) {
        throw new IllegalCharacter(code);
      }
      if (code < 0x20) return `&#x${code.toString(16).toUpperCase()};`;
      const isLineEnd = isOneOne && ((code >= 0x7f && code <= 0x9f) || code === 0x2028);
      const isMissing = this.#alphabet !== undefined && (code === 0xfffd || !this.#alphabet.includes(found));
      return isLineEnd || isMissing ? `&#x${code.toString(16)};` : found;
    });
  }

  /** Whether comments and names, which cannot be escaped, fit the encoding. */
  fits(piece: string): boolean {
    const alphabet = this.#alphabet;
    return !alphabet || (piece.match(/\P{ASCII}/gu) ?? []).every((one) => alphabet.includes(one));
  }

  #lines(markup: readonly string[]): string {
    const { newline } = this.layout;
    return markup.map((text) => newline + text.replaceAll("\n", newline)).join("");
  }

  /** All up to the end of the root's attributes. */
  head(header: readonly XmlAttribute[]): string {
    const { version, standalone, prolog, newline } = this.layout;
    const declaration = `<?xml version="${version}" encoding="${this.encoding}"${standalone ? ` standalone="${standalone}"` : ""}?>`;
    const escaped = header.map(({ name, value }) => ({ name, value: this.#escape(value, true) }));
    const column = this.#column;
    const tag = this.#rootTag(escaped);
    this.#column = column;
    return declaration + this.#lines(prolog) + newline + tag;
  }

  finish(): void {
    const { epilog, endsInNewline, newline } = this.layout;
    this.#body.add(this.#lines(epilog) + (endsInNewline ? newline : ""));
    this.#body.flush();
  }

  #rootTag(header: readonly XmlAttribute[]): string {
    const { name = "", attributes = [] } = this.#root ?? {};
    const spell = (attribute: XmlAttribute): string => `${attribute.name}="${attribute.value}"`;
    const { rootSpacing } = this.layout;
    const all = new Map([...header, ...attributes].map((attribute) => [attribute.name, attribute]));
    if (all.size === rootSpacing.size && [...all.keys()].every((key) => rootSpacing.has(key))) {
      return `<${name}${[...rootSpacing].map(([key, space]) => space + spell(all.get(key) as XmlAttribute)).join("")}`;
    }
    // EMF wraps the object's attributes first, as if they followed the name, and then puts the header before them.
    const [own = "", declarations = ""] = [attributes, header].map((group) => {
      this.#column = name.length + 1;
      return group.map((attribute) => this.#spaced(spell(attribute), 2)).join("");
    });
    return `<${name}${declarations}${this.#column > this.lineWidth ? own.replace(/^ /, this.#indent(2).text) : own}`;
  }
}
