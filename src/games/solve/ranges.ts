// What a formula may come to while its cells are known only to lie in ranges. False is 0, and true is 1.
import type { Term, TermOperator } from "../game-info.js";

export type Range = readonly [least: number, most: number];

const ANY: Range = [-(2 ** 31), 2 ** 31 - 1];

const isPoint = ([least, most]: Range): boolean => least === most;
const point = (value: number): Range => [value, value];
const truth = (isSure: boolean, isPossible: boolean): Range => [Number(isSure), Number(isPossible)];
const not = ([least, most]: Range): Range => [1 - most, 1 - least];
const less = (a: Range, b: Range): Range => truth(a[1] < b[0], a[0] < b[1]);
const equal = (a: Range, b: Range): Range => truth(a[0] === b[1] && a[1] === b[0], a[0] <= b[1] && b[0] <= a[1]);
const lower = (a: Range, b: Range): Range => [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
const higher = (a: Range, b: Range): Range => [Math.max(a[0], b[0]), Math.max(a[1], b[1])];

/** Integers have 32 bits, and wrap around as they do in play. */
function hull(...ends: number[]): Range {
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  return least === most ? point(least | 0) : least < ANY[0] || most > ANY[1] ? ANY : [least, most];
}

const corners = (a: Range, b: Range, apply: (x: number, y: number) => number): Range =>
  hull(apply(a[0], b[0]), apply(a[0], b[1]), apply(a[1], b[0]), apply(a[1], b[1]));

const mayBeZero = ([least, most]: Range): boolean => least <= 0 && most >= 0;

function remainder(a: Range, b: Range): Range {
  if (mayBeZero(b)) return ANY;
  if (isPoint(a) && isPoint(b)) return point((a[0] % b[0]) | 0);
  const largest = Math.max(-b[0], b[1]) - 1;
  return [a[0] < 0 ? -largest : 0, a[1] > 0 ? largest : 0];
}

const BINARY: Readonly<
  Record<Exclude<TermOperator, "abs" | "not" | "if" | "distinct">, (a: Range, b: Range) => Range>
> = {
  "+": (a, b) => hull(a[0] + b[0], a[1] + b[1]),
  "-": (a, b) => hull(a[0] - b[1], a[1] - b[0]),
  "*": (a, b) => (isPoint(a) && isPoint(b) ? point(Math.imul(a[0], b[0])) : corners(a, b, (x, y) => x * y)),
  div: (a, b) => (mayBeZero(b) ? ANY : corners(a, b, (x, y) => Math.trunc(x / y))),
  mod: remainder,
  min: lower,
  max: higher,
  and: lower,
  or: higher,
  "=": equal,
  "<>": (a, b) => not(equal(a, b)),
  "<": less,
  ">": (a, b) => less(b, a),
  "<=": (a, b) => not(less(b, a)),
  ">=": (a, b) => not(less(a, b)),
};

/** A single number once each cell's range is one, unless it divides by zero. */
export function rangeOf(term: Term, rangeOfCell: (cell: number) => Range): Range {
  if (typeof term !== "object") return point(Number(term));
  if ("cell" in term) return rangeOfCell(term.cell);
  const ranges = term.operands.map((operand) => rangeOf(operand, rangeOfCell));
  const [first, second, third] = ranges as [Range, Range, Range];
  switch (term.operator) {
    case "not":
      return not(first);
    case "abs":
      return hull(Math.abs(first[0]), Math.abs(first[1]), mayBeZero(first) ? 0 : Math.abs(first[0]));
    case "if":
      return first[0] === 1 ? second : first[1] === 0 ? third : hull(...second, ...third);
    case "distinct":
      return ranges.flatMap((a, index) => ranges.slice(0, index).map((b) => not(equal(a, b)))).reduce(lower, point(1));
    default:
      return ranges.reduce(BINARY[term.operator]);
  }
}

/** The value of a formula whose cells are all filled, or `NaN` if it divides by zero. */
export function valueWith(term: Term, valueOfCell: (cell: number) => number): number {
  const range = rangeOf(term, (cell) => point(valueOfCell(cell)));
  return isPoint(range) ? range[0] : Number.NaN;
}
