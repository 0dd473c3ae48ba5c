// What the grammars of BGD and BGGL share: their tokens, operators, and the wording of a syntax error.

import {
  createToken,
  createTokenInstance,
  EmbeddedActionsParser,
  EOF,
  type IOrAlt,
  type IToken,
  type ParserMethod,
  type TokenType,
} from "chevrotain";
import { didYouMean, inputError, type MddError, quote, type SourceText } from "../../diagnostics/index.js";
import { expectationsJoinedBy } from "../../formats/index.js";
import { tooDeep } from "./nodes.js";
import type { Call, Node, OperatorLevels } from "./syntax.js";

/** `type` is a keyword or a sign itself, or else says what the word is: `a name`. */
export interface Word {
  readonly type: string;
  readonly text: string;
  readonly offset: number;
}

export const NAME = "a name";
export const INTEGER = "a whole number";
export const STRING = "a string";
/** Any word that the grammar has no use for. */
const STRAY = "something else";

const LARGEST_INT = 2 ** 31 - 1;
/** Each pair of brackets takes some fifty frames of the stack. */
const DEEPEST_BRACKETS = 60;

const EXPECTATIONS = expectationsJoinedBy(" or ");

export interface Slip {
  readonly expected: string;
  readonly found: string;
  readonly previous: string;
}

export abstract class BaseParser<Expression extends Node> extends EmbeddedActionsParser {
  protected source!: SourceText;
  readonly #types: ReadonlyMap<string, TokenType>;
  #depth = 0;

  /** `spellings` are the keywords and signs, and `others` describe the further types of word. */
  constructor(
    private readonly spellings: readonly string[],
    others: readonly string[],
  ) {
    const labelled = [
      ...spellings.map((it) => [it, `'${it}'`]),
      ...[NAME, INTEGER, STRING, STRAY, ...others].map((it) => [it, it]),
    ];
    const types = new Map(labelled.map(([name = "", label]) => [name, createToken({ name, label })]));
    super([...types.values()], { maxLookahead: 1, skipValidations: true, errorMessageProvider: EXPECTATIONS });
    this.#types = types;
  }

  protected abstract expression: ParserMethod<[], Expression>;
  /** Advice for a habit from another language. */
  protected abstract hintFor(slip: Slip): string | undefined;

  protected run<Result>(source: SourceText, words: readonly Word[], rule: () => Result): Result {
    this.source = source;
    this.#depth = 0;
    this.input = words.map(({ type, text, offset }) =>
      createTokenInstance(this.#type(type), text, offset, offset + text.length, 0, 0, 0, 0),
    );
    const result = rule();
    const [fault] = this.errors;
    if (fault) throw this.#explained(fault.message, fault.token);
    return result;
  }

  #type(name: string): TokenType {
    return this.#types.get(name) ?? (this.#types.get(STRAY) as TokenType);
  }

  #explained(expected: string, token: IToken): MddError {
    const index = token.tokenType === EOF ? this.input.length : this.input.indexOf(token);
    const before = this.input.slice(0, index).findLast(({ image }) => image !== "");
    const found =
      token.tokenType === EOF ? "the file ends" : `found ${token.image ? quote(token.image) : token.tokenType.LABEL}`;
    const isKeyword = /^\w/.test(token.image) && this.spellings.includes(token.image);
    const keywords = this.spellings.filter((word) => /^\w/.test(word) && expected.includes(`'${word}'`));
    const hint =
      this.hintFor({ expected, found: token.image, previous: before?.image ?? "" }) ??
      (isKeyword && expected === NAME ? `${quote(token.image)} is a keyword.` : undefined) ??
      (token.tokenType.name === NAME ? didYouMean(token.image, keywords) : undefined);
    // What is missing at the end of a line is reported there, and not on the next one.
    const end = before?.endOffset ?? 0;
    const isAtEnd =
      token.tokenType === EOF || (expected === "';'" && /[\r\n]/.test(this.source.text.slice(end, token.startOffset)));
    return this.fault(`Expected ${expected}, but ${found}.`, isAtEnd ? end : token.startOffset, hint);
  }

  protected fault(message: string, offset: number, hint?: string): MddError {
    return inputError("syntax", message, this.source.positionAt(offset), hint);
  }

  protected get offset(): number {
    return this.RECORDING_PHASE ? 0 : this.LA(1).startOffset;
  }

  /** Consumes words of these types, and gives the text of the last. */
  protected take(...types: string[]): string {
    return types.map((type) => this.consume(0, this.#type(type)).image).at(-1) ?? "";
  }

  /** A word that is special only where it stands, so that a variable may have its name. */
  protected takeSoft(keyword: string): void {
    const { offset } = this;
    const word = this.either(70, quote(keyword), () => this.take(NAME));
    if (!this.RECORDING_PHASE && word !== keyword)
      throw this.fault(`Expected ${quote(keyword)}, but found ${quote(word)}.`, offset);
  }

  protected use<Result>(rule: ParserMethod<[], Result>): Result {
    return this.subrule(0, rule);
  }

  protected either<Result>(index: number, expected: string | undefined, ...ways: (() => Result)[]): Result {
    return this.or(index, { DEF: ways.map((ALT): IOrAlt<Result> => ({ ALT })), ERR_MSG: expected });
  }

  /** Gives the key of the spelling that comes next. */
  protected oneOf<Key extends string>(index: number, spellings: Partial<Record<Key, string>>, expected?: string): Key {
    const ways = Object.entries(spellings).map(([key, spelling]) => () => {
      this.take(spelling as string);
      return key as Key;
    });
    return this.either(index, expected, ...ways);
  }

  protected repeated<Item>(index: number, item: () => Item): Item[] {
    const items: Item[] = [];
    this.many(index, () => items.push(item()));
    return items;
  }

  protected separated<Item>(index: number, item: () => Item): Item[] {
    return [item(), ...this.repeated(index, () => this.after(",", item))];
  }

  protected after<Item>(word: string, item: () => Item): Item {
    this.take(word);
    return item();
  }

  protected before<Item>(item: () => Item, ...words: string[]): Item {
    const found = item();
    this.take(...words);
    return found;
  }

  protected nested<Result>(inner: () => Result): Result {
    if (++this.#depth > DEEPEST_BRACKETS) throw tooDeep(this.source.positionAt(this.offset));
    const result = inner();
    this.#depth--;
    return result;
  }

  protected integer(sign = 1): number {
    const { offset } = this;
    const digits = this.take(INTEGER);
    if (Number(digits) > LARGEST_INT + (sign < 0 ? 1 : 0))
      throw this.fault(`${quote(digits)} is too large for an int, which holds at most ${LARGEST_INT}.`, offset);
    return (sign * Number(digits)) | 0;
  }

  /** What follows the name in a call. */
  protected call(name: string, offset: number): Call<Expression> {
    this.take("(");
    const list = this.option(80, () => this.separated(81, () => this.use(this.expression)));
    this.take(")");
    return { kind: "Call", offset, name, arguments: list ?? [] };
  }

  /** Makes a rule for each level, and gives them in the same order. */
  protected operatorRules(levels: OperatorLevels, operand: () => Expression): ParserMethod<[], Expression>[] {
    const rules = levels.map((level, index): ParserMethod<[], Expression> => {
      const tighter = (): Expression => (index + 1 < levels.length ? this.use(rules[index + 1] as never) : operand());
      const same = (): Expression => this.nested(() => this.use(rules[index] as never));
      return this.RULE(`level${index}`, () =>
        "binary" in level ? this.#chain(level.binary, tighter) : this.#prefixed(level.unary, same, tighter),
      );
    });
    return rules;
  }

  #chain(spellings: Partial<Record<string, string>>, operand: () => Expression): Expression {
    let left: Node = operand();
    this.many(0, () => {
      const { offset } = this;
      left = { kind: "Binary", offset, operator: this.oneOf(0, spellings), left, right: operand() } as Node;
    });
    return left as Expression;
  }

  #prefixed(spellings: Partial<Record<string, string>>, same: () => Expression, tighter: () => Expression): Expression {
    const { offset } = this;
    const operation = (): Node => {
      const operator = this.oneOf(1, spellings);
      // A negative number is one literal, since the lowest int has no positive twin.
      if (!this.RECORDING_PHASE && operator === "minus" && this.LA(1).tokenType.name === INTEGER)
        return { kind: "IntLiteral", offset, value: this.integer(-1) } as Node;
      return { kind: "Unary", offset, operator, operand: same() } as Node;
    };
    return this.either(0, "a value", operation, tighter) as Expression;
  }
}
