import type { Frame } from "../compile/frame.js";
import { checkSize, spend } from "../limits.js";
import { Collection, kindOf, pushFlat } from "../values/collection.js";
import { type Key, keyOf } from "../values/equality.js";
import { OclMap } from "../values/map.js";
import { briefly } from "../values/print.js";
import { Invalid, type Value } from "../values/value.js";
import { compare } from "./ordering.js";

/** Evaluates an iteration's body for one member. `index` counts from 0. */
export type Step = (frame: Frame, item: Value, index: number) => Value;

export interface IterationDefinition {
  readonly run: (source: Collection, step: Step, frame: Frame) => Value;
  /** A member for which the body has this value does not affect the result, so an index may skip it. */
  readonly neutral?: boolean;
  /** Whether several iterators mean one iteration within another. */
  readonly nests?: boolean;
  /** Makes the result for a Map from the result for its keys. */
  readonly forMap?: (map: OclMap, result: Collection) => Value;
}

export type Iterations = Readonly<Record<string, IterationDefinition>>;

function noVerdict(verdict: Value, item: Value): Invalid {
  return verdict instanceof Invalid
    ? verdict
    : new Invalid(`the condition is ${briefly(verdict)} for ${briefly(item)}`);
}

/** The members whose condition is `wanted`, up to `most` of them. */
function matching(source: Collection, step: Step, frame: Frame, wanted: boolean, most: number): Value[] | Invalid {
  const { items } = source;
  const found: Value[] = [];
  for (let index = 0; index < items.length && found.length < most; index++) {
    const item = items[index] as Value;
    const verdict = step(frame, item, index);
    if (verdict === wanted) found.push(item);
    else if (verdict !== !wanted) return noVerdict(verdict, item);
  }
  return found;
}

function filter(wanted: boolean): IterationDefinition {
  return {
    neutral: wanted ? false : undefined,
    forMap: (map, keys) => map.filter((key) => keys.has(key)),
    run(source, step, frame) {
      const found = matching(source, step, frame, wanted, source.size);
      return found instanceof Invalid ? found : new Collection(source.kind, found);
    },
  };
}

/** One member that is `decisive` settles it, whatever the others are; else `invalid` outweighs `null`. */
function quantifier(decisive: boolean): IterationDefinition {
  return {
    neutral: !decisive,
    nests: true,
    run({ items }, step, frame) {
      let result: Value = !decisive;
      for (let index = 0; index < items.length; index++) {
        const verdict = step(frame, items[index] as Value, index);
        if (verdict === decisive) return decisive;
        if (verdict === !decisive || result instanceof Invalid) continue;
        result = verdict === null ? null : noVerdict(verdict, items[index] as Value);
      }
      return result;
    },
  };
}

/** An iteration that needs the body's value for every member. */
export function mapping(finish: (source: Collection, values: Value[]) => Value): IterationDefinition {
  return {
    run(source, step, frame) {
      const { items } = source;
      spend(3 * items.length);
      const values: Value[] = [];
      for (let index = 0; index < items.length; index++) {
        const value = step(frame, items[index] as Value, index);
        if (value instanceof Invalid) return value;
        values.push(value);
      }
      return finish(source, values);
    },
  };
}

/** An iteration that ends once the condition has been `wanted` for `most` members, or is undefined for one. */
export function searching(wanted: boolean, most: number, finish: (found: Value[]) => Value): IterationDefinition {
  return {
    neutral: !wanted,
    run(source, step, frame) {
      const found = matching(source, step, frame, wanted, most);
      return found instanceof Invalid ? found : finish(found);
    },
  };
}

export function any(ifNone: () => Value): IterationDefinition {
  return searching(true, 1, (found) => (found.length > 0 ? (found[0] as Value) : ifNone()));
}

/** Depth first, without recursion. */
export function closure(includesSource: boolean): IterationDefinition {
  return {
    run(source, step, frame) {
      const reached: Value[] = [];
      const seen = new Set<Key>();
      const waiting: Value[] = [];
      const expand = (item: Value): Invalid | undefined => {
        const next = item === null ? null : step(frame, item, 0);
        if (next instanceof Invalid) return next;
        if (next instanceof Collection) {
          spend(next.size);
          for (let index = next.size - 1; index >= 0; index--) waiting.push(next.at(index) as Value);
        } else if (next !== null) waiting.push(next);
        return undefined;
      };
      for (const start of source.items) {
        if (includesSource) waiting.push(start);
        let failure = includesSource ? undefined : expand(start);
        while (!failure && waiting.length > 0) {
          const item = waiting.pop() as Value;
          if (seen.size === seen.add(keyOf(item)).size) continue;
          checkSize(reached.push(item));
          failure = expand(item);
        }
        if (failure) return failure;
      }
      return new Collection(kindOf(source.isOrdered, true), reached);
    },
  };
}

function sortedBy(source: Collection, keys: Value[]): Value {
  const odd = keys.find((key) => Number.isNaN(compare(key, keys[0] as Value)));
  if (odd !== undefined) return new Invalid(`the key ${briefly(odd)} has no place in the order`);
  spend(keys.length * Math.log2(keys.length + 1));
  const order = keys.map((_, index) => index).sort((a, b) => compare(keys[a] as Value, keys[b] as Value));
  return new Collection(
    kindOf(true, source.isUnique),
    order.map((index) => source.at(index) as Value),
  );
}

function zip(keys: Collection, values: readonly Value[]): OclMap {
  return OclMap.of(keys.items.map((key, index) => [key, values[index] as Value]));
}

/** All but `iterate`, which the compiler knows itself. */
export function standardIterations(): Iterations {
  return {
    select: filter(true),
    reject: filter(false),
    exists: quantifier(true),
    forAll: quantifier(false),
    any: any(() => new Invalid("no member meets the condition")),
    one: searching(true, 2, (found) => found.length === 1),
    collect: mapping((source, values) => {
      const items: Value[] = [];
      for (const value of values) pushFlat(items, value);
      return new Collection(kindOf(source.isOrdered, false), items);
    }),
    collectNested: {
      ...mapping((source, values) => new Collection(kindOf(source.isOrdered, false), values)),
      forMap: (map, values) => zip(map.keys, values.items),
    },
    collectBy: mapping(zip),
    isUnique: mapping((_, values) => values.length < 2 || new Set(values.map(keyOf)).size === values.length),
    sortedBy: mapping(sortedBy),
    closure: closure(true),
  };
}
