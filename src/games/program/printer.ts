// Statements, as far as the languages of the C family write them alike.
import { call, ExpressionPrinter, type TypedCode, within } from "./expression-printer.js";
import { isPure, PRECEDENCE } from "./facts.js";
import type { Block, Expression, Routine, Statement, Type } from "./model.js";
import { completes, NO_LABEL } from "./simplify.js";

const LINE_WIDTH = 100;

/** The pieces, gathered into lines that are not much wider than a page. */
export function inLines(pieces: Iterable<string>, separator: string): string[] {
  const lines: string[] = [];
  let line = "";
  for (const piece of pieces) {
    if (line && line.length + piece.length > LINE_WIDTH) {
      lines.push(line);
      line = "";
    }
    line += line ? separator + piece : piece;
  }
  return line ? [...lines, line] : lines;
}

/** A target language is a subclass. It prints a simplified program, and throws what its `fault` function makes. */
export abstract class Printer extends ExpressionPrinter {
  protected abstract readonly indentation: string;
  protected readonly lines: string[] = [];
  protected margin = "";

  /** A local's declaration, without its value. */
  protected abstract local(type: Type, name: string): string;
  protected abstract signature(routine: Routine): string;
  /** Makes one line of a comment harmless. */
  protected abstract commentLine(text: string): string;
  /** Evaluates an expression that is no call. */
  protected abstract discard(value: TypedCode): string;

  protected selector(value: TypedCode): string {
    return value.text;
  }

  protected line(text = ""): void {
    this.lines.push(text && this.margin + text);
  }

  protected indented(print: () => void): void {
    const outer = this.margin;
    this.margin += this.indentation;
    print();
    this.margin = outer;
  }

  protected comment(text: string | undefined): void {
    for (const line of text?.split(/\r\n|[\n\r\u0085\u2028\u2029]/) ?? [])
      this.line(`// ${this.commentLine(line.replace(/\p{Cc}/gu, " "))}`.trimEnd());
  }

  protected routine(routine: Routine): void {
    for (const { name, type } of routine.parameters) this.types.set(name, type);
    this.line();
    this.comment(routine.comment);
    this.line(`${this.signature(routine)} {`);
    this.#body(routine.body);
    if (routine.result !== "void" && completes(routine.body))
      this.line(`${this.indentation}throw fault(-1, "The routine ${routine.name} has no result.");`);
    this.line("}");
  }

  #body(block: Block): void {
    this.indented(() => {
      for (const statement of block) this.#statement(statement);
    });
  }

  #braced(head: string, block: Block): void {
    this.line(head ? `${head} {` : "{");
    this.#body(block);
    this.line("}");
  }

  #statement(statement: Statement): void {
    switch (statement.kind) {
      case "if":
        this.#branches(statement);
        break;
      case "while":
        this.#braced(`while (${this.code(statement.test).text})`, statement.body);
        break;
      case "for": {
        const start = this.#declaration("int", statement.name, statement.from);
        const name = this.variable(statement.name);
        const below = within(PRECEDENCE["<"] + 1, this.code(statement.below));
        this.#braced(`for (${start}; ${name} < ${below}; ${name}++)`, statement.body);
        break;
      }
      case "switch":
        this.line(`switch (${this.selector(this.code(statement.value))}) {`);
        this.indented(() => {
          for (const { value, body } of statement.cases)
            this.#braced(`case ${value}:`, completes(body) ? [...body, { kind: "break" }] : body);
        });
        this.line("}");
        break;
      case "labelled":
        this.#braced(statement.label === NO_LABEL ? "" : `${this.unreserved(statement.label)}:`, statement.body);
        break;
      default:
        this.line(this.#simple(statement) as string);
    }
  }

  #branches(first: Statement & { kind: "if" }): void {
    let head = `if (${this.code(first.test).text})`;
    const [only, ...others] = first.whenTrue;
    if (only && only.kind !== "declare" && others.length + first.whenFalse.length === 0) {
      const text = this.#simple(only);
      if (text && head.length + text.length < LINE_WIDTH) {
        this.line(`${head} ${text}`);
        return;
      }
    }
    let branch = first;
    for (;;) {
      this.line(`${head} {`);
      this.#body(branch.whenTrue);
      const [next, ...rest] = branch.whenFalse;
      if (next?.kind !== "if" || rest.length > 0) break;
      branch = next;
      head = `} else if (${this.code(branch.test).text})`;
    }
    if (branch.whenFalse.length > 0) this.#braced("} else", branch.whenFalse);
    else this.line("}");
  }

  /** The text of a statement that holds no other. */
  #simple(statement: Statement): string | undefined {
    switch (statement.kind) {
      case "declare":
        return `${this.#declaration(statement.type, statement.name, statement.value)};`;
      case "assign":
        return `${this.#assignment(statement.target, statement.value)};`;
      case "evaluate":
        return this.#evaluation(statement.value);
      case "break":
        return statement.label ? `break ${this.unreserved(statement.label)};` : "break;";
      case "continue":
        return "continue;";
      case "return":
        return statement.value ? `return ${this.code(statement.value).text};` : "return;";
      default:
        return undefined;
    }
  }

  #declaration(type: Type, name: string, value: Expression): string {
    const { text } = this.code(value);
    this.types.set(name, type);
    return `${this.local(type, this.variable(name))} = ${text}`;
  }

  #assignment(target: Expression, value: Expression): string {
    const { text, type } = this.code(target);
    const isSum = value.kind === "binary" && (value.operator === "+" || value.operator === "-");
    if (!isSum || value.left.kind !== target.kind || !isPure(target) || this.code(value.left).text !== text)
      return `${text} = ${this.code(value).text}`;
    const step = this.code(value.right);
    return type === "int" && step.constant === 1
      ? text + value.operator.repeat(2)
      : `${text} ${value.operator}= ${step.text}`;
  }

  #evaluation(value: Expression): string {
    if (value.kind === "builtin" && value.name === "fail")
      return `throw ${call("fault", ...value.operands.map((it) => this.code(it))).text};`;
    const code = this.code(value);
    return value.kind === "call" || code.type === "void" ? `${code.text};` : this.discard(code);
  }
}
