// Checks and lowers BGGL's functions, rules, globals and game block.
import { didYouMean, quote } from "../../diagnostics/index.js";
import { DEPTH, Identifiers, UNKNOWN } from "../imperative/lowering.js";
import { placeOf } from "../imperative/nodes.js";
import type { Node, Variable } from "../imperative/syntax.js";
import { assign, binary, call, declare, evaluate, int, named, not, truth, when } from "../program/build.js";
import type { Block, Expression as Code, Field, Routine, Statement as Step } from "../program/model.js";
import { described, initialValue, type Named, programType, type Value, type ValueType } from "./declarations.js";
import { ExpressionLowering, JUDGED, resultOf } from "./expressions.js";
import type { Declaration, Declarator, Definition, Expression, Statement } from "./syntax.js";

/** Each instance lowers one routine. */
export class StatementLowering extends ExpressionLowering {
  readonly #identifiers = new Identifiers("var");
  readonly #scopes: Map<string, Named>[] = [new Map()];

  /** Declares the constants, and then the variables in their order, so that each value sees those above it. */
  globals(declarations: readonly Declaration[]): { fields: Field[]; start: Block } {
    const { globals, names, globalIdentifiers } = this.declarations;
    const variables: [Declarator, ValueType][] = [];
    for (const declaration of declarations) {
      const type = this.checkedType(declaration, declaration.type);
      for (const node of declaration.declarators) {
        if (node.value || (type !== "piece" && type !== "player")) variables.push([node, type]);
        else this.#introduce(globals, node.name, { node, type, code: int(names[type].push(node.name) - 1) });
      }
    }
    const fields: Field[] = [];
    const start = variables.map(([node, type]) => {
      const [name, value] = [globalIdentifiers.take(node.name), this.#firstValue(node, type)];
      this.#introduce(globals, node.name, { node, type, code: named(name) });
      fields.push({ name, type: programType(type), isConstant: false, value: initialValue(type) });
      return assign(name, value);
    });
    return { fields, start };
  }

  routine(node: Definition, name: string): Routine {
    const parameters = node.parameters.map((it) => {
      const type = this.checkedType(it, it.type);
      return { name: this.#local(it, type), type: programType(type) };
    });
    const result =
      node.kind === "Function" && node.result !== undefined ? this.checkedType(node, node.result) : resultOf(node);
    const body = [...(node.kind === "Rule" ? [this.#admission(node.pieces)] : []), ...this.block(node.body)];
    if (result !== "nothing") this.checkReturns(node, described(result));
    return {
      name,
      isExported: false,
      comment: node.comment,
      parameters: [DEPTH, ...parameters, ...(node.kind === "Rule" ? [JUDGED] : [])],
      result: result === "nothing" ? "void" : programType(result),
      body: [...this.entry(node, this.#identifiers.size), ...body],
    };
  }

  block(statements: readonly Statement[]): Block {
    this.#scopes.push(new Map());
    const block = statements.flatMap((statement) => this.#statement(statement));
    this.#scopes.pop();
    return block;
  }

  protected variable({ name, source }: Pick<Variable, "name" | "source">): Value {
    const found = this.#find(name);
    if (found) return found;
    const { globals, routines } = this.declarations;
    const known = [...this.#scopes, globals].flatMap((scope) => [...scope.keys()]);
    const hint = routines.has(name) ? `To call it, write ${name}(…).` : didYouMean(name, known);
    this.report({ kind: "Variable", source }, "unknown-name", `${quote(name)} is not declared here.`, hint);
    return UNKNOWN;
  }

  #find(name: string): Named | undefined {
    return (this.#scopes.find((scope) => scope.has(name)) ?? this.declarations.globals).get(name);
  }

  #introduce(scope: Map<string, Named>, name: string, entry: Named): void {
    const earlier = this.#find(name);
    const line = earlier && placeOf(earlier.node)?.line;
    if (earlier)
      this.report(
        entry.node,
        "duplicate-name",
        `${quote(name)} is already declared${line ? `, in line ${line}` : ""}.`,
      );
    else scope.set(name, entry);
  }

  #local(node: Node & { name: string }, type: ValueType): string {
    const identifier = this.#identifiers.take(node.name);
    this.#introduce(this.#scopes.at(-1) as Map<string, Named>, node.name, { node, type, code: named(identifier) });
    return identifier;
  }

  #firstValue({ name, value }: Declarator, type: ValueType): Code {
    return value ? this.expect(value, type, `The value of ${quote(name)}`) : initialValue(type);
  }

  /** A rule's body runs only for a move of one of its pieces that stays on the board. */
  #admission(pieces: readonly Variable[]): Step {
    const isListed = pieces
      .map((piece) =>
        binary(call("pieceOf", named(JUDGED.name)), "==", this.expect(piece, "piece", "What a rule accepts")),
      )
      .reduce((any, one) => binary(any, "||", one));
    return when(not(binary(call("isOnBoard", named(JUDGED.name)), "&&", isListed)), [
      { kind: "return", value: truth(false) },
    ]);
  }

  #statement(node: Statement): Block {
    switch (node.kind) {
      case "Declaration": {
        const type = this.checkedType(node, node.type);
        return node.declarators.map((declarator) => {
          const value = this.#firstValue(declarator, type);
          return declare(programType(type), this.#local(declarator, type), value);
        });
      }
      case "Assignment":
        return [this.#assignment(node.target, node.value)];
      case "CallStatement":
        return [evaluate(this.call(node.call).code)];
      case "Print":
        return [evaluate(call("show", this.shown(this.value(node.value))))];
      case "Apply":
        return [evaluate(call("applyMove", this.expect(node.move, "move", "What is applied"), this.places.of(node)))];
      case "Return":
        return [{ kind: "return", value: this.#result(node, node.value) }];
      case "If":
        return this.branches(node);
      case "While":
        return this.whileLoop(node);
      case "For":
        return this.countingLoop(node, (value) => {
          const { code, type } = this.variable({ name: node.variable, source: node.source });
          if (type !== "int" && type !== "unknown")
            this.clash(node, `A loop counts in an int, and ${quote(node.variable)} is ${described(type)}.`);
          return { kind: "assign", target: code, value };
        });
    }
  }

  #assignment(target: Expression, value: Expression): Step {
    const { code, type } = this.value(target);
    const name = target.kind === "Variable" ? quote(target.name) : "the board";
    if (target.kind !== "Variable" && target.kind !== "TheBoard")
      this.report(target, "not-assignable", "Only a variable or the board can be given a value.");
    else if (code.kind !== "name" && type !== "unknown")
      this.report(
        target,
        "not-assignable",
        `${name} is a constant, so it cannot be given a value.`,
        `At the top level, a ${type} is a variable only if it is declared with '='.`,
      );
    return { kind: "assign", target: code, value: this.expect(value, type, `The value of ${name}`) };
  }

  #result(node: Node, value: Expression | undefined): Code | undefined {
    const wanted = resultOf(this.definition);
    const name = this.definition ? quote(this.definition.name) : "The game block";
    if (wanted !== "nothing" && value) return this.expect(value, wanted, `What ${name} returns`);
    if (wanted !== "nothing") this.clash(node, `${name} must return ${described(wanted)}.`);
    else if (value)
      this.clash(
        value,
        `${name} returns no value.`,
        this.definition && "To give it one, write 'returns' and a type after its parameters.",
      );
    return undefined;
  }
}
