// Each propagator takes away candidates that its constraint rules out, and is exact once its cells are filled.

import type { Term } from "../game-info.js";
import { cellsIn } from "../terms.js";
import { bitCount, type Candidates } from "./candidates.js";
import { type Range, rangeOf } from "./ranges.js";

export interface Propagator {
  readonly cells: readonly number[];
  /** Every value must stand on one of the cells. */
  readonly usesAllValues?: boolean;
  /** Gives false if the constraint cannot be met. It runs again whenever one of its cells changes. */
  prune(): boolean;
}

/** A filled cell's value leaves the others. With no value to spare, one that has a single place goes there. */
export function distinct(candidates: Candidates, cells: readonly number[]): Propagator {
  const { width, sizes, values } = candidates;
  const lonely = new Int32Array(width);
  const prune = (): boolean => {
    let available = 0;
    for (let word = 0; word < width; word++) {
      let taken = 0;
      let once = 0;
      let twice = 0;
      for (const cell of cells) {
        const bits = candidates.word(cell, word);
        twice |= once & bits;
        once |= bits;
        if (sizes[cell] !== 1) continue;
        if (taken & bits) return false;
        taken |= bits;
      }
      available += bitCount(once);
      lonely[word] = once & ~twice & ~taken;
      if (taken & twice)
        for (const cell of cells) if (sizes[cell] !== 1 && !candidates.keep(cell, word, ~taken)) return false;
    }
    if (available !== cells.length) return available > cells.length;
    for (let word = 0; word < width; word++) {
      if (lonely[word] === 0) continue;
      for (const cell of cells) {
        const bits = candidates.word(cell, word) & (lonely[word] as number);
        if (bits !== 0 && !candidates.fix(cell, 32 * word + 31 - Math.clz32(bits))) return false;
      }
    }
    return true;
  };
  return { cells, usesAllValues: cells.length === values.length, prune };
}

/** For each cell, what each of its values adds to a sum. A count is a sum of ones and zeros. */
export type Shares = ReadonlyMap<number, readonly number[]>;

export function sum(candidates: Candidates, shares: Shares, [least, most]: Range): Propagator {
  const parts = Array.from(shares, ([cell, share]) => ({ cell, share, low: 0, high: 0 }));
  const prune = (): boolean => {
    let [low, high] = [0, 0];
    for (const part of parts) {
      part.low = Number.POSITIVE_INFINITY;
      part.high = Number.NEGATIVE_INFINITY;
      for (let value = candidates.next(part.cell); value >= 0; value = candidates.next(part.cell, value + 1)) {
        part.low = Math.min(part.low, part.share[value] as number);
        part.high = Math.max(part.high, part.share[value] as number);
      }
      low += part.low;
      high += part.high;
    }
    if (low > most || high < least) return false;
    return parts.every((part) => {
      const [from, to] = [least - high + part.high, most - low + part.low];
      const fits = (value: number): boolean =>
        (part.share[value] as number) >= from && (part.share[value] as number) <= to;
      return (part.low >= from && part.high <= to) || candidates.filter(part.cell, fits);
    });
  };
  return { cells: [...shares.keys()], prune };
}

/** Cells that differ hold one of some sets of values, each a word of bits. */
export function combination(candidates: Candidates, cells: readonly number[], sets: readonly number[]): Propagator {
  const prune = (): boolean => {
    let possible = 0;
    for (const set of sets) {
      let covered = 0;
      for (const cell of cells) covered |= candidates.word(cell, 0) & set;
      if (covered === set && cells.every((cell) => candidates.word(cell, 0) & set)) possible |= set;
    }
    return cells.every((cell) => candidates.keep(cell, 0, possible));
  };
  return { cells, prune };
}

/** A test of one or two cells, seen from one: for each of its values, the bit set of the other's that pass. */
export interface Relation {
  readonly cell: number;
  readonly other: number;
  readonly partners: Int32Array;
}

/** One of some tests must pass, each given from the side of each of its cells. Only a cell in all that still can is pruned. */
export function alternatives(candidates: Candidates, tests: readonly (readonly Relation[])[]): Propagator {
  const { width, bits } = candidates;
  const passes = ({ other, partners }: Relation, value: number): boolean => {
    for (let word = 0; word < width; word++)
      if ((partners[value * width + word] as number) & (bits[other * width + word] as number)) return true;
    return false;
  };
  const canPass = (relation: Relation): boolean => {
    for (let value = candidates.next(relation.cell); value >= 0; value = candidates.next(relation.cell, value + 1))
      if (passes(relation, value)) return true;
    return false;
  };
  const pruneCell = (cell: number, open: readonly (readonly Relation[])[]): boolean => {
    const relations: Relation[] = [];
    for (const sides of open) {
      const side = sides[0]?.cell === cell ? sides[0] : sides[1];
      if (side?.cell !== cell) return true;
      relations.push(side);
    }
    return candidates.filter(cell, (value) => {
      for (const relation of relations) if (passes(relation, value)) return true;
      return false;
    });
  };
  const prune = (): boolean => {
    const open = tests.filter((sides) => canPass(sides[0] as Relation));
    return open[0]?.every(({ cell }) => pruneCell(cell, open)) ?? false;
  };
  return { cells: [...new Set(tests.flat().map(({ cell }) => cell))], prune };
}

/** Any formula: a value goes if it makes the formula false wherever in their ranges the other cells lie. */
export function general(candidates: Candidates, term: Term): Propagator {
  const { values, sizes } = candidates;
  const cells = cellsIn(term);
  const ranges = new Map<number, Range>();
  const truth = (): Range => rangeOf(term, (cell) => ranges.get(cell) as Range);
  const prune = (): boolean => {
    for (const cell of cells) {
      const left = values.filter((_, value) => candidates.has(cell, value));
      ranges.set(cell, [Math.min(...left), Math.max(...left)]);
    }
    const [isSure, isPossible] = truth();
    const blanks = cells.filter((cell) => sizes[cell] !== 1);
    if (isSure === isPossible || blanks.length === 0) return isSure === 1;
    return blanks.every((cell) => {
      const whole = ranges.get(cell) as Range;
      const isLeft = candidates.filter(cell, (value) => {
        ranges.set(cell, [values[value] as number, values[value] as number]);
        return truth()[1] === 1;
      });
      ranges.set(cell, whole);
      return isLeft;
    });
  };
  return { cells, prune };
}
