import {
  EmbeddedActionsParser,
  EOF,
  type IParserErrorMessageProvider,
  type IToken,
  type TokenType,
  tokenMatcher,
} from "chevrotain";
import { type Diagnostic, diagnosticsOf, error, inputError, quote, type SourceText } from "../../diagnostics/index.js";
import { MAX_NESTING } from "../limits.js";
import type { Span } from "./ast.js";
import { LazyLookahead } from "./lazy-lookahead.js";
import { type OclTokens, oclTokens, type Vocabulary } from "./tokens.js";

export interface ParserOptions {
  /** Has chevrotain check the grammar, which is for tests: it is slow. */
  readonly validates?: boolean;
  /** The tokens that a choice may depend on, gates aside. Analysing for more than one is slow. */
  readonly maxLookahead?: number;
}

export interface Parsed<T> {
  /** Absent after a syntax error. */
  readonly result?: T;
  readonly diagnostics: Diagnostic[];
}

/** For alternatives that start alike. Looking further would not tell them apart, and takes most of the set-up time. */
export const BY_GATES = { IGNORE_AMBIGUITIES: true, MAX_LOOKAHEAD: 1 };

const MOST_LISTED_TOKENS = 8;

function mismatch(expected: string, actual: IToken | undefined): string {
  const isEnd = !actual || actual.tokenType === EOF;
  return `Expected ${expected}, but ${isEnd ? "the text ends" : `found ${quote(actual.image)}`}.`;
}

function oneOf(paths: readonly TokenType[][]): string {
  const labels = [...new Set(paths.flatMap(([first]) => first?.LABEL ?? first?.name ?? []))];
  const last = labels.length > MOST_LISTED_TOKENS ? "the like" : labels.pop();
  return [labels.slice(0, MOST_LISTED_TOKENS).join(", "), last].filter(Boolean).join(" or ");
}

const MESSAGES: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ expected, actual }) => mismatch(oneOf([[expected]]), actual),
  buildNotAllInputParsedMessage: ({ firstRedundant }) => `${quote(firstRedundant.image)} cannot stand here.`,
  buildNoViableAltMessage: ({ customUserDescription, expectedPathsPerAlt, actual }) =>
    mismatch(customUserDescription ?? oneOf(expectedPathsPerAlt.flat()), actual[0]),
  buildEarlyExitMessage: ({ customUserDescription, expectedIterationPaths, actual }) =>
    mismatch(customUserDescription ?? oneOf(expectedIterationPaths), actual[0]),
};

/** Slips of those who come from other languages, by the text around the token that does not fit. */
const HINTS: readonly [before: RegExp, from: RegExp, hint: string][] = [
  [/=$/, /^=/, "Write '=' to compare."],
  [/\|?$/, /^\|\|/, "Write 'or'."],
  [/=$/, /^>/, "Write 'implies', or 'x | …' to name the variable of an iteration."],
  [/\b(?:Set|Bag|Sequence|OrderedSet)$/, /^\[/, "A collection's members stand in braces: Set{1, 2}."],
  [/(?:\b(?:in|when|require|and|or)|[=(,])\s*$/, /^[[{]/, "A collection is written Set{1, 2} or Sequence{1, 2}."],
  [/[\w)]$/, /^\[/, "Take a member by its place with '->at(1)'."],
  [/$/, /^endif\b/, "An 'if' needs 'then', 'else' and 'endif'."],
  [/\/$/, /^\//, "A comment starts with '--'."],
  [/-\s+$/, /^>/, "Write '->' without a space."],
  [/$/, /^(?:AND|OR|XOR|IMPLIES|Context|Inv)\b/, "Keywords are written in lower case."],
  [/\b(?:NOT|IF|LET)\s*$/, /^/, "Keywords are written in lower case."],
  [/\binv\s+\w+\s*$/, /^/, "An invariant is written 'inv Name: condition', with a name of one word."],
];

/** What every grammar on OCL's tokens needs: lazy analysis, positions, diagnostics and a bound on nesting. */
export abstract class BaseParser extends EmbeddedActionsParser {
  protected readonly t: OclTokens = oclTokens();
  protected source!: SourceText;
  readonly #vocabulary: Vocabulary;
  #isAnalysed = false;
  #depth = 0;

  constructor(vocabulary: Vocabulary, { validates = false, maxLookahead = 3 }: ParserOptions = {}) {
    super(vocabulary.types, {
      skipValidations: !validates,
      maxLookahead,
      lookaheadStrategy: new LazyLookahead({ maxLookahead }),
      errorMessageProvider: MESSAGES,
    });
    this.#vocabulary = vocabulary;
  }

  /** Runs `rule` on all of `source`. `resume` may name the token from which to run it again after an error. */
  protected parseWith<T>(
    source: SourceText,
    rule: () => T,
    resume?: (tokens: readonly IToken[], failed: number) => number,
  ): Parsed<T> {
    // Not in the constructor: the rules of subclasses do not exist yet then.
    if (!this.#isAnalysed) this.performSelfAnalysis();
    this.#isAnalysed = true;
    this.source = source;
    let { tokens, diagnostics } = this.#vocabulary.tokenize(source);
    if (diagnostics.length > 0) return { diagnostics };
    try {
      for (;;) {
        this.input = tokens;
        this.#depth = 0;
        const result = rule();
        const [failure] = this.errors;
        if (!failure) return diagnostics.length > 0 ? { diagnostics } : { result, diagnostics };
        diagnostics.push(this.syntaxError(failure.message, failure.token));
        const failed = tokens.indexOf(failure.token);
        const next = failed < 0 ? -1 : (resume?.(tokens, failed) ?? -1);
        if (next <= 0) return { diagnostics };
        tokens = tokens.slice(next);
      }
    } catch (thrown) {
      return { diagnostics: [...diagnostics, ...diagnosticsOf(thrown)] };
    }
  }

  protected syntaxError(message: string, token: IToken): Diagnostic {
    const { text } = this.source;
    const offset = token.tokenType === EOF ? text.trimEnd().length : token.startOffset;
    const [before, from] = [text.slice(Math.max(0, offset - 60), offset), text.slice(offset, offset + 12)];
    const hint = HINTS.find((slip) => slip[0].test(before) && slip[1].test(from))?.[2];
    return error("syntax", message, this.source.positionAt(offset), hint);
  }

  /** Wraps the body of a rule that can reach itself. */
  protected nested<T>(parse: () => T): T {
    if (!this.RECORDING_PHASE && ++this.#depth > MAX_NESTING) {
      const at = this.source.positionAt(this.nextStart());
      throw inputError("too-deep", `This is nested more than ${MAX_NESTING} levels deep.`, at);
    }
    try {
      return parse();
    } finally {
      this.#depth--;
    }
  }

  /** Whether the token `ahead` places on is of one of the types. */
  protected sees(ahead: number, ...types: TokenType[]): boolean {
    return types.some((type) => tokenMatcher(this.LA(ahead), type));
  }

  protected nextStart(): number {
    return this.LA(1).startOffset;
  }

  /** From `start` to the end of the last token that was consumed. */
  protected spanFrom(start: number): Span {
    const last = this.LA(0);
    return { start, end: last.startOffset + last.image.length };
  }
}
