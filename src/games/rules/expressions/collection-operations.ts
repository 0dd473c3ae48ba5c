import { and, binary, type Code, equal, int, known, not, plus } from "../code/build.js";
import type { Emitter } from "../code/emitter.js";
import {
  checkComparable,
  countOf,
  every,
  extreme,
  firstOf,
  includes,
  isEmpty,
  same,
  sizeOf,
  type Test,
  total,
} from "../values/aggregates.js";
import { indexed, list, withoutRepeats } from "../values/collections.js";
import { asCollection, concatenated, filtered, flattened, reversed, stretch, without } from "../values/derived.js";
import { lastGiven } from "../values/pick.js";
import { type CollectionKind, hasNoRepeats, isOrdered } from "../values/types.js";
import { asScalar, boolean, type Collection, integer, noneOf, type Value } from "../values/value.js";

/** Its own number of parameters says how many arguments it takes. */
type Operation = (out: Emitter, source: Collection, ...given: Value[]) => Value;

const number: Test = (value) => asScalar(value, "Integer").code;

/** The item at a place from 1, or the type's none. */
function itemAt(out: Emitter, source: Collection, place: Code): Value {
  const only = known(place);
  if (source.items && only !== undefined) return source.items[only - 1] ?? noneOf(source.type.item);
  const whole = indexed(out, source);
  const isInside = and(binary(place, ">=", 1), binary(place, "<=", whole.size()));
  return lastGiven(out, source.type.item, (give) => out.when(isInside, () => give(whole.at(binary(place, "-", 1)))));
}

function lastOf(out: Emitter, source: Collection): Value {
  if (source.items) return source.items.at(-1) ?? noneOf(source.type.item);
  return lastGiven(out, source.type.item, (give) => source.each(give));
}

/** From 1, and 0 for an item that is not there. */
function indexOf(out: Emitter, source: Collection, wanted: Value): Code {
  const verdicts = out.attempt(() => source.items?.map((item) => known(same(out, item, wanted))));
  if (verdicts && !verdicts.includes(undefined)) return int(verdicts.indexOf(1) + 1);
  const [place, found] = [out.variable("place", 0), out.variable("found", 0)];
  source.each((item) => {
    out.assign(place, plus(place, 1));
    out.when(equal(found, 0), () => out.when(same(out, item, wanted), () => out.assign(found, place)));
  });
  return found;
}

function union(out: Emitter, source: Collection, other: Collection): Collection {
  const areSets = hasNoRepeats(source.type) && hasNoRepeats(other.type);
  const kind = areSets || !hasNoRepeats(source.type) ? source.type.kind : isOrdered(source.type) ? "Sequence" : "Bag";
  return concatenated(out, kind, [source, other]);
}

function converted(kind: CollectionKind): Operation {
  return (out, source) => {
    const type = { kind, item: source.type.item };
    return hasNoRepeats(type) ? withoutRepeats(out, source, kind) : { ...source, type, picked: undefined };
  };
}

const alone = (out: Emitter, item: Value): Collection => list(out, "Sequence", [item]);
const appended: Operation = (out, source, item) => concatenated(out, source.type.kind, [source, alone(out, item)]);

export const COLLECTION_OPERATIONS = new Map<string, Operation>([
  ["size", (out, source) => integer(sizeOf(out, source))],
  ["isEmpty", (out, source) => boolean(isEmpty(out, source))],
  ["notEmpty", (out, source) => boolean(not(isEmpty(out, source)))],
  ["includes", (out, source, item) => boolean(includes(out, source, item))],
  ["excludes", (out, source, item) => boolean(not(includes(out, source, item)))],
  [
    "includesAll",
    (out, source, other) => boolean(every(out, asCollection(out, other), (item) => includes(out, source, item))),
  ],
  [
    "excludesAll",
    (out, source, other) => boolean(every(out, asCollection(out, other), (item) => not(includes(out, source, item)))),
  ],
  ["count", (out, source, item) => integer(countOf(out, source, item))],
  ["sum", (out, source) => integer(total(out, source, number))],
  ["min", (out, source) => integer(extreme(out, source, "min", number))],
  ["max", (out, source) => integer(extreme(out, source, "max", number))],
  ["first", (out, source) => firstOf(out, source)],
  ["last", lastOf],
  ["at", (out, source, place) => itemAt(out, source, number(place))],
  ["indexOf", (out, source, item) => integer(indexOf(out, source, item))],
  ["union", (out, source, other) => union(out, source, asCollection(out, other))],
  [
    "intersection",
    (out, source, other) => filtered(out, source, (item) => includes(out, asCollection(out, other), item)),
  ],
  [
    "symmetricDifference",
    (out, source, other) => {
      const second = asCollection(out, other);
      return concatenated(out, "Set", [without(out, source, second), without(out, second, source)]);
    },
  ],
  ["including", appended],
  ["append", appended],
  ["prepend", (out, source, item) => concatenated(out, source.type.kind, [alone(out, item), source])],
  ["includingAll", (out, source, other) => concatenated(out, source.type.kind, [source, asCollection(out, other)])],
  [
    "excluding",
    (out, source, item) => {
      checkComparable(source.type.item, item.type);
      return filtered(out, source, (one) => not(same(out, one, item)));
    },
  ],
  ["excludingAll", (out, source, other) => without(out, source, asCollection(out, other))],
  ["reverse", reversed],
  ["subSequence", (out, source, first, last) => stretch(out, source, number(first), number(last))],
  ["subOrderedSet", (out, source, first, last) => stretch(out, source, number(first), number(last))],
  ["flatten", flattened],
  ["asSet", converted("Set")],
  ["asOrderedSet", converted("OrderedSet")],
  ["asBag", converted("Bag")],
  ["asSequence", converted("Sequence")],
]);
