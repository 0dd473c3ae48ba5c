// Prints a program as the members of a Java class.
import { inputError, quote } from "../../diagnostics/index.js";
import {
  type Code,
  call,
  infix,
  method,
  type Operands,
  PRIMARY,
  primary,
  type TypedCode,
  UNARY,
  within,
} from "./expression-printer.js";
import { PRECEDENCE } from "./facts.js";
import helperText from "./java-helpers.txt?raw";
import type { BinaryOperator, Builtin, Expression, Field, Program, Routine, Type } from "./model.js";
import { inLines, Printer } from "./printer.js";
import { sizeOf, split } from "./split.js";
import { tidied } from "./tidy.js";

const RESERVED: ReadonlySet<string> = new Set(
  `_ abstract assert boolean break byte case catch char class const continue default do double else enum extends false
  final finally float for goto if implements import instanceof int interface long native new null package permits
  private protected public record return sealed short static strictfp super switch synchronized this throw throws
  transient true try var void volatile while yield clone equals finalize getClass hashCode notify notifyAll toString
  wait java Double Integer Math String System DRAWN LOST PLAYING discard fail fault padded terminal unpackInts unpackTexts`.split(
    /\s+/,
  ),
);
const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };
/** A constant holds 65,535 bytes, and a character takes up to three. */
const LINES_IN_CONSTANT = 200;
const LONGEST_LITERAL = 20_000;
/** An item of an array literal takes some 8 bytes, and all of them share one method of 64 KB. */
const LONGEST_PLAIN_TABLE = 100;
const MOST_PLAIN_ITEMS = 3000;
/** As `sizeOf` counts: HotSpot compiles no method of over 8,000 bytes, and javac none of over 64 KB. */
const QUICK_METHOD = 2500;
const LARGEST_METHOD = 20_000;

/**
 * The fields and methods of a class, indented once. The class must add `RuntimeException fault(int place, String
 * message)`, and for a console program a field `terminal` with `print` and `readWord`.
 */
export function javaOf(program: Program): string {
  const parts = split(tidied(program), QUICK_METHOD);
  const tooLarge = parts.routines.find(({ body }) => sizeOf(body) > LARGEST_METHOD);
  if (!tooLarge) return new JavaPrinter(parts).members();
  throw inputError(
    "too-large",
    `An expression of this game is too large for a Java method: the one in ${quote(tooLarge.name)}.`,
    undefined,
    "Split it into smaller rules or functions. TypeScript has no such limit.",
  );
}

/** An expression in ASCII for a string of any length. */
export function javaString(text: string): string {
  if (text.length <= LONGEST_LITERAL) return literal(text);
  return `String.join("", ${constants(text.match(/.{1,100}/gs) ?? [], "        ")})`;
}

function literal(text: string): string {
  return `"${text.replace(/[^ -~]|["\\]/g, (it) => ESCAPES[it] ?? unicodeEscape(it))}"`;
}

function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** A list of operands that join to the lines' text, each short enough for a constant. */
function constants(lines: readonly string[], margin: string): string {
  const lead = (index: number): string =>
    index === 0 ? `\n${margin}` : index % LINES_IN_CONSTANT === 0 ? `,\n${margin}` : `\n${margin}+ `;
  return lines.map((line, index) => lead(index) + literal(line)).join("");
}

function typeName(type: Type | "void"): string {
  if (typeof type === "object") return `${typeName(type.item)}[]`;
  return type === "string" ? "String" : type;
}

class JavaPrinter extends Printer {
  protected readonly indentation = "    ";
  readonly #helpers = new Set<string>();
  #plainItems = 0;

  constructor(program: Program) {
    super(program, RESERVED);
  }

  members(): string {
    this.indented(() => {
      for (const field of this.program.fields) this.#field(field);
      for (const routine of this.program.routines) this.routine(routine);
      for (const helper of helperText.trim().split(/\r?\n\r?\n/))
        if (this.#helpers.has(/(\w+)\(/.exec(helper)?.[1] ?? ""))
          for (const line of ["", ...helper.split(/\r?\n/)]) this.line(line);
    });
    return this.lines.join("\n");
  }

  #field({ name, type, isConstant, value, comment }: Field): void {
    const modifiers = !isConstant ? "" : value.kind === "table" ? "static final " : "final ";
    this.comment(comment);
    this.line(`private ${modifiers}${this.local(type, this.variable(name))} = ${this.code(value).text};`);
  }

  /** Java reads `\u` even in a comment, unless the backslash follows another. */
  protected commentLine(text: string): string {
    return text.replace(/\\/g, "\\\\").replace(/[^ -~]/g, unicodeEscape);
  }

  protected signature({ name, isExported, parameters, result }: Routine): string {
    const list = parameters.map((it) => this.local(it.type, this.variable(it.name))).join(", ");
    return `${isExported ? "public" : "private"} ${typeName(result)} ${this.unreserved(name)}(${list})`;
  }

  protected local(type: Type, name: string): string {
    return `${typeName(type)} ${name}`;
  }

  protected discard(value: TypedCode): string {
    return `${this.#helper("discard", value).text};`;
  }

  protected string(value: string): Code {
    return primary(javaString(value));
  }

  protected double(value: number): string {
    if (Number.isNaN(value)) return "Double.NaN";
    if (!Number.isFinite(value)) return value > 0 ? "Double.POSITIVE_INFINITY" : "Double.NEGATIVE_INFINITY";
    return Object.is(value, -0) ? "-0.0" : String(value).replace(/^-?\d+$/, "$&.0");
  }

  protected item(text: string): string {
    return text;
  }

  protected negative(operand: TypedCode): Code {
    return { text: `-${within(PRIMARY, operand)}`, precedence: UNARY };
  }

  protected binary(left: TypedCode, operator: BinaryOperator, right: TypedCode, type: Type): Code {
    // javac warns of a division by a literal zero, even where it is never reached.
    if (operator === "%" && type === "int" && right.constant === 0) return call("Math.floorMod", left, right);
    const isOfInts = operator === "/" && left.type === "int" && right.type === "int";
    return infix(isOfInts ? cast("double", left) : left, operator, right);
  }

  protected builtin(name: Builtin, operands: Operands): Code {
    const [first, second, third, fourth] = operands;
    switch (name) {
      case "length":
        return primary(`${within(PRIMARY, first)}.length`);
      case "resized":
        return this.#padded((first.type as { item: Type }).item, call("java.util.Arrays.copyOf", first, second));
      case "fill":
        return call("java.util.Arrays.fill", first, third, fourth, second);
      case "textLength":
        return method(first, "length");
      case "charAt":
        return cast("int", method(first, name, second));
      case "substring":
      case "startsWith":
        return method(first, name, second, third);
      case "sameText":
        return method(first, "equals", second);
      case "lowerCase":
        return method(first, "toLowerCase", primary("java.util.Locale.ROOT"));
      case "min":
      case "max":
      case "abs":
        return call(`Math.${name}`, ...operands);
      case "quotient":
        return second.constant === 0 ? call("Math.floorDiv", first, second) : infix(first, "/", second);
      case "times":
        return infix(first, "*", second);
      case "wrap":
        return first;
      case "truncated":
        return first.type === "int" ? first : cast("int", first);
      case "print":
      case "readWord":
        return call(`terminal.${name}`, ...operands);
      case "fail":
        return this.#helper(name, first, second);
    }
  }

  protected newArray(item: Type, length: Code): Code {
    const text = `new ${typeName(item).replace(/^\w+/, (name) => `${name}[${length.text}]`)}`;
    // An index straight after it would be read as a second dimension.
    return this.#padded(item, { text, precedence: UNARY });
  }

  protected array(item: Type, items: readonly string[]): Code {
    const lines = inLines(items, ", ");
    const lead = lines.length > 1 ? `\n${this.margin}${this.indentation}` : "";
    return { text: `new ${typeName(item)}[] {${lines.map((line) => lead + line).join(",")}}`, precedence: UNARY };
  }

  protected table(table: Expression & { kind: "table" }): Code {
    const { length } = table.values;
    if (length === 0 || (length <= LONGEST_PLAIN_TABLE && this.#plainItems + length <= MOST_PLAIN_ITEMS)) {
      this.#plainItems += length;
      return this.array(table.item, table.item === "int" ? table.values.map(String) : table.values.map(javaString));
    }
    const lines =
      table.item === "int"
        ? inLines(table.values.map(String), " ").map((line) => `${line} `)
        : (table.values
            .map((text) => `${text.length}:${text}`)
            .join("")
            .match(/.{1,100}/gs) ?? []);
    const text = constants(lines, this.margin + this.indentation);
    return this.#helper(table.item === "int" ? "unpackInts" : "unpackTexts", { text, precedence: PRECEDENCE["+"] });
  }

  /** Java's new arrays of objects hold nulls. */
  #padded(item: Type, array: Code): Code {
    if (typeof item === "object") return this.#helper("padded", array, this.array(item.item, []));
    return item === "string" ? this.#helper("padded", array, primary('""')) : array;
  }

  #helper(name: string, ...operands: Code[]): Code {
    this.#helpers.add(name);
    return call(name, ...operands);
  }
}

function cast(type: "int" | "double", operand: Code): Code {
  return { text: `(${type}) ${within(UNARY, operand)}`, precedence: UNARY };
}
