// Each `always` of a puzzle is worked out to a formula over the values of single cells. The solver prunes with those,
// and play refuses a value that makes one false whatever the blanks become.
import { quote } from "../../../diagnostics/index.js";
import type { Term, TermOperator } from "../../game-info.js";
import type { BoardGame } from "../../generated/board-game.js";
import { and, type Code, call, differs, FALSE, known, not, or, TRUE } from "../code/build.js";
import { readAs } from "../expressions/evaluate.js";
import { type Scope, scopeOf } from "../expressions/scope.js";
import type { Lowering } from "../lowering.js";
import { Misuse } from "../misuse.js";
import { slot } from "../state.js";
import { writeStanding } from "../steps/reactions.js";
import { FORBIDS, forbidUnless, reasonFor } from "../steps/run.js";
import { DISTINCT } from "../values/aggregates.js";
import { FILLED, type Fill, filledWith, fillOf } from "./fill.js";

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

function operandsOf(code: Code): readonly Code[] {
  if (code.kind === "binary") return [code.left, code.right];
  if (code.kind === "conditional") return [code.test, code.whenTrue, code.whenFalse];
  return code.kind === "unary" ? [code.operand] : "operands" in code ? code.operands : [];
}

const filledCell = (code: Code): number | undefined =>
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

function cellsIn(code: Code): number[] {
  const cell = filledCell(code);
  return cell === undefined ? operandsOf(code).flatMap(cellsIn) : [cell];
}

/** The formula as code that reads the state. */
function reading(game: Lowering, code: Code): Code {
  const cell = filledCell(code);
  const inner = (operand: Code): Code => reading(game, operand);
  if (cell !== undefined) return filledWith(game, { kind: "int", value: cell }).code;
  if (code.kind === "unary") return { ...code, operand: inner(code.operand) };
  if (code.kind === "conditional")
    return { ...code, test: inner(code.test), whenTrue: inner(code.whenTrue), whenFalse: inner(code.whenFalse) };
  if (code.kind === "call") return and(...pairs(code.operands).map(([a, b]) => differs(inner(a), inner(b))));
  const divisor = (operand: Code): Code =>
    known(operand) === undefined ? call("divisor", inner(operand), -1) : operand;
  if (code.kind === "binary")
    return { ...code, left: inner(code.left), right: (code.operator === "%" ? divisor : inner)(code.right) };
  if (code.kind !== "builtin") return code;
  return {
    ...code,
    operands: code.operands.map((operand, index) =>
      (code.name === "quotient" && index === 1 ? divisor : inner)(operand),
    ),
  };
}

const pairs = (all: readonly Code[]): [Code, Code][] =>
  all.flatMap((a, index) => all.slice(0, index).map((b): [Code, Code] => [a, b]));

/** Whether the formula already has the truth value `wanted`, with its blanks unknown. */
function isSurely(game: Lowering, code: Code, wanted: boolean): Code {
  const { out } = game;
  if (code.kind === "unary") return isSurely(game, code.operand, !wanted);
  if (code.kind === "binary" && (code.operator === "&&" || code.operator === "||"))
    return ((code.operator === "&&") === wanted ? and : or)(
      isSurely(game, code.left, wanted),
      isSurely(game, code.right, wanted),
    );
  const { base } = fillOf(game) as Fill;
  if (code.kind === "call" && code.name === DISTINCT && !wanted) {
    const cells = code.operands.map(filledCell);
    if (!cells.includes(undefined))
      return call(
        "hasRepeat",
        out.table(
          "group",
          cells.map((cell) => base + (cell as number)),
        ),
        cells.length,
      );
    return or(...pairs(code.operands).map(([a, b]) => isSurely(game, differs(a, b), false)));
  }
  const areFilled = [...new Set(cellsIn(code))].map((cell) => differs(slot(base + cell), 0));
  return and(...areFilled, wanted ? reading(game, code) : not(reading(game, code)));
}

/** Routines stay small enough for a JVM to compile. */
const CHECKS_IN_A_ROUTINE = 20;

export function writeConstraintRoutine(game: Lowering): void {
  const { out } = game;
  out.routine("constraints", { name: "breaksNoConstraint", isFixedName: true, result: "boolean" }, () => {
    const constraints = constraintsOf(game);
    for (let first = 0; first < constraints.length; first += CHECKS_IN_A_ROUTINE) {
      const { name } = out.routine(`constraints ${first}`, { name: "holds", result: "boolean" }, () => {
        for (const { rule, reason, code } of constraints.slice(first, first + CHECKS_IN_A_ROUTINE))
          forbidUnless(not(isSurely(game, code, false)), scopeOf(game), rule, reason);
        out.return(TRUE);
      });
      out.when(not(call(name)), () => out.return(FALSE));
    }
    out.return(TRUE);
  });
}

export function writeConstraintChecks({ game, out }: Scope): void {
  writeConstraintRoutine(game);
  out.note(FORBIDS);
  out.when(not(call("breaksNoConstraint")), () => out.return(FALSE));
}
