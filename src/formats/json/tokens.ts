import { hashed, StringPool } from "../string-pool.js";

/** `broken` is a string, number or comment that is not well-formed, and `unknown` any other stray text. */
export type Token =
  "{" | "}" | "[" | "]" | "," | ":" | "string" | "number" | "boolean" | "null" | "end" | "broken" | "unknown";

const PUNCTUATION: Token[] = [];
for (const mark of ["{", "}", "[", "]", ",", ":"] as const) PUNCTUATION[mark.charCodeAt(0)] = mark;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d*)?(?:[eE][+-]?\d*)?/y;
const WORD = /\/|[^ \t\r\n{}[\]":,/]+/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const LINE_REST = /[^\r\n]*/y;

/** The tokens of JSON with comments. */
export class Tokens {
  /** Of the last token. Setting `end` moves on to there. */
  start = 0;
  end = 0;
  firstComment: number | undefined;
  #hash = 0;
  #hasEscapes = false;
  readonly #pool = new StringPool();

  constructor(readonly text: string) {}

  next(): Token {
    const { text } = this;
    for (let at = this.end; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === 0x20 || code === 0xa || code === 0xd || code === 0x9) continue;
      this.start = at;
      this.end = at + 1;
      if (code === 0x22) return this.#string();
      const token = (code < PUNCTUATION.length && PUNCTUATION[code]) || this.#other();
      if (token) return token;
      at = this.end - 1;
    }
    this.start = this.end = text.length;
    return "end";
  }

  get written(): string {
    return this.text.slice(this.start, this.end);
  }

  /** Of a string. */
  get content(): string {
    if (this.#hasEscapes) return JSON.parse(this.written);
    return this.#pool.take(this.text, this.start + 1, this.end - 1, this.#hash);
  }

  #string(): Token {
    const { text } = this;
    let hash = 0;
    let isBroken = false;
    let at = this.end;
    this.#hasEscapes = false;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === 0x22) {
        this.end = at + 1;
        this.#hash = hash;
        return isBroken ? "broken" : "string";
      }
      if (code === 0x5c) {
        this.#hasEscapes = true;
        ESCAPE.lastIndex = at++;
        isBroken ||= !ESCAPE.test(text);
      } else if (code < 0x20) {
        if (code === 0xa || code === 0xd) break;
        isBroken = true;
      }
      hash = hashed(hash, code);
    }
    this.end = at;
    return "broken";
  }

  #pass(pattern: RegExp): boolean {
    pattern.lastIndex = this.start;
    if (!pattern.test(this.text)) return false;
    this.end = pattern.lastIndex;
    return true;
  }

  /** Undefined for a comment. */
  #other(): Token | undefined {
    const { text, start } = this;
    if (this.#pass(NUMBER)) return /\D$|\.\D/.test(this.written) ? "broken" : "number";
    if (text.startsWith("/*", start)) {
      const close = text.indexOf("*/", start + 2);
      this.end = close < 0 ? text.length : close + 2;
      if (close < 0) return "broken";
    } else if (text.startsWith("//", start)) this.#pass(LINE_REST);
    else {
      this.#pass(WORD);
      const word = this.written;
      return word === "null" ? word : word === "true" || word === "false" ? "boolean" : "unknown";
    }
    this.firstComment ??= start;
    return undefined;
  }
}
