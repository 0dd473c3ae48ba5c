// Picks the strongest propagator that fits the form of each constraint.

import type { Term, TermOperator } from "../game-info.js";
import { cellOf, cellsIn, operandsOf, operationOf } from "../terms.js";
import { bitCount, type Candidates } from "./candidates.js";
import {
  alternatives,
  combination,
  distinct,
  general,
  type Propagator,
  type Relation,
  type Shares,
  sum,
} from "./propagators.js";
import { type Range, valueWith } from "./ranges.js";

/** A relation has a bit for each pair of values. */
const MOST_RELATED_VALUES = 400;
/** All sets of values are tried. */
const MOST_COMBINED_VALUES = 12;
/** Beyond this a sum may wrap around, which only the general propagator follows. */
const LARGEST_SUM = 2 ** 30;

/** Where the left side minus the right side must lie. */
const DIFFERENCES: Readonly<Partial<Record<TermOperator, Range>>> = {
  "=": [0, 0],
  "<": [-LARGEST_SUM, -1],
  "<=": [-LARGEST_SUM, 0],
  ">": [1, LARGEST_SUM],
  ">=": [0, LARGEST_SUM],
};

const keyOf = (cells: readonly number[]): string => cells.toSorted((a, b) => a - b).join();

function differingCells(term: Term): number[] | undefined {
  const operation = operationOf(term);
  if (operation?.operator !== "distinct" && operation?.operator !== "<>") return undefined;
  const cells = new Set(operation.operands.flatMap((operand) => cellOf(operand) ?? []));
  return cells.size === operation.operands.length ? [...cells] : undefined;
}

/** A comparison of sums in which each part reads at most one cell. */
function sumOf(term: Term, values: readonly number[]): { shares: Shares; range: Range } | undefined {
  const comparison = operationOf(term);
  const difference = comparison && DIFFERENCES[comparison.operator];
  if (!difference) return undefined;
  const shares = new Map<number, number[]>();
  let [constant, magnitude] = [0, 0];
  const include = (part: Term, sign: number): boolean => {
    const { operator, operands = [] } = operationOf(part) ?? {};
    if (operator === "+" || operator === "-")
      return operands.every((operand, index) => include(operand, operator === "-" && index > 0 ? -sign : sign));
    const [cell, second] = cellsIn(part);
    if (second !== undefined) return false;
    const share = values.map((value) => sign * valueWith(part, () => value));
    magnitude += Math.max(...share.map(Math.abs));
    if (cell === undefined) constant += share[0] as number;
    else
      shares.set(
        cell,
        share.map((added, value) => added + (shares.get(cell)?.[value] ?? 0)),
      );
    return true;
  };
  const isSum = comparison.operands.every((side, index) => include(side, index === 0 ? 1 : -1));
  if (!isSum || !(magnitude < LARGEST_SUM)) return undefined;
  return { shares, range: [difference[0] - constant, difference[1] - constant] };
}

/** The sets of values with which cells that all differ reach a sum, if each value adds the same on each cell. */
function setsFor(shares: Shares, [least, most]: Range): number[] | undefined {
  const [share = [], ...others] = shares.values();
  if (share.length > MOST_COMBINED_VALUES || others.some((other) => other.join() !== share.join())) return undefined;
  return Array.from({ length: 2 ** share.length }, (_, set) => set).filter((set) => {
    if (bitCount(set) !== shares.size) return false;
    const total = share.reduce((sofar, added, value) => sofar + ((set >> value) & 1) * added, 0);
    return total >= least && total <= most;
  });
}

/** Gives the sides of a test of one or two cells. Tests that differ only in their cells share their bits. */
function relationMaker({ values, width }: Candidates): (test: Term) => Relation[] {
  const tables = new Map<string, Int32Array>();
  const side = (test: Term, cell: number, other: number): Relation => {
    const form = JSON.stringify(test, (key, value) => (key === "cell" ? value === cell : value));
    const partners = tables.get(form) ?? new Int32Array(values.length * width);
    if (!tables.has(form)) {
      for (const [index, value] of values.entries()) {
        for (const [place, partner] of values.entries()) {
          const at = index * width + (place >> 5);
          if ((cell !== other || index === place) && valueWith(test, (read) => (read === cell ? value : partner)) === 1)
            partners[at] = (partners[at] as number) | (1 << place);
        }
      }
      tables.set(form, partners);
    }
    return { cell, other, partners };
  };
  return (test) => cellsIn(test).map((cell, index, cells) => side(test, cell, cells[1 - index] ?? cell));
}

export function propagatorsFor(candidates: Candidates, terms: readonly Term[]): Propagator[] {
  const facts = terms.flatMap((term) => operandsOf("and", term));
  const groups = new Map(facts.map(differingCells).flatMap((cells) => (cells ? [[keyOf(cells), cells]] : [])));
  const sidesOf = relationMaker(candidates);
  const isRelation = (test: Term): boolean => [1, 2].includes(cellsIn(test).length);
  const others = facts.flatMap((term): Propagator[] => {
    if (differingCells(term)) return [];
    const tests = isRelation(term) ? [term] : operandsOf("or", term);
    if (candidates.values.length <= MOST_RELATED_VALUES && tests.every(isRelation))
      return [alternatives(candidates, tests.map(sidesOf))];
    const { shares, range } = sumOf(term, candidates.values) ?? {};
    if (!shares || !range) return [general(candidates, term)];
    const cells = [...shares.keys()];
    const sets = groups.has(keyOf(cells)) && setsFor(shares, range);
    return [sum(candidates, shares, range), ...(sets ? [combination(candidates, cells, sets)] : [])];
  });
  return [...Array.from(groups.values(), (cells) => distinct(candidates, cells)), ...others];
}
