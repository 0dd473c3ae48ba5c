import type { SourceText } from "../../../diagnostics/index.js";
import {
  type Expression,
  ExpressionParser,
  type MapLiteral,
  NAVIGATORS,
  precedenceTable,
  type Value,
  Vocabulary,
} from "../../../ocl/index.js";
import { enumLiteral } from "../values.js";
import type { Branch, Statement } from "./ast.js";

/** None of ATL's own words is reserved, so a feature called `from` needs no quotes. */
const VOCABULARY = new Vocabulary({ marks: ["<-", "<:=", "!", "#"] });
const PRECEDENCE = precedenceTable("and or xor implies", "= <> < > <= >=", "+ -", "* / div mod");
const CONSTANTS = new Map<string, Value>([
  ["true", true],
  ["false", false],
  ["OclUndefined", null],
]);
const ARROWS = ["<-", "<:="];

/** Other languages' statements, by the line up to the first character that does not fit. */
const LINE_SLIPS: readonly [RegExp, string][] = [
  [/\bthen\s*{$/, "As a statement, it is written 'if (condition) { … } else { … }'."],
  [/\b(?:while\s*\(.*\)\s*{|for\s*\(\s*\w+\s*[:=](?!.*\bin\b).*)$/, "The only loop is 'for (x in collection) { … }'."],
  [/\breturn\s+\S$/, "There is no 'return': the value is that of the last expression."],
];

/** ATL's expressions, as they differ from OCL's, and the statements of `do` blocks. */
export class StatementParser extends ExpressionParser {
  protected readonly precedence = PRECEDENCE;
  protected override readonly constants = CONSTANTS;

  constructor(source: SourceText) {
    super(source, VOCABULARY);
  }

  protected override hint(): string | undefined {
    const line =
      this.source.text
        .slice(Math.max(0, this.offset - 120), this.offset + 1)
        .split(/[\r\n]/)
        .at(-1) ?? "";
    return LINE_SLIPS.find(([pattern]) => pattern.test(line))?.[1] ?? super.hint();
  }

  /** A name, or `Metamodel!Class` as a path of two. */
  protected override path(): string[] {
    const name = this.name();
    return this.accept("!") ? [name, this.list(() => this.word(), "::").join("::")] : [name];
  }

  protected override mapEntry(): MapLiteral["entries"][number] {
    this.expect("(");
    const key = this.expression();
    this.expect(",");
    const value = this.expression();
    this.expect(")");
    return { key, value };
  }

  protected override primary(): Expression {
    const start = this.offset;
    return this.accept("#")
      ? { kind: "literal", value: enumLiteral(this.word()), start, end: this.end }
      : super.primary();
  }

  /** `<- value`, or the assignment `<:= value`. */
  protected boundValue(): { isAssignment: boolean; value: Expression } {
    return { isAssignment: this.expectOneOf(ARROWS) === "<:=", value: this.expression() };
  }

  /** `(name in collection)`. */
  protected loopHead(): { name: string; collection: Expression } {
    this.expect("(");
    const { name } = this.declaration();
    this.expect("in");
    const collection = this.expression();
    this.expect(")");
    return { name, collection };
  }

  protected block(): Statement[] {
    const statements: Statement[] = [];
    this.expect("{");
    while (!this.sees("}") && !this.isAtEnd) statements.push(this.#statement());
    this.expect("}");
    return statements;
  }

  #statement(): Statement {
    return this.nested(() => {
      if (this.#seesIfStatement(1)) return this.#ifStatement();
      if (!this.accept("for")) return this.#simpleStatement();
      const { name, collection } = this.loopHead();
      return { kind: "for", name, value: collection, body: this.#body() };
    });
  }

  /** An `if` expression may start with a parenthesis too, but then an operator or `then` follows it. */
  #seesIfStatement(place: number): boolean {
    if (this.peek(place).image !== "if" || this.peek(place + 1).image !== "(") return false;
    let ahead = place + 2;
    for (let open = 1; open > 0 && this.peek(ahead).kind !== "end"; ahead++) {
      if (this.seesOneOf(["(", ")"], ahead)) open += this.peek(ahead).image === "(" ? 1 : -1;
    }
    return !PRECEDENCE.has(this.peek(ahead).image) && !this.seesOneOf(["then", ";", "}", ...NAVIGATORS], ahead);
  }

  /** A loop reads a chain of `else if`, so that it is no nesting. */
  #ifStatement(): Statement {
    const branches: Branch[] = [];
    do {
      this.take();
      branches.push({ condition: this.parenthesized(), body: this.#body() });
    } while (this.#seesIfStatement(2) && this.accept("else"));
    return { kind: "if", branches, otherwise: this.accept("else") ? this.#body() : [] };
  }

  #body(): Statement[] {
    return this.sees("{") ? this.block() : [this.#statement()];
  }

  #simpleStatement(): Statement {
    const first = this.expression();
    const assigned = this.seesOneOf(ARROWS) && this.boundValue();
    this.expect(";");
    return assigned ? { kind: "assign", place: first, ...assigned } : { kind: "expression", value: first };
  }
}
