import {
  type Diagnostic,
  diagnosticsOf,
  error,
  inputError,
  MddError,
  quote,
  type SourceText,
} from "../../diagnostics/index.js";
import { MAX_NESTING } from "../limits.js";
import type { Span } from "./ast.js";
import { MOST_SYNTAX_ERRORS, missingQuoteHint, NO_TOKEN, nameOf, type Token, type Vocabulary } from "./tokens.js";

export interface Parsed<T> {
  /** Absent after a syntax error. */
  readonly result?: T;
  readonly diagnostics: Diagnostic[];
}

/** Slips of those who come from other languages, by the text around the token that does not fit. */
const HINTS: readonly [before: RegExp, from: RegExp, hint: string][] = [
  [/=$/, /^=/, "Write '=' to compare."],
  [/\|?$/, /^\|\|/, "Write 'or'."],
  [/=$/, /^>/, "Write '>=' to compare, 'implies' for a consequence, or 'x | …' in an iteration."],
  [/\b(?:Set|Bag|Sequence|OrderedSet)$/, /^\[/, "A collection's members stand in braces: Set{1, 2}."],
  [/\b(?:Set|Bag|Sequence|OrderedSet)\($/, /^[\d']/, "A collection's members stand in braces: Set{1, 2}."],
  [/(?:\b(?:in|when|require|and|or)|[=(,])\s*$/, /^[[{]/, "A collection is written Set{1, 2} or Sequence{1, 2}."],
  [/[\w)]$/, /^\[/, "Take a member by its place with '->at(1)'."],
  [/$/, /^endif\b/, "An 'if' needs 'then', 'else' and 'endif'."],
  [/$/, /^\/\//, "A comment starts with '--'."],
  [/\/$/, /^\//, "A comment starts with '--'."],
  [/\s$/, /^\?\s/, "Write 'if … then … else … endif'."],
  [/-\s+$/, /^>/, "Write '->' without a space."],
  [/$/, /^(?:AND|OR|XOR|IMPLIES|Context|Inv)\b/, "Keywords are written in lower case."],
  [/\b(?:NOT|IF|LET)\s*$/, /^/, "Keywords are written in lower case."],
  [/\binv\s+\w+\s*$/, /^/, "An invariant is written 'inv Name: condition', with a name of one word."],
];

function describe({ kind, image }: Token): string {
  return kind === "string" ? `the string ${quote(image.slice(1, -1))}` : quote(image);
}

/** A place among the tokens of one text, for every language that is built on OCL. A mismatch throws an MddError. */
export class TokenCursor {
  readonly #tokens: readonly Token[];
  readonly #lexicalErrors: Diagnostic[];
  #next = 0;
  #depth = 0;

  constructor(
    readonly source: SourceText,
    vocabulary: Vocabulary,
  ) {
    ({ tokens: this.#tokens, diagnostics: this.#lexicalErrors } = vocabulary.tokenize(source));
  }

  /** Has `read` take all of the text. After an error, `resume` reads on from the next place that it `fits`. */
  protected readAll<T>(read: () => T, resume?: { fits(): boolean; read(): unknown }): Parsed<T> {
    if (this.#lexicalErrors.length > 0) return { diagnostics: this.#lexicalErrors };
    const diagnostics: Diagnostic[] = [];
    for (;;) {
      const start = this.#next;
      try {
        const result = diagnostics.length > 0 ? void resume?.read() : read();
        if (!this.isAtEnd)
          throw this.#failure(`${this.seesString() ? "A string" : quote(this.peek().image)} cannot stand here.`);
        return { result, diagnostics };
      } catch (thrown) {
        diagnostics.push(...diagnosticsOf(thrown));
      }
      if (!resume || diagnostics.at(-1)?.code !== "syntax" || diagnostics.length >= MOST_SYNTAX_ERRORS)
        return { diagnostics };
      while (!this.isAtEnd && (this.#next === start || !resume.fits())) this.#next++;
      if (this.isAtEnd) return { diagnostics };
    }
  }

  /** `ahead` is 1 for the next token, and 0 for the last that was taken. */
  peek(ahead = 1): Token {
    return this.#tokens[this.#next + ahead - 1] ?? NO_TOKEN;
  }

  take(): Token {
    return this.isAtEnd ? NO_TOKEN : (this.#tokens[this.#next++] as Token);
  }

  /** Goes back, so that the token at `offset` is the next. */
  rewindTo(offset: number): void {
    while (this.peek(0).startOffset >= offset) this.#next--;
  }

  get isAtEnd(): boolean {
    return this.#next >= this.#tokens.length;
  }

  /** Where the next token starts. */
  get offset(): number {
    return this.isAtEnd ? this.source.text.trimEnd().length : this.peek().startOffset;
  }

  /** Where the last token that was taken ends. */
  get end(): number {
    const { startOffset, image } = this.peek(0);
    return (startOffset || 0) + image.length;
  }

  spanFrom(start: number): Span {
    return { start, end: this.end };
  }

  /** Whether the next tokens are spelt so. */
  sees(...spellings: string[]): boolean {
    return spellings.every((spelling, index) => this.peek(index + 1).image === spelling);
  }

  seesOneOf(spellings: readonly string[], ahead = 1): boolean {
    return spellings.includes(this.peek(ahead).image);
  }

  seesName(ahead = 1): boolean {
    return this.peek(ahead).kind === "name";
  }

  seesString(ahead = 1): boolean {
    return this.peek(ahead).kind === "string";
  }

  /** Takes the next tokens if they are spelt so. */
  accept(...spellings: string[]): boolean {
    if (!this.sees(...spellings)) return false;
    this.#next += spellings.length;
    return true;
  }

  expect(spelling: string, hint?: string): Token {
    if (this.peek().image !== spelling) throw this.mismatch(quote(spelling), hint);
    return this.take();
  }

  /** Takes one of the spellings, and gives it. */
  expectOneOf<Spelling extends string>(spellings: readonly Spelling[]): Spelling {
    if (this.seesOneOf(spellings)) return this.take().image as Spelling;
    const quoted = spellings.map((spelling) => quote(spelling));
    throw this.mismatch(`${quoted.slice(0, -1).join(", ")} or ${quoted.at(-1)}`);
  }

  name(what = "a name"): string {
    if (!this.seesName()) throw this.mismatch(what);
    return nameOf(this.take());
  }

  /** A name in a place where reserved words are names too. */
  word(): string {
    return this.peek().kind === "reserved" ? this.take().image : this.name();
  }

  /** One or more, with `separator` between them. */
  list<T>(read: () => T, separator = ","): T[] {
    const items = [read()];
    while (this.accept(separator)) items.push(read());
    return items;
  }

  /** None or more, with commas between them, up to and with `closer`. */
  listUpTo<T>(closer: string, read: () => T): T[] {
    const items = this.sees(closer) ? [] : this.list(read);
    if (!this.accept(closer)) throw this.mismatch(`',' or ${quote(closer)}`);
    return items;
  }

  /** Wraps what can hold itself. */
  nested<T>(read: () => T): T {
    if (this.#depth >= MAX_NESTING) {
      const at = this.source.positionAt(this.offset);
      throw inputError("too-deep", `This is nested more than ${MAX_NESTING} levels deep.`, at);
    }
    this.#depth++;
    try {
      return read();
    } finally {
      this.#depth--;
    }
  }

  /** The error for a next token that is not what was `expected`. */
  mismatch(expected: string, hint?: string): MddError {
    const found = this.isAtEnd ? "the text ends" : `found ${describe(this.peek())}`;
    return this.#failure(`Expected ${expected}, but ${found}.`, hint);
  }

  /** What may have gone wrong at the next token. */
  protected hint(): string | undefined {
    const { offset, source } = this;
    const before = source.text.slice(Math.max(0, offset - 60), offset);
    const from = source.text.slice(offset, offset + 12);
    const hint = HINTS.find((slip) => slip[0].test(before) && slip[1].test(from))?.[2];
    return hint ?? missingQuoteHint(source, [this.peek(0)]);
  }

  #failure(message: string, hint = this.hint()): MddError {
    return new MddError([error("syntax", message, this.source.positionAt(this.offset), hint)]);
  }
}
