import { inputError, type MddError, quote, type SourceText } from "../../../diagnostics/index.js";
import { MAX_DEPTH, tooDeep } from "../../limits.js";
import { XML_1_1 } from "../characters.js";
import { Cursor } from "./cursor.js";
import { type Doctype, readDoctype } from "./doctype.js";
import { declaredPrefix, Namespaces } from "./namespaces.js";
import {
  readComment,
  readDeclaration,
  readDoctypeText,
  readEquals,
  readInstruction,
  readUpTo,
  type XmlDeclaration,
} from "./side-markup.js";
import { type TagShape, TagShapes } from "./tag-shapes.js";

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

export interface XmlHandler {
  /** `shape` is given for a tag that is spelt like an earlier one. */
  open(element: XmlElement, namespaces: Namespaces, shape?: TagShape): void;
  /** May take such a tag in place of `open`, and then says so. `element` lacks its attributes, and `values` is reused. */
  openShaped?(element: XmlElement, shape: TagShape, values: readonly string[]): boolean;
  /** `end` is the offset after the closing `>`. */
  close(element: XmlElement, end: number): void;
  /** Only inside the root element. `offset` is where the markup before it ends. */
  text?(text: string, isCdata: boolean, offset: number): void;
  /** Whether text that is all white space means nothing here, and need not be reported. */
  ignoresSpace?(): boolean;
  comment?(text: string): void;
  instruction?(target: string, data: string): void;
  doctype?(text: string): void;
  declaration?(declaration: XmlDeclaration): void;
}

const [LESS_THAN, GREATER_THAN, SLASH, BANG, QUESTION_MARK, LETTER_X] = [0x3c, 0x3e, 0x2f, 0x21, 0x3f, 0x78];
/** Up to this many attributes, comparing each with each is quicker than a set. */
const FEW_ATTRIBUTES = 16;
const NO_ATTRIBUTES: readonly XmlAttribute[] = [];

/** Streams a document to `handler`. Broken XML, and XML past the limits, is thrown as an MddError. */
export function scanXml(source: SourceText, handler: XmlHandler): void {
  new Scanner(source, handler).run();
}

class Scanner {
  readonly #cursor: Cursor;
  readonly #shapes: TagShapes;
  readonly #namespaces = new Namespaces();
  readonly #open: XmlElement[] = [];
  #doctype: Doctype | undefined;
  #hasRoot = false;
  /** Where a declaration may stand. */
  #start = 0;

  constructor(
    readonly source: SourceText,
    readonly handler: XmlHandler,
  ) {
    this.#cursor = new Cursor(source, () => {
      const element = this.#open.at(-1);
      if (element) return `before ${this.#describe(element)} is closed`;
      return this.#hasRoot ? "in the middle of its markup" : "before its root element";
    });
    this.#shapes = new TagShapes(this.#cursor);
  }

  run(): void {
    const cursor = this.#cursor;
    cursor.advance();
    // XML allows nothing before its declaration, but editors and templates often leave an empty line there.
    this.#start = cursor.at = /^\s*/.exec(cursor.text)?.[0].length ?? 0;
    do this.#readPiece();
    while (cursor.advance());
    if (this.#open.length > 0 || !this.#hasRoot) throw cursor.endsEarly();
  }

  #readPiece(): void {
    const cursor = this.#cursor;
    while (cursor.at < cursor.text.length) {
      if (cursor.peek() !== LESS_THAN) {
        this.#readText();
        continue;
      }
      const offset = cursor.base + cursor.at++;
      const code = cursor.peek();
      if (code === SLASH) this.#readEndTag(offset);
      else if (code === BANG) this.#readBang(offset);
      else if (code === QUESTION_MARK) this.#readInstruction(offset);
      else this.#readStartTag(offset);
    }
  }

  #readText(): void {
    const cursor = this.#cursor;
    const start = cursor.at;
    const next = cursor.skipSpace();
    const isBlank = next === LESS_THAN || next < 0;
    if (isBlank && (this.#open.length === 0 || this.handler.ignoresSpace?.())) return;
    if (this.#open.length === 0) throw this.#outsideRoot(cursor.base + cursor.at);
    cursor.at = start;
    const text = cursor.characters();
    if (text !== "") this.handler.text?.(text, false, cursor.base + start);
  }

  #readStartTag(offset: number): void {
    const cursor = this.#cursor;
    const start = cursor.at;
    const mayRepeat = this.#open.length > 0 && !this.#doctype;
    const shape = mayRepeat ? this.#shapes.read() : undefined;
    if (shape) this.#openShaped(shape, offset);
    else {
      cursor.at = start;
      const element = this.#readAnyTag(offset);
      if (mayRepeat) this.#shapes.learn(element);
    }
  }

  #openShaped(shape: TagShape, offset: number): void {
    const { name } = shape;
    const { values } = this.#shapes;
    const isEmpty = this.#readTagEnd(offset);
    let element: XmlElement = { name, attributes: NO_ATTRIBUTES, offset };
    if (!this.handler.openShaped?.(element, shape, values)) {
      const attributes = shape.attributes.map((key, at) => ({ name: key, value: values[at] as string }));
      element = { name, attributes, offset };
      this.handler.open(element, this.#namespaces, shape);
    }
    if (isEmpty) this.handler.close(element, this.#cursor.base + this.#cursor.at);
    else this.#open.push(element);
  }

  /** Whether the element is empty. */
  #readTagEnd(offset: number): boolean {
    const cursor = this.#cursor;
    const isEmpty = cursor.peek() === SLASH;
    if (isEmpty) cursor.at++;
    if (cursor.peek() !== GREATER_THAN) throw cursor.expected("'>' after '/'");
    cursor.at++;
    if (this.#open.length >= MAX_DEPTH) throw tooDeep(this.source.positionAt(offset));
    return isEmpty;
  }

  #readAnyTag(offset: number): XmlElement {
    const cursor = this.#cursor;
    const name = cursor.name();
    if (name === "") throw cursor.expected("the name of an element", "In text, write '&lt;' for '<'.");
    if (this.#hasRoot && this.#open.length === 0) {
      throw this.#fail(
        offset,
        "An XML document has one root element, and this is a second.",
        "Put <xmi:XMI> around several.",
      );
    }
    this.#hasRoot = true;
    const attributes = this.#readAttributes(name);
    const isEmpty = this.#readTagEnd(offset);
    if (this.#doctype) this.#addDefaults(name, attributes, this.#doctype);
    const element = { name, attributes, offset };
    const depth = this.#open.push(element);
    for (let index = 0; index < attributes.length; index++) {
      const attribute = attributes[index] as XmlAttribute;
      const prefix = attribute.name.charCodeAt(0) === LETTER_X ? declaredPrefix(attribute.name) : undefined;
      if (prefix !== undefined) this.#namespaces.declare(depth, prefix, attribute.value);
    }
    this.handler.open(element, this.#namespaces);
    if (isEmpty) this.#close(element);
    return element;
  }

  /** Stops at the `>` or `/` that follows them. */
  #readAttributes(tag: string): XmlAttribute[] {
    const cursor = this.#cursor;
    const attributes: XmlAttribute[] = [];
    let many: Set<string> | undefined;
    for (;;) {
      const before = cursor.at;
      const code = cursor.skipSpace();
      if (code === GREATER_THAN || code === SLASH) return attributes;
      const start = cursor.at;
      if (start === before) throw cursor.expected(`a space or the end of <${tag}>`);
      const name = cursor.name();
      if (name === "") throw cursor.expected(`an attribute or the end of <${tag}>`);
      if (attributes.length === FEW_ATTRIBUTES) many = new Set(attributes.map((other) => other.name));
      if (many ? many.size === many.add(name).size : hasAttribute(attributes, name)) {
        throw cursor.fail(start, `The attribute ${quote(name)} is given twice.`);
      }
      attributes.push({ name, value: cursor.value(readEquals(cursor, name)) });
    }
  }

  #addDefaults(tag: string, attributes: XmlAttribute[], { attributeDefaults }: Doctype): void {
    for (const fallback of attributeDefaults.get(tag) ?? []) {
      if (!hasAttribute(attributes, fallback.name)) attributes.push(fallback);
    }
  }

  #readEndTag(offset: number): void {
    const cursor = this.#cursor;
    cursor.at++;
    const name = cursor.name();
    if (name === "") throw cursor.expected("the name of an element");
    if (cursor.skipSpace() !== GREATER_THAN) throw cursor.expected(`'>' after '</${name}'`);
    cursor.at++;
    const element = this.#open.at(-1);
    if (!element) throw this.#fail(offset, `</${name}> closes no element.`);
    if (element.name !== name) {
      throw this.#fail(offset, `</${name}> does not close ${this.#describe(element)}.`, `Expected </${element.name}>.`);
    }
    this.#close(element);
  }

  #close(element: XmlElement): void {
    this.handler.close(element, this.#cursor.base + this.#cursor.at);
    this.#namespaces.leave(this.#open.length);
    this.#open.pop();
  }

  #readBang(offset: number): void {
    const cursor = this.#cursor;
    const opening = ["!--", "![CDATA[", "!DOCTYPE"].find((word) => cursor.text.startsWith(word, cursor.at));
    cursor.at += opening?.length ?? 1;
    if (!opening) throw cursor.expected("'--', '[CDATA[' or 'DOCTYPE' after '<!'");
    if (opening === "!--") {
      const text = readComment(cursor);
      this.handler.comment?.(text);
    } else if (opening === "![CDATA[") {
      if (this.#open.length === 0) throw this.#outsideRoot(offset);
      const text = readUpTo(cursor, "]]>");
      this.handler.text?.(text, true, offset);
    } else {
      if (this.#doctype || this.#hasRoot) throw this.#fail(offset, "A DOCTYPE stands once, before the root element.");
      const text = readDoctypeText(cursor);
      this.#doctype = readDoctype(text, cursor.entities, () => this.source.positionAt(cursor.base + cursor.at - 1));
      this.handler.doctype?.(text);
    }
  }

  #readInstruction(offset: number): void {
    const cursor = this.#cursor;
    cursor.at++;
    const target = cursor.name();
    if (target === "") throw cursor.expected("a name after '<?'");
    if (target.toLowerCase() !== "xml") {
      const data = readInstruction(cursor);
      this.handler.instruction?.(target, data);
    } else if (target === "xml" && offset === this.#start) {
      const declaration = readDeclaration(cursor);
      if (declaration.version !== "1.0") cursor.rules = XML_1_1;
      this.handler.declaration?.(declaration);
    } else throw this.#fail(offset, "The declaration '<?xml …?>' must stand first in the file, in lower case.");
  }

  #describe({ name, offset }: XmlElement): string {
    return `<${name}> of line ${this.source.positionAt(offset).line}`;
  }

  #outsideRoot(offset: number): MddError {
    return this.#fail(offset, "There is text outside the root element.");
  }

  #fail(offset: number, message: string, hint?: string): MddError {
    return inputError("xml-syntax", message, this.source.positionAt(offset), hint);
  }
}

function hasAttribute(attributes: readonly XmlAttribute[], name: string): boolean {
  for (let index = 0; index < attributes.length; index++) if (attributes[index]?.name === name) return true;
  return false;
}
