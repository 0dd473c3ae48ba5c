// Finds the same object in two models: by ID, then by name and place, then by similarity.
import { displayName, type EObject, intrinsicId } from "../ecore/index.js";
import { type Key, type Lists, Pairing } from "./pairing.js";
import { counterpart, type Side, sameClass } from "./side.js";
import { pairAlikeAnywhere, pairAlikeIn } from "./similarity.js";

/** About how many pairs of objects a round may compare for similarity. Past that, only near neighbours are. */
const COMPARISONS = 100_000;
/** Each search of the whole model may uncover further moves within what it found. */
const SEARCHES = 4;

const reachAmong = (objects: number): number => Math.max(1, Math.floor(COMPARISONS / (2 * objects + 1)));

const byClassAndName: Key = (object) => {
  const name = displayName(object);
  return name === undefined ? undefined : `${object.$table.name} ${name}`;
};

/** To pair objects of equal content by their places and not by their links, passing over one that came or went. */
export interface Guess {
  readonly without?: EObject;
}

export class Matcher extends Pairing {
  /** How many of `found` have had their children matched. */
  #settled = 0;
  /** The lists that have members left over. */
  #open: Lists[] = [];
  /** The lists in which names did not settle everything. */
  readonly #doubtful: Lists[] = [];

  readonly #byContent: Key = (object) => this.fingerprintsOf(object).keyOf(object, "content");
  readonly #byLinks: Key = (object) => this.fingerprintsOf(object).keyOf(object, "links");
  readonly #byAll: Key = (object) => this.fingerprintsOf(object).keyOf(object, "all");

  constructor(
    first: Side,
    second: Side,
    readonly guess?: Guess,
  ) {
    super(first, second);
  }

  /** After `run`, the other ways to pair twins. */
  otherGuesses(): Guess[] {
    const twinsIn = (list: readonly EObject[]): EObject[] =>
      [...this.groups(list, this.#byContent).values()].filter(({ length }) => length > 1).flat();
    const withTwins = this.#doubtful.filter((lists) => lists.some((list) => twinsIn(list).length > 0));
    const surplus = withTwins.flatMap(([first, second]) =>
      first.length === second.length ? [] : twinsIn(first.length > second.length ? first : second),
    );
    return withTwins.length > 0 ? [{}, ...surplus.map((without) => ({ without }))] : [];
  }

  run(): void {
    const everything: Lists = [this.first.objects, this.second.objects];
    // IDs may be mere counters, which a tool hands out anew with each save.
    const isCredible = (a: EObject, b: EObject): boolean => sameClass(a, b) || displayName(a) === displayName(b);
    this.pairUnique(everything, (object) => object.$id ?? undefined, isCredible);
    this.pairUnique(everything, intrinsicId, isCredible);
    this.#matchList([this.first.resource.roots, this.second.resource.roots]);
    this.#settle();
    for (let search = 0, before = -1; search < SEARCHES && before < this.found.length; search++) {
      before = this.found.length;
      this.#matchMoved([this.unpaired(everything[0]), this.unpaired(everything[1])]);
      this.#settle();
    }
  }

  /** Works down from all pairs, until no list of two paired objects has anything left to pair. */
  #settle(): void {
    do {
      for (; this.#settled < this.found.length; this.#settled++)
        this.#matchChildren(this.found[this.#settled] as EObject);
      const open = this.#open.splice(0);
      const leftovers: Lists = [
        open.flatMap(([first]) => this.unpaired(first)),
        open.flatMap(([, second]) => this.unpaired(second)),
      ];
      // A name that turns up elsewhere has moved, even if something similar took its place.
      if (this.#shareAName(leftovers)) this.pairUnique(leftovers, byClassAndName);
      for (const lists of open) pairAlikeIn(this, lists, reachAmong(leftovers[0].length));
    } while (this.#settled < this.found.length);
  }

  #matchChildren(a: EObject): void {
    const b = this.first.partnerOf(a) as EObject;
    for (const list of this.first.shapeOf(a).lists) {
      this.#matchList([this.first.childrenOf(a, list), this.second.childrenOf(b, counterpart(list, a, b))]);
    }
  }

  #matchList(lists: Lists): void {
    const [first, second] = lists;
    if (first.length + second.length === 0) return;
    const isOpen = (list: readonly EObject[]): boolean => list.some((object) => !this.partnerOf(object));
    this.#pairNamesakes(lists);
    const steps = isOpen(first) && isOpen(second) && this.#shareAName(lists) ? this.#steps : [];
    for (const step of steps) {
      step(lists);
      if (!isOpen(first) || !isOpen(second)) break;
    }
    if (isOpen(first) || isOpen(second)) this.#open.push(lists);
  }

  /** Nearly all lists have the same names in the same places. */
  #pairNamesakes([first, second]: Lists): void {
    if (first.length !== second.length) return;
    const names = new Set<string>();
    const isSame = (a: EObject, at: number): boolean => {
      const name = displayName(a);
      const b = second[at] as EObject;
      return name !== undefined && name === displayName(b) && sameClass(a, b) && names.add(name).size > at;
    };
    if (first.every(isSame))
      for (let at = 0; at < first.length; at++) this.pair(first[at] as EObject, second[at] as EObject);
  }

  /** To have no name counts as one. Where all names differ, so does all content, and fingerprints are of no use. */
  #shareAName([first, second]: Lists): boolean {
    const names = new Set(this.unpaired(first).map(displayName));
    return second.some((object) => !this.partnerOf(object) && names.has(displayName(object)));
  }

  readonly #steps: readonly ((lists: Lists) => void)[] = [
    (lists) => this.pairUnique(lists, displayName, sameClass),
    (lists) => this.pairUnique(lists, byClassAndName),
    (lists) => this.#pairEqual(lists),
    (lists) => this.pairNeighbours(lists, byClassAndName),
    (lists) => this.pairInOrder(lists, byClassAndName),
    (lists) => this.pairUnique(lists, displayName),
  ];

  #pairEqual(lists: Lists): void {
    if (!this.#shareAName(lists)) return;
    const [first, second] = lists;
    this.#doubtful.push(lists);
    if (this.guess) {
      const stays = (object: EObject): boolean => object !== this.guess?.without;
      this.pairNeighbours([first.filter(stays), second.filter(stays)], this.#byContent);
    }
    if (
      first.length === second.length &&
      first.every((a, at) => this.#byAll(a) === this.#byAll(second[at] as EObject))
    ) {
      for (const [at, a] of first.entries()) this.pair(a, second[at] as EObject);
      if (this.unpaired(first).length === 0) return;
    }
    this.pairUnique(lists, this.#byAll);
    this.pairNeighbours(lists, this.#byAll);
    this.pairUnique(lists, this.#byLinks);
    this.pairNeighbours(lists, this.#byLinks);
    this.pairInOrder(lists, this.#byAll);
    this.pairInOrder(lists, this.#byLinks);
    this.pairNeighbours(lists, this.#byContent);
    this.pairUnique(lists, this.#byContent);
  }

  #matchMoved(leftovers: Lists): void {
    if (leftovers.some(({ length }) => length === 0)) return;
    const isTop = (object: EObject): boolean => {
      const parent = this.sideOf(object).parentOf(object);
      return !parent || this.partnerOf(parent) !== undefined;
    };
    const tops: Lists = [leftovers[0].filter(isTop), leftovers[1].filter(isTop)];
    // What a deleted object and a new one both happen to hold has not moved.
    const known = new Set(tops.flat());
    const isPlausible = (a: EObject, b: EObject): boolean => known.has(a) || known.has(b);
    this.pairUnique(leftovers, this.#byLinks, isPlausible);
    this.pairUnique(leftovers, byClassAndName, isPlausible);
    this.pairInOrder(tops, (object) => (displayName(object) === undefined ? undefined : this.#byLinks(object)));
    pairAlikeAnywhere(this, tops, reachAmong(tops[0].length));
  }
}
