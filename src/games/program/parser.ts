// Reads the C-like text in which run-time support is written once for all target languages.
import { isBuiltin, isPure, PRECEDENCE } from "./facts.js";
import type { BinaryOperator, Block, Expression, Field, Routine, Statement, Type } from "./model.js";
import { Tokens } from "./tokens.js";

const SIMPLE_TYPES: ReadonlySet<string> = new Set(["int", "boolean", "string", "double"]);
const UPDATES: ReadonlySet<string> = new Set(["+=", "-=", "*=", "|=", "&=", "^=", "++", "--"]);
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

/** Names need not be declared in the text, since a compiler adds fields and routines of its own. */
export function parseProgram(text: string): { fields: Field[]; routines: Routine[] } {
  const tokens = new Tokens(text);
  const fields: Field[] = [];
  const routines: Routine[] = [];
  while (tokens.peek()) {
    const comment = tokens.comment();
    const isExported = tokens.accept("export");
    const isConstant = tokens.accept("const");
    const result = tokens.accept("void") ? "void" : type(tokens);
    const name = tokens.name();
    if (result !== "void" && tokens.accept("=")) {
      fields.push({ name, type: result, isConstant, value: expressionBefore(";", tokens), comment });
    } else {
      tokens.expect("(");
      const parameters = listBefore(")", tokens, () => ({ type: type(tokens), name: tokens.name() }));
      routines.push({ name, isExported, parameters, result, body: block(tokens), comment });
    }
  }
  return { fields, routines };
}

function type(tokens: Tokens): Type {
  if (!SIMPLE_TYPES.has(tokens.peek())) tokens.fail("a type");
  let found = tokens.next() as Type;
  while (tokens.peek() === "[" && tokens.peek(1) === "]") {
    tokens.expect("[", "]");
    found = { item: found };
  }
  return found;
}

function listBefore<Item>(end: string, tokens: Tokens, item: (tokens: Tokens) => Item): Item[] {
  const items: Item[] = [];
  if (tokens.accept(end)) return items;
  do items.push(item(tokens));
  while (tokens.accept(","));
  tokens.expect(end);
  return items;
}

function block(tokens: Tokens): Block {
  if (!tokens.accept("{")) return [statement(tokens)];
  const statements: Statement[] = [];
  while (!tokens.accept("}")) statements.push(statement(tokens));
  return statements;
}

function statement(tokens: Tokens): Statement {
  const word = tokens.peek();
  if (SIMPLE_TYPES.has(word)) {
    const declared = { type: type(tokens), name: tokens.name() };
    tokens.expect("=");
    return { kind: "declare", ...declared, value: expressionBefore(";", tokens) };
  }
  switch (word) {
    case "if": {
      tokens.expect(word, "(");
      const test = expressionBefore(")", tokens);
      return { kind: word, test, whenTrue: block(tokens), whenFalse: tokens.accept("else") ? block(tokens) : [] };
    }
    case "while":
      tokens.expect(word, "(");
      return { kind: word, test: expressionBefore(")", tokens), body: block(tokens) };
    case "for":
      return countingLoop(tokens);
    case "break":
    case "continue":
      tokens.expect(word, ";");
      return { kind: word };
    case "return":
      tokens.next();
      return tokens.accept(";") ? { kind: word } : { kind: word, value: expressionBefore(";", tokens) };
    default:
      return assignmentOrCall(tokens);
  }
}

function countingLoop(tokens: Tokens): Statement {
  tokens.expect("for", "(", "int");
  const name = tokens.name();
  tokens.expect("=");
  const from = expressionBefore(";", tokens);
  tokens.expect(name, "<");
  const below = expressionBefore(";", tokens);
  tokens.expect(name, "++", ")");
  return { kind: "for", name, from, below, body: block(tokens) };
}

function assignmentOrCall(tokens: Tokens): Statement {
  const target = postfix(tokens);
  if (tokens.accept(";")) return { kind: "evaluate", value: target };
  if (tokens.accept("=")) return { kind: "assign", target, value: expressionBefore(";", tokens) };
  // An update reads its target twice, so that may hold no call.
  if (!UPDATES.has(tokens.peek()) || !isPure(target)) tokens.fail("'=' or ';'");
  const update = tokens.next();
  const right: Expression = update.endsWith("=") ? expression(tokens) : { kind: "int", value: 1 };
  tokens.expect(";");
  const operator = update.charAt(0) as BinaryOperator;
  return { kind: "assign", target, value: { kind: "binary", operator, left: target, right } };
}

function expressionBefore(end: string, tokens: Tokens): Expression {
  const found = expression(tokens);
  tokens.expect(end);
  return found;
}

function expression(tokens: Tokens): Expression {
  const test = binary(tokens, 0);
  if (!tokens.accept("?")) return test;
  return { kind: "conditional", test, whenTrue: expressionBefore(":", tokens), whenFalse: expression(tokens) };
}

function binary(tokens: Tokens, above: number): Expression {
  let left = unary(tokens);
  while (PRECEDENCE[tokens.peek() as BinaryOperator] > above) {
    const operator = tokens.next() as BinaryOperator;
    left = { kind: "binary", operator, left, right: binary(tokens, PRECEDENCE[operator]) };
  }
  return left;
}

function unary(tokens: Tokens): Expression {
  if (tokens.accept("-")) return { kind: "unary", operator: "-", operand: unary(tokens) };
  if (tokens.accept("!")) return { kind: "unary", operator: "!", operand: unary(tokens) };
  return postfix(tokens);
}

function postfix(tokens: Tokens): Expression {
  let found = atom(tokens);
  while (tokens.accept("[")) found = { kind: "index", array: found, index: expressionBefore("]", tokens) };
  return found;
}

function atom(tokens: Tokens): Expression {
  const first = tokens.peek().charAt(0);
  if (first >= "0" && first <= "9") {
    const digits = tokens.next();
    return digits.includes(".")
      ? { kind: "double", value: Number(digits) }
      : { kind: "int", value: Number(digits) | 0 };
  }
  if (first === '"') return { kind: "string", value: unquoted(tokens.next()) };
  if (first === "'") return { kind: "int", value: unquoted(tokens.next()).charCodeAt(0) };
  if (tokens.accept("(")) return expressionBefore(")", tokens);
  const name = tokens.name();
  if (name === "true" || name === "false") return { kind: "boolean", value: name === "true" };
  if (name === "new") return newArray(tokens);
  if (!tokens.accept("(")) return { kind: "name", name };
  const operands = listBefore(")", tokens, expression);
  return isBuiltin(name) ? { kind: "builtin", name, operands } : { kind: "call", name, operands };
}

/** `new int[9]` or `new int[] {1, 2}` */
function newArray(tokens: Tokens): Expression {
  const item = type(tokens);
  if (typeof item === "object" && tokens.accept("{"))
    return { kind: "array", item: item.item, items: listBefore("}", tokens, expression) };
  tokens.expect("[");
  return { kind: "newArray", item, length: expressionBefore("]", tokens) };
}

function unquoted(literal: string): string {
  return literal.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
}
