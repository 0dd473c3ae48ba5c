import type { Diagnostic, SourceText } from "../../diagnostics/index.js";
import type { Expression } from "./ast.js";
import type { Clause, ConstraintClause, ContextClause, DefinitionClause, ImportClause } from "./clauses.js";
import { ExpressionParser, precedenceTable } from "./expression-parser.js";
import type { Parsed } from "./token-cursor.js";
import { unquote, Vocabulary } from "./tokens.js";
import { TYPE_CONSTRUCTORS } from "./type-parser.js";

const CONSTRAINT_WORDS = ["inv", "pre", "post", "body", "derive", "init"] as const;
const IMPORT_WORDS = ["import", "include", "library"];
const CLAUSE_WORDS = [...CONSTRAINT_WORDS, ...IMPORT_WORDS, "package", "endpackage", "context", "static", "def"];
const DEFINITION_FORM = "A definition is written 'def: name : Type = value'.";

// Eclipse has the words with a `2` for operands that are never null.
const VOCABULARY = new Vocabulary({ reserved: ["not2", "and2", "or2", "xor2", "implies2"] });
const PRECEDENCE = precedenceTable(
  ...["implies implies2", "xor xor2", "or or2", "and and2", "= <>", "< > <= >=", "+ -", "* / div mod"],
);

/** Complete OCL. */
class DocumentParser extends ExpressionParser {
  protected readonly precedence = PRECEDENCE;

  constructor(source: SourceText) {
    super(source, VOCABULARY);
  }

  wholeExpression(): Parsed<Expression> {
    return this.readAll(() => this.expression());
  }

  document(): { clauses: Clause[]; diagnostics: Diagnostic[] } {
    const clauses: Clause[] = [];
    const read = (): void => {
      while (this.seesOneOf(CLAUSE_WORDS)) clauses.push(this.#clause());
    };
    return { clauses, diagnostics: this.readAll(read, { fits: () => this.#seesClause(), read }).diagnostics };
  }

  /** Keywords are names too, so this goes by the layout. */
  #seesClause(): boolean {
    if (!this.seesOneOf(CLAUSE_WORDS) || !(this.seesName(2) || this.seesOneOf([":", ""], 2))) return false;
    return this.#startsLine();
  }

  #startsLine(ahead = 1): boolean {
    const { startOffset } = this.peek(ahead);
    return /\n\s*$/.test(this.source.text.slice(Math.max(0, startOffset - 80), startOffset));
  }

  protected override hint(): string | undefined {
    if (this.sees(";") && this.seesOneOf(["", ...CLAUSE_WORDS], 2)) return "OCL has no ';' after an expression.";
    return super.hint() ?? (this.#lacksInv(1) ? "An invariant is written 'inv Name: condition'." : undefined);
  }

  /** Whether a line starts there with `Name:` or `invariant Name:`. */
  #lacksInv(ahead: number): boolean {
    const isPlainName = (place: number): boolean => this.seesName(place) && !this.seesOneOf(CLAUSE_WORDS, place);
    const colon = ahead + (isPlainName(ahead + 1) ? 2 : 1);
    return isPlainName(ahead) && this.peek(colon).image === ":" && this.#startsLine(ahead);
  }

  protected override primary(): Expression {
    const seesNext = this.sees("inv", ":") || this.sees("def", ":") || (this.sees("inv") && this.peek(3).image === ":");
    if (seesNext && !this.seesOneOf(CLAUSE_WORDS, 2) && this.#seesClause())
      throw this.mismatch("an expression", "The expression before this clause is not finished.");
    return this.#seesConstruction() ? this.#construction() : super.primary();
  }

  #seesConstruction(): boolean {
    let ahead = 2;
    while (this.peek(ahead).image === "::") ahead += 2;
    return this.seesName() && this.peek(ahead).image === "{" && !this.seesOneOf(TYPE_CONSTRUCTORS);
  }

  /** `Point{x = 1}`, or `EDate{'2000-01-31'}`, whose one part is `value`. */
  #construction(): Expression {
    const start = this.offset;
    const type = this.bareType();
    this.expect("{");
    if (!this.seesString()) return { kind: "tuple", type, parts: this.parts(), start, end: this.end };
    const parts = [{ name: "value", value: this.stringLiteral(), start, end: this.end }];
    this.expect("}");
    return { kind: "tuple", type, parts, start, end: this.end };
  }

  #clause(): Clause {
    const start = this.offset;
    if (this.seesOneOf(IMPORT_WORDS)) return this.#import();
    if (this.accept("package")) return { kind: "package", path: this.path(), start, end: this.end };
    if (this.accept("endpackage")) return { kind: "package", path: [], start, end: this.end };
    if (this.accept("context")) return this.#context();
    return this.seesOneOf(CONSTRAINT_WORDS) ? this.#constraint() : this.#definition();
  }

  #import(): ImportClause {
    this.take();
    const alias = this.seesName() && this.peek(2).image === ":" ? this.name() : undefined;
    if (alias !== undefined) this.take();
    const start = this.offset;
    const reference = this.seesString() ? unquote(this.take().image) : this.name("a string or a name");
    // All of a metamodel is in sight once it is imported, so a path into it adds nothing.
    while (this.accept("::")) if (!this.accept("*")) this.name("a name or '*'");
    return { kind: "import", alias, reference, start, end: this.end };
  }

  #context(): ContextClause {
    // OCL 2.4 writes `context b : Book`, and Eclipse `context b Book`.
    const namesSelf =
      this.peek(2).image === ":" || (this.seesName(2) && !this.seesOneOf(CLAUSE_WORDS, 2) && !this.#lacksInv(2));
    const selfName = namesSelf ? this.name() : undefined;
    if (namesSelf) this.accept(":");
    const start = this.offset;
    return { kind: "context", selfName, path: this.path(), start, end: this.end, ...this.#signature() };
  }

  /** `(a : A) : R` or `: R`, where all may be left out. */
  #signature(): Pick<ContextClause, "parameters" | "type"> {
    const parameters = this.parameters();
    if (!this.accept(":") || !this.seesName()) return { parameters };
    const seesConstraint = this.seesOneOf(CONSTRAINT_WORDS) && (this.seesName(2) || this.peek(2).image === ":");
    return { parameters, type: seesConstraint ? undefined : this.type() };
  }

  #definition(): DefinitionClause {
    const isStatic = this.accept("static");
    this.expect("def");
    const isLabelled = this.seesName();
    if (isLabelled) this.take();
    this.expect(":", DEFINITION_FORM);
    const head = { start: this.offset, name: this.name(), end: this.end, ...this.#signature() };
    // `def name : Type = …` would else define a property named like the type.
    if (isLabelled && !head.type && this.peek(0).image !== ":") throw this.mismatch("':'", DEFINITION_FORM);
    this.expect("=");
    return { kind: "def", isStatic, ...head, body: this.expression() };
  }

  #constraint(): ConstraintClause {
    const start = this.offset;
    const kind = this.expectOneOf(CONSTRAINT_WORDS);
    const name = this.seesName() ? this.name() : undefined;
    const message = this.sees("(") ? this.parenthesized() : undefined;
    this.expect(":");
    return { kind, name, message, body: this.expression(), start, end: this.end };
  }
}

export function parseExpression(source: SourceText): Parsed<Expression> {
  return new DocumentParser(source).wholeExpression();
}

/** Gives the clauses that are whole, also when others are not. */
export function parseDocument(source: SourceText): { clauses: Clause[]; diagnostics: Diagnostic[] } {
  return new DocumentParser(source).document();
}
