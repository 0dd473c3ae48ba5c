import { ATOM, SourcePrinter, type Spelt } from "../imperative/source-printer.js";
import type { Line } from "../imperative/syntax.js";
import { type Expression, type Game, OPERATORS, type Statement } from "./syntax.js";

const PLAIN_DECIMAL = { useGrouping: false, maximumSignificantDigits: 21 };

export function print(game: Game): string {
  return new Printer(OPERATORS, "@@").game(game);
}

class Printer extends SourcePrinter<Expression> {
  game(game: Game): string {
    this.#section("PIECE", game.pieceTypes, ({ name, limit }) => `'${name}'${limit ? ` ${limit}` : ""}`, game);
    this.#section("BOARD", [game.board], ({ rows, columns }) => `${rows} ${columns}`);
    this.#section("PLAYER", [game.players], ({ count }) => String(count));
    this.#section("RULE", game.actions, ({ name }) => `action := ${name}`);
    this.line("FUNCTION:");
    this.indented([game], () => this.#functions(game));
    return this.finish(game.closingComment);
  }

  #section<Item extends Line>(name: string, items: readonly Item[], text: (item: Item) => string, head?: Line): void {
    this.line(`${name}:`, head);
    this.indented(items, (item) => this.line(text(item), item));
    this.line();
  }

  #functions({ globals, placements, functions }: Game): void {
    for (const global of globals) this.line(`global ${global.name} := ${this.text(global.value)}`, global);
    if (globals.length > 0) this.line();
    if (placements.length > 0)
      this.#section(
        "def __init__",
        placements,
        (it) => `'${it.pieceType}' ${it.owner} (${this.list([it.row, it.column])})`,
      );
    for (const definition of functions) {
      if (definition !== functions[0]) this.line();
      const head = `def ${definition.name} ${definition.parameters.map(({ name }) => name).join(", ")}`;
      this.#block(head.trimEnd(), definition.body, definition);
    }
  }

  #block(head: string, body: readonly Statement[], line?: Line): void {
    this.line(`${head}:`, line);
    this.indented(body, (statement) => this.#statement(statement));
  }

  #statement(node: Statement): void {
    if (node.kind === "If") {
      for (const [index, { condition, body }] of node.branches.entries())
        this.#block(`${index ? "elseif" : "if"} ${this.text(condition)}`, body, index ? undefined : node);
      if (node.otherwise.length > 0) this.#block("else", node.otherwise);
    } else if ("body" in node) this.#block(this.#head(node), node.body, node);
    else this.line(this.#head(node), node);
  }

  #head(node: Exclude<Statement, { kind: "If" }>): string {
    switch (node.kind) {
      case "Assignment":
        return `${this.text(node.target, ATOM)} := ${this.text(node.value)}`;
      case "CallStatement":
        return this.call(node.call);
      case "Return":
        return `return ${this.text(node.value)}`;
      case "While":
        return `while ${this.text(node.condition)}`;
      case "For":
        return `for ${node.variable} := ${this.text(node.first)} to ${this.text(node.last)}`;
      case "ForEach":
        return `for ${node.variable} in ${this.text(node.array)}`;
      default:
        return node.kind.toLowerCase();
    }
  }

  protected spelt(node: Expression): Spelt {
    switch (node.kind) {
      case "IntLiteral":
        return this.number(String(node.value));
      case "DecimalLiteral":
        return this.number(node.value.toLocaleString("en-US", PLAIN_DECIMAL).replace(/^-?\d+$/, "$&.0"));
      case "StringLiteral":
        return [`'${node.value}'`, ATOM];
      case "BooleanLiteral":
        return [node.value ? "YES" : "NO", ATOM];
      case "Nil":
        return ["NIL", ATOM];
      case "Variable":
        return [node.name, ATOM];
      case "Call":
        return [this.call(node), ATOM];
      case "PositionLiteral":
        return [`(${this.list([node.row, node.column])})`, ATOM];
      case "ArrayLiteral":
        return [`[${this.list(node.items)}]`, ATOM];
      case "Property":
        return [`${this.text(node.owner, ATOM)}.${node.name}`, ATOM];
      case "Item":
        return [`${this.text(node.array, ATOM)}[${this.text(node.index)}]`, ATOM];
      default:
        return this.operation(node);
    }
  }
}
