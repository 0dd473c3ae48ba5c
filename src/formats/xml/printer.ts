import { alphabetOf } from "../encoding.js";
import { MAX_INDENT } from "../limits.js";
import { TextBuffer } from "../text-buffer.js";
import type { XmlLayout } from "./layout.js";
import { XML_NAME, type XmlAttribute } from "./scanner.js";

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", '"': "&quot;", "]]>": "]]&gt;" };
const ORDINARY = /^[ !#-%'-;=-\\^-~]*$/;
const SPECIAL = /[^ !#-%'-;=-\\^-~\]]|\]\]>/gu;

/** Thrown for a character that XML cannot hold in any form. */
export class IllegalCharacter extends Error {
  constructor(readonly code: number) {
    super();
  }
}

/** Lays out elements as EMF does. The root's start tag is written last, once its declarations are known. */
export class Printer {
  readonly #body = new TextBuffer();
  readonly #alphabet: string | undefined;
  readonly #indents: string[] = [];
  readonly #open: { name: string; wasInline: boolean }[] = [];
  #root: { name: string; attributes: XmlAttribute[] } | undefined;
  /** The names that have been checked, each with the number of the last tag that had it as an attribute. */
  readonly #names = new Map<string, number>();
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
    /** Hears of a name that makes the text malformed. */
    readonly refuseName: (name: string, isRepeated: boolean) => void,
  ) {
    this.#alphabet = alphabetOf(encoding);
  }

  get depth(): number {
    return this.#open.length;
  }

  #indent(depth: number): string {
    const level = Math.min(depth, MAX_INDENT);
    this.#indents[level] ??= this.layout.newline + this.layout.indent.repeat(level);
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

  #checkName(name: string): void {
    this.#names.set(name, 0);
    if (!XML_NAME.test(name)) this.refuseName(name, false);
  }

  open(name: string): void {
    this.#tagCount++;
    if (!this.#names.has(name)) this.#checkName(name);
    if (this.#open.length === 0) this.#root = { name, attributes: [] };
    else {
      this.#tag = `${this.#lineStart()}<${name}`;
      this.#column = this.#tag.length - (this.#isInline ? 0 : this.layout.newline.length);
    }
    this.#open.push({ name, wasInline: this.#isInline });
    this.#isTagOpen = true;
    this.#isInline = false;
  }

  attribute(name: string, value: string): void {
    const lastTag = this.#names.get(name);
    if (lastTag === undefined) this.#checkName(name);
    else if (lastTag === this.#tagCount) this.refuseName(name, true);
    this.#names.set(name, this.#tagCount);
    if (this.#open.length === 1) this.#root?.attributes.push({ name, value: this.#escape(value, true) });
    else this.#tag += this.#spaced(`${name}="${this.#escape(value, true)}"`, this.#open.length + 1);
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
    const { name, wasInline } = this.#open.pop() as { name: string; wasInline: boolean };
    if (this.#isTagOpen) this.#endTag("/>");
    else this.#body.add(`${this.#isInline ? "" : this.#indent(this.#open.length)}</${name}>`);
    this.#isInline = wasInline;
  }

  #escape(text: string, isAttribute: boolean): string {
    if (ORDINARY.test(text)) return text;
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
  fits(pieces: readonly string[]): boolean {
    const alphabet = this.#alphabet;
    return (
      !alphabet || pieces.every((piece) => (piece.match(/\P{ASCII}/gu) ?? []).every((one) => alphabet.includes(one)))
    );
  }

  finish(header: readonly XmlAttribute[]): string[] {
    const { layout } = this;
    const standalone = layout.standalone ? ` standalone="${layout.standalone}"` : "";
    const lines = (markup: readonly string[]): string =>
      markup.map((text) => layout.newline + text.replaceAll("\n", layout.newline)).join("");
    const head = `<?xml version="${layout.version}" encoding="${this.encoding}"${standalone}?>${lines(layout.prolog)}`;
    const escaped = header.map(({ name, value }) => ({ name, value: this.#escape(value, true) }));
    this.#body.add(lines(layout.epilog) + (layout.endsInNewline ? layout.newline : ""));
    return [`${head}${layout.newline}${this.#rootTag(escaped)}`, ...this.#body.finish()];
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
