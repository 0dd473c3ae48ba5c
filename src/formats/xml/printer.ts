import { alphabetOf } from "../encoding.js";
import { MAX_INDENT } from "../limits.js";
import type { TextBuffer } from "../text-buffer.js";
import { XML_NAME } from "./characters.js";
import type { XmlLayout } from "./layout.js";
import type { XmlAttribute } from "./scanner.js";

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", '"': "&quot;", "]]>": "]]&gt;" };
const UNUSUAL = /[^ !#-%'-;=-\\^-~]/;
const SPECIAL = /[^ !#-%'-;=-\\^-~\]]|\]\]>/gu;

/** One flat string, which is quicker to copy than a concatenation. */
const joined = (...parts: string[]): string => parts.join("");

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
  readonly opening: string;
  readonly closing: string;
  readonly lead: string;
  /** The number of the last tag that had it as an attribute. */
  lastTag: number;
}

/** Lays out elements as EMF does. The root's start tag is no part of the body, since it declares the body's prefixes. */
export class Printer {
  readonly #body: TextBuffer;
  readonly #alphabet: string | undefined;
  readonly #indents: string[] = [];
  readonly #open: Name[] = [];
  readonly #wasInline: boolean[] = [];
  #root: { name: string; attributes: XmlAttribute[] } | undefined;
  readonly #names = new Map<string, Name>();
  #tagCount = 0;
  #tag = "";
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
    this.#body = body;
    this.#alphabet = alphabetOf(encoding);
  }

  get depth(): number {
    return this.#open.length;
  }

  #indent(depth: number): string {
    const level = Math.min(depth, MAX_INDENT);
    this.#indents[level] ??= joined(this.layout.newline, this.layout.indent.repeat(level));
    return this.#indents[level];
  }

  #endTag(ending: string): void {
    if (this.#isTagOpen) this.#body.add(this.#tag + ending);
    this.#isTagOpen = false;
  }

  #lineStart(): string {
    this.#endTag(">");
    return this.#isInline ? "" : this.#indent(this.#open.length);
  }

  name(text: string): Name {
    let name = this.#names.get(text);
    if (!name) {
      const [opening, closing, lead] = [joined("<", text), joined("</", text, ">"), joined(" ", text, '="')];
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
      this.#tag = this.#lineStart() + name.opening;
      this.#column = this.#tag.length - (this.#isInline ? 0 : this.layout.newline.length);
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
    const escaped = this.#escape(value, true);
    if (this.#open.length === 1) this.#root?.attributes.push({ name: name.text, value: escaped });
    else if (this.#column > this.lineWidth)
      this.#tag += this.#spaced(`${name.text}="${escaped}"`, this.#open.length + 1);
    else {
      this.#tag += `${name.lead + escaped}"`;
      this.#column += name.lead.length + escaped.length + 1;
    }
  }

  #spaced(attribute: string, depth: number): string {
    const wraps = this.#column > this.lineWidth;
    const space = wraps ? this.#indent(depth) : " ";
    this.#column = (wraps ? -this.layout.newline.length : this.#column) + space.length + attribute.length;
    return space + attribute;
  }

  /** From here to the end of the open element, adds no white space. */
  inline(): void {
    this.#isInline = true;
  }

  text(text: string): void {
    this.#endTag(">");
    this.#isInline = true;
    this.#body.add(this.#escape(text, false));
  }

  /** A comment or the like, as it is. */
  markup(text: string): void {
    this.#body.add(this.#lineStart() + text.replaceAll("\n", this.layout.newline));
  }

  close(): void {
    const { closing } = this.#open.pop() as Name;
    if (this.#isTagOpen) this.#endTag("/>");
    else this.#body.add(this.#isInline ? closing : this.#indent(this.#open.length) + closing);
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
    return `<${name}${declarations}${this.#column > this.lineWidth ? own.replace(/^ /, this.#indent(2)) : own}`;
  }
}
