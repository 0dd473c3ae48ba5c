// What the grammar needs to explain a syntax error, and to read on after it.

import { EmbeddedActionsParser, EOF, type IToken, isRecognitionException, type TokenType } from "chevrotain";
import { didYouMean, quote } from "../../diagnostics/index.js";
import { expectationsJoinedBy } from "../expectations.js";
import type { Body, Problems, Word } from "./syntax.js";
import { isKeyword, type Vocabulary } from "./tokens.js";

/** `explain` words these. */
const EXPECTATIONS = expectationsJoinedBy("\n");

/** Habits from other languages, by what was expected and the sign that was found instead. */
const SLIPS = new Map([
  ["a name :", "The type comes before the name, as in: attr String title;"],
  ["';' [", "The multiplicity comes after the type, as in: attr String[*] tags;"],
  ["';' #", "The opposite comes after the type, as in: ref Writer#books author;"],
  ["';' ,", "Each literal or feature ends in a ';' of its own."],
  ["';' {", "This declaration has no body. The outermost package has none either: package library;"],
]);

export abstract class BaseParser extends EmbeddedActionsParser {
  protected text = "";
  protected problems!: Problems;

  constructor(readonly types: Vocabulary) {
    super(Object.values(types), { maxLookahead: 1, skipValidations: true, errorMessageProvider: EXPECTATIONS });
  }

  protected sees(...types: TokenType[]): boolean {
    return types.includes(this.LA(1).tokenType);
  }

  protected get offset(): number {
    return this.sees(EOF) ? this.text.length : this.LA(1).startOffset;
  }

  get #previousEnd(): number {
    return this.LA(0).endOffset || 0;
  }

  #isAtLineStart(): boolean {
    return /[\r\n]/.test(this.text.slice(this.#previousEnd, this.offset));
  }

  /** At the start of a line, a keyword more likely begins the next declaration. */
  #seesKeywordAsName(): boolean {
    return isKeyword(this.LA(1).image) && (!this.#isAtLineStart() || /^[;=]$/.test(this.LA(2).image));
  }

  /** Takes a keyword that stands where a name must, which is the commonest slip. */
  protected takeKeywordAsName(): IToken | undefined {
    if (this.RECORDING_PHASE || !this.#seesKeywordAsName()) return undefined;
    const token = this.LA(1);
    const message = `${quote(token.image)} is a keyword, so it cannot be a name as it stands.`;
    this.problems.error("syntax", message, token.startOffset, `Write ~${token.image}.`);
    this.SKIP_TOKEN();
    return token;
  }

  /** A semicolon that is missing at the end of a line is reported there, and the next line is read as usual. */
  protected semicolon(): void {
    const { ";": semicolon, "}": brace } = this.types;
    if (this.RECORDING_PHASE || this.sees(semicolon) || !(this.sees(brace, EOF) || this.#isAtLineStart())) {
      this.consume(90, semicolon);
    } else this.problems.error("syntax", `Expected ';' after ${quote(this.LA(0).image)}.`, this.#previousEnd);
  }

  /** Reads items up to `closer`. One that is wrong is reported and skipped. */
  protected itemsUntil<Item>(closer: TokenType, item: () => Item, starters: readonly string[] = []): Body<Item> {
    if (this.RECORDING_PHASE) return { items: [item()], end: 0 };
    const items: Item[] = [];
    // A class within a class means that the first lacks its brace.
    const { abstract, class: aClass, enum: anEnum } = this.types;
    const ends = starters.includes("attr") ? [closer, EOF, abstract, aClass, anEnum] : [closer, EOF];
    while (!this.sees(...ends)) {
      const start = this.offset;
      try {
        items.push(item());
      } catch (fault) {
        this.explain(fault, starters);
        this.#skipItem(start);
      }
    }
    return { items, end: this.offset };
  }

  /** Reports a parser's exception. `starters` are keywords that a stray word may be a slip for. */
  protected explain(fault: unknown, starters: readonly string[]): void {
    if (!(fault instanceof Error && isRecognitionException(fault))) throw fault;
    const expected = fault.message.split("\n");
    const { image } = this.LA(1);
    const wanted = expected.length > 1 ? `${expected.slice(0, -1).join(", ")} or ${expected.at(-1)}` : fault.message;
    const found = this.sees(EOF) ? "the file ends" : `found ${quote(image)}`;
    const keywords = starters.filter((keyword) => fault.message.includes(`'${keyword}'`));
    // Where only a ';' fits, a name would be as wrong as the keyword.
    const asName =
      wanted !== "';'" && this.#seesKeywordAsName() ? `To use this keyword as a name, write ~${image}.` : undefined;
    const hint = this.sees(this.types.Name) ? didYouMean(image, keywords) : (asName ?? SLIPS.get(`${wanted} ${image}`));
    const offset = this.sees(EOF) ? this.#previousEnd : this.offset;
    this.problems.error("syntax", `Expected ${wanted}, but ${found}.`, offset, hint);
  }

  /** Skips to the end of the statement or block that began at `start`. */
  #skipItem(start: number): void {
    const { "{": open, "}": close, ";": semicolon } = this.types;
    for (let depth = 0; !this.sees(EOF); ) {
      if (this.sees(close) && depth === 0 && this.offset > start) return;
      if (this.sees(open)) depth++;
      else if (this.sees(close)) depth--;
      const isLast = depth <= 0 && this.sees(semicolon, close);
      this.SKIP_TOKEN();
      if (isLast) return;
    }
  }
}

export function wordOf({ image, startOffset }: IToken): Word {
  return { text: image, offset: startOffset };
}

export function unescaped({ text, offset }: Word): Word {
  // While Chevrotain learns the grammar, a rule gives a stand-in that has no text.
  return { text: text?.replaceAll("~", ""), offset };
}
