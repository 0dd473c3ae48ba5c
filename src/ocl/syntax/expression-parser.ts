import { parseNumber } from "../values/numbers.js";
import { Invalid, UNLIMITED, type Value } from "../values/value.js";
import type { CollectionLiteral, Declaration, Expression, Iterator, MapLiteral, Member } from "./ast.js";
import { unquote } from "./tokens.js";
import { TYPE_CONSTRUCTORS, TypeParser } from "./type-parser.js";

/** An `if` behind more than so many after `else` is read as any other nested expression. */
const MOST_PARENTHESES = 4;

export const NAVIGATORS = [".", "->", "?.", "?->"];
const PREFIXES = ["not", "not2", "-"];
const WITH = ["with", "<-"];
const AFTER_ITERATOR = ["|", ":", ";", ...WITH];

const CONSTANTS = new Map<string, Value>([
  ["true", true],
  ["false", false],
  ["null", null],
  ["invalid", new Invalid("it is the literal 'invalid'")],
]);

/** An `if` up to its `else`, with the starts of the parentheses before it. */
interface Rung {
  readonly parentheses: readonly number[];
  readonly start: number;
  readonly branches: readonly { readonly condition: Expression; readonly whenTrue: Expression }[];
}

/** Each level's operators, loosest first. All group from the left. */
export function precedenceTable(...levels: string[]): ReadonlyMap<string, number> {
  return new Map(levels.flatMap((level, rank) => level.split(" ").map((operator) => [operator, rank] as const)));
}

/** OCL's expressions. Each language gives its operators, and overrides the methods for what it writes otherwise. */
export abstract class ExpressionParser extends TypeParser {
  protected abstract readonly precedence: ReadonlyMap<string, number>;
  /** The names that are values. */
  protected readonly constants: ReadonlyMap<string, Value> = CONSTANTS;

  /** `first` is its first primary, if that has been read already. */
  protected expression(first?: Expression): Expression {
    return this.#operations(first ? this.postfix(first) : this.#unary(), 0);
  }

  /** Adds the operators from the rank `lowest` up. */
  #operations(first: Expression, lowest: number): Expression {
    for (let left = first; ; ) {
      const rank = this.precedence.get(this.peek().image) ?? -1;
      if (rank < lowest) return left;
      const { image: operator, startOffset: operatorStart } = this.take();
      const right = this.#operations(this.#unary(), rank + 1);
      left = { kind: "binary", operator, operatorStart, left, right, start: left.start, end: right.end };
    }
  }

  #unary(): Expression {
    return this.nested(() => {
      if (this.sees("let")) return this.#let();
      if (this.seesName() || !this.seesOneOf(PREFIXES)) return this.postfix(this.primary());
      const { image: operator, startOffset: start } = this.take();
      return { kind: "unary", operator, operand: this.#unary(), start, end: this.end };
    });
  }

  #let(): Expression {
    const { startOffset } = this.take();
    const variables = this.list(() => this.definition());
    this.expect("in");
    const body = this.expression();
    const span = this.spanFrom(startOffset);
    return variables.reduceRight((body, variable): Expression => ({ kind: "let", variable, body, ...span }), body);
  }

  /** `name : Type = value`, where the type may be left out. */
  protected definition(): Declaration {
    const declaration = this.declaration();
    this.expect("=");
    return { ...declaration, value: this.expression() };
  }

  protected postfix(first: Expression): Expression {
    for (let node = first; ; ) {
      if (this.seesOneOf(NAVIGATORS)) node = this.#navigation(node);
      else if (this.acceptAtPre()) node = { kind: "previous", operand: node, start: node.start, end: this.end };
      else return node;
    }
  }

  protected acceptAtPre(): boolean {
    if (!this.accept("@")) return false;
    this.word();
    return true;
  }

  #navigation(source: Expression): Expression {
    const { image } = this.take();
    const path = this.list(() => this.word(), "::");
    const member = { ...this.#member(path, source.start), isArrow: image.endsWith(">"), isSafe: image.startsWith("?") };
    const isPrevious = this.peek(3).image === "(" && this.acceptAtPre();
    if (!this.sees("(")) return { kind: "property", source, ...member };
    const call = this.#call(source, member);
    return isPrevious ? { kind: "previous", operand: call, start: call.start, end: call.end } : call;
  }

  /** For a path that has just been read. */
  #member(path: readonly string[], start: number): Member {
    const qualifier = path.length > 1 ? path.slice(0, -1) : undefined;
    return { name: path.at(-1) as string, nameStart: this.peek(0).startOffset, qualifier, start, end: this.end };
  }

  /** From the parenthesis on. */
  #call(source: Expression | null, member: Member): Expression {
    this.take();
    if (!this.#seesIterators()) {
      const args = this.listUpTo(")", () => this.expression());
      return { ...member, kind: "call", source, arguments: args, end: this.end };
    }
    const iterators = [this.#iterator()];
    while (this.accept(",") || this.accept(";")) iterators.push(this.#iterator());
    this.expect("|");
    const body = this.expression();
    this.expect(")");
    const accumulator = iterators.at(-1)?.value ? iterators.pop() : undefined;
    return { ...member, kind: "iteration", source, iterators, accumulator, body, end: this.end };
  }

  #seesIterators(): boolean {
    let ahead = 1;
    while (this.seesName(ahead) && this.peek(ahead + 1).image === ",") ahead += 2;
    return this.seesName(ahead) && this.seesOneOf(AFTER_ITERATOR, ahead + 1);
  }

  #iterator(): Iterator {
    const declaration = this.declaration();
    const companion = WITH.some((word) => this.accept(word)) ? this.declaration() : undefined;
    return { ...declaration, companion, value: this.accept("=") ? this.expression() : undefined };
  }

  protected primary(): Expression {
    const { kind, image } = this.peek();
    if (kind === "number") return this.#literal(parseNumber(image));
    if (kind === "string") return this.stringLiteral();
    if (image === "*") return this.#literal(UNLIMITED);
    if (image === "(") return this.parenthesized();
    if (image === "if") return this.#conditional();
    if (kind !== "name") throw this.mismatch("an expression");
    if (this.constants.has(image)) return this.#literal(this.constants.get(image) ?? null);
    return TYPE_CONSTRUCTORS.includes(image) && this.seesOneOf(["(", "{"], 2) ? this.#constructed() : this.#named();
  }

  #literal(value: Value): Expression {
    return { kind: "literal", value, start: this.take().startOffset, end: this.end };
  }

  /** Strings that follow each other are one. */
  protected stringLiteral(): Expression {
    const start = this.offset;
    let value = "";
    while (this.seesString()) value += unquote(this.take().image);
    return { kind: "literal", value, start, end: this.end };
  }

  protected parenthesized(): Expression {
    return this.#upToParenthesis(this.expect("(").startOffset);
  }

  #upToParenthesis(start: number, first?: Expression): Expression {
    const inner = this.expression(first);
    this.expect(")");
    return { ...inner, start, end: this.end };
  }

  /** People write tables as `else if` and `else (if`, hundreds in a row. A loop reads those, so they are no nesting. */
  #conditional(): Expression {
    const rungs = [this.#rung()];
    while (this.#seesIf()) rungs.push(this.#rung());
    let node: Expression | undefined;
    for (const { parentheses, start, branches } of rungs.toReversed()) {
      const otherwise = this.expression(node);
      this.expect("endif");
      const span = this.spanFrom(start);
      node = branches.reduceRight<Expression>(
        (whenFalse, branch) => ({ kind: "if", ...branch, whenFalse, ...span }),
        otherwise,
      );
      for (const opening of parentheses.toReversed()) node = this.#upToParenthesis(opening, node);
    }
    return node as Expression;
  }

  #seesIf(): boolean {
    let ahead = 1;
    while (ahead <= MOST_PARENTHESES && this.peek(ahead).image === "(") ahead++;
    return this.peek(ahead).image === "if";
  }

  #rung(): Rung {
    const parentheses: number[] = [];
    while (this.sees("(")) parentheses.push(this.take().startOffset);
    const start = this.take().startOffset;
    const branches = this.list(() => {
      const condition = this.expression();
      this.expect("then");
      return { condition, whenTrue: this.expression() };
    }, "elseif");
    this.expect("else");
    return { parentheses, start, branches };
  }

  /** A name, or a call without a source. */
  #named(): Expression {
    const start = this.offset;
    const path = this.path();
    return this.sees("(") ? this.#call(null, this.#member(path, start)) : { kind: "name", path, start, end: this.end };
  }

  /** `Set(String)` as a type, or a literal: `Set{1}`, `Set(Real){1}`, `Tuple{a = 1}`, `Map{1 with 'a'}`. */
  #constructed(): Expression {
    const { image, startOffset: start } = this.peek();
    const type = this.type();
    if (!this.accept("{")) return { kind: "type", type, start, end: this.end };
    if (image === "Tuple") return { kind: "tuple", parts: this.parts(), start, end: this.end };
    if (image === "Map")
      return { kind: "map", type, entries: this.listUpTo("}", () => this.mapEntry()), start, end: this.end };
    return { kind: "collection", type, items: this.listUpTo("}", () => this.#item()), start, end: this.end };
  }

  /** Those of a tuple, after its `{`. */
  protected parts(): Declaration[] {
    return this.listUpTo("}", () => this.definition());
  }

  #item(): CollectionLiteral["items"][number] {
    return { first: this.expression(), last: this.accept("..") ? this.expression() : undefined };
  }

  protected mapEntry(): MapLiteral["entries"][number] {
    const key = this.expression();
    this.expectOneOf(WITH);
    return { key, value: this.expression() };
  }
}
