import { count } from "../../diagnostics/index.js";
import { checkSize, spend } from "../limits.js";
import { Collection, pushFlat } from "../values/collection.js";
import { equal, type Key, keyOf } from "../values/equality.js";
import { isNumeric, type Numeric } from "../values/numbers.js";
import { briefly } from "../values/print.js";
import { isOfType, type Type, typeFromValue } from "../values/types.js";
import { Invalid, Tuple, type Value } from "../values/value.js";
import { isExactly } from "./any-operations.js";
import type { Operations } from "./library.js";
import { add } from "./number-operations.js";
import { compare } from "./ordering.js";

function outside(self: Collection, places: string): Invalid {
  return new Invalid(
    self.size === 0 ? `the ${self.kind} is empty` : `a collection of ${count(self.size, "member")} has no ${places}`,
  );
}

function at(self: Collection, place: number): Value {
  return place >= 1 && place <= self.size ? (self.at(place - 1) as Value) : outside(self, `place ${place}`);
}

function slice(self: Collection, first: number, last: number): Value {
  if (first < 1 || first > last || last > self.size) return outside(self, `places ${first} to ${last}`);
  spend(last - first);
  return new Collection(self.kind, self.items.slice(first - 1, last));
}

const excluding = (self: Collection, value: Value): Collection => self.filter((item) => !equal(item, value));
const excludingAll = (self: Collection, others: Collection): Collection => self.filter((item) => !others.has(item));

/** In an OrderedSet, a member that is there already moves to the end. */
function appendAll(self: Collection, others: Collection): Collection {
  const repeats = self.isUnique && others.items.some((item) => self.has(item));
  return (repeats ? excludingAll(self, others) : self).plus(others.items);
}

function insertAt(self: Collection, place: number, value: Value): Value {
  const rest = self.isUnique ? excluding(self, value) : self;
  if (place < 1 || place > rest.size + 1) return outside(rest, `place ${place}`);
  return Collection.of(self.kind, rest.items.toSpliced(place - 1, 0, value));
}

function intersection(self: Collection, other: Collection): Collection {
  if (self.isUnique || other.isUnique) return self.filter((item) => other.has(item)).as("Set");
  const left = new Map<Key, number>();
  for (const key of other.items.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  const takesOne = (key: Key, copies = left.get(key) ?? 0): boolean => copies > 0 && !!left.set(key, copies - 1);
  return self.filter((item) => takesOne(keyOf(item))).as("Bag");
}

function product(self: Collection, other: Collection): Collection {
  checkSize(self.size * other.size);
  const pair = (first: Value, second: Value): Tuple => new Tuple(new Map(Object.entries({ first, second })));
  spend(20 * self.size * other.size);
  const seconds = other.as("Set").items;
  return new Collection(
    "Set",
    self.as("Set").items.flatMap((first) => seconds.map((second) => pair(first, second))),
  );
}

function flatten(self: Collection): Collection {
  const items: Value[] = [];
  pushFlat(items, self);
  return Collection.of(self.kind, items);
}

export function overNumbers(self: Collection, combine: (a: Numeric, b: Numeric) => Numeric, ifEmpty: Value): Value {
  spend(self.size);
  const odd = self.items.find((item) => !isNumeric(item));
  if (odd !== undefined) return new Invalid(`the member ${briefly(odd)} is no number`);
  return self.size === 0 ? ifEmpty : (self.items as Numeric[]).reduce(combine);
}

function extreme(sign: number): (self: Collection) => Value {
  return (self) => overNumbers(self, (a, b) => (sign * compare(b, a) > 0 ? b : a), outside(self, ""));
}

export function collectionOperations(): Operations {
  return {
    "Collection.size(): Integer": (self: Collection) => self.size,
    "Collection.isEmpty(): Boolean": (self: Collection) => self.size === 0,
    "Collection.notEmpty(): Boolean": (self: Collection) => self.size > 0,
    "Collection.includes(OclAny): Boolean": (self: Collection, value: Value) => self.has(value),
    "Collection.excludes(OclAny): Boolean": (self: Collection, value: Value) => !self.has(value),
    "Collection.includesAll(Collection(U)): Boolean": (self: Collection, other: Collection) =>
      excludingAll(other, self).size === 0,
    "Collection.excludesAll(Collection(U)): Boolean": (self: Collection, other: Collection) =>
      excludingAll(other, self).size === other.size,
    "Collection.count(OclAny): Integer": (self: Collection, value: Value) => self.size - excluding(self, value).size,
    "Collection.including(T): Self(T)": (self: Collection, value: Value) => self.plus([value]),
    "Collection.includingAll(Collection(T)): Self(T)": (self: Collection, other: Collection) => self.plus(other.items),
    "Collection.excluding(OclAny): Self(T)": excluding,
    "Collection.excludingAll(Collection(U)): Self(T)": excludingAll,
    "Collection.union(Collection(T)): Bag(T)": (self: Collection, other: Collection) =>
      self.as("Bag").plus(other.items),
    "Collection.intersection(Unique(U)): Set(T)": intersection,
    "Collection.intersection(Collection(U)): Bag(T)": intersection,
    "Collection.product(Collection(U)): Set(Pair(T, U))": product,
    "Collection.flatten(): Self(Leaf(T))": flatten,
    "Collection.sum(): Number(T)": (self: Collection) => overNumbers(self, add, 0),
    "Collection.max(): Number(T)": extreme(1),
    "Collection.min(): Number(T)": extreme(-1),
    "Collection.selectByKind(OclType(U)): Self(U)": (self: Collection, value: Value) => {
      const type = typeFromValue(value) as Type;
      return self.filter((item) => item !== null && isOfType(item, type));
    },
    "Collection.selectByType(OclType(U)): Self(U)": (self: Collection, type: Value) =>
      self.filter((item) => isExactly(item, type)),
    "Collection.asSet(): Set(T)": (self: Collection) => self.as("Set"),
    "Collection.asOrderedSet(): OrderedSet(T)": (self: Collection) => self.as("OrderedSet"),
    "Collection.asBag(): Bag(T)": (self: Collection) => self.as("Bag"),
    "Collection.asSequence(): Sequence(T)": (self: Collection) => self.as("Sequence"),

    "Unique.union(Unique(T)): Set(T)": (self: Collection, other: Collection) => self.as("Set").plus(other.items),
    "Unique.intersection(Collection(U)): Set(T)": intersection,
    "Unique.-(Unique(U)): Self(T)": excludingAll,
    "Unique.symmetricDifference(Unique(T)): Set(T)": (self: Collection, other: Collection) =>
      excludingAll(self, other).as("Set").plus(excludingAll(other, self).items),

    "Ordered.at(Integer): T": at,
    "Ordered.first(): T": (self: Collection) => at(self, 1),
    "Ordered.last(): T": (self: Collection) => at(self, self.size),
    "Ordered.indexOf(OclAny): Integer": (self: Collection, value: Value) =>
      self.indexOf(value) + 1 || new Invalid(`${briefly(value)} is not in the ${self.kind}`),
    "Ordered.append(T): Self(T)": (self: Collection, value: Value) =>
      appendAll(self, new Collection("Sequence", [value])),
    "Ordered.appendAll(Ordered(T)): Self(T)": appendAll,
    "Ordered.prepend(T): Self(T)": (self: Collection, value: Value) => insertAt(self, 1, value),
    "Ordered.prependAll(Ordered(T)): Self(T)": (self: Collection, other: Collection) =>
      Collection.of(self.kind, other.items.concat(self.items)),
    "Ordered.insertAt(Integer, T): Self(T)": insertAt,
    "Ordered.reverse(): Self(T)": (self: Collection) => Collection.of(self.kind, self.items.toReversed()),
    "Sequence.subSequence(Integer, Integer): Self(T)": slice,
    "OrderedSet.subOrderedSet(Integer, Integer): Self(T)": slice,
  };
}
