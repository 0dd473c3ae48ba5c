import { inputError, type Position } from "../../diagnostics/index.js";

/** A fault in a game's rules, found by code that does not know its place. The nearest `placed` gives it one. */
export class Misuse extends Error {
  constructor(
    message: string,
    readonly hint?: string,
    readonly code = "wrong-rule",
  ) {
    super(message);
  }
}

export function withPlace(problem: unknown, at: () => Position | undefined): unknown {
  return problem instanceof Misuse ? inputError(problem.code, problem.message, at(), problem.hint) : problem;
}

export function placed<T>(at: () => Position | undefined, work: () => T): T {
  try {
    return work();
  } catch (problem) {
    throw withPlace(problem, at);
  }
}
