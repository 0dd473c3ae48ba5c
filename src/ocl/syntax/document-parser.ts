import { type IOrAlt, type IToken, tokenMatcher } from "chevrotain";
import type { Diagnostic, SourceText } from "../../diagnostics/index.js";
import type { Declaration, Expression, Span, TypeReference } from "./ast.js";
import type { ParserOptions } from "./base-parser.js";
import { ExpressionParser } from "./expression-parser.js";
import { keyword, Name, nameOf, Operator, oclTokens, reservedWord, unquote, Vocabulary } from "./tokens.js";

export interface ImportClause extends Span {
  readonly kind: "import";
  readonly alias?: string;
  /** A URI, or the name of a package. */
  readonly reference: string;
}

export interface PackageClause extends Span {
  readonly kind: "package";
  /** Empty for `endpackage`. */
  readonly path: readonly string[];
}

export interface ContextClause extends Span {
  readonly kind: "context";
  readonly path: readonly string[];
  /** Another name for `self`. */
  readonly selfName?: string;
  /** Present for an operation. */
  readonly parameters?: readonly Declaration[];
  readonly type?: TypeReference;
}

export interface DefinitionClause extends Span {
  readonly kind: "def";
  readonly isStatic: boolean;
  readonly name: string;
  readonly parameters?: readonly Declaration[];
  readonly type?: TypeReference;
  readonly body: Expression;
}

export interface ConstraintClause extends Span {
  readonly kind: "inv" | "pre" | "post" | "body" | "derive" | "init";
  readonly name?: string;
  readonly message?: Expression;
  readonly body: Expression;
}

/** A document is a flat list of these, so that reading can go on at the next one after an error. */
export type Clause = ImportClause | PackageClause | ContextClause | DefinitionClause | ConstraintClause;

const CONSTRAINT_WORDS = ["inv", "pre", "post", "body", "derive", "init"] as const;
/** Eclipse also has these with a `2`, for operands that are never null. */
const TWO_VALUED = ["and", "or", "xor", "implies"];
const IMPORT_WORDS = ["import", "include", "library"] as const;
const WORDS = [...CONSTRAINT_WORDS, ...IMPORT_WORDS, "package", "endpackage", "context", "static", "def"] as const;

const createKeywords = () =>
  Object.fromEntries(WORDS.map((word) => [word, keyword(word)])) as Record<
    (typeof WORDS)[number],
    ReturnType<typeof keyword>
  >;

/** Complete OCL. */
export class DocumentParser extends ExpressionParser {
  readonly #words: ReturnType<typeof createKeywords>;
  #clauses: Clause[] = [];

  constructor(options?: ParserOptions) {
    const words = createKeywords();
    const { Not } = oclTokens();
    const twoValued = [reservedWord("not2", Not), ...TWO_VALUED.map((word) => reservedWord(`${word}2`, Operator))];
    super(new Vocabulary([...Object.values(words), ...twoValued]), options);
    for (const word of TWO_VALUED) this.precedence.set(`${word}2`, this.precedence.get(word) as number);
    this.#words = words;
  }

  /** Gives the clauses that are whole, also when others are not. */
  parseDocument(source: SourceText): { clauses: Clause[]; diagnostics: Diagnostic[] } {
    const clauses: Clause[] = [];
    this.#clauses = clauses;
    const nextClause = (tokens: readonly IToken[], failed: number): number =>
      tokens.findIndex((token, index) => index >= Math.max(failed, 1) && this.#startsClause(token, tokens[index + 1]));
    return { clauses, diagnostics: this.parseWith(source, () => this.document(), nextClause).diagnostics };
  }

  /** Keywords are names too, so this goes by the layout. */
  #startsClause(token: IToken, next: IToken | undefined): boolean {
    const before = this.source.text.slice(Math.max(0, token.startOffset - 80), token.startOffset);
    const isFollowedWell = !next || tokenMatcher(next, Name) || tokenMatcher(next, this.t.Colon);
    return WORDS.some((word) => word === token.image) && isFollowedWell && /\n\s*$/.test(before);
  }

  protected override primaries(): IOrAlt<Expression>[] {
    return [{ GATE: () => this.#seesConstruction(), ALT: () => this.SUBRULE(this.construction) }, ...super.primaries()];
  }

  #seesConstruction(): boolean {
    let ahead = 2;
    while (this.sees(ahead, this.t.DoubleColon)) ahead += 2;
    return this.sees(ahead, this.t.LeftBrace) && !this.typeConstructors.has(this.LA(1).image);
  }

  /** `Point{x = 1}`, or `EDate{'2000-01-31'}`, whose one part is `value`. */
  protected construction = this.RULE("construction", (): Expression => {
    const start = this.nextStart();
    const type = this.SUBRULE(this.bareType);
    const parts: Declaration[] = [];
    this.CONSUME(this.t.LeftBrace);
    this.OR([
      { ALT: () => parts.push({ name: "value", value: this.SUBRULE(this.stringLiteral), ...this.spanFrom(start) }) },
      { ALT: () => this.MANY_SEP({ SEP: this.t.Comma, DEF: () => parts.push(this.SUBRULE(this.definition)) }) },
    ]);
    this.CONSUME(this.t.RightBrace);
    return { kind: "tuple", type, parts, ...this.spanFrom(start) };
  });

  protected document = this.RULE("document", (): void => {
    this.MANY(() => {
      const clause = this.SUBRULE(this.clause);
      this.ACTION(() => this.#clauses.push(clause));
    });
  });

  protected clause = this.RULE("clause", (): Clause => {
    const start = this.nextStart();
    return this.OR([
      { ALT: () => this.SUBRULE(this.importClause) },
      {
        ALT: () => {
          this.CONSUME(this.#words.package);
          return { kind: "package", path: this.SUBRULE(this.path), ...this.spanFrom(start) };
        },
      },
      {
        ALT: () => {
          this.CONSUME(this.#words.endpackage);
          return { kind: "package", path: [], ...this.spanFrom(start) };
        },
      },
      { ALT: () => this.SUBRULE(this.contextClause) },
      { ALT: () => this.SUBRULE(this.definitionClause) },
      { ALT: () => this.SUBRULE(this.constraintClause) },
    ]);
  });

  protected importClause = this.RULE("importClause", (): ImportClause => {
    const { Colon, DoubleColon, Star, Text } = this.t;
    this.OR(IMPORT_WORDS.map((word) => ({ ALT: () => this.CONSUME(this.#words[word]) })));
    const alias = this.OPTION({ GATE: () => this.sees(2, Colon), DEF: () => this.SUBRULE(this.label) });
    const target: IToken = this.OR2([Text, Name].map((type) => ({ ALT: () => this.CONSUME(type) })));
    // All of a metamodel is in sight once it is imported, so a path into it adds nothing.
    this.MANY(() => {
      this.CONSUME(DoubleColon);
      this.OR3([Name, Star].map((type) => ({ ALT: () => this.CONSUME2(type) })));
    });
    return this.ACTION(() => {
      const reference = target.tokenType === Text ? unquote(target.image) : nameOf(target);
      return { kind: "import", alias, reference, ...this.spanFrom(target.startOffset) };
    });
  });

  protected label = this.RULE("label", (): string => {
    const name = nameOf(this.CONSUME(Name));
    this.CONSUME(this.t.Colon);
    return name;
  });

  protected contextClause = this.RULE("contextClause", (): ContextClause => {
    const { Colon } = this.t;
    this.CONSUME(this.#words.context);
    // OCL 2.4 writes `context b : Book`, and Eclipse `context b Book`.
    const namesSelf = (): boolean =>
      this.sees(2, Colon) || (this.sees(2, Name) && !WORDS.some((word) => word === this.LA(2).image));
    const selfName = this.OPTION({
      GATE: namesSelf,
      DEF: () => {
        const name = nameOf(this.CONSUME(Name));
        this.OPTION2(() => this.CONSUME(Colon));
        return name;
      },
    });
    const start = this.nextStart();
    const path = this.SUBRULE(this.path);
    const span = this.spanFrom(start);
    return { kind: "context", path, selfName, ...this.SUBRULE(this.signature), ...span };
  });

  /** `(a : A) : R` or `: R`, where all may be left out. */
  protected signature = this.RULE("signature", (): Pick<ContextClause, "parameters" | "type"> => {
    const parameters = this.OPTION(() => this.SUBRULE(this.parameters));
    const startsConstraint = (): boolean =>
      CONSTRAINT_WORDS.some((word) => word === this.LA(1).image) && this.sees(2, this.t.Colon, Name);
    const type = this.OPTION2(() => {
      this.CONSUME(this.t.Colon);
      return this.OPTION3({ GATE: () => !startsConstraint(), DEF: () => this.SUBRULE(this.type) });
    });
    return { parameters, type };
  });

  protected definitionClause = this.RULE("definitionClause", (): DefinitionClause => {
    const isStatic = this.OPTION(() => this.CONSUME(this.#words.static)) !== undefined;
    this.CONSUME(this.#words.def);
    this.OPTION2(() => this.CONSUME(Name));
    this.CONSUME(this.t.Colon);
    const name = this.CONSUME2(Name);
    const span = this.spanFrom(name.startOffset);
    const signature = this.SUBRULE(this.signature);
    this.CONSUME(this.t.Equals);
    return { kind: "def", isStatic, name: nameOf(name), ...signature, body: this.SUBRULE(this.expression), ...span };
  });

  protected constraintClause = this.RULE("constraintClause", (): ConstraintClause => {
    const start = this.nextStart();
    const kind = this.LA(1).image as ConstraintClause["kind"];
    this.OR(CONSTRAINT_WORDS.map((word) => ({ ALT: () => this.CONSUME(this.#words[word]) })));
    const name = this.OPTION(() => nameOf(this.CONSUME(Name)));
    const message = this.OPTION2(() => this.SUBRULE(this.parenthesized));
    this.CONSUME(this.t.Colon);
    return { kind, name, message, body: this.SUBRULE(this.expression), ...this.spanFrom(start) };
  });
}

let parser: DocumentParser | undefined;

/** The one parser for documents and single expressions. */
export function oclParser(): DocumentParser {
  parser ??= new DocumentParser();
  return parser;
}
