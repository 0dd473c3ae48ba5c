// The grammar of BGD.
import type { ParserMethod } from "chevrotain";
import { didYouMean, quote, type SourceText } from "../../diagnostics/index.js";
import { BaseParser, NAME, type Slip, STRING } from "../imperative/base-parser.js";
import type { Branch } from "../imperative/syntax.js";
import type { Comment } from "../imperative/text-format.js";
import { DECIMAL, DEDENT, INDENT, LINE_END, SPELLINGS, scan } from "./scanner.js";
import { type Definition, type Expression, type Game, OPERATORS, type Placement, type Statement } from "./syntax.js";

const HABITS: ReadonlyMap<string, string> = new Map([
  ["==", "To compare, write =."],
  ["!=", "For 'is not', write ~=."],
  ["!", "Write NOT."],
  ["&&", "Write AND."],
  ["||", "Write OR."],
  ["and", "Write AND."],
  ["or", "Write OR."],
  ['"', "A string stands in single quotes."],
  ["#", "A comment starts with @@."],
  ["//", "A comment starts with @@."],
  [";", "A statement ends with its line."],
  ["global", "The globals come first under FUNCTION, before any def."],
  ["__init__", "__init__ comes once, before the other functions."],
]);

class Parser extends BaseParser<Expression> {
  constructor() {
    super(SPELLINGS, [DECIMAL, LINE_END, INDENT, DEDENT]);
    this.performSelfAnalysis();
  }

  parse(source: SourceText): { root: Game; comments: Comment[] } {
    const { words, comments } = scan(source);
    return { root: this.run(source, words, () => this.game()), comments };
  }

  protected hintFor({ expected, found, previous }: Slip): string | undefined {
    if (/^'[A-Z]+'$/.test(expected) && SPELLINGS.includes(found))
      return "The sections are PIECE, BOARD, PLAYER, RULE and FUNCTION, in that order.";
    if (expected === "':'" && found === "(") return "Parameters need no brackets: def add piece, position:";
    if (expected === "':'" && previous === "else" && found === "if") return "Write elseif.";
    if (expected === LINE_END && previous === ":") return "A block starts on a line of its own, further indented.";
    if (expected === "':='" && found === "=") return "To assign, write :=.";
    return previous === "not" ? "Write NOT." : HABITS.get(found);
  }

  private game = this.RULE("game", (): Game => {
    const { offset } = this;
    const pieceTypes = this.#section(0, "PIECE", () => ({
      kind: "PieceType" as const,
      offset: this.offset,
      name: this.#string(),
      limit: this.option(0, () => this.integer()) ?? 0,
    }));
    this.take("BOARD", ":", LINE_END, INDENT);
    const board = { kind: "Board", offset: this.offset, rows: this.integer(), columns: this.integer() } as const;
    this.take(LINE_END, DEDENT, "PLAYER", ":", LINE_END, INDENT);
    const players = { kind: "Players", offset: this.offset, count: this.integer() } as const;
    this.take(LINE_END, DEDENT);
    const actions = this.#section(1, "RULE", () => this.#action());
    this.take("FUNCTION", ":", LINE_END, INDENT);
    const globals = this.repeated(2, () => ({
      kind: "Global" as const,
      offset: this.offset,
      name: this.take("global", NAME),
      value: this.before(() => this.#value(":="), LINE_END),
    }));
    const start = this.offset;
    this.take("def");
    const placements = this.option(1, () =>
      this.before(() => this.#section(3, "__init__", () => this.#placement()), "def"),
    );
    const functions = [
      this.#definition(4, placements ? this.ACTION(() => this.LA(0).startOffset) : start),
      ...this.repeated(5, () => this.use(this.definition)),
    ];
    this.either(0, "'def'", () => this.take(DEDENT));
    return {
      kind: "BGDGame",
      offset,
      pieceTypes,
      board,
      players,
      actions,
      globals,
      placements: placements ?? [],
      functions,
    };
  });

  #section<Item>(index: number, name: string, line: () => Item): Item[] {
    const item = (): Item => this.before(line, LINE_END);
    this.take(name, ":", LINE_END, INDENT);
    return this.before(() => [item(), ...this.repeated(index, item)], DEDENT);
  }

  #action(): Game["actions"][number] {
    this.takeSoft("action");
    this.take(":=");
    return { kind: "Action", offset: this.offset, name: this.take(NAME) };
  }

  #placement(): Placement {
    const head = { offset: this.offset, pieceType: this.#string(), owner: this.integer() };
    return this.before(() => ({ kind: "Placement", ...head, row: this.#value("("), column: this.#value(",") }), ")");
  }

  private definition = this.RULE("definition", (): Definition => {
    const { offset } = this;
    return this.after("def", () => this.#definition(0, offset));
  });

  #definition(index: number, offset: number): Definition {
    const name = this.take(NAME);
    const parameter = () => ({ kind: "Parameter" as const, offset: this.offset, name: this.take(NAME) });
    const parameters = this.option(index, () => this.separated(index, parameter)) ?? [];
    return { kind: "Function", offset, name, parameters, body: this.use(this.block) };
  }

  private block = this.RULE("block", (): Statement[] => {
    this.take(":", LINE_END, INDENT);
    const statement = (): Statement => this.use(this.statement);
    const body = this.nested(() => [statement(), ...this.repeated(0, statement)]);
    this.either(0, "a statement", () => this.take(DEDENT));
    return body;
  });

  private statement: ParserMethod<[], Statement> = this.RULE("statement", () => {
    const { offset } = this;
    const line = (statement: () => Statement) => () => this.before(statement, LINE_END);
    return this.either<Statement>(
      0,
      "a statement",
      line(() => ({ kind: "Return", offset, value: this.#value("return") })),
      line(() => ({ kind: this.oneOf(1, { Break: "break", Continue: "continue" }), offset })),
      () => ({
        kind: "If",
        offset,
        branches: [this.#branch("if"), ...this.repeated(0, () => this.#branch("elseif"))],
        otherwise: this.option(0, () => this.after("else", () => this.use(this.block))) ?? [],
      }),
      () => ({ kind: "While", offset, condition: this.#value("while"), body: this.use(this.block) }),
      () => this.#loop(offset, this.take("for", NAME)),
      line(() => this.#assignmentOrCall(offset)),
    );
  });

  #branch(keyword: string): Branch<Expression, Statement> {
    return { kind: "Branch", offset: this.offset, condition: this.#value(keyword), body: this.use(this.block) };
  }

  #loop(offset: number, variable: string): Statement {
    const body = (): Statement[] => this.use(this.block);
    return this.either<Statement>(
      2,
      "':=' or 'in'",
      () => ({
        kind: "For",
        offset,
        variable,
        first: this.#value(":="),
        last: this.#valueAfterSoft("to"),
        body: body(),
      }),
      () => ({ kind: "ForEach", offset, variable, array: this.#valueAfterSoft("in"), body: body() }),
    );
  }

  #assignmentOrCall(offset: number): Statement {
    const target = this.use(this.postfix);
    if (target.kind === "Call") return { kind: "CallStatement", offset, call: target };
    const meant = target.kind === "Variable" && this.LA(1).image !== ":=" && this.LA(1).image !== "=";
    const hint = meant
      ? didYouMean(target.name, ["return", "elseif", "else", "while", "break", "continue"])
      : undefined;
    if (meant && (hint || target.name === "elif"))
      throw this.fault(`${quote(target.name)} starts no statement.`, offset, hint ?? "Write elseif.");
    return { kind: "Assignment", offset, target, value: this.#value(":=") };
  }

  #value(lead: string): Expression {
    return this.after(lead, () => this.use(this.expression));
  }

  #valueAfterSoft(keyword: string): Expression {
    this.takeSoft(keyword);
    return this.use(this.expression);
  }

  #string(): string {
    return this.take(STRING).slice(1, -1);
  }

  private levels = this.operatorRules(OPERATORS, () => this.use(this.postfix));

  protected expression: ParserMethod<[], Expression> = this.RULE("expression", () =>
    this.nested(() => this.use(this.levels[0] as ParserMethod<[], Expression>)),
  );

  private postfix: ParserMethod<[], Expression> = this.RULE("postfix", () => {
    let found = this.use(this.atom);
    this.many(0, () => {
      const { offset } = this;
      found = this.either<Expression>(
        0,
        undefined,
        () => ({ kind: "Property", offset: offset + 1, owner: found, name: this.take(".", NAME) }),
        () => ({ kind: "Item", offset, array: found, index: this.before(() => this.#value("["), "]") }),
      );
    });
    return found;
  });

  private atom: ParserMethod<[], Expression> = this.RULE("atom", () => {
    const { offset } = this;
    return this.either<Expression>(
      0,
      "a value",
      () => ({ kind: "IntLiteral", offset, value: this.integer() }),
      () => ({ kind: "DecimalLiteral", offset, value: Number(this.take(DECIMAL)) }),
      () => ({ kind: "StringLiteral", offset, value: this.#string() }),
      () => ({ kind: "BooleanLiteral", offset, value: this.oneOf(1, { yes: "YES", no: "NO" }) === "yes" }),
      () => this.after("NIL", () => ({ kind: "Nil", offset })),
      () => {
        const name = this.take(NAME);
        return this.option(0, () => this.call(name, offset)) ?? { kind: "Variable", offset, name };
      },
      () => {
        const row = this.#value("(");
        const column = this.before(() => this.option(1, () => this.#value(",")), ")");
        return column ? { kind: "PositionLiteral", offset, row, column } : row;
      },
      () => {
        const items = this.after("[", () => this.separated(0, () => this.use(this.expression)));
        return this.after("]", () => ({ kind: "ArrayLiteral", offset, items }));
      },
    );
  });
}

let parser: Parser | undefined;

export function parse(source: SourceText): { root: Game; comments: Comment[] } {
  parser ??= new Parser();
  return parser.parse(source);
}
