import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type Diagnostic, isError, MddError } from "../diagnostics/index.js";
import type { ErrorReply, Problem } from "../web/shared/protocol.js";

/** A request that is not granted, and why. */
export class Refusal extends Error {
  constructor(
    readonly status: ContentfulStatusCode,
    readonly code: string,
    message: string,
    readonly problems?: readonly Problem[],
  ) {
    super(message);
  }

  get reply(): ErrorReply {
    return { error: { code: this.code, message: this.message, problems: this.problems } };
  }
}

/** Leaves out the file, whose path is the server's own business. */
export function problemOf({ severity, code, message, details = [], hint, at }: Diagnostic): Problem {
  // How an invariant was evaluated is for those who wrote it, and not for a game's designer.
  const told = code === "invariant" ? [message.replace(/^.* breaks the invariant '\w+': /, "")] : [message, ...details];
  return { severity, code, message: told.join("\n"), hint, line: at?.line, column: at?.column };
}

/** Undefined for a failure that is not the fault of the request or of the rules. */
export function refusalOf(problem: unknown): Refusal | undefined {
  if (problem instanceof Refusal) return problem;
  if (!(problem instanceof MddError)) return undefined;
  const problems = problem.diagnostics.filter(isError).map(problemOf);
  const [{ code, message, hint } = { code: "wrong-input", message: problem.message, hint: undefined }] = problems;
  const hasMoreToSay = problems.length > 1 || problems[0]?.line !== undefined;
  return new Refusal(422, code, hint ? `${message} ${hint}` : message, hasMoreToSay ? problems : undefined);
}
