// What a drawn board shows beside its pieces. A puzzle's marks are recognised in its constraints.

import type { BoardInfo, GameInfo, Term } from "../game-info.js";
import { cellOf, operandsOf, operationOf } from "../terms.js";

export interface Marks {
  /** Joined cells that must differ, such as boxes. Whole rows, whole columns and the runs of sums are none. */
  readonly cages: readonly (readonly number[])[];
  /** Between cells that share a side. */
  readonly signs: readonly { readonly lesser: number; readonly greater: number }[];
  readonly sums: readonly { readonly cells: readonly number[]; readonly total: number }[];
  /** There are sums, and each is of a straight run with room for its total before it, as in a crossword. */
  readonly isCrossword: boolean;
}

/** The cells, if the terms are nothing else. */
function cellsOf(terms: readonly Term[]): number[] | undefined {
  const cells = terms.flatMap((term) => cellOf(term) ?? []);
  return cells.length > 0 && cells.length === terms.length ? cells.sort((a, b) => a - b) : undefined;
}

function shareSide({ cells }: BoardInfo, first: number, second: number): boolean {
  const [a, b] = [cells[first], cells[second]];
  return a !== undefined && a.layer === b?.layer && Math.abs(a.x - b.x) + Math.abs(a.y - b.y) === 1;
}

function isCage(board: BoardInfo, cells: readonly number[]): boolean {
  const [width, height] = board.sizes;
  const isLevel = (axis: "x" | "y"): boolean => new Set(cells.map((cell) => board.cells[cell]?.[axis])).size === 1;
  if ((isLevel("y") && cells.length === width) || (isLevel("x") && cells.length === height)) return false;
  const joined = new Set(cells.slice(0, 1));
  for (const from of joined) for (const to of cells) if (shareSide(board, from, to)) joined.add(to);
  return joined.size === cells.length;
}

function hasRoomBefore({ cells }: BoardInfo, run: readonly number[]): boolean {
  const sites = run.flatMap((cell) => cells[cell] ?? []);
  const { x = 0, y = 0 } = sites[0] ?? {};
  const isFree = (column: number, row: number): boolean => !cells.some((site) => site.x === column && site.y === row);
  const isAcross = sites.every((site, index) => site.y === y && site.x === x + index);
  const isDown = sites.every((site, index) => site.x === x && site.y === y - index);
  return isAcross ? isFree(x - 1, y) : isDown && isFree(x, y + 1);
}

export function marksOf({ puzzle, board }: GameInfo): Marks {
  const facts = (puzzle?.constraints ?? [])
    .flatMap(({ term }) => operandsOf("and", term))
    .flatMap((term) => operationOf(term) ?? []);
  const sums = facts.flatMap(({ operator, operands }) => {
    const total = operands.find((operand) => typeof operand === "number");
    const sum = operands.find((operand) => operationOf(operand)?.operator === "+");
    const cells = operator === "=" && sum && cellsOf(operandsOf("+", sum));
    return cells && total !== undefined ? { cells, total } : [];
  });
  const signs = facts.flatMap(({ operator, operands }) => {
    const [lesser, greater] = (operator === ">" ? operands.toReversed() : operands).map(cellOf);
    const isSign = (operator === "<" || operator === ">") && lesser !== undefined && greater !== undefined;
    return isSign && shareSide(board, lesser, greater) ? { lesser, greater } : [];
  });
  const summed = new Set(sums.map(({ cells }) => cells.join()));
  const cages = facts.flatMap(({ operator, operands }) => {
    const cells = operator === "distinct" && cellsOf(operands);
    return cells && !summed.has(cells.join()) && isCage(board, cells) ? [cells] : [];
  });
  const isCrossword = sums.length > 0 && sums.every(({ cells }) => hasRoomBefore(board, cells));
  return { cages, signs, sums, isCrossword };
}

/** The variable that a cell with no piece shows, such as the seeds in a pit, or -1. */
export function numberOnCells({ variables }: GameInfo): number {
  return variables.findIndex(
    ({ isShown, per, type, isCollection }) => isShown && per === "cell" && type === "Integer" && !isCollection,
  );
}
