// The grammar of BGGL's programs and statements.
import { EOF, type ParserMethod } from "chevrotain";
import type { SourceText } from "../../diagnostics/index.js";
import { NAME, type Slip } from "../imperative/base-parser.js";
import type { Branch } from "../imperative/syntax.js";
import type { Comment } from "../imperative/text-format.js";
import { ExpressionParser } from "./expression-parser.js";
import { SPELLINGS, scan } from "./scanner.js";
import type { Declaration, Expression, Member, Parameter, Program, Statement } from "./syntax.js";

const MEMBER = "a declaration, 'func', 'rule' or 'game'";

class Parser extends ExpressionParser {
  constructor() {
    super(SPELLINGS, []);
    this.performSelfAnalysis();
  }

  parse(source: SourceText): { root: Program; comments: Comment[] } {
    const { words, comments } = scan(source);
    return { root: this.run(source, words, () => this.program()), comments };
  }

  protected hintFor({ expected, found, previous }: Slip): string | undefined {
    if (found === "turn" || (previous === "turn" && found === "{"))
      return "BGGL has no turn block. Write a while loop in the game block.";
    if (expected === "the end of the file") return "The game block comes last.";
    if (expected === "'{'" && (previous === ")" || previous === "else"))
      return "A block needs braces, even for one statement.";
    if (expected === NAME && previous === "(" && found === "int") return "Declare the variable before the loop.";
    if (expected === "')'" && found === "=") return "To compare, write ==.";
    if (expected === "'=' or '('" && /^[-+*/]$/.test(found)) return `Write ${previous} = ${previous} ${found} 1.`;
    if (previous === "board" && found === "[")
      return "Read the board with a slice such as <_0>, and change it with apply.";
    if (previous === "break" || previous === "continue")
      return `BGGL has no ${previous}. Use a boolean in the loop's condition, or return.`;
    return found === "'" ? "A string stands in double quotes." : undefined;
  }

  private program = this.RULE("program", (): Program => {
    const members = this.repeated(0, () => this.use(this.member));
    if (!this.RECORDING_PHASE && this.LA(1).tokenType === EOF)
      throw this.fault(
        "The program has no game block, so it has nowhere to start.",
        this.source.text.trimEnd().length,
        "Add at its end: game { … }",
      );
    const { offset } = this;
    const body = this.either(0, MEMBER, () => this.after("game", () => this.use(this.block)));
    return { kind: "BGGLProgram", offset: 0, members, game: { kind: "GameBlock", offset, body } };
  });

  private member = this.RULE("member", (): Member => {
    const { offset } = this;
    return this.either<Member>(
      0,
      MEMBER,
      () => this.use(this.declaration),
      () => ({
        kind: "Function",
        offset,
        name: this.take("func", NAME),
        parameters: this.use(this.parameters),
        result: this.option(0, () => this.after("returns", () => this.use(this.type))),
        body: this.use(this.block),
      }),
      () => ({
        kind: "Rule",
        offset,
        name: this.take("rule", NAME),
        parameters: this.use(this.parameters),
        pieces: this.after(":", () => this.separated(0, () => this.variable())),
        body: this.use(this.block),
      }),
    );
  });

  private parameters = this.RULE("parameters", (): Parameter[] => {
    const parameter = (): Parameter => ({
      kind: "Parameter",
      offset: this.offset,
      type: this.use(this.type),
      name: this.take(NAME),
    });
    const list = this.after("(", () => this.option(0, () => this.separated(0, parameter)));
    this.either(0, list ? "',' or ')'" : "a type or ')'", () => this.take(")"));
    return list ?? [];
  });

  private declaration = this.RULE("declaration", (): Declaration => {
    const head = { offset: this.offset, type: this.use(this.type) };
    const declarators = this.separated(0, () => ({
      kind: "Declarator" as const,
      offset: this.offset,
      name: this.take(NAME),
      value: this.option(0, () => this.value("=")),
    }));
    return this.after(";", () => ({ kind: "Declaration", ...head, declarators }));
  });

  private block: ParserMethod<[], Statement[]> = this.RULE("block", () => {
    const body = this.after("{", () => this.nested(() => this.repeated(0, () => this.use(this.statement))));
    this.either(0, "a statement or '}'", () => this.take("}"));
    return body;
  });

  private statement: ParserMethod<[], Statement> = this.RULE("statement", () => {
    const { offset } = this;
    const simple = (statement: () => Statement) => () => this.before(statement, ";");
    return this.either<Statement>(
      0,
      "a statement",
      () => this.use(this.declaration),
      simple(() => ({ kind: "Print", offset, value: this.value("print") })),
      simple(() => ({ kind: "Apply", offset, move: this.value("apply") })),
      simple(() => ({
        kind: "Return",
        offset,
        value: this.after("return", () => this.option(0, () => this.use(this.expression))),
      })),
      simple(() => ({
        kind: "Assignment",
        offset,
        target: { kind: "TheBoard", offset },
        value: this.after("board", () => this.value("=")),
      })),
      simple(() => {
        const target = this.variable();
        return this.either<Statement>(
          1,
          undefined,
          () => ({ kind: "Assignment", offset, target, value: this.value("=") }),
          () => ({ kind: "CallStatement", offset, call: this.call(target.name, offset) }),
        );
      }),
      () => this.use(this.choice),
      () => ({ kind: "While", offset, condition: this.#condition("while"), body: this.use(this.block) }),
      () => ({
        kind: "For",
        offset,
        variable: this.take("for", "(", NAME),
        first: this.value("="),
        last: this.#lastBound(),
        body: this.use(this.block),
      }),
    );
  });

  private choice = this.RULE("choice", (): Statement => {
    const { offset } = this;
    const branches = [this.#branch()];
    this.many(0, {
      GATE: () => this.LA(2).image === "if",
      DEF: () => branches.push(this.after("else", () => this.#branch())),
    });
    return {
      kind: "If",
      offset,
      branches,
      otherwise: this.option(0, () => this.after("else", () => this.use(this.block))) ?? [],
    };
  });

  #branch(): Branch<Expression, Statement> {
    return { kind: "Branch", offset: this.offset, condition: this.#condition("if"), body: this.use(this.block) };
  }

  #lastBound(): Expression {
    this.takeSoft("to");
    return this.before(() => this.use(this.expression), ")");
  }

  #condition(keyword: string): Expression {
    return this.before(() => this.after(keyword, () => this.value("(")), ")");
  }
}

let parser: Parser | undefined;

export function parse(source: SourceText): { root: Program; comments: Comment[] } {
  parser ??= new Parser();
  return parser.parse(source);
}
