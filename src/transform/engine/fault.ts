import { count, type Diagnostic, error, formatPosition, MddError, type Position } from "../../diagnostics/index.js";
import { EObject, positionOf } from "../../ecore/index.js";
import { briefly, excessOf, isStackOverflow, type Value } from "../../ocl/index.js";

const INNERMOST_STEPS = 5;
const OUTERMOST_STEPS = 2;

/** A failure of a running transformation. On its way out, each binding, helper and rule adds a step to it. */
export class Fault extends Error {
  /** Innermost first. They are functions because a runaway recursion leaves thousands, of which few are shown. */
  readonly steps: (() => string)[] = [];

  constructor(readonly problem: Diagnostic) {
    super(problem.message);
  }

  toDiagnostic(): Diagnostic {
    const hidden = this.steps.length - INNERMOST_STEPS - OUTERMOST_STEPS;
    const shown =
      hidden > 1 ? this.steps.toSpliced(INNERMOST_STEPS, hidden, () => `… ${count(hidden, "more call")}`) : this.steps;
    return { ...this.problem, details: [...(this.problem.details ?? []), ...shown.map((step) => step())] };
  }
}

/** Stands in for code that cannot run. */
export function failing(problem: Diagnostic): () => never {
  return () => {
    throw new Fault(problem);
  };
}

function runaway(thrown: Error): Diagnostic | undefined {
  if (isStackOverflow(thrown)) {
    const hint = "Does each recursion end? A unique lazy rule may reach itself, and closure() follows any depth.";
    return error("runaway", "This recurses too deeply.", undefined, hint);
  }
  return thrown instanceof RangeError ? error("runaway", `This ${excessOf(thrown)}.`) : undefined;
}

/** What was thrown as a Fault, placed by `locate` unless it has a place. A fault of mdd's own is thrown on. */
export function asFault(thrown: unknown, locate: () => Position): Fault {
  if (thrown instanceof Fault) return thrown;
  const problem = thrown instanceof MddError ? thrown.diagnostics[0] : thrown instanceof Error && runaway(thrown);
  if (!problem) throw thrown;
  return new Fault({ ...problem, at: problem.at ?? locate() });
}

export function within(thrown: unknown, locate: () => Position, step: () => string): Fault {
  const fault = asFault(thrown, locate);
  fault.steps.push(step);
  return fault;
}

/** `Book 'Emma' (shop.xmi:3:5)`. */
export function describePlaced(value: Value): string {
  if (value === null) return "OclUndefined";
  const at = value instanceof EObject ? positionOf(value) : undefined;
  return at ? `${briefly(value)} (${formatPosition(at)})` : briefly(value);
}

/** `, for Book 'Emma' (shop.xmi:3:5)`, to end a step with. */
export function forValues(values: readonly Value[]): string {
  return values.length > 0 ? `, for ${values.map(describePlaced).join(" and ")}` : "";
}
