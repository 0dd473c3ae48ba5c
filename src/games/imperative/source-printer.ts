// What the writers of BGD and BGGL share.
import { type Binary, type Call, type Line, type Node, type OperatorLevels, spellingOf, type Unary } from "./syntax.js";

/** An expression's text, and the level among the operators at which it stands. */
export type Spelt = [text: string, level: number];

/** The level of what needs no brackets anywhere. */
export const ATOM = Number.POSITIVE_INFINITY;

export abstract class SourcePrinter<Expression extends Node> {
  readonly #lines: string[] = [];
  #margin = "";

  constructor(
    private readonly levels: OperatorLevels,
    private readonly commentSign: string,
  ) {}

  protected abstract spelt(expression: Expression): Spelt;

  /** The text, in brackets unless it stands at `level` or binds more tightly. */
  protected text(expression: Expression, level = -ATOM): string {
    const [text, own] = this.spelt(expression);
    return own >= level ? text : `(${text})`;
  }

  protected list(items: readonly Expression[]): string {
    return items.map((item) => this.text(item)).join(", ");
  }

  protected call(node: Call<Expression>): string {
    return `${node.name}(${this.list(node.arguments)})`;
  }

  protected number(text: string): Spelt {
    return [text, text.startsWith("-") ? this.levels.length - 1 : ATOM];
  }

  protected operation(node: Unary<Expression> | Binary<Expression>): Spelt {
    const [sign, level] = spellingOf(this.levels, node);
    if (node.kind === "Binary")
      return [`${this.text(node.left, level)} ${sign} ${this.text(node.right, level + 1)}`, level];
    const operand = this.text(node.operand, level);
    if (/\w$/.test(sign)) return [`${sign} ${operand}`, level];
    return [sign + (/^\d/.test(operand) ? `(${operand})` : operand), level];
  }

  protected line(text = "", { comment, remark }: Partial<Line> = {}): void {
    this.#comment(comment);
    const [first = "", ...rest] = text.split("\n").map((part) => part && this.#margin + part);
    const remarks = remark?.split(/\r\n?|\n/).map((part) => ` ${this.commentSign} ${part}`.trimEnd()) ?? [];
    this.#lines.push(
      first + (remarks.shift() ?? ""),
      ...remarks.map((part) => " ".repeat(first.length) + part),
      ...rest,
    );
  }

  protected indented<Item>(items: readonly Item[], print: (item: Item) => void): void {
    const outer = this.#margin;
    this.#margin += "    ";
    for (const item of items) print(item);
    this.#margin = outer;
  }

  protected finish(closingComment: string | undefined): string {
    this.#comment(closingComment);
    return `${this.#lines.join("\n")}\n`;
  }

  #comment(comment: string | undefined): void {
    for (const line of comment?.split(/\r\n?|\n/) ?? [])
      this.#lines.push(`${this.#margin}${this.commentSign} ${line}`.trimEnd());
  }
}
