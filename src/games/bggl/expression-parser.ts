// The grammar of BGGL's expressions.
import type { ParserMethod } from "chevrotain";
import { quote } from "../../diagnostics/index.js";
import { BaseParser, NAME, STRING } from "../imperative/base-parser.js";
import type { Variable } from "../imperative/syntax.js";
import { stringValue } from "./scanner.js";
import {
  AXES,
  DIRECTIONS,
  type Expression,
  type ListLiteral,
  MOVE_KINDS,
  OPERATORS,
  SUM,
  type Test,
  TYPES,
} from "./syntax.js";

type Rule = ParserMethod<[], Expression>;

export abstract class ExpressionParser extends BaseParser<Expression> {
  protected type = this.RULE("type", (): string =>
    this.oneOf(0, Object.fromEntries(TYPES.map((it) => [it, it])), "a type"),
  );

  protected value(lead: string): Expression {
    return this.after(lead, () => this.use(this.expression));
  }

  protected variable(): Variable {
    return { kind: "Variable", offset: this.offset, name: this.take(NAME) };
  }

  private levels = this.operatorRules(OPERATORS, () => this.use(this.atom));

  #level(level: number): Expression {
    return this.nested(() => this.use(this.levels[level] as Rule));
  }

  protected expression: Rule = this.RULE("expression", () => {
    const { offset } = this;
    return this.either<Expression>(
      0,
      "a value",
      () => ({
        kind: "Input",
        offset,
        prompt: stringValue(this.take("input", STRING)),
        type: this.after(",", () => this.use(this.type)),
      }),
      () => ({
        kind: "Test",
        offset,
        length: this.after("test", () => this.option(0, () => this.#level(SUM))),
        direction: this.after(",", () => this.option(1, () => this.#direction())) ?? "any",
        jumps: this.after(",", () => this.option(2, () => this.#level(0))),
        landsOnEmpty: this.after(",", () => this.option(3, () => this.#level(0))),
      }),
      () => this.#level(0),
    );
  });

  /** These words are special only here. */
  #direction(): Test["direction"] {
    const { offset } = this;
    const word = this.take(NAME);
    const direction = DIRECTIONS.slice(1).find((it) => it === word);
    if (direction || this.RECORDING_PHASE) return direction ?? "any";
    throw this.fault(`${quote(word)} is no direction.`, offset, "Write diag, horiz or vert, or leave the field blank.");
  }

  private atom: Rule = this.RULE("atom", () => {
    const { offset } = this;
    return this.either<Expression>(
      0,
      "a value",
      () => this.#simple(1),
      () => ({ kind: "StringLiteral", offset, value: stringValue(this.take(STRING)) }),
      () => ({ kind: "BooleanLiteral", offset, value: this.oneOf(2, { yes: "true", no: "false" }) === "yes" }),
      () => this.after("board", () => ({ kind: "TheBoard", offset })),
      () => {
        const variable = this.variable();
        return this.option(0, () => this.#callOrJudgement(variable.name, offset)) ?? variable;
      },
      () => this.use(this.list),
      () => this.before(() => this.after("<", () => this.#boardOrSlice(offset)), ">"),
      () => this.use(this.move),
    );
  });

  #simple(index: number): Expression {
    const { offset } = this;
    return this.either<Expression>(
      index,
      undefined,
      () => ({ kind: "IntLiteral", offset, value: this.integer() }),
      () => this.after("_", () => ({ kind: "NoPiece", offset })),
      () => this.before(() => this.value("("), ")"),
    );
  }

  #callOrJudgement(name: string, offset: number): Expression {
    const rule = this.call(name, offset);
    const move = this.option(1, () => this.after(":", () => this.nested(() => this.use(this.atom))));
    return move ? { kind: "Judgement", offset, rule, move } : rule;
  }

  #boardOrSlice(offset: number): Expression {
    const row = (): ListLiteral => this.use(this.list);
    return this.either<Expression>(
      3,
      "a row in [ ], or one of _ | \\ / for a slice",
      () => ({ kind: "BoardLiteral", offset, rows: [row(), ...this.repeated(0, row)] }),
      () => ({ kind: "Slice", offset, axis: this.oneOf(4, AXES), index: this.#level(SUM) }),
    );
  }

  private list = this.RULE("list", (): ListLiteral => {
    const { offset } = this;
    const items = this.after("[", () => this.separated(0, () => this.use(this.expression)));
    return this.after("]", () => ({ kind: "ListLiteral", offset, items }));
  });

  private move: Rule = this.RULE("move", (): Expression => {
    const { offset } = this;
    const action = this.after(":", () => this.oneOf(0, MOVE_KINDS));
    const part = (): Expression => this.use(this.movePart);
    const piece = part();
    return {
      kind: "MoveLiteral",
      offset,
      action,
      piece,
      coordinates: action === "shift" ? [part(), part(), part(), part()] : [part(), part()],
    };
  });

  private movePart: Rule = this.RULE("movePart", () =>
    this.after(":", () =>
      this.either<Expression>(
        0,
        "a number, a name or a value in ( )",
        () => this.#simple(1),
        () => this.variable(),
      ),
    ),
  );
}
