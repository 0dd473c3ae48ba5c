import { checkSize, spend } from "../limits.js";
import { equal, type Key, keyOf } from "./equality.js";
import type { Value } from "./value.js";

export const COLLECTION_KINDS = ["Set", "OrderedSet", "Bag", "Sequence"] as const;
export const COLLECTION_NAMES = [...COLLECTION_KINDS, "Collection"] as const;
export type CollectionKind = (typeof COLLECTION_KINDS)[number];

export function isOrderedKind(kind: string): boolean {
  return kind === "Sequence" || kind === "OrderedSet";
}

export function isUniqueKind(kind: string): boolean {
  return kind === "Set" || kind === "OrderedSet";
}

export function kindOf(isOrdered: boolean, isUnique: boolean): CollectionKind {
  return isOrdered ? (isUnique ? "OrderedSet" : "Sequence") : isUnique ? "Set" : "Bag";
}

/** Up to this size, searching is faster than hashing. */
const SMALL = 8;

/** Members that several collections share: each sees the first so many. */
interface Run {
  readonly members: Value[];
  /** Where each key first occurs. */
  places?: Map<Key, number>;
}

function placesIn(members: readonly Value[]): Map<Key, number> {
  spend(4 * members.length);
  const places = new Map<Key, number>();
  for (let index = members.length - 1; index >= 0; index--) places.set(keyOf(members[index] as Value), index);
  return places;
}

function withoutRepeats(items: readonly Value[]): readonly Value[] {
  if (items.length < 2) return items;
  spend(4 * items.length);
  const seen = new Set<Key>();
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
}

/** Immutable. Every kind keeps its members in the order in which they came. */
export class Collection {
  readonly size: number;
  #items: readonly Value[] | undefined;
  #run: Run | undefined;
  #places: Map<Key, number> | undefined;
  #wasSearched = false;

  /** Takes `items` as they are: they must not change, nor repeat in a unique kind. */
  constructor(
    readonly kind: CollectionKind,
    items: readonly Value[],
  ) {
    this.size = items.length;
    this.#items = items;
  }

  /** Drops the repeats that a unique kind cannot hold. */
  static of(kind: CollectionKind, items: readonly Value[]): Collection {
    checkSize(items.length);
    spend(items.length);
    return new Collection(kind, isUniqueKind(kind) ? withoutRepeats(items) : items);
  }

  get isOrdered(): boolean {
    return isOrderedKind(this.kind);
  }

  get isUnique(): boolean {
    return isUniqueKind(this.kind);
  }

  get items(): readonly Value[] {
    if (!this.#items) spend(this.size);
    this.#items ??= (this.#run as Run).members.slice(0, this.size);
    return this.#items;
  }

  /** Counted from 0. */
  at(index: number): Value | undefined {
    return index < this.size ? (this.#items ?? (this.#run as Run).members)[index] : undefined;
  }

  has(value: Value): boolean {
    return this.indexOf(value) >= 0;
  }

  /** Counted from 0; -1 if absent. A collection is hashed when it is searched a second time. */
  indexOf(value: Value): number {
    const run = this.#run;
    if (this.size <= SMALL || !(run || this.#wasSearched)) {
      this.#wasSearched = true;
      spend(this.size);
      return this.items.findIndex((item) => equal(item, value));
    }
    if (run) run.places ??= placesIn(run.members);
    else this.#places ??= placesIn(this.items);
    const place = (run?.places ?? this.#places)?.get(keyOf(value)) ?? -1;
    return place < this.size ? place : -1;
  }

  /** With `added` at the end. Repeated on its own result, as `iterate` does, this costs only what is added. */
  plus(added: readonly Value[]): Collection {
    spend(added.length);
    const isLatest = this.#run?.members.length === this.size;
    if (!isLatest) spend(this.size);
    const run: Run = isLatest ? (this.#run as Run) : { members: this.items.slice() };
    if (this.isUnique) run.places ??= placesIn(run.members);
    checkSize(this.size + (this.isUnique ? 0 : added.length));
    for (const value of added) {
      const key = run.places && keyOf(value);
      const isNew = key === undefined || !run.places?.has(key);
      if (isNew && key !== undefined) run.places?.set(key, run.members.length);
      if (isNew || !this.isUnique) run.members.push(value);
    }
    const grown = new Collection(this.kind, run.members);
    grown.#items = undefined;
    grown.#run = run;
    return grown;
  }

  /** The members that pass, in a collection of the same kind. */
  filter(passes: (item: Value) => boolean): Collection {
    spend(this.size);
    return new Collection(this.kind, this.items.filter(passes));
  }

  as(kind: CollectionKind): Collection {
    if (kind === this.kind) return this;
    return this.isUnique ? new Collection(kind, this.items) : Collection.of(kind, this.items);
  }
}

/** Adds `value` to `items`, or if it is a collection, all that it holds at any depth. */
export function pushFlat(items: Value[], value: Value): void {
  if (!(value instanceof Collection)) items.push(value);
  else {
    spend(value.size);
    checkSize(items.length + value.size);
    for (const item of value.items) pushFlat(items, item);
  }
}
