// Expressions, as far as the languages of the C family write them alike.
import { BUILTIN_RESULTS, PRECEDENCE } from "./facts.js";
import type { BinaryOperator, Builtin, Expression, Program, Routine, Type } from "./model.js";

export const CONDITIONAL = 1;
export const UNARY = 12;
export const PRIMARY = 13;

/** An expression's text, and how tightly that holds together. */
export interface Code {
  readonly text: string;
  readonly precedence: number;
}

export interface TypedCode extends Code {
  readonly type: Type | "void";
  /** Its value, if it is an int literal. */
  readonly constant?: number;
}

export type Operands = readonly [TypedCode, TypedCode, TypedCode, TypedCode];

export function primary(text: string): Code {
  return { text, precedence: PRIMARY };
}

/** The text, in parentheses unless it binds at least so tightly. */
export function within(precedence: number, code: Code): string {
  return code.precedence >= precedence ? code.text : `(${code.text})`;
}

export function infix(left: Code, operator: BinaryOperator, right: Code, spelling: string = operator): Code {
  const precedence = PRECEDENCE[operator];
  // Few readers know where the operators on bits stand among the others.
  const isOnBits = /^(?:[|^&]|<<|>>>?)$/.test(operator);
  const [first, second] = isOnBits ? [UNARY, UNARY] : [precedence, precedence + 1];
  return { text: `${within(first, left)} ${spelling} ${within(second, right)}`, precedence };
}

export function call(name: string, ...operands: readonly Code[]): Code {
  return primary(`${name}(${operands.map(({ text }) => text).join(", ")})`);
}

export function method(owner: Code, name: string, ...operands: readonly Code[]): Code {
  return call(`${within(PRIMARY, owner)}.${name}`, ...operands);
}

export abstract class ExpressionPrinter {
  /** The fields, and the latest local of each name. */
  protected readonly types = new Map<string, Type>();
  protected readonly usedBuiltins = new Set<Builtin>();
  readonly #routines: ReadonlyMap<string, Routine>;

  constructor(
    protected readonly program: Program,
    private readonly reserved: ReadonlySet<string>,
  ) {
    this.#routines = new Map(program.routines.map((routine) => [routine.name, routine]));
    for (const { name, type } of program.fields) this.types.set(name, type);
  }

  protected abstract string(value: string): Code;
  protected abstract double(value: number): string;
  protected abstract item(text: string): string;
  protected abstract builtin(name: Builtin, operands: Operands): Code;
  protected abstract binary(left: TypedCode, operator: BinaryOperator, right: TypedCode, type: Type): Code;
  protected abstract negative(operand: TypedCode): Code;
  protected abstract newArray(item: Type, length: Code): Code;
  protected abstract array(item: Type, items: readonly string[]): Code;
  protected abstract table(table: Expression & { kind: "table" }): Code;

  /** No compiler chooses a name with `$`, so these clash with nothing. */
  protected unreserved(name: string): string {
    return this.reserved.has(name) ? `${name}$` : name;
  }

  protected variable(name: string): string {
    return this.#routines.has(name) ? `${name}$$` : this.unreserved(name);
  }

  protected code(expression: Expression): TypedCode {
    switch (expression.kind) {
      case "int":
      case "double": {
        const { kind: type, value } = expression;
        const text = type === "int" ? String(value) : this.double(value);
        const constant = type === "int" ? value : undefined;
        return { text, precedence: text.startsWith("-") ? UNARY : PRIMARY, type, constant };
      }
      case "boolean":
        return typed(primary(String(expression.value)), "boolean");
      case "string":
        return typed(this.string(expression.value), "string");
      case "name": {
        const type = this.types.get(expression.name);
        if (!type) throw new Error(`The program uses '${expression.name}', which it does not declare.`);
        return typed(primary(this.variable(expression.name)), type);
      }
      case "index": {
        const array = this.code(expression.array);
        if (typeof array.type !== "object") throw new Error(`The program indexes '${array.text}', which is no array.`);
        const text = `${within(PRIMARY, array)}[${this.code(expression.index).text}]`;
        return typed(primary(this.item(text)), array.type.item);
      }
      case "call": {
        const { name, parameters, result } = this.#routines.get(expression.name) as Routine;
        if (parameters.length !== expression.operands.length)
          throw new Error(`The program calls '${name}' with the wrong number of operands.`);
        return typed(call(this.unreserved(name), ...expression.operands.map((it) => this.code(it))), result);
      }
      case "builtin": {
        const operands = expression.operands.map((it) => this.code(it)) as unknown as Operands;
        const result = BUILTIN_RESULTS[expression.name];
        this.usedBuiltins.add(expression.name);
        return typed(this.builtin(expression.name, operands), result === "first" ? operands[0].type : result);
      }
      case "unary": {
        const operand = this.code(expression.operand);
        if (expression.operator === "-") return typed(this.negative(operand), operand.type);
        return { text: `!${within(UNARY, operand)}`, precedence: UNARY, type: "boolean" };
      }
      case "binary":
        return this.#binary(this.code(expression.left), expression.operator, this.code(expression.right));
      case "conditional": {
        const test = within(CONDITIONAL + 1, this.code(expression.test));
        const [first, second] = [this.code(expression.whenTrue), this.code(expression.whenFalse)];
        const type = first.type === "void" || second.type === "double" ? second.type : first.type;
        return { text: `${test} ? ${within(CONDITIONAL + 1, first)} : ${second.text}`, precedence: CONDITIONAL, type };
      }
      case "newArray":
        return typed(this.newArray(expression.item, this.code(expression.length)), { item: expression.item });
      case "array": {
        const items = expression.items.map((it) => this.code(it).text);
        return typed(this.array(expression.item, items), { item: expression.item });
      }
      case "table":
        return typed(this.table(expression), { item: expression.item });
    }
  }

  #binary(left: TypedCode, operator: BinaryOperator, right: TypedCode): TypedCode {
    const type = resultOf(left.type, operator, right.type);
    if (type === "int") {
      const neutral = operator === "*" ? 1 : operator === "+" || operator === "-" ? 0 : Number.NaN;
      if (right.constant === neutral) return left;
      if (left.constant === neutral && operator !== "-") return right;
    }
    return typed(this.binary(left, operator, right, type), type);
  }
}

function typed({ text, precedence }: Code, type: Type | "void"): TypedCode {
  return { text, precedence, type };
}

function resultOf(left: Type | "void", operator: BinaryOperator, right: Type | "void"): Type {
  const precedence = PRECEDENCE[operator];
  if (precedence === PRECEDENCE["=="] || precedence === PRECEDENCE["<"]) return "boolean";
  if (left === "string" || right === "string") return "string";
  if (left === "boolean" || right === "boolean") return "boolean";
  return left === "double" || right === "double" || operator === "/" ? "double" : "int";
}
