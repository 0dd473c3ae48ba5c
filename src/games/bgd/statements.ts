// Checks and lowers BGD's functions, and what a game starts with.
import { didYouMean, quote } from "../../diagnostics/index.js";
import { DEPTH, Identifiers, UNKNOWN } from "../imperative/lowering.js";
import type { Assignment, Node, Variable } from "../imperative/syntax.js";
import { assign, call, declare, evaluate, int, named } from "../program/build.js";
import type { Block, Expression as Code, Routine, Statement as Step } from "../program/model.js";
import type { GlobalVariable, Signature } from "./declarations.js";
import { ExpressionLowering, loaded, stored } from "./expressions.js";
import type { Expression, ForEach, Statement } from "./syntax.js";
import {
  commonType,
  described,
  fits,
  type Inferred,
  inferred,
  initialValue,
  itemTypeOf,
  programType,
  type Value,
  type ValueType,
} from "./types.js";

const OTHER_SPELLINGS = new Map(Object.entries({ true: "YES", false: "NO", null: "NIL", none: "NIL" }));

interface Local {
  readonly identifier: string;
  readonly entry: Inferred;
}

/** Each instance lowers one routine, once. */
export class StatementLowering extends ExpressionLowering {
  readonly #identifiers = new Identifiers("var");
  /** The parameters, and the variables that have been assigned so far. */
  readonly #locals = new Map<string, Local>();
  #signature: Signature | undefined;
  /** A global's value may use only the globals above it. */
  #globalsInSight = Number.POSITIVE_INFINITY;

  definition(signature: Signature): Routine {
    const { node, identifier, result } = signature;
    this.#signature = signature;
    const parameters = node.parameters.map((parameter, index) => {
      if (this.#locals.has(parameter.name))
        this.report(parameter, "duplicate-name", `Two parameters are named ${quote(parameter.name)}.`);
      return this.#declare(parameter.name, signature.parameters[index] as Inferred);
    });
    const body = this.block(node.body);
    if (result.type !== "nothing") this.checkReturns(node, "a value");
    const variables = [...this.#locals.values()].filter((local) => !parameters.includes(local));
    return {
      name: identifier,
      isExported: false,
      comment: node.comment,
      parameters: [
        DEPTH,
        ...parameters.map((it) => ({ name: it.identifier, type: programType(this.#read(it.entry)) })),
      ],
      result: result.type === "nothing" ? "void" : programType(this.#read(result)),
      body: [
        ...this.entry(node, this.#identifiers.size),
        ...variables.map((it) => declare(programType(it.entry.type), it.identifier, initialValue(it.entry.type))),
        ...body,
      ],
    };
  }

  /** Gives each global its first value. */
  globals(): Block {
    return [...this.declarations.globals.values()].map((global) => {
      this.#globalsInSight = global.address - 1;
      const value = this.value(global.node.value);
      this.#checkAssignment(global.node.value, quote(global.node.name), global.entry, value.type, true);
      return this.#store(int(global.address), value);
    });
  }

  protected block(statements: readonly Statement[]): Block {
    return statements.flatMap((statement) => this.#statement(statement));
  }

  protected variable(node: Variable): Value {
    const { name } = node;
    const local = this.#locals.get(name);
    if (local) return { code: named(local.identifier), type: this.#read(local.entry) };
    const global = this.#global(name);
    if (global)
      return loaded({ kind: "index", array: named("memory"), index: int(global.address) }, this.#read(global.entry));
    const { functions, globals } = this.declarations;
    const keyword = OTHER_SPELLINGS.get(name.toLowerCase());
    const hint = functions.has(name)
      ? `To call the function, write ${name}(…).`
      : didYouMean(keyword ?? name, [...this.#locals.keys(), ...globals.keys(), "YES", "NO", "NIL"]);
    this.report(
      node,
      "unknown-name",
      `Nothing above gives ${quote(name)} a value.`,
      keyword ? `Write ${keyword}.` : hint,
    );
    return UNKNOWN;
  }

  #global(name: string): GlobalVariable | undefined {
    const global = this.declarations.globals.get(name);
    return global && global.address <= this.#globalsInSight ? global : undefined;
  }

  #read(entry: Inferred): ValueType {
    return this.declarations.inference.read(entry);
  }

  #declare(name: string, entry: Inferred): Local {
    const local = { identifier: this.#identifiers.take(name), entry };
    this.#locals.set(name, local);
    return local;
  }

  #statement(node: Statement): Block {
    switch (node.kind) {
      case "Assignment":
        return [this.#assignment(node)];
      case "CallStatement":
        return [evaluate(this.call(node.call).code)];
      case "Return":
        return [{ kind: "return", value: this.#result(node.value, this.#signature as Signature) }];
      case "Break":
      case "Continue": {
        const kind = node.kind === "Break" ? "break" : "continue";
        if (this.nesting === 0) this.report(node, "outside-loop", `'${kind}' stands in no loop.`);
        return [{ kind }];
      }
      case "If":
        return this.branches(node);
      case "While":
        return this.whileLoop(node);
      case "For":
        return this.countingLoop(node, (code) => this.#setVariable(node, node.variable, { code, type: "int" }));
      case "ForEach":
        return this.#eachLoop(node);
    }
  }

  #eachLoop(node: ForEach): Block {
    const [items, index] = this.loopVariables("items", "index") as [string, string];
    const array = this.array(node.array);
    const item = loaded(call("itemOf", named(items), named(index), this.places.of(node)), array.type);
    const body = [this.#setVariable(node, node.variable, item), ...this.loopBody(node)];
    return [
      declare("int", items, array.code),
      { kind: "for", name: index, from: int(0), below: call("sizeOf", named(items)), body },
    ];
  }

  #result(node: Expression, { node: { name }, isAction, result }: Signature): Code {
    if (isAction && name !== "win") return this.expect(node, "boolean", `What the guard ${quote(name)} returns`);
    const { code, type: own } = this.value(node);
    // A player is held as its number, so `win` may name the winner in one place and return -1 in another.
    const type = isAction && (own === "player" || own === "NIL") ? "int" : own;
    if (isAction && !fits(type, "boolean") && !fits(type, "int"))
      this.clash(node, `'win' returns YES, NO or the winner's number, and this is ${described(type)}.`);
    else if (!this.declarations.inference.widen(result, type))
      this.clash(node, `${quote(name)} returns ${described(type)} here, and ${described(result.type)} elsewhere.`);
    return code;
  }

  #assignment({ target, value }: Assignment<Expression>): Step {
    if (target.kind === "Variable") return this.#setVariable(value, target.name, this.value(value));
    if (target.kind === "Item") {
      const { operands, type } = this.item(target);
      const code = this.expect(value, type, "An item of this array");
      return this.#store(call("addressOf", ...operands), { code, type });
    }
    if (
      target.kind === "Property" &&
      (target.name === "x" || target.name === "y") &&
      target.owner.kind === "Variable"
    ) {
      const other: Expression = { ...target, name: target.name === "x" ? "y" : "x" };
      const [row, column] = target.name === "x" ? [value, other] : [other, value];
      const position = this.value({ kind: "PositionLiteral", source: target.source, row, column });
      return this.#setVariable(target, target.owner.name, position);
    }
    this.report(target, "not-assignable", "Only a variable, its x or y, or an item of an array can be given a value.");
    return evaluate(this.value(value).code);
  }

  #setVariable(at: Node, name: string, value: Value): Step {
    const global = this.#locals.has(name) ? undefined : this.#global(name);
    if (global) {
      this.#checkAssignment(at, quote(name), global.entry, value.type, false);
      return this.#store(int(global.address), value);
    }
    const { locals } = this.#signature as Signature;
    const known = this.#locals.get(name);
    if (!known && !locals.has(name)) locals.set(name, inferred());
    const { identifier, entry } = known ?? this.#declare(name, locals.get(name) as Inferred);
    this.#checkAssignment(at, quote(name), entry, value.type, !known);
    return assign(identifier, value.code);
  }

  /** The first assignment decides a variable's type, except that it may leave open what a NIL stands for. */
  #checkAssignment(at: Node, name: string, entry: Inferred, type: ValueType, isFirst: boolean): void {
    const held = this.#read(entry);
    const decides = isFirst || (held.startsWith("NIL") && commonType(held, type) !== undefined);
    if (decides ? this.declarations.inference.widen(entry, type) : fits(type, held)) return;
    const hint =
      held === "int" && type === "double" ? "To make it a double, start it with a decimal such as 0.0." : undefined;
    this.clash(at, `${name} holds ${described(held)}, so it cannot be given ${described(type)}.`, hint);
  }

  #store(address: Code, value: Value): Step {
    const isAddress = value.type === "string" || itemTypeOf(value.type);
    return evaluate(call(isAddress ? "storeAddress" : "store", address, stored(value)));
  }
}
