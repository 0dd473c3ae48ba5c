import type { IOrAlt } from "chevrotain";
import {
  type Expression,
  ExpressionParser,
  type MapLiteral,
  Name,
  Navigator,
  nameOf,
  Operator,
  type ParserOptions,
  precedenceTable,
  type Value,
  Vocabulary,
  Word,
} from "../../../ocl/index.js";
import { enumLiteral } from "../values.js";
import type { Branch, Named, Statement } from "./ast.js";
import { type AtlTokens, createAtlTokens } from "./tokens.js";

/** ATL's expressions, as they differ from OCL's, and the statements of `do` blocks. */
export class StatementParser extends ExpressionParser {
  protected readonly k: AtlTokens;
  protected override precedence = precedenceTable("and or xor implies", "= <> < > <= >=", "+ -", "* / div mod");
  protected override readonly constants = new Map<string, Value>([
    ["true", true],
    ["false", false],
    ["OclUndefined", null],
  ]);

  constructor(options?: ParserOptions) {
    const tokens = createAtlTokens();
    super(new Vocabulary(Object.values(tokens)), { ...options, maxLookahead: 1 });
    this.k = tokens;
  }

  /** A name, or `Metamodel!Class` as a path of two. */
  protected override path = this.OVERRIDE_RULE("path", (): string[] => {
    const path = [nameOf(this.CONSUME(Name))];
    this.OPTION(() => {
      this.CONSUME(this.k.Bang);
      const names: string[] = [];
      this.AT_LEAST_ONE_SEP({ SEP: this.t.DoubleColon, DEF: () => names.push(nameOf(this.CONSUME(Word))) });
      path.push(names.join("::"));
    });
    return path;
  });

  protected override mapEntry = this.OVERRIDE_RULE("mapEntry", (): MapLiteral["entries"][number] => {
    this.CONSUME(this.t.LeftParen);
    const key = this.SUBRULE(this.expression);
    this.CONSUME(this.t.Comma);
    const value = this.SUBRULE2(this.expression);
    this.CONSUME(this.t.RightParen);
    return { key, value };
  });

  protected override primaries(): IOrAlt<Expression>[] {
    return [{ ALT: () => this.SUBRULE(this.enumLiteral) }, ...super.primaries()];
  }

  protected enumLiteral = this.RULE("enumLiteral", (): Expression => {
    const { startOffset } = this.CONSUME(this.k.Hash);
    return { kind: "literal", value: enumLiteral(nameOf(this.CONSUME(Word))), ...this.spanFrom(startOffset) };
  });

  protected identifier = this.RULE("identifier", (): Named => {
    const token = this.CONSUME(Name);
    return { name: nameOf(token), start: token.startOffset };
  });

  /** `<-`, or `<:=`, for which it gives true. */
  protected arrow = this.RULE("arrow", (): boolean =>
    this.OR([this.k.Bind, this.k.Assign].map((type) => ({ ALT: () => this.CONSUME(type).image === "<:=" }))),
  );

  /** `(name in collection)`. */
  protected loopHead = this.RULE("loopHead", (): { name: string; collection: Expression } => {
    this.CONSUME(this.t.LeftParen);
    const { name } = this.SUBRULE(this.declaration);
    this.CONSUME(this.t.In);
    const collection = this.SUBRULE(this.expression);
    this.CONSUME(this.t.RightParen);
    return { name, collection };
  });

  protected block = this.RULE("block", (): Statement[] => {
    const statements: Statement[] = [];
    this.CONSUME(this.t.LeftBrace);
    this.MANY(() => statements.push(this.SUBRULE(this.statement)));
    this.CONSUME(this.t.RightBrace);
    return statements;
  });

  protected statement = this.RULE(
    "statement",
    (): Statement =>
      this.nested(() =>
        this.OR({
          IGNORE_AMBIGUITIES: true,
          ERR_MSG: "a statement",
          DEF: [
            { GATE: () => this.#seesIfStatement(1), ALT: () => this.SUBRULE(this.ifStatement) },
            { GATE: () => this.sees(1, this.k.for), ALT: () => this.SUBRULE(this.forStatement) },
            { ALT: () => this.SUBRULE(this.simpleStatement) },
          ],
        }),
      ),
  );

  /** An `if` expression may start with a parenthesis too, but then an operator or `then` follows it. */
  #seesIfStatement(place: number): boolean {
    const { If, LeftParen, RightParen, Then, Semicolon, RightBrace } = this.t;
    if (!this.sees(place, If) || !this.sees(place + 1, LeftParen)) return false;
    let ahead = place + 2;
    for (let open = 1; open > 0 && this.LA(ahead).image !== ""; ahead++) {
      if (this.sees(ahead, LeftParen, RightParen)) open += this.sees(ahead, LeftParen) ? 1 : -1;
    }
    return !this.sees(ahead, Then, Operator, Navigator, Semicolon, RightBrace);
  }

  /** A loop reads a chain of `else if`, so that it is no nesting. */
  protected ifStatement = this.RULE("ifStatement", (): Statement => {
    const branches = [this.SUBRULE(this.ifBranch)];
    this.MANY({
      GATE: () => this.#seesIfStatement(2),
      DEF: () => {
        this.CONSUME(this.t.Else);
        branches.push(this.SUBRULE2(this.ifBranch));
      },
    });
    const otherwise = this.OPTION(() => {
      this.CONSUME2(this.t.Else);
      return this.SUBRULE(this.blockOrStatement);
    });
    return { kind: "if", branches, otherwise: otherwise ?? [] };
  });

  protected ifBranch = this.RULE("ifBranch", (): Branch => {
    this.CONSUME(this.t.If);
    return { condition: this.SUBRULE(this.parenthesized), body: this.SUBRULE(this.blockOrStatement) };
  });

  protected forStatement = this.RULE("forStatement", (): Statement => {
    this.CONSUME(this.k.for);
    const { name, collection } = this.SUBRULE(this.loopHead);
    return { kind: "for", name, value: collection, body: this.SUBRULE(this.blockOrStatement) };
  });

  protected blockOrStatement = this.RULE("blockOrStatement", (): Statement[] =>
    this.OR({
      ERR_MSG: "a statement",
      DEF: [{ ALT: () => this.SUBRULE(this.block) }, { ALT: () => [this.SUBRULE(this.statement)] }],
    }),
  );

  protected simpleStatement = this.RULE("simpleStatement", (): Statement => {
    const first = this.SUBRULE(this.expression);
    const assignment = this.OPTION((): Statement => {
      const isAssignment = this.SUBRULE(this.arrow);
      return { kind: "assign", place: first, isAssignment, value: this.SUBRULE2(this.expression) };
    });
    this.CONSUME(this.t.Semicolon);
    return assignment ?? { kind: "expression", value: first };
  });
}
