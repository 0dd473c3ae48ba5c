import { EOF, type IToken, tokenMatcher } from "chevrotain";
import { MddError, quote, type SourceText } from "../../diagnostics/index.js";
import { Name, nameOf, oclTokens, type Span, unquote } from "../../ocl/index.js";
import { GameParser } from "./parser.js";

let sharedParser: GameParser | undefined;

/** A place among the tokens of a text. Keywords are known by their spelling, so none is reserved. */
export class Cursor {
  private constructor(
    readonly source: SourceText,
    readonly parser: GameParser,
  ) {}

  /** Has `read` take all of `source`. Throws MddError. */
  static over<T>(source: SourceText, read: (cursor: Cursor) => T): T {
    sharedParser ??= new GameParser();
    const cursor = new Cursor(source, sharedParser);
    return sharedParser.lend(source, () => read(cursor));
  }

  peek(ahead = 1): IToken {
    return this.parser.peek(ahead);
  }

  take(): IToken {
    return this.parser.take();
  }

  get isAtEnd(): boolean {
    return this.peek().tokenType === EOF;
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

  seesName(ahead = 1): boolean {
    return tokenMatcher(this.peek(ahead), Name);
  }

  seesString(ahead = 1): boolean {
    return this.peek(ahead).tokenType === oclTokens().Text;
  }

  /** Takes the next tokens if they are spelt so. */
  accept(...spellings: string[]): boolean {
    if (!this.sees(...spellings)) return false;
    for (const _ of spellings) this.take();
    return true;
  }

  expect(spelling: string, hint?: string): void {
    if (!this.accept(spelling)) throw this.mismatch(quote(spelling), hint);
  }

  name(what = "a name"): string {
    if (this.seesName()) return nameOf(this.take());
    const { image } = this.peek();
    const hint = /^[a-z]+$/.test(image) ? `As a name, this word needs double quotes: "${image}".` : undefined;
    throw this.mismatch(what, hint);
  }

  string(what = "a string"): string {
    if (this.seesString()) return unquote(this.take().image);
    throw this.mismatch(
      what,
      this.peek().image.startsWith('"') ? "Strings stand in single quotes: 'text'." : undefined,
    );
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

  /** The error for a next token that is not what was `expected`. */
  mismatch(expected: string, hint?: string): MddError {
    const found = this.isAtEnd ? "the text ends" : `found ${quote(this.peek().image)}`;
    const problem = this.parser.problem(`Expected ${expected}, but ${found}.`, this.peek());
    return new MddError([{ ...problem, hint: hint ?? problem.hint }]);
  }
}
