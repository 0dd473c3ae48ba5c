import { operandsOf } from "../../program/facts.js";
import { and, builtin, type Code, call, differs, FALSE, int, item, known, not, or, plus, TRUE } from "../code/build.js";
import { startsOf } from "../code/program-parts.js";
import { type Scope, scopeOf } from "../expressions/scope.js";
import type { Lowering } from "../lowering.js";
import { slot } from "../state.js";
import { FORBIDS, forbidUnless } from "../steps/run.js";
import { DISTINCT } from "../values/aggregates.js";
import { type Constraint, constraintsOf, filledCell } from "./constraints.js";
import { type Fill, filledWith, fillOf } from "./fill.js";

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

/** Whether the constraint with a number may still hold. */
function mayHold(game: Lowering, number: Code): Code {
  const { out } = game;
  const constraints = constraintsOf(game);
  const signature = { name: "mayHold", parameters: [{ name: "constraint", type: "int" }], result: "boolean" } as const;
  const numbers = [...constraints.keys()];
  const checkGroup = (group: number): string =>
    out.routine(`constraints ${group}`, signature, ([wanted = int(0)]) => {
      const first = group * CHECKS_IN_A_ROUTINE;
      out.switch(wanted, numbers.slice(first, first + CHECKS_IN_A_ROUTINE), (index) => {
        const { rule, reason, code } = constraints[index] as Constraint;
        forbidUnless(not(isSurely(game, code, false)), scopeOf(game), rule, reason);
      });
      out.return(TRUE);
    }).name;
  const { name } = out.routine("constraints", signature, ([wanted = int(0)]) => {
    const groups = numbers.slice(0, Math.ceil(numbers.length / CHECKS_IN_A_ROUTINE));
    out.switch(builtin("quotient", wanted, CHECKS_IN_A_ROUTINE), groups, (group) =>
      out.return(call(checkGroup(group), wanted)),
    );
    out.return(TRUE);
  });
  return call(name, number);
}

export function breaksNoConstraint(game: Lowering): Code {
  const { out } = game;
  const { name } = out.routine("all constraints", { name: "breaksNoConstraint", result: "boolean" }, () => {
    out.loop("i", 0, constraintsOf(game).length, (i) => out.when(not(mayHold(game, i)), () => out.return(FALSE)));
    out.return(TRUE);
  });
  return call(name);
}

/** After a step that fills one cell and moves nothing, only that cell's constraints can have become false. */
export function writeConstraintChecks({ game, out }: Scope, filled: Code | undefined): void {
  const refuseUnless = (holds: Code): void => out.when(not(holds), () => out.return(FALSE));
  out.note(FORBIDS);
  if (!filled || game.outline.all("Move").length > 0) {
    refuseUnless(breaksNoConstraint(game));
    return;
  }
  const ofCell: number[][] = [0, ...game.board.cells].map(() => []);
  for (const [index, { code }] of constraintsOf(game).entries())
    for (const cell of new Set(cellsIn(code))) ofCell[cell]?.push(index);
  const [starts, numbers] = [out.table("starts", startsOf(ofCell)), out.table("constraints", ofCell.flat())];
  out.loop("i", item(starts, filled), item(starts, plus(filled, 1)), (i) =>
    refuseUnless(mayHold(game, item(numbers, i))),
  );
}
