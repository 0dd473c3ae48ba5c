import { error, quote } from "../../diagnostics/index.js";
import { EObject } from "../../ecore/index.js";
import type { Evaluate, Scope, Value } from "../../ocl/index.js";
import { describePlaced, Fault } from "../engine/index.js";
import { unknownMember } from "./calls.js";
import type { AtlCompiler } from "./compiler.js";
import { ATTRIBUTE, MODULE } from "./members.js";
import type { Statement } from "./syntax/ast.js";
import { THIS_MODULE } from "./values.js";

/** Compiles a `do` block. The rule's own elements are `fixed`, since the trace needs them as they are. */
export class StatementCompiler {
  constructor(
    readonly compiler: AtlCompiler,
    readonly fixed: (name: string) => boolean,
  ) {}

  /** Its value is that of its last statement. */
  block(statements: readonly Statement[], scope: Scope): Evaluate {
    const steps = statements.map((statement) => this.#statement(statement, scope));
    return (frame) => {
      let value: Value = null;
      for (const step of steps) value = step(frame);
      return value;
    };
  }

  #statement(statement: Statement, scope: Scope): Evaluate {
    const { compiler } = this;
    switch (statement.kind) {
      case "expression":
        return compiler.compile(statement.value, scope);
      case "assign":
        return this.#assignment(statement, scope);
      case "if": {
        const conditions = statement.branches.map(({ condition }) => compiler.condition(condition, scope));
        const bodies = statement.branches.map(({ body }) => this.block(body, scope));
        const otherwise = this.block(statement.otherwise, scope);
        return (frame) => (bodies[conditions.findIndex((holds) => holds(frame))] ?? otherwise)(frame);
      }
      case "for": {
        const collection = compiler.collection(statement.value, scope);
        const body = this.block(statement.body, scope.with(statement.name));
        return (frame) => {
          for (const item of collection(frame).items) {
            frame.variables[scope.size] = item;
            body(frame);
          }
          return null;
        };
      }
    }
  }

  #assignment({ place, isAssignment, value }: Statement & { kind: "assign" }, scope: Scope): Evaluate {
    const { compiler } = this;
    const { context } = compiler;
    const evaluate = compiler.compile(value, scope);
    if (place.kind !== "property") {
      const name = place.kind === "name" ? place.path.join("!") : "";
      const index = scope.indexOf(name);
      if (index < 0 || this.fixed(name)) {
        const message = `${quote(compiler.textOf(place))} cannot be assigned to.`;
        const hint = "Assign to a feature, to an attribute of thisModule, or to a variable of 'using'.";
        context.report(error("not-assignable", message, compiler.at(place.start), hint));
      }
      return (frame) => {
        frame.variables[index] = evaluate(frame);
        return null;
      };
    }
    const locate = () => compiler.at(place.nameStart);
    const evaluateOwner = compiler.compile(place.source, scope);
    const attribute = context.members.find(MODULE, place.name, ATTRIBUTE);
    const set = context.editor.setter({
      feature: place.name,
      replaces: isAssignment || context.machine.bindingReplaces,
      locate,
    });
    const resolves = context.machine.assignmentResolves && !isAssignment;
    return (frame) => {
      const owner = evaluateOwner(frame);
      const result = evaluate(frame);
      if (owner instanceof EObject) set(owner, resolves ? context.links.resolve(result) : result);
      else if (owner === THIS_MODULE && attribute) attribute.assign?.(result);
      else if (owner === THIS_MODULE) throw new Fault(unknownMember(context, MODULE, place.name, ATTRIBUTE, locate()));
      else {
        const why = `${quote(compiler.textOf(place.source))} is ${describePlaced(owner)}`;
        throw new Fault(error("evaluation", `${quote(place.name)} cannot be set: ${why}.`, locate()));
      }
      return null;
    };
  }
}
