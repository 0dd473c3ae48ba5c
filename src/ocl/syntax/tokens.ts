import { type Diagnostic, error, quote, type SourceText } from "../../diagnostics/index.js";

export interface Token {
  /** A keyword that is not reserved is a `name`, and is known by its spelling. */
  readonly kind: "name" | "reserved" | "string" | "number" | "mark" | "end";
  /** As it is written, with any quotes. */
  readonly image: string;
  readonly startOffset: number;
}

/** What lies before the first token and after the last. */
export const NO_TOKEN: Token = { kind: "end", image: "", startOffset: Number.NaN };

/** These are names only after a dot, or in quotes. */
export const RESERVED_WORDS = "and or xor implies not if then else endif let in".split(" ");

const LETTER =
  "A-Za-z_$\\u00AA\\u00B5\\u00BA\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u1FFF\\u2C00-\\u2FFF\\u3040-\\uFEFE";
const WORD = `[${LETTER}][${LETTER}0-9]*`;
/** Reading a text stops after so many. */
export const MOST_SYNTAX_ERRORS = 20;

/** In the order in which they are tried. */
const PATTERNS = [
  ["skipped", /[ \t\r\n\f\u00A0\uFEFF]+|--[^\r\n]*|\/\*[\s\S]*?\*\//.source],
  // `_'any text'`, or the older `"any text"`. Of these and of strings, only the opening is matched.
  ["name", `_'|"|${WORD}`],
  ["string", "'"],
  ["number", /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/.source],
  ["unclosed", /\/\*/.source],
  // In `x<-1`, the `<` is a comparison.
  ["mark", /\??->|\?\.|<-(?!\d)|\.\.|::|<>|<=|>=|[-<>=+*/.:,;|@?(){}[\]]/.source],
] as const;

const LEXICAL_HINTS: readonly [RegExp, string][] = [
  [/^[‘’“”`´]/, "Strings stand in straight single quotes: 'text'."],
  [/^![A-Z]/, "Write 'package::Class' for a class, and 'not' for negation."],
  [/^!/, "Write '<>' for \"differs\", and 'not' for negation."],
  [/^&/, "Write 'and'."],
  [/^%/, "Write 'a.mod(b)'."],
  [/^#(?!\w)/, "A comment starts with '--'."],
  [/^#/, "Write an enum literal as 'Colour::red'."],
  [/^→/, "Write '->'."],
  [/^[≤≥≠]/, "Write '<=', '>=' and '<>'."],
  [/^[–—−]/, "Write a plain '-'."],
];

function strayText(source: SourceText, start: number, end: number): Diagnostic {
  const hint = LEXICAL_HINTS.find(([pattern]) => pattern.test(source.text.slice(start, end + 1)))?.[1];
  return error(
    "syntax",
    `${quote(source.text.slice(start, end))} has no meaning here.`,
    source.positionAt(start),
    hint,
  );
}

/** A string that lacks its closing quote ends at the next one's opening, so the fault shows only further on. */
export function missingQuoteHint(source: SourceText, tokens: readonly Token[]): string | undefined {
  const suspect = tokens.find(({ kind, image }) => kind === "string" && /[\r\n]/.test(image));
  if (!suspect) return undefined;
  const { line } = source.positionAt(suspect.startOffset);
  return `The string on line ${line} runs over several lines. Does it lack its closing quote?`;
}

const endsInQuote = (text: string): boolean => text.endsWith("'") || text.endsWith('"');

/** Just past the closing quote, or -1. A pattern would fill the stack where there are very many escapes. */
function endOfQuoted(text: string, from: number): number {
  const closer = text[from - 1];
  for (let at = from; at < text.length && (closer === "'" || text[at] !== "\n"); at++) {
    if (text[at] === closer) return at + 1;
    if (text[at] === "\\") at++;
  }
  return -1;
}

/** OCL's tokens, and a language's own. */
export class Vocabulary {
  readonly #reserved: ReadonlySet<string>;
  readonly #pattern: RegExp;

  /** `marks` are tried before OCL's, and hold no character that is special in a pattern. */
  constructor({ marks = [], reserved = [] }: { marks?: readonly string[]; reserved?: readonly string[] }) {
    const groups = PATTERNS.map(([kind, pattern]) => `(${[...(kind === "mark" ? marks : []), pattern].join("|")})`);
    this.#reserved = new Set([...RESERVED_WORDS, ...reserved]);
    this.#pattern = new RegExp(groups.join("|"), "g");
  }

  tokenize(source: SourceText): { tokens: Token[]; diagnostics: Diagnostic[] } {
    const tokens: Token[] = [];
    const diagnostics: Diagnostic[] = [];
    const { text } = source;
    const pattern = this.#pattern;
    pattern.lastIndex = 0;
    for (let end = 0; end < text.length && diagnostics.length < MOST_SYNTAX_ERRORS; end = pattern.lastIndex) {
      const match = pattern.exec(text);
      if (match?.index !== end) diagnostics.push(strayText(source, end, match?.index ?? text.length));
      if (!match) break;
      const { 0: matched, index: startOffset } = match;
      const [kind] = PATTERNS[match.indexOf(matched, 1) - 1] as (typeof PATTERNS)[number];
      if (kind === "skipped") continue;
      const stop = endsInQuote(matched) ? endOfQuoted(text, pattern.lastIndex) : pattern.lastIndex;
      if (kind === "unclosed" || stop < 0) {
        const what = kind === "unclosed" ? "comment" : kind === "name" ? "name in quotes" : "string";
        const hint = kind === "string" ? missingQuoteHint(source, tokens) : undefined;
        diagnostics.push(error("syntax", `This ${what} is never closed.`, source.positionAt(startOffset), hint));
        break;
      }
      const image = text.slice(startOffset, stop);
      tokens.push({ kind: this.#reserved.has(image) ? "reserved" : kind, image, startOffset });
      pattern.lastIndex = stop;
    }
    return { tokens, diagnostics };
  }
}

const ESCAPES: Readonly<Record<string, string>> = { b: "\b", t: "\t", n: "\n", f: "\f", r: "\r" };

/** The text of a string or a quoted name. An unknown escape stays, which is what `'\d+'` means. */
export function unquote(image: string): string {
  return image
    .slice(image.startsWith("_") ? 2 : 1, -1)
    .replace(/\r\n?/g, "\n")
    .replace(/\\(u[\da-fA-F]{4}|x[\da-fA-F]{2}|[btnfr"'\\])/g, (_, code: string) =>
      code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
    );
}

/** The name that a token spells. */
export function nameOf({ image }: Token): string {
  return endsInQuote(image) ? unquote(image) : image;
}

const WHOLE_WORD = new RegExp(`^${WORD}$`);

/** Whether a name needs no quotes, unless it is a keyword. */
export function isWord(text: string): boolean {
  return WHOLE_WORD.test(text);
}
