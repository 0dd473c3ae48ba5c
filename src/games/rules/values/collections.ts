// The ways to make a collection.
import { formatNumber } from "../../../diagnostics/index.js";
import {
  and,
  binary,
  builtin,
  type Code,
  call,
  differs,
  equal,
  int,
  item,
  named,
  not,
  or,
  text,
} from "../code/build.js";
import type { Emitter } from "../code/emitter.js";
import { MAX_ITEMS } from "../limits.js";
import { Misuse } from "../misuse.js";
import { Codec, pick, typeOfAll } from "./pick.js";
import { type CollectionKind, type CollectionType, hasNoRepeats, isValueType, type Type, unify } from "./types.js";
import {
  type Collection,
  constantKey,
  held,
  isConstant,
  numberOf,
  type Scalar,
  scalar,
  stored,
  type Value,
  type Visitor,
} from "./value.js";

/** Code that knows its direction, kind or player is much quicker, so short lists of those are written out. */
const WRITTEN_OUT: readonly Type[] = ["Direction", "Kind", "Player"];
const LONGEST_WRITTEN_OUT = 8;

export function checkSize(size: number): void {
  if (size > MAX_ITEMS)
    throw new Misuse(
      `A collection may have ${formatNumber(MAX_ITEMS)} items, but this has more.`,
      undefined,
      "too-large",
    );
}

/** A collection of these values, which in a set must differ if they are constants. */
function exactly(out: Emitter, type: CollectionType, items: readonly Value[]): Collection {
  const areConstant = items.every(isConstant);
  const at = areConstant ? (index: Code): Value => pick(out, items, index, type.item) : undefined;
  const each = (visit: Visitor): void => {
    const isShort = items.length <= LONGEST_WRITTEN_OUT && out.canCopy(items.length);
    const writesOut = items.length <= 1 || out.isGrounding || (isShort && WRITTEN_OUT.includes(type.item));
    if (writesOut || (!at && !isValueType(type.item))) out.copies(items, (one) => visit(held(out, "item", one)));
    else if (at) out.loop("i", 0, items.length, (i) => visit(held(out, "item", at(i))));
    else
      snapshot(
        out,
        stream(type, items.length, (keep) => items.forEach(keep)),
      ).each(visit);
  };
  const has = isValueType(type.item) ? (wanted: Scalar): Code => isAmong(out, items, wanted) : undefined;
  return { is: "collection", type, items, bound: items.length, each, at, has, size: () => int(items.length) };
}

function isAmong(out: Emitter, items: readonly Value[], wanted: Scalar): Code {
  const code = out.hold("wanted", stored(wanted));
  const compared = (): Code => or(...items.map((one) => equal(code, stored(one as Scalar))));
  if (items.length <= 4 || out.isGrounding || isConstant(wanted) || !items.every(isConstant)) return compared();
  const numbers = new Set(items.map(numberOf));
  const sorted = [...numbers].sort((a, b) => a - b);
  const [low, high] = [sorted[0] as number, sorted.at(-1) as number];
  const isInRange = and(binary(code, ">=", low), binary(code, "<=", high));
  if (high - low < numbers.size) return isInRange;
  if (high - low > MAX_ITEMS)
    return binary(call("indexIn", out.table("members", sorted), sorted.length, code), ">=", 0);
  const marks = Array.from({ length: high - low + 1 }, (_, offset) => Number(numbers.has(low + offset)));
  return and(isInRange, differs(item(out.table("members", marks), binary(code, "-", low)), 0));
}

export function list(out: Emitter, kind: CollectionKind, values: readonly Value[], itemType: Type = "Any"): Collection {
  checkSize(values.length);
  const type = { kind, item: unify(itemType, typeOfAll(values)) };
  if (!hasNoRepeats(type) || values.length <= 1) return exactly(out, type, values);
  if (!values.every(isConstant)) return withoutRepeats(out, exactly(out, { ...type, kind: "Sequence" }, values), kind);
  return exactly(out, type, [...new Map(values.map((value) => [constantKey(value), value])).values()]);
}

export function constants(
  out: Emitter,
  kind: CollectionKind,
  type: Scalar["type"],
  numbers: readonly number[],
): Collection {
  return list(
    out,
    kind,
    numbers.map((number) => scalar(type, number)),
    type,
  );
}

export function stream(type: CollectionType, bound: number, each: (visit: Visitor) => void): Collection {
  return { is: "collection", type, bound, each };
}

/** A collection whose items are reached by their place. */
export type Indexed = Collection & Required<Pick<Collection, "at" | "size">>;

export function byPlace(
  out: Emitter,
  type: CollectionType,
  bound: number,
  size: () => Code,
  at: Indexed["at"],
): Indexed {
  const each = (visit: Visitor): void => out.loop("i", 0, size(), (i) => visit(held(out, "item", at(i))));
  return { ...stream(type, bound, each), size, at };
}

/** Runs through `source` here and now, and keeps its items. */
export function snapshot(out: Emitter, source: Collection, skipsRepeats = false): Indexed {
  const codec = new Codec(out, source.type.item);
  const room = Math.min(source.bound, MAX_ITEMS);
  const kept = out.scratch("kept", room);
  const size = out.variable("size", 0);
  source.each((one) => {
    const code = out.hold("item", codec.encode(one));
    const isNew = skipsRepeats ? binary(call("indexIn", kept, size, code), "<", 0) : and();
    out.when(isNew, () => {
      const message = text(`A collection has more than ${MAX_ITEMS} items.`);
      if (room < source.bound) out.when(equal(size, room), () => out.fail(undefined, message));
      out.assign(item(kept, size), code);
      out.increase(size);
    });
  });
  return byPlace(
    out,
    source.type,
    room,
    () => size,
    (index) => codec.decode(item(kept, index)),
  );
}

export function indexed(out: Emitter, source: Collection): Indexed {
  return source.at && source.size ? (source as Indexed) : snapshot(out, source);
}

/** The value as it is now, whatever happens to the state afterwards. */
export function frozen(out: Emitter, hint: string, value: Value): Value {
  if (value.is === "scalar") return held(out, hint, { ...value, occupant: undefined });
  if (value.is === "path" || value.picked || isConstant(value)) return value;
  if (value.is === "collection") return snapshot(out, value);
  return { ...value, parts: new Map([...value.parts].map(([name, part]) => [name, frozen(out, name, part)])) };
}

/** Marks on cells, all clear at first. */
export function cellMarks(out: Emitter): { ifNew(cell: Code, write: () => void): void } {
  const marks = out.scratch("seen", out.cellCount + 1);
  out.assign(named("stamp"), builtin("wrap", binary(named("stamp"), "+", 1)));
  const stamp = out.variable("stamp", named("stamp"));
  return {
    ifNew: (cell, write) =>
      out.when(not(equal(item(marks, cell), stamp)), () => {
        out.assign(item(marks, cell), stamp);
        write();
      }),
  };
}

export function withoutRepeats(out: Emitter, source: Collection, kind: CollectionKind): Collection {
  const type = { kind, item: source.type.item };
  if (hasNoRepeats(source.type)) return { ...source, type };
  if (source.items?.every(isConstant)) return list(out, kind, source.items, type.item);
  const each = (visit: Visitor): void => {
    if (out.isGrounding) eachFirstOccurrence(out, source, visit);
    else if (type.item !== "Cell") snapshot(out, source, true).each(visit);
    else {
      const marks = cellMarks(out);
      source.each((one) => marks.ifNew((one as Scalar).code, () => visit(one)));
    }
  };
  const bound = type.item === "Cell" ? Math.min(source.bound, out.cellCount + 1) : source.bound;
  return { ...stream(type, bound, each), eachLoosely: source.eachLoosely ?? source.each, has: source.has };
}

/** While grounding: each item with the condition under which it is in the collection. */
export function gather(out: Emitter, source: Collection): { item: Value; guard: Code }[] {
  const found: { item: Value; guard: Code }[] = [];
  out.guarded(and(), () => source.each((one) => found.push({ item: one, guard: out.guard })));
  return found;
}

function eachFirstOccurrence(out: Emitter, source: Collection, visit: Visitor): void {
  const codec = new Codec(out, source.type.item);
  const all = gather(out, source).map((one) => ({ ...one, code: codec.encode(one.item) }));
  all.forEach(({ item: one, guard, code }, place) => {
    const repeats = all.slice(0, place).map((earlier) => and(earlier.guard, equal(earlier.code, code)));
    out.when(and(guard, not(or(...repeats))), () => visit(one));
  });
}
