// Takes apart the formulas of a puzzle's constraints.
import type { Term, TermOperator } from "./game-info.js";

type Operation = Extract<Term, { operator: TermOperator }>;

export const operationOf = (term: Term): Operation | undefined =>
  typeof term === "object" && "operator" in term ? term : undefined;

export const cellOf = (term: Term): number | undefined =>
  typeof term === "object" && "cell" in term ? term.cell : undefined;

export function cellsIn(term: Term): number[] {
  const cell = cellOf(term);
  return cell === undefined ? [...new Set(operationOf(term)?.operands.flatMap(cellsIn))] : [cell];
}

/** The operands of nested operations of one kind. */
export function operandsOf(operator: TermOperator, term: Term): Term[] {
  const operation = operationOf(term);
  return operation?.operator === operator ? operation.operands.flatMap((one) => operandsOf(operator, one)) : [term];
}
