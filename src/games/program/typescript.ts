// Prints a program as TypeScript, or as the JavaScript that is left without the types.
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
import type { BinaryOperator, Builtin, Expression, Program, Routine, Type } from "./model.js";
import { inLines, Printer } from "./printer.js";
import { simplified } from "./simplify.js";
import { split } from "./split.js";
import { namesRead, tidied } from "./tidy.js";

const RESERVED: ReadonlySet<string> = new Set(
  `abstract arguments as async await break case catch class const continue debugger declare default delete do else enum
  eval export extends false finally for function if implements import in instanceof interface let module namespace new
  null of package private protected public return static super switch this throw true try type typeof undefined using
  var void while with yield Array Boolean Float64Array Infinity Int32Array Math NaN Number
  fail fault resizedInts resizedDoubles resizedItems terminal`.split(/\s+/),
);
const ZERO = primary("0");
/** As `sizeOf` counts: V8 optimises no function of over 60 KB. */
const QUICK_FUNCTION = 8000;

/**
 * One expression that needs nothing around it: a function of `(fault, terminal)` that gives the exported routines.
 * `fault(place, message)` makes what `fail` throws. Only a console program needs `terminal`.
 */
export function javascriptOf(program: Program): string {
  const printer = new ScriptPrinter(split(simplified(program), QUICK_FUNCTION), false);
  return `(function (fault, terminal) {\n  "use strict";\n${printer.body()}\n})`;
}

/** The same function, typed and exported under `name`. A program that exports `run` is a console program. */
export function typescriptOf(program: Program, name: string): string {
  const printer = new ScriptPrinter(split(tidied(program), QUICK_FUNCTION), true);
  const body = printer.body();
  const parameters = [`${/\bfault\(/.test(body) ? "" : "_"}fault: (place: number, message: string) => Error`];
  if (program.routines.some((routine) => routine.isExported && routine.name === "run"))
    parameters.push(`${printer.usesTerminal() ? "" : "_"}terminal: { print(line: string): void; readWord(): string }`);
  return `export function ${name}(${parameters.join(", ")}) {\n${body}\n}`;
}

/** A string literal that is also safe inside a page's `<script>`. */
export function scriptString(text: string): string {
  return JSON.stringify(text).replace(
    /[<\u2028\u2029]/g,
    (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function typeName(type: Type | "void"): string {
  if (typeof type !== "object") return type === "int" || type === "double" ? "number" : type;
  return type.item === "int" ? "Int32Array" : type.item === "double" ? "Float64Array" : `${typeName(type.item)}[]`;
}

function isNumeric(type: Type): type is "int" | "double" {
  return type === "int" || type === "double";
}

/** Also turns -0 into 0, which keeps V8 from treating the value as a double. */
function asInt(code: Code): Code {
  return infix(code, "|", ZERO);
}

class ScriptPrinter extends Printer {
  protected readonly indentation = "  ";
  readonly #helpers = new Map<string, string>();
  /** What the routine has compared so far, which TypeScript may take to have a literal's type from then on. */
  readonly #compared = new Set<string>();

  constructor(
    program: Program,
    private readonly isTyped: boolean,
  ) {
    super(program, RESERVED);
  }

  body(): string {
    this.indented(() => {
      for (const { name, type, isConstant, value, comment } of this.program.fields) {
        // V8 checks at each use of a closure's `let` that it has been declared.
        const keyword = isConstant ? "const" : this.isTyped ? "let" : "var";
        this.comment(comment);
        this.line(`${keyword} ${this.variable(name)}${this.#typed(type)} = ${this.code(value).text};`);
      }
      for (const routine of this.program.routines) this.routine(routine);
      for (const helper of this.#helpers.values()) for (const line of ["", ...helper.split("\n")]) this.line(line);
      const exported = this.program.routines
        .filter(({ isExported }) => isExported)
        .map(({ name }) => (RESERVED.has(name) ? `${name}: ${this.unreserved(name)}` : name));
      this.line();
      this.line(`return ${this.#list("{", exported, "}")};`);
    });
    return this.lines.join("\n");
  }

  usesTerminal(): boolean {
    return this.usedBuiltins.has("print") || this.usedBuiltins.has("readWord");
  }

  protected override comment(text: string | undefined): void {
    if (this.isTyped) super.comment(text);
  }

  protected commentLine(text: string): string {
    return text.replace(/<(?=[/!])/g, "< ").replace(/@(?=ts-)/g, "@ ");
  }

  protected signature({ name, parameters, result, body }: Routine): string {
    this.#compared.clear();
    const read = this.isTyped ? namesRead(body) : undefined;
    const spelt = (parameter: string): string =>
      read?.has(parameter) === false ? `_${parameter}` : this.variable(parameter);
    const list = parameters.map((it) => spelt(it.name) + this.#typed(it.type)).join(", ");
    return `function ${this.unreserved(name)}(${list})${this.#typed(result)}`;
  }

  protected local(type: Type, name: string): string {
    return `let ${name}${this.#typed(type)}`;
  }

  protected discard(value: TypedCode): string {
    return `void ${within(UNARY, value)};`;
  }

  protected override selector(value: TypedCode): string {
    return this.#widened(value).text;
  }

  protected string(value: string): Code {
    return primary(scriptString(value));
  }

  protected double(value: number): string {
    return Object.is(value, -0) ? "-0" : String(value);
  }

  protected item(text: string): string {
    return this.isTyped ? `${text}!` : text;
  }

  protected negative(operand: TypedCode): Code {
    return operand.type === "int"
      ? infix(ZERO, "-", operand)
      : { text: `-${within(PRIMARY, operand)}`, precedence: UNARY };
  }

  protected binary(left: TypedCode, operator: BinaryOperator, right: TypedCode, type: Type): Code {
    if (operator === "==" || operator === "!=")
      return infix(this.#widened(left, right), operator, right, `${operator}=`);
    if (type === "boolean" && (operator === "&" || operator === "|" || operator === "^"))
      return call("Boolean", infix(call("Number", left), operator, call("Number", right)));
    const plain = infix(left, operator, right);
    if (type !== "int") return plain;
    if (operator === "*") return (left.constant ?? right.constant ?? 0) > 0 ? plain : call("Math.imul", left, right);
    return operator === "%" || (operator === ">>>" && !((right.constant ?? 0) & 31)) ? asInt(plain) : plain;
  }

  protected builtin(name: Builtin, operands: Operands): Code {
    const [first, second, third, fourth] = operands;
    switch (name) {
      case "length":
      case "textLength":
        return primary(`${within(PRIMARY, first)}.length`);
      case "resized":
        return this.#resized(first, second);
      case "fill":
        return method(first, "fill", second, third, fourth);
      case "charAt":
        return method(first, "charCodeAt", second);
      case "substring":
      case "startsWith":
        return method(first, name, second, third);
      case "sameText":
        return this.binary(first, "==", second, "boolean");
      case "lowerCase":
        return method(first, "toLowerCase");
      case "min":
      case "max":
      case "abs":
        return call(`Math.${name}`, ...operands);
      case "quotient":
        return asInt(infix(first, "/", second));
      case "times":
        return call("Math.imul", first, second);
      case "wrap":
      case "truncated":
        return asInt(first);
      case "print":
      case "readWord":
        return call(`terminal.${name}`, ...operands);
      case "fail": {
        const head = this.isTyped ? "(place: number, message: string): never" : "(place, message)";
        this.#helpers.set(name, `function fail${head} {\n  throw fault(place, message);\n}`);
        return call(name, first, second);
      }
    }
  }

  protected newArray(item: Type, length: Code): Code {
    if (isNumeric(item)) return call(`new ${typeName({ item })}`, length);
    return method(call(`new Array${this.isTyped ? `<${typeName(item)}>` : ""}`, length), "fill", this.#blank(item));
  }

  protected array(item: Type, items: readonly string[]): Code {
    const list = primary(this.#list("[", items, "]"));
    return isNumeric(item) ? call(`new ${typeName({ item })}`, list) : list;
  }

  protected table(table: Expression & { kind: "table" }): Code {
    return this.array(table.item, table.item === "int" ? table.values.map(String) : table.values.map(scriptString));
  }

  #list(open: string, items: readonly string[], close: string): string {
    if (!this.isTyped) return open + items.join(",") + close;
    const lines = inLines(items, ", ");
    if (lines.length <= 1) return open + lines.join("") + close;
    return `${open}\n${lines.map((line) => `${this.margin}${this.indentation}${line},\n`).join("")}${this.margin}${close}`;
  }

  #typed(type: Type | "void"): string {
    return this.isTyped ? `: ${typeName(type)}` : "";
  }

  #blank(item: Type): Code {
    return typeof item === "object" ? this.array(item.item, []) : primary(item === "string" ? '""' : "false");
  }

  #resized(array: TypedCode, length: Code): Code {
    const type = array.type as { item: Type };
    if (!isNumeric(type.item)) {
      const head = this.isTyped ? "<T>(array: T[], length: number, blank: T): T[]" : "(array, length, blank)";
      const body = "return Array.from({ length }, (_, index) => array[index] ?? blank);";
      this.#helpers.set("resizedItems", `function resizedItems${head} {\n  ${body}\n}`);
      return call("resizedItems", array, length, this.#blank(type.item));
    }
    const name = type.item === "int" ? "resizedInts" : "resizedDoubles";
    const head = `function ${name}(array${this.#typed(type)}, length${this.#typed("int")})${this.#typed(type)} {`;
    const body = [
      `const copy = new ${typeName(type)}(length);`,
      "copy.set(array.subarray(0, length));",
      "return copy;",
    ];
    this.#helpers.set(name, `${head}\n  ${body.join("\n  ")}\n}`);
    return call(name, array, length);
  }

  /** TypeScript refuses `x === 2` after `x === 1`, even if a call between them changes `x`. */
  #widened(left: TypedCode, right: TypedCode = left): Code {
    if (!this.isTyped) return left;
    const variables = [left, right].filter(({ constant }) => constant === undefined).map(({ text }) => text);
    const mayBeNarrow =
      left.type === "boolean" ||
      [left, right].every(({ text }) => text.startsWith('"')) ||
      variables.some((text) => text.includes("?") || this.#compared.has(text));
    for (const text of variables) if (!text.endsWith(")")) this.#compared.add(text);
    return mayBeNarrow ? primary(`(${within(UNARY, left)} as ${typeName(left.type)})`) : left;
  }
}
