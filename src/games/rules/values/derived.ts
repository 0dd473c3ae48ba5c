// Collections that are made from others.
import { and, binary, type Code, call, conditional, int, item, known, not, or, plus } from "../code/build.js";
import type { Emitter } from "../code/emitter.js";
import { includes, type Test } from "./aggregates.js";
import { byPlace, cellMarks, checkSize, indexed, list, snapshot, stream, withoutRepeats } from "./collections.js";
import {
  type CollectionKind,
  hasNoRepeats,
  isCollectionType,
  isOrdered,
  type Type,
  unify,
  wrongType,
} from "./types.js";
import {
  type Collection,
  cell,
  constantKey,
  held,
  integer,
  isConstant,
  noneOf,
  numberOf,
  type Scalar,
  type Value,
  type Visitor,
} from "./value.js";

export function asCollection(out: Emitter, value: Value): Collection {
  if (value.is === "path") throw wrongType("a collection", "Path", "Start it at a cell, as in 'from.path'.");
  return value.is === "collection" ? value : list(out, "Set", [value]);
}

export function range(out: Emitter, first: Code, last: Code): Collection {
  const [low, high] = [known(first), known(last)];
  if (low !== undefined && high !== undefined) {
    checkSize(high - low + 1);
    return list(
      out,
      "Sequence",
      Array.from({ length: high - low + 1 }, (_, i) => integer(low + i)),
      "Integer",
    );
  }
  const [from, to] = [out.hold("first", first), out.hold("last", last)];
  const size = (): Code => call("rangeSize", from, to);
  const all = byPlace(out, { kind: "Sequence", item: "Integer" }, Infinity, size, (i) => integer(plus(from, i)));
  return { ...all, has: ({ code }) => and(binary(code, ">=", from), binary(code, "<=", to)) };
}

export function filtered(out: Emitter, source: Collection, test: Test): Collection {
  const kept: Value[] = [];
  const isDecided = source.items?.every((one) => {
    const verdict = out.attempt(() => known(test(one)));
    if (verdict) kept.push(one);
    return verdict !== undefined;
  });
  if (isDecided) return list(out, source.type.kind, kept, source.type.item);
  const passing = (visit: Visitor) => (one: Value) => out.when(test(one), () => visit(one));
  const { eachLoosely, has } = source;
  return {
    ...stream(source.type, source.bound, (visit) => source.each(passing(visit))),
    eachLoosely: eachLoosely && ((visit) => eachLoosely(passing(visit))),
    has: has && ((wanted) => both(out, has(wanted), () => test(wanted))),
  };
}

/** `first and second`, where the code of `second` runs only if it has to. */
export function both(out: Emitter, first: Code, second: () => Code): Code {
  if (known(first) !== undefined) return known(first) ? second() : first;
  const { block, result } = out.capture(second);
  if (block.length === 0) return and(first, result);
  const holds = out.variable("holds", first, "boolean");
  out.emit({
    kind: "if",
    test: holds,
    whenTrue: [...block, { kind: "assign", target: holds, value: result }],
    whenFalse: [],
  });
  return holds;
}

function innermost(type: Type): Type {
  return isCollectionType(type) ? innermost(type.item) : type;
}

/** The items of nested collections, where their number is known. */
function leavesOf(value: Value): readonly Value[] | undefined {
  if (value.is !== "collection") return [value];
  const parts = value.items?.map(leavesOf);
  return parts && !parts.includes(undefined) ? (parts.flat() as Value[]) : undefined;
}

export function flattened(out: Emitter, source: Collection): Collection {
  if (!isCollectionType(source.type.item)) return source;
  const type = { kind: isOrdered(source.type) ? "Sequence" : "Bag", item: innermost(source.type) } as const;
  const leaves = leavesOf(source);
  const descend =
    (visit: Visitor) =>
    (one: Value): void =>
      one.is === "collection" ? one.each(descend(visit)) : visit(one);
  const all = leaves
    ? list(out, type.kind, leaves, type.item)
    : stream(type, Infinity, (visit) => source.each(descend(visit)));
  return hasNoRepeats(source.type) ? withoutRepeats(out, all, source.type.kind) : all;
}

/** An item of the type, of which nothing is known, to learn what an expression makes of it. */
export function anyValueOf(out: Emitter, type: Type): Value {
  const none = noneOf(type);
  if (none.is === "scalar") return { ...none, code: { kind: "name", name: "unknown" } };
  if (none.is === "collection")
    return stream(none.type, 1, (visit) => out.loop("i", 0, 1, () => visit(anyValueOf(out, none.type.item))));
  if (none.is === "path") return none;
  return { ...none, parts: new Map([...none.type.parts].map(([name, part]) => [name, anyValueOf(out, part)])) };
}

const LONGEST_MAPPED_LIST = 16;

export function mapped(out: Emitter, source: Collection, map: (item: Value) => Value): Collection {
  const kind = isOrdered(source.type) ? "Sequence" : "Bag";
  const results: Value[] = [];
  const isListed = source.items?.every((one, _, items) => {
    const result = out.attempt(() => map(one));
    if (result) results.push(result);
    return result && (isConstant(result) || out.isGrounding || items.length <= LONGEST_MAPPED_LIST);
  });
  if (isListed && results.length > 0) return list(out, kind, results);
  if (source.type.item === "Any") return list(out, kind, []);
  const itemType = out.capture(() => map(source.items?.[0] ?? anyValueOf(out, source.type.item))).result.type;
  if (isListed) return list(out, kind, [], itemType);
  return stream({ kind, item: itemType }, source.bound, (visit) =>
    source.each((one) => visit(held(out, "item", map(one)))),
  );
}

/** The items of each part in turn. */
export function concatenated(out: Emitter, kind: CollectionKind, parts: readonly Collection[]): Collection {
  const type = { kind, item: parts.reduce<Type>((common, part) => unify(common, part.type.item), "Any") };
  if (parts.every(({ items }) => items))
    return list(
      out,
      kind,
      parts.flatMap(({ items }) => items ?? []),
      type.item,
    );
  const bound = parts.reduce((sum, part) => sum + part.bound, 0);
  const eachLoosely = (visit: Visitor): void => out.copies(parts, (part) => (part.eachLoosely ?? part.each)(visit));
  const has = parts.every((part) => part.has)
    ? (wanted: Scalar) => or(...parts.map((part) => includes(out, part, wanted)))
    : undefined;
  const all = {
    ...stream({ ...type, kind: "Sequence" }, bound, (visit) => out.copies(parts, (part) => part.each(visit))),
    eachLoosely,
    has,
  };
  return hasNoRepeats(type) ? withoutRepeats(out, all, kind) : { ...all, type };
}

export function without(out: Emitter, source: Collection, unwanted: Collection): Collection {
  return filtered(out, source, (one) => not(includes(out, unwanted, one)));
}

/** Items `first` to `last`, counted from 1, as far as there are any. */
export function stretch(out: Emitter, source: Collection, first: Code, last: Code): Collection {
  const [low, high] = [known(first), known(last)];
  if (source.items && low !== undefined && high !== undefined)
    return list(out, source.type.kind, source.items.slice(Math.max(0, low - 1), Math.max(0, high)), source.type.item);
  const whole = indexed(out, source);
  const from = out.hold("first", conditional(binary(first, "<", 1), 1, first));
  const size = out.hold(
    "size",
    call("rangeSize", from, conditional(binary(last, "<", whole.size()), last, whole.size())),
  );
  return byPlace(
    out,
    source.type,
    source.bound,
    () => size,
    (i) => whole.at(plus(binary(from, "-", 1), i)),
  );
}

export function reversed(out: Emitter, source: Collection): Collection {
  if (source.items) return list(out, source.type.kind, source.items.toReversed(), source.type.item);
  const whole = indexed(out, source);
  return byPlace(out, source.type, source.bound, whole.size, (i) =>
    whole.at(binary(binary(whole.size(), "-", 1), "-", i)),
  );
}

export function sorted(out: Emitter, source: Collection, rankOf: (item: Value) => Scalar): Collection {
  const kind = hasNoRepeats(source.type) ? "OrderedSet" : "Sequence";
  const ranks = mapped(out, source, rankOf);
  const [items, numbers] = [source.items, isConstant(ranks) && ranks.items?.map(numberOf)];
  if (items && numbers) {
    const order = items.map((_, place) => place).sort((a, b) => (numbers[a] as number) - (numbers[b] as number));
    return list(
      out,
      kind,
      order.map((place) => items[place] as Value),
      source.type.item,
    );
  }
  const whole = snapshot(out, source);
  const [keys, order] = [out.scratch("ranks", whole.bound), out.scratch("order", whole.bound)];
  out.loop("i", 0, whole.size(), (i) => out.assign(item(keys, i), rankOf(held(out, "item", whole.at(i))).code));
  out.run(call("sortPlaces", keys, order, whole.size()));
  return byPlace(out, { kind, item: source.type.item }, whole.bound, whole.size, (i) => whole.at(item(order, i)));
}

/** The cells that `start` adds, and all that `next` leads to from them, again and again. */
export function flooded(
  out: Emitter,
  start: (add: (cell: Code) => void) => void,
  next: (from: Code, add: (cell: Code) => void) => void,
): Collection {
  const queue = out.scratch("queue", out.cellCount + 1);
  const size = out.variable("size", 0);
  const marks = cellMarks(out);
  const add = (reached: Code): void =>
    marks.ifNew(reached, () => {
      out.assign(item(queue, size), reached);
      out.increase(size);
    });
  start(add);
  out.loop("i", 0, size, (i) => next(out.hold("cell", item(queue, i)), add));
  return byPlace(
    out,
    { kind: "Set", item: "Cell" },
    out.cellCount + 1,
    () => size,
    (i) => cell(item(queue, i)),
  );
}

function constantClosure(out: Emitter, source: Collection, next: (item: Value) => Collection): Collection | undefined {
  if (!source.items || !isConstant(source)) return undefined;
  const found = new Map(source.items.map((one) => [constantKey(one), one]));
  for (const one of found.values()) {
    const further = out.attempt(() => next(one));
    if (!further?.items || !isConstant(further)) return undefined;
    for (const reached of further.items) found.set(constantKey(reached), reached);
    checkSize(found.size);
  }
  return list(out, "Set", [...found.values()], source.type.item);
}

/** As in OCL, the result holds the items that it starts from. */
export function closure(out: Emitter, source: Collection, next: (item: Value) => Collection): Collection {
  const constant = constantClosure(out, source, next);
  if (constant) return constant;
  if (source.type.item !== "Cell") throw wrongType("cells or constants", source.type);
  const addAll = (cells: Collection, add: (cell: Code) => void): void => {
    unify("Cell", cells.type.item);
    (cells.eachLoosely ?? cells.each)((one) =>
      out.when(binary((one as Scalar).code, "!=", int(0)), () => add((one as Scalar).code)),
    );
  };
  const flood = (): Collection =>
    flooded(
      out,
      (add) => addAll(source, add),
      (from, add) => addAll(next(cell(from)), add),
    );
  return stream({ kind: "Set", item: "Cell" }, out.cellCount, (visit) => flood().each(visit));
}
