// What BGD and BGGL lower alike: branches, loops that are stopped if they never end, and arithmetic on ints.
import { count, type Diagnostic, error, type Position, quote, usageError } from "../../diagnostics/index.js";
import { type EObject, resourceOf } from "../../ecore/index.js";
import { stemOf } from "../../formats/index.js";
import { assign, binary, builtin, call, constant, declare, evaluate, int, named, when } from "../program/build.js";
import type { Block, Expression, Field, Routine, Statement } from "../program/model.js";
import { parseProgram } from "../program/parser.js";
import limits from "./limits.program?raw";
import { placeOf } from "./nodes.js";
import type { Arithmetic, Binary, Call, Comparison, For, If, Node, While } from "./syntax.js";

export const COMPARISONS = { less: "<", atMost: "<=", greater: ">", atLeast: ">=" } as const;
/** The first parameter of each function: how many calls are under way. */
export const DEPTH = { name: "depth", type: "int" } as const;

/** The value of an expression with an error in it. It fits anywhere, so one error leads to no other. */
export const UNKNOWN = { code: int(0), type: "unknown" } as const;

const VARIABLES_IN_CALL = 20;

export function isComparison(operator: string): operator is Comparison {
  return operator in COMPARISONS;
}

/** A language's run-time support. `unit` says what `mostSteps` are counted for. */
export function runtime(
  texts: readonly string[],
  mostSteps: number,
  unit: string,
): { fields: Field[]; routines: Routine[] } {
  const { fields, routines } = parseProgram([limits, ...texts].join("\n\n"));
  const patience = constant("PATIENCE", `${count(mostSteps, "step")} ${unit}`);
  return { fields: [constant("MOST_STEPS", mostSteps), patience, ...fields], routines };
}

/** Neither language names a program, so its file does. */
export function nameOfProgram(root: EObject): string {
  return stemOf(resourceOf(root)?.uri ?? "") || "game";
}

export function refuseSettings(settings: Readonly<Record<string, string>> | undefined, what: string): void {
  const [name] = Object.keys(settings ?? {});
  if (name !== undefined)
    throw usageError("unknown-setting", `${what} has no parameters, so ${quote(name)} cannot be set.`);
}

/** The places that a program's faults may name. */
export class Places {
  readonly all: Position[] = [];
  readonly #indexes = new Map<Node, number>();

  of(node: Node): Expression {
    const position = this.#indexes.has(node) ? undefined : placeOf(node);
    if (position) this.#indexes.set(node, this.all.push(position) - 1);
    return int(this.#indexes.get(node) ?? -1);
  }
}

/** Identifiers that recall the user's names. The prefix keeps them apart from those of the run-time support. */
export class Identifiers {
  readonly #taken = new Set<string>();

  constructor(private readonly prefix: string) {}

  get size(): number {
    return this.#taken.size;
  }

  take(name: string): string {
    const plain = `${this.prefix}_${name.replace(/\W/g, "").slice(0, 60)}`;
    let identifier = plain;
    while (this.#taken.has(identifier)) identifier = `${plain}_${this.#taken.size + identifier.length}`;
    this.#taken.add(identifier);
    return identifier;
  }
}

/** Whether the statements can end other than by `return`. */
function mayEnd(statements: readonly Node[]): boolean {
  return statements.every((statement) => {
    if (statement.kind === "If") return bodiesOf(statement).some(mayEnd);
    if (statement.kind !== "While") return statement.kind !== "Return";
    const { condition, body } = statement as While<Node & { value?: unknown }, Node>;
    return !(condition.kind === "BooleanLiteral" && condition.value) || breaks(body);
  });
}

function breaks(body: readonly Node[]): boolean {
  return body.some((it) => it.kind === "Break" || (it.kind === "If" && bodiesOf(it).some(breaks)));
}

function bodiesOf(node: Node): (readonly Node[])[] {
  const { branches, otherwise } = node as If<Node, Node>;
  return [...branches.map(({ body }) => body), otherwise];
}

/** Checks and lowers the body of one function. After an error it goes on, and its code is never used. */
export abstract class BodyLowering<E extends Node, S extends Node> {
  readonly problems: Diagnostic[] = [];
  /** How many loops stand around the statement at hand. */
  protected nesting = 0;
  #loops = 0;

  constructor(protected readonly places: Places) {}

  protected abstract block(statements: readonly S[]): Block;
  /** The code for an expression that must have this type. `role` starts the message if it has not. */
  protected abstract expect(expression: E, type: "int" | "boolean", role: string): Expression;

  report(node: Node, code: string, message: string, hint?: string): void {
    this.problems.push(error(code, message, placeOf(node), hint));
  }

  protected clash(node: Node, message: string, hint?: string): typeof UNKNOWN {
    this.report(node, "type-clash", message, hint);
    return UNKNOWN;
  }

  protected checkReturns(node: Node & { readonly name: string; readonly body: readonly S[] }, what: string): void {
    const message = `${quote(node.name)} can reach its end without a return.`;
    if (mayEnd(node.body)) this.report(node, "missing-return", message, `Return ${what} on every path.`);
  }

  protected checkCount(node: Call<E>, wanted: readonly number[]): boolean {
    const given = node.arguments.length;
    if (wanted.includes(given)) return true;
    const amount = [...wanted.slice(0, -1), count(wanted.at(-1) ?? 0, "argument")].join(" or ");
    this.report(node, "argument-count", `${quote(node.name)} takes ${amount}, not ${given}.`);
    return false;
  }

  /** A call of a function with many variables counts as several, since it takes as much more of the stack. */
  protected entry(node: Node, variables: number): Block {
    const extra = Math.floor((variables + 3 * this.#loops) / VARIABLES_IN_CALL);
    const counting = evaluate(call("countCall", this.places.of(node), named(DEPTH.name)));
    return extra > 0 ? [assign(DEPTH.name, binary(named(DEPTH.name), "+", int(extra))), counting] : [counting];
  }

  protected callOf(identifier: string, operands: readonly Expression[]): Expression {
    return call(identifier, binary(named(DEPTH.name), "+", int(1)), ...operands);
  }

  protected branches({ branches, otherwise }: If<E, S>): Block {
    const lowered = branches.map(
      (it) => [this.expect(it.condition, "boolean", "A condition"), this.block(it.body)] as const,
    );
    return lowered.reduceRight<Block>((rest, [test, body]) => [when(test, body, rest)], this.block(otherwise));
  }

  protected whileLoop(node: While<E, S>): Block {
    const test = this.expect(node.condition, "boolean", "A condition");
    return [{ kind: "while", test, body: this.loopBody(node) }];
  }

  /** `setVariable` is asked once the bounds are lowered. The body may assign to the variable without effect on the count. */
  protected countingLoop(node: For<E, S>, setVariable: (value: Expression) => Statement): Block {
    const [next, last, more] = this.loopVariables("next", "last", "more") as [string, string, string];
    const start = [
      declare("int", next, this.expect(node.first, "int", "A loop's bound")),
      declare("int", last, this.expect(node.last, "int", "A loop's bound")),
      declare("boolean", more, binary(named(next), "<=", named(last))),
    ];
    const advance = [
      setVariable(named(next)),
      assign(more, binary(named(next), "<", named(last))),
      assign(next, builtin("wrap", binary(named(next), "+", int(1)))),
    ];
    return [...start, { kind: "while", test: named(more), body: [...advance, ...this.loopBody(node)] }];
  }

  protected loopVariables(...names: string[]): string[] {
    this.#loops++;
    return names.map((name) => name + this.#loops);
  }

  protected loopBody(node: Node & { readonly body: readonly S[] }): Block {
    const round = evaluate(call("countRound", this.places.of(node), named(DEPTH.name), int(++this.nesting)));
    const body = this.block(node.body);
    this.nesting--;
    return [round, ...body];
  }

  protected logical({ left, operator, right }: Binary<E>, sign: string): Expression {
    const side = (operand: E): Expression => this.expect(operand, "boolean", `Each side of ${sign}`);
    return binary(side(left), operator === "and" ? "&&" : "||", side(right));
  }

  /** Ints have 32 bits, and wrap around. */
  protected arithmetic(node: Node, left: Expression, operator: Arithmetic, right: Expression): Expression {
    if (operator === "plus" || operator === "minus")
      return builtin("wrap", binary(left, operator === "plus" ? "+" : "-", right));
    if (operator === "times") return builtin("times", left, right);
    const divisor = right.kind === "int" && right.value !== 0 ? right : call("divisor", right, this.places.of(node));
    return operator === "divide" ? builtin("quotient", left, divisor) : binary(left, "%", divisor);
  }
}
