import { inputError, type MddError, quote, reportProgress, type SourceText } from "../../../diagnostics/index.js";
import { copyOf } from "../../string-pool.js";
import { codePointName, NAME_AHEAD, NAME_CHARACTERS, XML_1_0, XML_1_1 } from "../characters.js";
import type { Snippet } from "../snippet.js";
import { FOREIGN, fourAt, PieceCodes, WordPool } from "./piece-codes.js";

const REFERENCE = /&(#\d+|#x[\da-f]+|[^\s;&<>"']+);/iy;
const NAMED = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** By code, 1 for the characters that `pattern` takes. */
const codesOf = (pattern: RegExp): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
/** The characters that neither end an attribute's value or a text, nor need decoding or checking there. */
const PLAIN_IN_VALUE = codesOf(/[ !#-%(-;=-~]/);
const PLAIN_IN_TEXT = codesOf(/[\t\n -%'-;=-\\^-~]/);

/** A place in a document that comes in pieces, and the words that can be read there. No piece ends within a tag. */
export class Cursor {
  /** The piece that is being read, the offset of its start in the document, and the place in it. */
  text = "";
  base = 0;
  at = 0;
  rules = XML_1_0;
  readonly entities: Record<string, string> = Object.assign(Object.create(null), NAMED);
  readonly #pieces: Iterator<string>;
  readonly #codes = new PieceCodes();
  readonly #names = new WordPool(this.#codes);
  readonly #values = new WordPool(this.#codes);

  constructor(
    readonly source: SourceText,
    /** Says what is missing when the document ends too early. */
    readonly describeEnd: () => string,
  ) {
    this.#pieces = source.pieces()[Symbol.iterator]();
  }

  /** Goes on to the next piece, if there is one. */
  advance(): boolean {
    const { done, value } = this.#pieces.next();
    if (done) return false;
    this.base += this.text.length;
    this.#load(value);
    this.at = 0;
    if (this.base > 0)
      reportProgress({ activity: `Reading ${this.source.file}`, fraction: this.base / this.source.size });
    return true;
  }

  #load(text: string): void {
    this.text = text;
    this.#codes.load(text);
  }

  /** Doubles the piece, for markup that may hold a `<`. False at the end of the document. */
  extend(): boolean {
    const parts = [this.text];
    for (let added = 0; added < this.text.length; added += (parts.at(-1) as string).length) {
      const { done, value } = this.#pieces.next();
      if (done) break;
      parts.push(value);
    }
    if (parts.length > 1) this.#load(parts.join(""));
    return parts.length > 1;
  }

  /** Where `ending` comes next. */
  find(ending: string): number {
    for (;;) {
      const found = this.text.indexOf(ending, this.at);
      if (found >= 0) return found;
      if (!this.extend()) throw this.endsEarly();
    }
  }

  /** The code at the cursor where that is ASCII, and 0 at the end of the piece. */
  peek(): number {
    return this.#codes.bytes[this.at] as number;
  }

  /** Passes white space, and gives the code of what follows it, or -1 at the end of the piece. */
  skipSpace(): number {
    const { bytes } = this.#codes;
    let { at } = this;
    let code = bytes[at] as number;
    while (code === 0x20 || code === 0xa || code === 0x9 || code === 0xd) code = bytes[++at] as number;
    this.at = at;
    return code > 0 && code < FOREIGN ? code : this.#skipAnySpace();
  }

  #skipAnySpace(): number {
    for (; this.at < this.text.length; this.at++) {
      const code = this.text.charCodeAt(this.at);
      if (code === 0x20 || code === 0xa || code === 0x9 || code === 0xd) continue;
      if (this.rules !== XML_1_1 || (code !== 0x85 && code !== 0x2028)) return code;
    }
    this.at = this.text.length;
    return -1;
  }

  /** The first place from `start` on whose character `allowed` has no mark for. */
  #pass(start: number, allowed: Uint8Array): number {
    const { bytes } = this.#codes;
    let at = start;
    while ((allowed[bytes[at] as number] as number) > 0) at++;
    return at;
  }

  /** Passes `expected`, which is ASCII, if it comes next. A name must also end there. */
  skip({ fours, size }: Snippet, isName: boolean): boolean {
    const { view, bytes } = this.#codes;
    const end = this.at + size;
    if (end > this.text.length) return false;
    for (let at = this.at, index = 0; at < end; at += 4) if (fourAt(view, at, end) !== fours[index++]) return false;
    if (isName && NAME_CHARACTERS[bytes[end] as number] !== 0) return false;
    this.at = end;
    return true;
  }

  /** "" where none starts. */
  name(): string {
    const { bytes } = this.#codes;
    const start = this.at;
    const end = NAME_CHARACTERS[bytes[start] as number] === 2 ? this.#pass(start, NAME_CHARACTERS) : start;
    if (bytes[end] === FOREIGN) return this.#foreignName();
    this.at = end;
    return this.#names.take(start, end);
  }

  #foreignName(): string {
    const { text, at } = this;
    NAME_AHEAD.lastIndex = at;
    if (NAME_AHEAD.test(text)) this.at = NAME_AHEAD.lastIndex;
    return copyOf(text, at, this.at);
  }

  /** An attribute's value, from its opening quote on. */
  value(quoteCode: number): string {
    const { bytes } = this.#codes;
    const start = this.at + 1;
    let isPlain = true;
    for (let at = this.#pass(start, PLAIN_IN_VALUE); ; at = this.#pass(at + 1, PLAIN_IN_VALUE)) {
      const code = bytes[at];
      if (code === quoteCode) {
        this.at = at + 1;
        return isPlain ? this.#values.take(start, at) : this.decode(start, at, true);
      }
      if (code === 0x3c || at === this.text.length) throw this.#openValue(start, at);
      isPlain &&= code === 0x22 || code === 0x27;
    }
  }

  #openValue(start: number, end: number): MddError {
    this.decode(start, end, true);
    if (end === this.text.length && !this.extend()) return this.endsEarly();
    const hint = "Write '&lt;', or add the missing closing quote.";
    return this.fail(end, "A '<' is not allowed in an attribute's value.", hint);
  }

  /** The text up to the next `<`. */
  characters(): string {
    const { text, at: start } = this;
    this.at = this.#pass(start, PLAIN_IN_TEXT);
    if (this.at === text.length || this.peek() === 0x3c) return this.#values.take(start, this.at);
    const next = text.indexOf("<", this.at);
    const at = next < 0 ? text.length : next;
    this.at = at;
    const decoded = this.decode(start, at, false);
    const ending = text.slice(start, at).indexOf("]]>");
    if (ending >= 0) throw this.fail(start + ending, "']]>' is not allowed in text.", "Write ']]&gt;'.");
    return decoded;
  }

  /** A part in which `&` means nothing. */
  literal(start: number, end: number, spaces = this.rules.lineEnds, space = "\n"): string {
    const written = copyOf(this.text, start, end);
    if (this.#pass(start, PLAIN_IN_VALUE) >= end) return written;
    const illegal = written.search(this.rules.illegal);
    if (illegal < 0) return written.replace(spaces, space);
    const name = codePointName(written.codePointAt(illegal) as number);
    throw this.fail(start + illegal, `XML cannot hold the character ${name}.`, "Remove it.");
  }

  decode(start: number, end: number, isAttribute: boolean): string {
    const written = this.text.slice(start, end);
    const literal = (from: number, to: number): string =>
      isAttribute
        ? this.literal(start + from, start + to, this.rules.spaces, " ")
        : this.literal(start + from, start + to);
    const parts: string[] = [];
    let from = 0;
    for (let at = written.indexOf("&"); at >= 0; at = written.indexOf("&", from)) {
      parts.push(literal(from, at));
      REFERENCE.lastIndex = at;
      const name = REFERENCE.exec(written)?.[1];
      if (name === undefined) throw this.fail(start + at, "A bare '&' is not allowed in XML.", "Write '&amp;'.");
      from = at + name.length + 2;
      parts.push(this.#entity(name, start + at));
    }
    parts.push(literal(from, written.length));
    return parts.join("");
  }

  #entity(name: string, at: number): string {
    if (name.startsWith("#")) {
      const code = /^#(\d+|x[\da-fA-F]+)$/.test(name) ? Number(`0${name.slice(1)}`) : Number.NaN;
      if (this.rules.isReferable(code)) return String.fromCodePoint(code);
      throw this.fail(at, `${quote(`&${name};`)} is no character that XML can hold.`);
    }
    const value = this.entities[name];
    if (value !== undefined) return value;
    const hint = "Write the character itself, or its code, as in '&#160;'.";
    throw this.fail(at, `XML has no entity ${quote(`&${name};`)}.`, hint);
  }

  /** `at` is a place in the piece. */
  fail(at: number, message: string, hint?: string): MddError {
    return inputError("xml-syntax", message, this.source.positionAt(this.base + at), hint);
  }

  /** For whatever stands at the cursor in place of `wanted`. */
  expected(wanted: string, hint?: string): MddError {
    if (this.at >= this.text.length && !this.extend()) return this.endsEarly();
    const code = this.text.codePointAt(this.at) as number;
    const character = String.fromCodePoint(code);
    const unseen = /[ \t\r\n]/.test(character) ? "white space" : codePointName(code);
    const found = /[\p{C}\p{Z}]/u.test(character) ? unseen : quote(character);
    const advice = /[“”‘’]/.test(character) ? 'Use straight quotes: ".' : hint;
    return this.fail(this.at, `This is not well-formed XML: expected ${wanted}, but found ${found}.`, advice);
  }

  endsEarly(): MddError {
    return this.fail(this.text.trimEnd().length, `The file ends ${this.describeEnd()}.`, "It may have been cut short.");
  }
}
