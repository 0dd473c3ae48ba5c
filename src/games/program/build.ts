// Short ways to write the parts of a program.
import type { BinaryOperator, Block, Builtin, Expression, Field, Statement, Type } from "./model.js";

export const int = (value: number): Expression => ({ kind: "int", value: value | 0 });
export const truth = (value: boolean): Expression => ({ kind: "boolean", value });
export const text = (value: string): Expression => ({ kind: "string", value });
export const named = (name: string): Expression => ({ kind: "name", name });
export const not = (operand: Expression): Expression => ({ kind: "unary", operator: "!", operand });

/** A number stands for its literal. */
export type Operand = Expression | number;

export const codeOf = (operand: Operand): Expression => (typeof operand === "number" ? int(operand) : operand);

export function call(name: string, ...operands: Operand[]): Expression {
  return { kind: "call", name, operands: operands.map(codeOf) };
}

export function builtin(name: Builtin, ...operands: Operand[]): Expression {
  return { kind: "builtin", name, operands: operands.map(codeOf) };
}

export function binary(left: Expression, operator: BinaryOperator, right: Expression): Expression {
  return { kind: "binary", operator, left, right };
}

export function conditional(test: Expression, whenTrue: Expression, whenFalse: Expression): Expression {
  return { kind: "conditional", test, whenTrue, whenFalse };
}

export function declare(type: Type, name: string, value: Expression): Statement {
  return { kind: "declare", type, name, value };
}

export function assign(name: string, value: Expression): Statement {
  return { kind: "assign", target: named(name), value };
}

export function evaluate(value: Expression): Statement {
  return { kind: "evaluate", value };
}

export function when(test: Expression, whenTrue: Block, whenFalse: Block = []): Statement {
  return { kind: "if", test, whenTrue, whenFalse };
}

export function constant(name: string, value: number | boolean | string): Field {
  if (typeof value === "number") return { name, type: "int", isConstant: true, value: int(value) };
  if (typeof value === "string") return { name, type: "string", isConstant: true, value: text(value) };
  return { name, type: "boolean", isConstant: true, value: truth(value) };
}

export function intTable(name: string, values: readonly number[]): Field {
  return { name, type: { item: "int" }, isConstant: true, value: { kind: "table", item: "int", values } };
}

export function textTable(name: string, values: readonly string[]): Field {
  return { name, type: { item: "string" }, isConstant: true, value: { kind: "table", item: "string", values } };
}
