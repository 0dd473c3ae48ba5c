import { formatPosition, type Position, type Severity } from "../../diagnostics/index.js";
import { requireBoolean } from "../check/conformance.js";
import type { Evaluate, Extent } from "../compile/frame.js";
import { withinLimits } from "../limits.js";
import type { Expression } from "../syntax/ast.js";
import { isInteger } from "../values/numbers.js";
import { textOf } from "../values/print.js";
import type { Type } from "../values/types.js";
import { Invalid, Tuple, type Value } from "../values/value.js";
import { explain, whyInvalid } from "./explanation.js";
import type { Expectation, Program } from "./program.js";

export interface Violation {
  readonly severity: Severity;
  /** The constraint's own words. */
  readonly message?: string;
  /** Why it has no value, where it is not simply false. */
  readonly failure?: string;
  /** Takes time, so it is asked for only when it will be shown. */
  explain(): string[];
}

/** A condition that all instances of a class, or all values of a data type, must meet. */
export interface Constraint {
  /** Null for one that concerns a model as a whole. */
  readonly context: Type | null;
  readonly name?: string;
  readonly at?: Position;
  /** Throws an MddError if it runs away. */
  test(self: Value, extent: Extent): Violation | undefined;
}

/** Changes each expression that may give `node` its value. */
function mapResults(node: Expression, change: (result: Expression) => Expression): Expression {
  if (node.kind === "let") return { ...node, body: mapResults(node.body, change) };
  if (node.kind !== "if") return change(node);
  return { ...node, whenTrue: mapResults(node.whenTrue, change), whenFalse: mapResults(node.whenFalse, change) };
}

/** `Tuple{status = …, message = …}.status` is how Eclipse attaches a message or a severity to a condition. */
function withoutStatus(node: Expression): Expression {
  return node.kind === "property" && node.name === "status" && statusOnly(node.source) !== node.source
    ? node.source
    : node;
}

/** The reverse: the condition alone. Its message may well be invalid while it holds. */
function statusOnly(node: Expression): Expression {
  return (node.kind === "tuple" && node.parts.find(({ name }) => name === "status")?.value) || node;
}

export const expectVerdict: Expectation = (typed, context) => {
  const status = typed.type.kind === "tuple" ? typed.type.parts.get("status") : undefined;
  requireBoolean({ node: typed.node, type: status ?? typed.type }, "A constraint", context);
  return typed;
};

function severityOf(part: Value | undefined): Severity {
  if (part === undefined || !isInteger(part)) return "error";
  return part < 0 ? "error" : part > 0 ? "warning" : "note";
}

/** Undefined if `condition` has errors. Its variables, and those of `message`, are all names for `self`. */
export function constraintOf(
  head: Pick<Constraint, "context" | "name" | "at">,
  condition: Program,
  message?: Program,
): Constraint | undefined {
  const { node, compiler, scope, locate } = condition;
  if (!node) return undefined;
  const rich = mapResults(node, withoutStatus);
  const status = mapResults(rich, statusOnly);
  const compileOnce = (expression: Expression): ((self: Value, extent: Extent) => Value) => {
    let evaluate: Evaluate | undefined;
    return (self, extent) =>
      withinLimits(() => {
        evaluate ??= compiler.compile(expression, scope);
        return evaluate({ variables: [self, self], extent });
      }, locate);
  };
  const [evaluateStatus, evaluateRich] = [compileOnce(status), compileOnce(rich)];
  return {
    ...head,
    test(self, extent) {
      const result = evaluateStatus(self, extent);
      const verdict = result instanceof Tuple ? result.parts.get("status") : result;
      if (verdict === true) return undefined;
      if (verdict instanceof Invalid) {
        const { position } = verdict;
        const place = position ? [`at ${formatPosition(position)}`] : [];
        return { severity: "error", failure: whyInvalid(verdict), explain: () => place };
      }
      const whole = rich === status ? result : evaluateRich(self, extent);
      const parts = whole instanceof Tuple ? whole.parts : undefined;
      const words =
        parts?.get("message") ??
        (message && withinLimits(() => message.run({ variables: [self, self], extent }), locate));
      const bindings = { scope, values: scope.names.map(() => self) };
      return {
        severity: severityOf(parts?.get("severity")),
        message: words === undefined || words === null || words instanceof Invalid ? undefined : textOf(words),
        explain: () => withinLimits(() => explain(status, compiler, bindings, extent), locate),
      };
    },
  };
}
