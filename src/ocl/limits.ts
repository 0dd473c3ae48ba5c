import { count, inputError, type Position } from "../diagnostics/index.js";

export const MAX_NESTING = 200;
const MAX_COLLECTION_SIZE = 10_000_000;
export const MAX_INTEGER_DIGITS = 10_000;
export const MAX_CALL_DEPTH = 100_000;
/**
 * For one evaluation. A step is a turn of an iteration, a call, or a member that an operation handles.
 * What takes memory costs more steps, so that the budget bounds that too.
 */
const MAX_STEPS = 100_000_000;

/** Unlike `invalid`, nothing in OCL can catch this. */
export class LimitExceeded extends RangeError {}

// A field is updated in place, where a variable would box each new number.
const budget = { steps: Number.POSITIVE_INFINITY };
let isLimited = false;

export function spend(steps: number): void {
  budget.steps -= steps;
  if (budget.steps < 0) throw new LimitExceeded(`takes more than ${count(MAX_STEPS, "step")}`);
}

export function checkSize(size: number): void {
  if (size > MAX_COLLECTION_SIZE) {
    throw new LimitExceeded(`makes a collection of more than ${count(MAX_COLLECTION_SIZE, "member")}`);
  }
}

export const TOO_DEEP = "nests or recurses too deeply";

/** No pattern may be used here: with the stack full, compiling one throws a SyntaxError. */
export function isStackOverflow(thrown: unknown): boolean {
  // The second is Firefox's wording.
  return (
    thrown instanceof Error && (thrown.message.includes("call stack size") || thrown.message === "too much recursion")
  );
}

export function excessOf(thrown: Error): string {
  if (thrown instanceof LimitExceeded) return thrown.message;
  return isStackOverflow(thrown) ? TOO_DEEP : "makes a value that is too large";
}

/**
 * Runs `work` on a budget of steps, and turns a limit that is reached, the stack's included, into an MddError.
 * A call within another shares the outer one's budget and diagnostic.
 */
export function withinLimits<T>(work: () => T, locate: () => Position | undefined): T {
  if (isLimited) return work();
  isLimited = true;
  budget.steps = MAX_STEPS;
  try {
    return work();
  } catch (thrown) {
    if (!(thrown instanceof RangeError) && !isStackOverflow(thrown)) throw thrown;
    const excess = excessOf(thrown as Error);
    const hint = excess === TOO_DEEP ? "Does each recursion end? closure() follows links to any depth." : undefined;
    throw inputError("runaway", `This expression ${excess}.`, locate(), hint);
  } finally {
    isLimited = false;
    budget.steps = Number.POSITIVE_INFINITY;
  }
}
