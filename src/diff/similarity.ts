// Pairs the objects that are left when IDs, names and equal content have had their turn.
import { displayName, type EObject, nameSlotOf, type Slot } from "../ecore/index.js";
import type { Lists, Pairing } from "./pairing.js";
import { letterPairs, shared } from "./sequences.js";
import { sameClass } from "./side.js";

interface Candidate {
  readonly object: EObject;
  readonly isNamed: boolean;
  readonly traits: Int32Array;
  readonly letters: Int32Array;
  /** The nearest objects before and after it that stay in the list, as objects of the second model. */
  readonly neighbours: readonly [EObject | undefined, EObject | undefined];
}

/** The least likeness, from 0 to 1, at which one object is taken for an edit of another. */
const THRESHOLDS = { unnamedInPlace: 0.1, inPlace: 0.5, inList: 0.7, elsewhere: 0.8, spelling: 0.75 };

function candidate(pairing: Pairing, object: EObject, neighbours: Candidate["neighbours"]): Candidate {
  const prints = pairing.fingerprintsOf(object);
  const name = displayName(object);
  let text = name ?? "";
  if (name === undefined) {
    prints.eachValue(object, (_, value) => {
      if (typeof value === "string") text += value;
    });
  }
  const traits = prints.traitsOf(object, (other) => pairing.partnerOf(other) && pairing.inSecond(other)?.$mark);
  return { object, isNamed: name !== undefined, traits, letters: letterPairs(text), neighbours };
}

function spelling(a: Candidate, b: Candidate): number {
  return (2 * shared(a.letters, b.letters)) / (a.letters.length + b.letters.length || 1);
}

function likeness(a: Candidate, b: Candidate, isInPlace: boolean): number {
  return (
    (2 * shared(a.traits, b.traits) + 2 * spelling(a, b) + Number(isInPlace)) / (a.traits.length + b.traits.length + 3)
  );
}

/** Each object is compared with the `reach` others on both sides of where it would be expected. The best pairs win. */
function pairBest(
  pairing: Pairing,
  [lefts, rights]: readonly [Candidate[], Candidate[]],
  reach: number,
  scoreOf: (a: Candidate, b: Candidate) => number | undefined,
): void {
  const firstAfter = new Map(rights.map((right, index) => [right.neighbours[0], index] as const).reverse());
  const found: { a: EObject; b: EObject; score: number }[] = [];
  let expected = -1;
  lefts.forEach((left, index) => {
    const startsGap = index === 0 || left.neighbours[0] !== lefts[index - 1]?.neighbours[0];
    expected = Math.min(
      rights.length - 1,
      (startsGap ? firstAfter.get(left.neighbours[0]) : undefined) ?? expected + 1,
    );
    for (let at = Math.max(0, expected - reach); at <= Math.min(rights.length - 1, expected + reach); at++) {
      const right = rights[at] as Candidate;
      const score = sameClass(left.object, right.object) ? scoreOf(left, right) : undefined;
      // Of equally good ones, the nearest to its old place wins.
      if (score !== undefined)
        found.push({ a: left.object, b: right.object, score: score - Math.abs(at - expected) / 1e4 });
    }
  });
  for (const { a, b } of found.sort((x, y) => y.score - x.score)) pairing.pair(a, b);
}

function candidatesIn(pairing: Pairing, list: readonly EObject[], other: readonly EObject[]): Candidate[] {
  const members = new Set<unknown>(other);
  const stays = (object: EObject): boolean => members.has(pairing.partnerOf(object));
  const nearest = (objects: readonly EObject[]): (EObject | undefined)[] => {
    let last: EObject | undefined;
    return objects.map((object) => {
      if (stays(object)) last = pairing.inSecond(object);
      return last;
    });
  };
  const [before, after] = [nearest(list), nearest(list.toReversed()).reverse()];
  return list.flatMap((object, at) =>
    pairing.partnerOf(object) ? [] : [candidate(pairing, object, [before[at], after[at]])],
  );
}

/** A list this long, whose members are all as they were but for their names, is not so by chance. */
const FEWEST_RENAMED = 3;

/** Whether the two have the same attributes but for the name, and as many links and children. */
function isRenamed({ first }: Pairing, a: EObject, b: EObject): boolean {
  if (a.$table !== b.$table || displayName(a) === undefined) return false;
  const name = nameSlotOf(a.$table);
  const { values, lists } = first.shapeOf(a);
  const isSame = (slot: Slot): boolean => {
    const x = a.$values[slot.index];
    const y = b.$values[slot.index];
    if (x === y || slot === name) return true;
    if (slot.many) return ((x as unknown[] | undefined)?.length ?? 0) === ((y as unknown[] | undefined)?.length ?? 0);
    return slot.isReference && !x === !y;
  };
  return values.every(isSame) && lists.every(isSame);
}

/** Finds the objects that were edited, or renamed, within one list. */
export function pairAlikeIn(pairing: Pairing, [first, second]: Lists, reach: number): void {
  const [lefts, rights] = [pairing.unpaired(first), pairing.unpaired(second)];
  const [left, right] = [lefts[0], rights[0]];
  if (!left || !right) return;
  const isOnly = first.length === 1 && second.length === 1 && sameClass(left, right);
  if (isOnly && (left.$resource || displayName(left) === undefined)) {
    pairing.pair(left, right);
    return;
  }
  const isAllNew = lefts.length === first.length && rights.length === second.length && first.length === second.length;
  if (
    isAllNew &&
    first.length >= FEWEST_RENAMED &&
    first.every((a, at) => isRenamed(pairing, a, second[at] as EObject))
  ) {
    for (let at = 0; at < first.length; at++) pairing.pair(first[at] as EObject, second[at] as EObject);
    return;
  }
  pairBest(pairing, [candidatesIn(pairing, first, second), candidatesIn(pairing, second, first)], reach, (a, b) => {
    const isInPlace = a.neighbours[0] === b.neighbours[0] || a.neighbours[1] === b.neighbours[1];
    const score = likeness(a, b, isInPlace);
    // Where all names were given another style, what an object holds tells nothing, but its own name still does.
    const isRestyled = a.isNamed && a.traits.length === b.traits.length && spelling(a, b) >= THRESHOLDS.spelling;
    if (isInPlace && isRestyled) return Math.max(score, THRESHOLDS.inPlace);
    const inPlace = a.isNamed && b.isNamed ? THRESHOLDS.inPlace : THRESHOLDS.unnamedInPlace;
    return score >= (isInPlace ? inPlace : THRESHOLDS.inList) ? score : undefined;
  });
  // One far move in a list whose members were all edited leaves none of them its neighbours.
  for (const [at, a] of first.entries()) {
    const b = second[at];
    if (b && sameClass(a, b) && displayName(a) === undefined && displayName(b) === undefined) pairing.pair(a, b);
  }
}

/** Finds the objects that were both moved and edited. */
export function pairAlikeAnywhere(pairing: Pairing, [first, second]: Lists, reach: number): void {
  const candidates = (list: readonly EObject[]): Candidate[] =>
    pairing.unpaired(list).map((object) => candidate(pairing, object, [undefined, undefined]));
  pairBest(pairing, [candidates(first), candidates(second)], reach, (a, b) => {
    const score = likeness(a, b, false);
    return score >= THRESHOLDS.elsewhere ? score : undefined;
  });
}
