import { ATOM, SourcePrinter, type Spelt } from "../imperative/source-printer.js";
import type { Line } from "../imperative/syntax.js";
import { stringLiteral } from "./scanner.js";
import {
  AXES,
  type Expression,
  type Member,
  MOVE_KINDS,
  OPERATORS,
  type Program,
  type Statement,
  SUM,
} from "./syntax.js";

/** The level of `input` and `test`, which need brackets beside any operator. */
const LOOSEST = -1;

export function print(program: Program): string {
  return new Printer(OPERATORS, "//").program(program);
}

class Printer extends SourcePrinter<Expression> {
  program({ members, game, closingComment }: Program): string {
    for (const [index, member] of members.entries()) {
      this.#member(member);
      if (member.kind !== "Declaration" || members[index + 1]?.kind !== "Declaration") this.line();
    }
    this.#block("game", game.body, game);
    return this.finish(closingComment);
  }

  #member(node: Member): void {
    if (node.kind === "Declaration") {
      this.#statement(node);
      return;
    }
    const head = `${node.name}(${node.parameters.map(({ type, name }) => `${type} ${name}`).join(", ")})`;
    const result = node.kind === "Function" && node.result !== undefined ? ` returns ${node.result}` : "";
    this.#block(
      node.kind === "Rule" ? `rule ${head}: ${this.list(node.pieces)}` : `func ${head}${result}`,
      node.body,
      node,
    );
  }

  #open(head: string, body: readonly Statement[], line?: Line): void {
    this.line(`${head} {`, line);
    this.indented(body, (statement) => this.#statement(statement));
  }

  #block(head: string, body: readonly Statement[], line: Line): void {
    this.#open(head, body, line);
    this.line("}");
  }

  #statement(node: Statement): void {
    if (node.kind === "If") {
      for (const [index, { condition, body }] of node.branches.entries())
        this.#open(`${index ? "} else " : ""}if (${this.text(condition)})`, body, index ? undefined : node);
      if (node.otherwise.length > 0) this.#open("} else", node.otherwise);
      this.line("}");
    } else if ("body" in node) this.#block(this.#head(node), node.body, node);
    else this.line(`${this.#head(node)};`, node);
  }

  #head(node: Exclude<Statement, { kind: "If" }>): string {
    switch (node.kind) {
      case "Declaration":
        return `${node.type} ${node.declarators.map((it) => it.name + (it.value ? ` = ${this.text(it.value)}` : "")).join(", ")}`;
      case "Assignment":
        return `${this.text(node.target)} = ${this.text(node.value)}`;
      case "CallStatement":
        return this.call(node.call);
      case "Print":
        return `print ${this.text(node.value)}`;
      case "Apply":
        return `apply ${this.text(node.move)}`;
      case "Return":
        return node.value ? `return ${this.text(node.value)}` : "return";
      case "While":
        return `while (${this.text(node.condition)})`;
      case "For":
        return `for (${node.variable} = ${this.text(node.first)} to ${this.text(node.last)})`;
    }
  }

  protected spelt(node: Expression): Spelt {
    switch (node.kind) {
      case "IntLiteral":
        return this.number(String(node.value));
      case "Unary":
      case "Binary":
        return this.operation(node);
      case "Input":
        return [`input ${stringLiteral(node.prompt)}, ${node.type}`, LOOSEST];
      case "Test": {
        const field = (value: Expression | undefined, level = 0): string => (value ? this.text(value, level) : "");
        const direction = node.direction === "any" ? "" : node.direction;
        return [
          `test ${[field(node.length, SUM), direction, field(node.jumps), field(node.landsOnEmpty)].join(", ")}`,
          LOOSEST,
        ];
      }
      default:
        return [this.#atom(node), ATOM];
    }
  }

  #atom(node: Exclude<Expression, { kind: "IntLiteral" | "Unary" | "Binary" | "Input" | "Test" }>): string {
    switch (node.kind) {
      case "StringLiteral":
        return stringLiteral(node.value);
      case "BooleanLiteral":
        return String(node.value);
      case "NoPiece":
        return "_";
      case "TheBoard":
        return "board";
      case "Variable":
        return node.name;
      case "Call":
        return this.call(node);
      case "Judgement":
        return `${this.call(node.rule)}:${this.text(node.move, ATOM)}`;
      case "ListLiteral":
        return `[${this.list(node.items)}]`;
      case "BoardLiteral":
        return `<${node.rows.map((row) => this.text(row)).join("\n         ")}>`;
      case "Slice":
        return `<${AXES[node.axis]}${this.text(node.index, SUM)}>`;
      case "MoveLiteral": {
        const parts = [node.piece, ...node.coordinates].map((part) => this.text(part));
        return `:${MOVE_KINDS[node.action]}:${parts.map((it) => (/^[\p{L}\d_]+$/u.test(it) && !/^(true|false|board)$/.test(it) ? it : `(${it})`)).join(":")}`;
      }
    }
  }
}
