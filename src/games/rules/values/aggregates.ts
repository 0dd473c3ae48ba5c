// The questions that a collection is asked.
import {
  and,
  binary,
  builtin,
  type Code,
  call,
  conditional,
  equal,
  FALSE,
  int,
  known,
  not,
  or,
  plus,
  TRUE,
} from "../code/build.js";
import type { Emitter } from "../code/emitter.js";
import { Misuse } from "../misuse.js";
import { gather, indexed, snapshot, stream } from "./collections.js";
import { Codec, lastGiven } from "./pick.js";
import { commonType, described, hasNoRepeats, isOrdered, type Type } from "./types.js";
import { type Collection, constantKey, integer, isConstant, noneOf, type Value } from "./value.js";

export type Test = (item: Value) => Code;

/** Up to this many items, a formula reads better than a loop, and is quicker. */
const LONGEST_FORMULA = 4;

/** What `compute` gives for each item, if that needs no statement and is constant or short. */
function forEachKnown(out: Emitter, { items }: Collection, compute: Test): Code[] | undefined {
  if (!items) return undefined;
  const results: Code[] = [];
  for (const one of items) {
    const result = out.attempt(() => compute(one));
    if (!result || (known(result) === undefined && items.length > LONGEST_FORMULA)) return undefined;
    results.push(result);
  }
  return results;
}

export function some(out: Emitter, source: Collection, test: Test): Code {
  if (out.isGrounding) return or(...gather(out, source).map(({ item, guard }) => and(guard, test(item))));
  const results = forEachKnown(out, source, test);
  if (results) return results.reduce((left, right) => or(left, right), FALSE);
  const found = out.variable("found", FALSE, "boolean");
  out.escapable((leave) =>
    (source.eachLoosely ?? source.each)((item) =>
      out.when(test(item), () => {
        out.assign(found, TRUE);
        leave();
      }),
    ),
  );
  return found;
}

export function every(out: Emitter, source: Collection, test: Test): Code {
  if (out.isGrounding) return and(...gather(out, source).map(({ item, guard }) => or(not(guard), test(item))));
  return not(some(out, source, (item) => not(test(item))));
}

function added(left: Code, right: Code): Code {
  const sum = plus(left, right);
  return sum.kind === "binary" ? builtin("wrap", sum) : sum;
}

export function total(out: Emitter, source: Collection, term: Test): Code {
  const terms = out.isGrounding
    ? gather(out, source).map(({ item, guard }) => conditional(guard, term(item), 0))
    : forEachKnown(out, source, term);
  if (terms) return terms.reduce(added, int(0));
  const sum = out.variable("sum", 0);
  source.each((item) => out.assign(sum, added(sum, term(item))));
  return sum;
}

export function sizeOf(out: Emitter, source: Collection): Code {
  return source.size?.() ?? total(out, source, () => int(1));
}

export function isEmpty(out: Emitter, source: Collection): Code {
  return source.size ? equal(source.size(), 0) : not(some(out, source, () => TRUE));
}

export function lesserOrGreater(which: "min" | "max", a: Code, b: Code): Code {
  const [x, y] = [known(a), known(b)];
  return x !== undefined && y !== undefined ? int(Math[which](x, y)) : builtin(which, a, b);
}

/** Zero for an empty collection. */
export function extreme(out: Emitter, source: Collection, which: "min" | "max", term: Test): Code {
  const terms = out.isGrounding ? source.items?.map(term) : forEachKnown(out, source, term);
  if (terms) return terms.length === 0 ? int(0) : terms.reduce((a, b) => lesserOrGreater(which, a, b));
  const [best, isFirst] = [out.variable(which, 0), out.variable("isFirst", TRUE, "boolean")];
  (source.eachLoosely ?? source.each)((item) => {
    const value = out.hold("value", term(item));
    out.assign(best, conditional(isFirst, value, builtin(which, best, value)));
    out.assign(isFirst, FALSE);
  });
  return best;
}

/** The first item, or the type's none. */
export function firstOf(out: Emitter, source: Collection): Value {
  if (source.items) return source.items[0] ?? noneOf(source.type.item);
  return lastGiven(out, source.type.item, (give) =>
    out.escapable((leave) =>
      (source.eachLoosely ?? source.each)((item) => {
        give(item);
        leave();
      }),
    ),
  );
}

const INSTEAD_OF_A_CELL: Readonly<Record<string, string>> = {
  Kind: "What stands on a cell is its 'kind', as in 'c.kind'.",
  Player: "Whose piece stands on a cell is its 'owner', as in 'c.owner'.",
  String: "A cell is named without quotes, as in 'a1'.",
  Integer: "The cell with a number is 'cellAt(n)', and a cell's place is 'c.x' and 'c.y'.",
};

export function checkComparable(a: Type, b: Type): void {
  const common = commonType(a, b);
  if (common && common !== "Path" && common !== "Text") return;
  const other = a === "Cell" ? b : b === "Cell" ? a : undefined;
  const hint = typeof other === "string" ? INSTEAD_OF_A_CELL[other] : undefined;
  throw new Misuse(`This compares ${described(a)} with ${described(b)}.`, hint, "wrong-type");
}

export function includes(out: Emitter, source: Collection, wanted: Value): Code {
  checkComparable(source.type.item, wanted.type);
  if (source.has && wanted.is === "scalar") return source.has(wanted);
  return some(out, source, (item) => same(out, item, wanted));
}

export function countOf(out: Emitter, source: Collection, wanted: Value): Code {
  checkComparable(source.type.item, wanted.type);
  return total(out, source, (item) => conditional(same(out, item, wanted), 1, 0));
}

export function same(out: Emitter, a: Value, b: Value): Code {
  checkComparable(a.type, b.type);
  if (a.is === "scalar" && b.is === "scalar") return equal(a.code, b.code);
  if (a.is === "tuple" && b.is === "tuple")
    return and(...[...a.parts].map(([name, part]) => same(out, part, b.parts.get(name) as Value)));
  const [left, right] = [a as Collection, b as Collection];
  if (left.type.kind === right.type.kind && isConstant(a) && isConstant(b))
    return constantKey(a) === constantKey(b) ? TRUE : FALSE;
  const haveOneSize = out.hold("haveOneSize", equal(sizeOf(out, left), sizeOf(out, right)), "boolean");
  if (!isOrdered(left.type) || !isOrdered(right.type)) {
    const agrees: Test = (item) =>
      hasNoRepeats(left.type) ? includes(out, right, item) : equal(countOf(out, left, item), countOf(out, right, item));
    return and(haveOneSize, every(out, left, agrees));
  }
  const [first, second] = [left.items, right.items];
  if (first && second)
    return first.length === second.length ? and(...first.map((item, i) => same(out, item, second[i] as Value))) : FALSE;
  const [one, other] = [indexed(out, left), indexed(out, right)];
  const shorter = builtin("min", one.size(), other.size());
  const places = stream({ kind: "Sequence", item: "Integer" }, one.bound, (visit) =>
    out.loop("i", 0, shorter, (i) => visit(integer(i))),
  );
  const agreesAt: Test = (place) =>
    place.is === "scalar" ? same(out, one.at(place.code), other.at(place.code)) : FALSE;
  return and(haveOneSize, every(out, places, agreesAt));
}

/** The name under which a grounded formula says that its operands all differ. */
export const DISTINCT = "distinct";

export function areDistinct(out: Emitter, source: Collection): Code {
  if (source.items?.every(isConstant))
    return new Set(source.items.map(constantKey)).size === source.items.length ? TRUE : FALSE;
  // Collections and tuples that depend on the state cannot be kept, so those are compared where they are made.
  const canBeKept = typeof source.type.item === "string";
  if (!out.isGrounding)
    return canBeKept
      ? binary(snapshot(out, source, true).size(), "==", sizeOf(out, source))
      : every(out, source, (item) => equal(countOf(out, source, item), 1));
  const all = gather(out, source);
  const codec = new Codec(out, source.type.item);
  if (canBeKept && all.every(({ guard }) => known(guard) === 1))
    return call(DISTINCT, ...all.map(({ item }) => codec.encode(item)));
  const clashes = all.flatMap((a, place) =>
    all.slice(0, place).map((b) => and(a.guard, b.guard, same(out, a.item, b.item))),
  );
  return and(...clashes.map(not));
}
