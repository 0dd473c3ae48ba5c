// Each `always` of a puzzle is worked out to a formula over the values of single cells, for the solver and for play.
import { quote } from "../../../diagnostics/index.js";
import type { Term, TermOperator } from "../../game-info.js";
import type { BoardGame } from "../../generated/board-game.js";
import { operandsOf } from "../../program/facts.js";
import { type Code, known, not, or } from "../code/build.js";
import { readAs } from "../expressions/evaluate.js";
import { type Scope, scopeOf } from "../expressions/scope.js";
import type { Lowering } from "../lowering.js";
import { Misuse } from "../misuse.js";
import { writeStanding } from "../steps/reactions.js";
import { reasonFor } from "../steps/run.js";
import { DISTINCT } from "../values/aggregates.js";
import { FILLED } from "./fill.js";

export interface Constraint {
  readonly rule: BoardGame.Rules;
  readonly reason: string;
  readonly code: Code;
  readonly term: Term;
}

const OPERATORS: Readonly<Record<string, TermOperator>> = {
  ...{ "+": "+", "-": "-", "*": "*", "%": "mod", "<": "<", "<=": "<=", ">": ">", ">=": ">=", "==": "=", "!=": "<>" },
  ...{
    "&&": "and",
    "||": "or",
    times: "*",
    quotient: "div",
    min: "min",
    max: "max",
    abs: "abs",
    [DISTINCT]: "distinct",
  },
};

export const filledCell = (code: Code): number | undefined =>
  code.kind === "call" && code.name === FILLED ? known(code.operands[0] as Code) : undefined;

const notGround = (): Misuse =>
  new Misuse(
    "In a puzzle, 'always' may use only constants and the values of constant cells.",
    "For any other test, write 'ensure', which 'solve' does not follow.",
  );

function termOf(code: Code): Term {
  if (code.kind === "int" || code.kind === "boolean") return code.value;
  const cell = filledCell(code);
  if (cell !== undefined) return { cell: cell - 1 };
  const operands = operandsOf(code).map(termOf);
  if (code.kind === "builtin" && code.name === "wrap") return operands[0] as Term;
  const name =
    code.kind === "binary" ? code.operator : code.kind === "builtin" || code.kind === "call" ? code.name : "";
  const operator = code.kind === "conditional" ? "if" : code.kind === "unary" ? "not" : OPERATORS[name];
  if (!operator) throw notGround();
  const isSame = (term: Term): term is Term & { operands: Term[] } =>
    typeof term === "object" && "operator" in term && term.operator === operator;
  return {
    operator,
    operands: ["+", "and", "or"].includes(operator)
      ? operands.flatMap((one) => (isSame(one) ? one.operands : [one]))
      : operands,
  };
}

function conjuncts(code: Code): Code[] {
  const found: Code[] = [];
  const open = [code];
  for (let next = open.pop(); next; next = open.pop()) {
    if (next.kind === "binary" && next.operator === "&&") open.push(next.right, next.left);
    else if (known(next) !== 1) found.push(next);
  }
  return found;
}

export function constraintsOf(game: Lowering): Constraint[] {
  return game.memo(constraintsOf, undefined, () => {
    const { out } = game;
    const constraints: Constraint[] = [];
    const ground = (clause: BoardGame.Clause, scope: Scope, rule: BoardGame.Rules): void => {
      const { test, documentation } = clause as BoardGame.Always;
      const holds = out.attempt(() => readAs(clause, "test", scope, "Boolean").code);
      if (!holds) throw notGround();
      const reason = reasonFor(rule, `always needs ${quote(test)}`, documentation);
      for (const code of conjuncts(or(not(out.guard), holds)))
        constraints.push({ rule, reason, code, term: termOf(code) });
    };
    const wasGrounding = out.isGrounding;
    out.isGrounding = true;
    out.capture(() => writeStanding(["Always"], scopeOf(game), ground));
    out.isGrounding = wasGrounding;
    return constraints;
  });
}
