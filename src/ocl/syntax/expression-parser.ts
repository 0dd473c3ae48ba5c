import type { IOrAlt, IToken } from "chevrotain";
import type { SourceText } from "../../diagnostics/index.js";
import { parseNumber } from "../values/numbers.js";
import { Invalid, UNLIMITED, type Value } from "../values/value.js";
import type { CollectionLiteral, Declaration, Expression, Iterator, MapLiteral, Member, TypeReference } from "./ast.js";
import { BY_GATES, type Parsed } from "./base-parser.js";
import { Name, Navigator, nameOf, Operator, unquote, Word } from "./tokens.js";
import { TypeParser } from "./type-parser.js";

/** An `if` behind more than so many after `else` is read as any other nested expression. */
const MOST_PARENTHESES = 4;

interface Branch {
  readonly condition: Expression;
  readonly whenTrue: Expression;
}

/** Each level's operators, loosest first. All group from the left. */
export function precedenceTable(...levels: string[]): Map<string, number> {
  return new Map(levels.flatMap((level, rank) => level.split(" ").map((operator) => [operator, rank] as const)));
}

/**
 * OCL's expressions. Another language subclasses this: it replaces the tables, prepends to `primaries()`, and uses
 * `OVERRIDE_RULE` for the rest.
 */
export class ExpressionParser extends TypeParser {
  protected precedence = precedenceTable("implies", "xor", "or", "and", "= <>", "< > <= >=", "+ -", "* / div mod");

  /** The names that are values. */
  protected readonly constants = new Map<string, Value>([
    ["true", true],
    ["false", false],
    ["null", null],
    ["invalid", new Invalid("it is the literal 'invalid'")],
  ]);

  parseExpression(source: SourceText): Parsed<Expression> {
    return this.parseWith(source, () => this.expression());
  }

  /** `first` is its first primary, if that has been read already. */
  protected expression = this.RULE("expression", (first?: Expression): Expression => {
    const operands = [first ? this.SUBRULE(this.postfix, { ARGS: [first] }) : this.SUBRULE(this.unary)];
    const operators: IToken[] = [];
    const rank = (token: IToken): number => this.precedence.get(token.image) ?? -1;
    const reduceDownTo = (lowest: number): void => {
      for (let last = operators.at(-1); last && rank(last) >= lowest; last = operators.at(-1)) {
        const [left, right] = operands.splice(-2) as [Expression, Expression];
        const { image: operator, startOffset: operatorStart } = operators.pop() as IToken;
        operands.push({ kind: "binary", operator, operatorStart, left, right, start: left.start, end: right.end });
      }
    };
    this.MANY({
      GATE: () => rank(this.LA(1)) >= 0,
      DEF: () => {
        const operator = this.CONSUME(Operator);
        reduceDownTo(rank(operator));
        operators.push(operator);
        operands.push(this.SUBRULE2(this.unary));
      },
    });
    this.ACTION(() => reduceDownTo(0));
    return operands[0] as Expression;
  });

  protected unary = this.RULE(
    "unary",
    (): Expression =>
      this.nested(() =>
        this.OR({
          ERR_MSG: "an expression",
          DEF: [
            { ALT: () => this.SUBRULE(this.prefixed) },
            { ALT: () => this.SUBRULE(this.letExpression) },
            { ALT: () => this.SUBRULE(this.postfix) },
          ],
        }),
      ),
  );

  protected prefixed = this.RULE("prefixed", (): Expression => {
    const token: IToken = this.OR([this.t.Not, this.t.Minus].map((type) => ({ ALT: () => this.CONSUME(type) })));
    const operand = this.SUBRULE(this.unary);
    return { kind: "unary", operator: token.image, operand, ...this.spanFrom(token.startOffset) };
  });

  protected letExpression = this.RULE("letExpression", (): Expression => {
    const { startOffset } = this.CONSUME(this.t.Let);
    const variables: Declaration[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: this.t.Comma, DEF: () => variables.push(this.SUBRULE(this.definition)) });
    this.CONSUME(this.t.In);
    const body = this.SUBRULE(this.expression);
    const span = this.spanFrom(startOffset);
    return variables.reduceRight((body, variable): Expression => ({ kind: "let", variable, body, ...span }), body);
  });

  /** `name : Type = value`, where the type may be left out. */
  protected definition = this.RULE("definition", (): Declaration => {
    const declaration = this.SUBRULE(this.declaration);
    this.CONSUME(this.t.Equals);
    return { ...declaration, value: this.SUBRULE(this.expression) };
  });

  protected postfix = this.RULE("postfix", (first?: Expression): Expression => {
    let node = first ?? this.SUBRULE(this.primary);
    this.MANY(() => {
      node = this.SUBRULE(this.suffix, { ARGS: [node] });
    });
    return node;
  });

  protected suffix = this.RULE("suffix", (source: Expression): Expression => this.OR(this.suffixes(source)));

  /** While the grammar is recorded, `source` is undefined. */
  protected suffixes(source: Expression): IOrAlt<Expression>[] {
    return [
      { ALT: () => this.SUBRULE(this.navigation, { ARGS: [source] }) },
      {
        ALT: () => {
          this.SUBRULE(this.atPre);
          return this.ACTION(() => ({ kind: "previous", operand: source, ...this.spanFrom(source.start) }));
        },
      },
    ];
  }

  protected atPre = this.RULE("atPre", (): IToken => {
    this.CONSUME(this.t.At);
    return this.CONSUME(Word);
  });

  protected navigation = this.RULE("navigation", (source: Expression): Expression => {
    const { image } = this.CONSUME(Navigator);
    const qualifier: string[] = [];
    let word = this.CONSUME(Word);
    this.MANY(() => {
      this.CONSUME(this.t.DoubleColon);
      qualifier.push(nameOf(word));
      word = this.CONSUME2(Word);
    });
    const member = this.ACTION(
      (): Member => ({
        name: nameOf(word),
        nameStart: word.startOffset,
        qualifier: qualifier.length > 0 ? qualifier : undefined,
        isArrow: image.endsWith(">"),
        isSafe: image.startsWith("?"),
        ...this.spanFrom(source.start),
      }),
    );
    const isPrevious = this.OPTION2({
      GATE: () => this.sees(3, this.t.LeftParen),
      DEF: () => this.SUBRULE(this.atPre),
    });
    const call = this.OPTION(() => this.SUBRULE(this.call, { ARGS: [source, member] }));
    if (!call) return { kind: "property", source, ...member };
    return isPrevious ? { kind: "previous", operand: call, start: call.start, end: call.end } : call;
  });

  /** From the parenthesis on. */
  protected call = this.RULE("call", (source: Expression | null, member: Member): Expression => {
    const variables: Iterator[] = [];
    const args: Expression[] = [];
    this.CONSUME(this.t.LeftParen);
    this.OR({
      ...BY_GATES,
      DEF: [
        {
          GATE: () => this.#seesIterators(),
          ALT: () => {
            variables.push(this.SUBRULE(this.iterator));
            this.MANY(() => {
              this.OR2([this.t.Comma, this.t.Semicolon].map((type) => ({ ALT: () => this.CONSUME(type) })));
              variables.push(this.SUBRULE2(this.iterator));
            });
            this.CONSUME(this.t.Bar);
            args.push(this.SUBRULE(this.expression));
          },
        },
        { ALT: () => this.MANY_SEP({ SEP: this.t.Comma, DEF: () => args.push(this.SUBRULE2(this.expression)) }) },
      ],
    });
    this.CONSUME(this.t.RightParen);
    return this.ACTION((): Expression => {
      const head = { ...member, source, ...this.spanFrom(member.start) };
      if (variables.length === 0) return { ...head, kind: "call", arguments: args };
      const accumulator = variables.at(-1)?.value ? variables.pop() : undefined;
      return { ...head, kind: "iteration", iterators: variables, accumulator, body: args[0] as Expression };
    });
  });

  #seesIterators(): boolean {
    const { Comma, Bar, Colon, Semicolon, With, LeftArrow } = this.t;
    let ahead = 1;
    while (this.sees(ahead, Name) && this.sees(ahead + 1, Comma)) ahead += 2;
    return this.sees(ahead, Name) && this.sees(ahead + 1, Bar, Colon, Semicolon, With, LeftArrow);
  }

  protected iterator = this.RULE("iterator", (): Iterator => {
    const declaration = this.SUBRULE(this.declaration);
    const companion = this.OPTION(() => {
      this.SUBRULE(this.with);
      return this.SUBRULE2(this.declaration);
    });
    const value = this.OPTION2(() => {
      this.CONSUME(this.t.Equals);
      return this.SUBRULE(this.expression);
    });
    return { ...declaration, companion, value };
  });

  protected with = this.RULE("with", (): void => {
    this.OR([this.t.With, this.t.LeftArrow].map((type) => ({ ALT: () => this.CONSUME(type) })));
  });

  protected primary = this.RULE(
    "primary",
    (): Expression => this.OR({ ...BY_GATES, ERR_MSG: "an expression", DEF: this.primaries() }),
  );

  /** The first that fits is taken. */
  protected primaries(): IOrAlt<Expression>[] {
    const { Numeral, Star, LeftParen, LeftBrace } = this.t;
    const literal = ({ startOffset }: IToken, value: Value): Expression => ({
      kind: "literal",
      value,
      ...this.spanFrom(startOffset),
    });
    return [
      {
        ALT: () => {
          const token = this.CONSUME(Numeral);
          return this.ACTION(() => literal(token, parseNumber(token.image)));
        },
      },
      { ALT: () => literal(this.CONSUME(Star), UNLIMITED) },
      { ALT: () => this.SUBRULE(this.stringLiteral) },
      { ALT: () => this.SUBRULE(this.parenthesized) },
      { ALT: () => this.SUBRULE(this.conditional) },
      {
        GATE: () => this.constants.has(this.LA(1).image),
        ALT: () => {
          const token = this.CONSUME(Name);
          return literal(token, this.constants.get(token.image) ?? null);
        },
      },
      {
        GATE: () => this.typeConstructors.has(this.LA(1).image) && this.sees(2, LeftParen, LeftBrace),
        ALT: () => this.SUBRULE(this.constructed),
      },
      { ALT: () => this.SUBRULE(this.named) },
    ];
  }

  /** Strings that follow each other are one. */
  protected stringLiteral = this.RULE("stringLiteral", (): Expression => {
    const start = this.nextStart();
    let value = "";
    this.AT_LEAST_ONE(() => {
      value += unquote(this.CONSUME(this.t.Text).image);
    });
    return { kind: "literal", value, ...this.spanFrom(start) };
  });

  protected parenthesized = this.RULE("parenthesized", (): Expression => {
    const { startOffset } = this.CONSUME(this.t.LeftParen);
    const inner = this.SUBRULE(this.expression);
    this.CONSUME(this.t.RightParen);
    return { ...inner, ...this.spanFrom(startOffset) };
  });

  /** People write tables as `else if` and `else (if`, hundreds in a row. A loop reads those, so they are no nesting. */
  protected conditional = this.RULE("conditional", (): Expression => {
    const rungs = [this.SUBRULE(this.rung)];
    while (this.ACTION(() => this.#seesIf())) rungs.push(this.SUBRULE2(this.rung));
    let node: Expression | undefined;
    for (const { parentheses, start, branches } of rungs.toReversed()) {
      const otherwise = this.SUBRULE(this.expression, { ARGS: [node] });
      this.CONSUME(this.t.Endif);
      this.ACTION(() => {
        const span = this.spanFrom(start);
        node = branches.reduceRight((whenFalse, branch) => ({ kind: "if", ...branch, whenFalse, ...span }), otherwise);
        for (const opening of parentheses.toReversed()) {
          const inner: Expression = this.SUBRULE2(this.expression, { ARGS: [node] as [Expression] });
          this.CONSUME(this.t.RightParen);
          node = { ...inner, ...this.spanFrom(opening) };
        }
      });
    }
    return node as Expression;
  });

  #seesIf(): boolean {
    let ahead = 1;
    while (ahead <= MOST_PARENTHESES && this.sees(ahead, this.t.LeftParen)) ahead++;
    return this.sees(ahead, this.t.If);
  }

  /** An `if` up to its `else`, with the starts of the parentheses before it. */
  protected rung = this.RULE("rung", (): { parentheses: number[]; start: number; branches: Branch[] } => {
    const parentheses: number[] = [];
    // Kept from the grammar, in which a conditional must start with `if`.
    this.ACTION(() => {
      while (this.sees(1, this.t.LeftParen)) parentheses.push(this.CONSUME(this.t.LeftParen).startOffset);
    });
    const { startOffset } = this.CONSUME(this.t.If);
    const branches = [this.SUBRULE(this.branch)];
    this.MANY(() => {
      this.CONSUME(this.t.Elseif);
      branches.push(this.SUBRULE2(this.branch));
    });
    this.CONSUME(this.t.Else);
    return { parentheses, start: startOffset, branches };
  });

  protected branch = this.RULE("branch", (): Branch => {
    const condition = this.SUBRULE(this.expression);
    this.CONSUME(this.t.Then);
    return { condition, whenTrue: this.SUBRULE2(this.expression) };
  });

  /** A name, or a call without a source. */
  protected named = this.RULE("named", (): Expression => {
    const start = this.nextStart();
    const path = this.SUBRULE(this.path);
    const span = this.spanFrom(start);
    const member = this.ACTION((): Member => {
      const qualifier = path.length > 1 ? path.slice(0, -1) : undefined;
      return { name: path.at(-1) as string, nameStart: this.LA(0).startOffset, qualifier, ...span };
    });
    return this.OPTION(() => this.SUBRULE(this.call, { ARGS: [null, member] })) ?? { kind: "name", path, ...span };
  });

  /** `Set(String)` as a type, or a literal: `Set{1}`, `Set(Real){1}`, `Tuple{a = 1}`, `Map{1 with 'a'}`. */
  protected constructed = this.RULE("constructed", (): Expression => {
    const { image, startOffset } = this.LA(1);
    const type: TypeReference = this.SUBRULE(this.type);
    const parts: Declaration[] = [];
    const entries: MapLiteral["entries"][number][] = [];
    const items: CollectionLiteral["items"][number][] = [];
    const isLiteral = this.OPTION(() => {
      this.CONSUME(this.t.LeftBrace);
      this.MANY_SEP({
        SEP: this.t.Comma,
        DEF: () =>
          this.OR({
            ...BY_GATES,
            ERR_MSG: image === "Tuple" ? "the name of a part" : "an expression",
            DEF: [
              { GATE: () => image === "Tuple", ALT: () => parts.push(this.SUBRULE(this.definition)) },
              { GATE: () => image === "Map", ALT: () => entries.push(this.SUBRULE(this.mapEntry)) },
              { GATE: () => image !== "Tuple", ALT: () => items.push(this.SUBRULE(this.collectionItem)) },
            ],
          }),
      });
      return this.CONSUME(this.t.RightBrace);
    });
    const span = this.spanFrom(startOffset);
    if (!isLiteral) return { kind: "type", type, ...span };
    if (image === "Tuple") return { kind: "tuple", parts, ...span };
    return image === "Map" ? { kind: "map", type, entries, ...span } : { kind: "collection", type, items, ...span };
  });

  protected collectionItem = this.RULE("collectionItem", (): CollectionLiteral["items"][number] => {
    const first = this.SUBRULE(this.expression);
    const last = this.OPTION(() => {
      this.CONSUME(this.t.Range);
      return this.SUBRULE2(this.expression);
    });
    return { first, last };
  });

  protected mapEntry = this.RULE("mapEntry", (): MapLiteral["entries"][number] => {
    const key = this.SUBRULE(this.expression);
    this.SUBRULE(this.with);
    return { key, value: this.SUBRULE2(this.expression) };
  });
}
