import type { EObject } from "../ecore/index.js";
import { Fingerprints } from "./fingerprints.js";
import type { Side } from "./side.js";

/** Objects of the first model, and objects of the second. */
export type Lists = readonly [readonly EObject[], readonly EObject[]];

/** What two objects must have in common. Objects with an undefined key are left alone. */
export type Key = (object: EObject) => unknown;

/** Which object of the first model is which of the second. */
export class Pairing {
  /** The paired objects of the first model, in the order in which they were found. */
  readonly found: EObject[] = [];
  readonly #fingerprints = new Map<Side, Fingerprints>();

  constructor(
    readonly first: Side,
    readonly second: Side,
  ) {}

  sideOf(object: EObject): Side {
    return this.first.has(object) ? this.first : this.second;
  }

  partnerOf(object: EObject): EObject | undefined {
    return this.sideOf(object).partnerOf(object);
  }

  inSecond(object: EObject): EObject | undefined {
    return this.first.has(object) ? this.first.partnerOf(object) : object;
  }

  unpaired(objects: readonly EObject[]): EObject[] {
    return objects.filter((object) => !this.partnerOf(object));
  }

  /** Those of the object's model. Where names settle everything, they are never made. */
  fingerprintsOf(object: EObject): Fingerprints {
    const side = this.sideOf(object);
    const prints = this.#fingerprints.get(side) ?? new Fingerprints(side);
    this.#fingerprints.set(side, prints);
    return prints;
  }

  /** Does nothing if either has a partner. */
  pair(a: EObject, b: EObject): void {
    if (this.first.partners[a.$mark] || this.second.partners[b.$mark]) return;
    this.first.partners[a.$mark] = b;
    this.second.partners[b.$mark] = a;
    this.found.push(a);
  }

  protected groups(objects: readonly EObject[], keyOf: Key): Map<unknown, EObject[]> {
    const groups = new Map<unknown, EObject[]>();
    for (const object of objects) {
      const key = keyOf(object);
      if (key !== undefined && !groups.get(key)?.push(object)) groups.set(key, [object]);
    }
    return groups;
  }

  /** The unpaired objects by their keys, with null for a key that several have. */
  #uniques(objects: readonly EObject[], keyOf: Key): Map<unknown, EObject | null> {
    const uniques = new Map<unknown, EObject | null>();
    for (const object of objects) {
      const key = this.partnerOf(object) ? undefined : keyOf(object);
      if (key !== undefined) uniques.set(key, uniques.has(key) ? null : object);
    }
    return uniques;
  }

  /** Pairs those whose key no other unpaired object of their list has. */
  pairUnique([first, second]: Lists, keyOf: Key, allows = (_a: EObject, _b: EObject): boolean => true): void {
    const lefts = this.#uniques(first, keyOf);
    if (lefts.size === 0) return;
    this.#uniques(second, keyOf).forEach((b, key) => {
      const a = lefts.get(key);
      if (a && b && allows(a, b)) this.pair(a, b);
    });
  }

  /** Pairs equal keys at both ends of the lists and next to pairs, so that one of many twins moves no other. */
  pairNeighbours(lists: Lists, keyOf: Key): void {
    for (const [first, second] of [lists, [lists[0].toReversed(), lists[1].toReversed()]] as Lists[]) {
      const places = new Map<unknown, number>(second.map((object, at) => [object, at]));
      let next = 0;
      for (const a of first) {
        const b = second[next];
        const key = b && !this.partnerOf(a) && !this.partnerOf(b) ? keyOf(a) : undefined;
        if (b && key !== undefined && key === keyOf(b)) this.pair(a, b);
        next = (places.get(this.partnerOf(a)) ?? -2) + 1;
      }
    }
  }

  /** Pairs the first with the first of each key, and so on. */
  pairInOrder([first, second]: Lists, keyOf: Key): void {
    const rights = this.groups(this.unpaired(second), keyOf);
    for (const [key, lefts] of this.groups(this.unpaired(first), keyOf)) {
      for (const [at, b] of rights.get(key)?.slice(0, lefts.length).entries() ?? []) this.pair(lefts[at] as EObject, b);
    }
  }
}
