import { createToken, type IToken, Lexer, type TokenType } from "chevrotain";
import { type Diagnostic, error, quote, type SourceText } from "../../diagnostics/index.js";

const LETTER =
  "A-Za-z_$\\u00AA\\u00B5\\u00BA\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u1FFF\\u2C00-\\u2FFF\\u3040-\\uFEFE";
const MOST_LEXICAL_ERRORS = 20;

function category(name: string, label: string, ...categories: TokenType[]): TokenType {
  return createToken({ name, label, pattern: Lexer.NA, categories });
}

/** A token with a fixed spelling. */
export function punctuation(name: string, text: string, ...categories: TokenType[]): TokenType {
  return createToken({ name, label: quote(text), pattern: text, categories });
}

/** Any name or keyword: what may follow a dot. */
export const Word = category("Word", "a name");
/** A word that is not reserved. */
export const Name = category("Name", "a name", Word);
/** What may stand between two operands. A parser's `precedence` says which of them do. */
export const Operator = category("Operator", "an operator");
export const Navigator = category("Navigator", "'.' or '->'");

const spellings = new WeakMap<TokenType, string>();

/** A word that can be nothing else, save after a dot or in quotes. */
export function reservedWord(word: string, ...categories: TokenType[]): TokenType {
  const type = category(`Keyword_${word}`, quote(word), Word, ...categories);
  spellings.set(type, word);
  return type;
}

/** A word that is also an ordinary name. */
export function keyword(word: string, ...categories: TokenType[]): TokenType {
  return reservedWord(word, Name, ...categories);
}

const skipped = (name: string, pattern: RegExp): TokenType => createToken({ name, pattern, group: Lexer.SKIPPED });
const matching = (name: string, label: string, pattern: RegExp, ...categories: TokenType[]): TokenType =>
  createToken({ name, label, pattern, categories });

function createTokens() {
  return {
    Space: skipped("Space", /[ \t\r\n\f\u00A0\uFEFF]+/),
    LineComment: skipped("LineComment", /--[^\r\n]*/),
    BlockComment: skipped("BlockComment", /\/\*[\s\S]*?\*\//),
    /** `_'any text'`, or the older `"any text"`. */
    QuotedName: matching("QuotedName", "a name", /_'[^'\\]*(?:\\[\s\S][^'\\]*)*'|"[^"\\\n]*(?:\\.[^"\\\n]*)*"/, Name),
    Identifier: matching("Identifier", "a name", new RegExp(`[${LETTER}][${LETTER}0-9]*`), Name),
    Text: matching("Text", "a string", /'[^'\\]*(?:\\[\s\S][^'\\]*)*'/),
    Numeral: matching("Numeral", "a number", /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/),
    /** Matches only what the two tokens above it have left open. */
    Unclosed: matching("Unclosed", "a string", /(?:\/\*|')[\s\S]*/),
    SafeArrow: punctuation("SafeArrow", "?->", Navigator),
    SafeDot: punctuation("SafeDot", "?.", Navigator),
    Arrow: punctuation("Arrow", "->", Navigator),
    /** In `x<-1` it is a comparison. */
    LeftArrow: matching("LeftArrow", "'<-'", /<-(?!\d)/),
    Range: punctuation("Range", ".."),
    Dot: punctuation("Dot", ".", Navigator),
    DoubleColon: punctuation("DoubleColon", "::"),
    Colon: punctuation("Colon", ":"),
    Comparison: matching("Comparison", "an operator", /<>|<=|>=|<|>/, Operator),
    Equals: punctuation("Equals", "=", Operator),
    Plus: punctuation("Plus", "+", Operator),
    Minus: punctuation("Minus", "-", Operator),
    Star: punctuation("Star", "*", Operator),
    Slash: punctuation("Slash", "/", Operator),
    Comma: punctuation("Comma", ","),
    Semicolon: punctuation("Semicolon", ";"),
    Bar: punctuation("Bar", "|"),
    At: punctuation("At", "@"),
    Question: punctuation("Question", "?"),
    LeftParen: punctuation("LeftParen", "("),
    RightParen: punctuation("RightParen", ")"),
    LeftBrace: punctuation("LeftBrace", "{"),
    RightBrace: punctuation("RightBrace", "}"),
    LeftBracket: punctuation("LeftBracket", "["),
    RightBracket: punctuation("RightBracket", "]"),
    And: reservedWord("and", Operator),
    Or: reservedWord("or", Operator),
    Xor: reservedWord("xor", Operator),
    Implies: reservedWord("implies", Operator),
    Div: keyword("div", Operator),
    Mod: keyword("mod", Operator),
    Not: reservedWord("not"),
    If: reservedWord("if"),
    Then: reservedWord("then"),
    Elseif: keyword("elseif"),
    Else: reservedWord("else"),
    Endif: reservedWord("endif"),
    Let: reservedWord("let"),
    In: reservedWord("in"),
    With: keyword("with"),
  };
}

export type OclTokens = ReturnType<typeof createTokens>;
let tokens: OclTokens | undefined;

export function oclTokens(): OclTokens {
  tokens ??= createTokens();
  return tokens;
}

const LEXICAL_HINTS: readonly [RegExp, string][] = [
  [/^[‘’“”`´]/, "Strings stand in straight single quotes: 'text'."],
  [/^!/, "Write '<>' for \"differs\", and 'not' for negation."],
  [/^&/, "Write 'and'."],
  [/^%/, "Write 'a.mod(b)'."],
  [/^#(?!\w)/, "A comment starts with '--'."],
  [/^#/, "Write an enum literal as 'Colour::red'."],
  [/^→/, "Write '->'."],
  [/^[≤≥≠]/, "Write '<=', '>=' and '<>'."],
  [/^[–—−]/, "Write a plain '-'."],
];

/** OCL's tokens and a language's own, which are tried first. */
export class Vocabulary {
  readonly types: TokenType[];
  readonly #keywords = new Map<string, TokenType>();
  readonly #lexer: Lexer;

  constructor(own: readonly TokenType[] = []) {
    this.types = [...own, ...Object.values(oclTokens()), Word, Name, Operator, Navigator];
    for (const type of this.types.toReversed()) {
      const word = spellings.get(type);
      if (word !== undefined) this.#keywords.set(word, type);
    }
    // Safe mode spares the analysis of the patterns, which takes longer than lexing a usual file.
    this.#lexer = new Lexer(this.types, { positionTracking: "onlyOffset", skipValidations: true, safeMode: true });
  }

  tokenize(source: SourceText): { tokens: IToken[]; diagnostics: Diagnostic[] } {
    const { Identifier, Unclosed } = oclTokens();
    const { tokens, errors } = this.#lexer.tokenize(source.text);
    const diagnostics = errors.slice(0, MOST_LEXICAL_ERRORS).map(({ offset, length }) => {
      const text = source.text.slice(offset, offset + length);
      const hint = LEXICAL_HINTS.find(([pattern]) => pattern.test(source.text.slice(offset, offset + length + 1)))?.[1];
      return error("syntax", `${quote(text)} has no meaning here.`, source.positionAt(offset), hint);
    });
    for (const token of tokens) {
      const type = token.tokenType === Identifier ? this.#keywords.get(token.image) : undefined;
      if (type) [token.tokenType, token.tokenTypeIdx] = [type, type.tokenTypeIdx as number];
    }
    const last = tokens.at(-1);
    if (last?.tokenType === Unclosed) {
      const message = `This ${last.image.startsWith("'") ? "string" : "comment"} is never closed.`;
      diagnostics.push(error("syntax", message, source.positionAt(last.startOffset)));
    }
    return { tokens, diagnostics };
  }
}

const ESCAPES: Readonly<Record<string, string>> = { b: "\b", t: "\t", n: "\n", f: "\f", r: "\r" };

/** The text of a string or a quoted name. An unknown escape stays, which is what `'\d+'` means. */
export function unquote(image: string): string {
  return image
    .slice(image.startsWith("_") ? 2 : 1, -1)
    .replace(/\r\n/g, "\n")
    .replace(/\\(u[\da-fA-F]{4}|x[\da-fA-F]{2}|[btnfr"'\\])/g, (_, code: string) =>
      code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
    );
}

/** The name that a `Word` token spells. */
export function nameOf(token: IToken): string {
  return token.tokenType === oclTokens().QuotedName ? unquote(token.image) : token.image;
}
