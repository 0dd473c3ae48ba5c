// `all->select(o | o.name = self.name)`, evaluated for each of `all`, is quadratic unless `all` is indexed by `o.name`.

import type { Step } from "../library/iterations.js";
import { LimitExceeded } from "../limits.js";
import { type Expression, freeVariables } from "../syntax/ast.js";
import { Collection } from "../values/collection.js";
import { type Key, keyOf } from "../values/equality.js";
import { Invalid, type Value } from "../values/value.js";
import type { Evaluate, Frame } from "./frame.js";

/** `key` depends on the iterator alone, and `probe` does not depend on it. */
interface Equation<Key = Expression, Probe = Expression> {
  readonly key: Key;
  readonly probe: Probe;
}

const SMALLEST_INDEXED = 16;

/** The equations of which one that fails is enough to give `condition` the value `outcome`. */
export function decidingEquations(condition: Expression, outcome: boolean, iterator: string): Equation[] {
  const within = (operand: Expression, value: boolean): Equation[] => decidingEquations(operand, value, iterator);
  if (condition.kind === "unary" && condition.operator === "not") return within(condition.operand, !outcome);
  if (condition.kind !== "binary") return [];
  const { operator, left, right } = condition;
  if (operator === (outcome ? "or" : "and")) return [...within(left, outcome), ...within(right, outcome)];
  if (operator === "implies" && outcome) return [...within(left, false), ...within(right, true)];
  if (operator !== (outcome ? "<>" : "=")) return [];
  return [
    { key: left, probe: right },
    { key: right, probe: left },
  ].filter(({ key, probe }) => {
    const free = freeVariables(key);
    return free.size === 1 && free.has(iterator) && !freeVariables(probe).has(iterator);
  });
}

interface Index {
  readonly places: Map<Key, number | number[]>;
  /** Of the members whose key is invalid, which no probe rules out. */
  readonly undecided: number[];
}

/** An index evaluates what the condition might never reach, so a dialect that throws on `invalid` must not be heard. */
function tentatively(evaluate: () => Value): Value {
  try {
    return evaluate();
  } catch (thrown) {
    if (thrown instanceof RangeError) throw thrown;
    return new Invalid("it fails");
  }
}

function buildIndex({ items }: Collection, key: Step, frame: Frame): Index {
  const index: Index = { places: new Map(), undecided: [] };
  for (let place = 0; place < items.length; place++) {
    const value = tentatively(() => key(frame, items[place] as Value, place));
    if (value instanceof Invalid) {
      index.undecided.push(place);
      continue;
    }
    const hash = keyOf(value);
    const earlier = index.places.get(hash);
    if (Array.isArray(earlier)) earlier.push(place);
    else index.places.set(hash, earlier === undefined ? place : [earlier, place]);
  }
  return index;
}

/**
 * Gives a function that narrows a collection to the members that may meet the equations. It indexes a collection
 * when it meets it twice in a row.
 */
export function narrower(
  equations: readonly Equation<Step, Evaluate>[],
  revision: () => number,
): (source: Collection, frame: Frame) => Collection {
  let last: { source: Collection; revision: number; indexes?: Index[] } | undefined;
  let isGivenUp = false;
  const narrow = (source: Collection, frame: Frame): Collection => {
    if (last?.source !== source || last.revision !== revision()) {
      last = { source, revision: revision() };
      return source;
    }
    const known = last;
    known.indexes ??= equations.map(({ key }) => buildIndex(source, key, frame));
    let fewest: readonly number[] | undefined;
    for (const [position, { places, undecided }] of known.indexes.entries()) {
      const probe = tentatively(() => (equations[position] as Equation<Step, Evaluate>).probe(frame));
      if (probe instanceof Invalid) continue;
      const found = places.get(keyOf(probe)) ?? [];
      const hits = typeof found === "number" ? [found] : found;
      if (hits.length + undecided.length >= (fewest?.length ?? source.size / 2)) continue;
      fewest = undecided.length > 0 ? [...hits, ...undecided].sort((a, b) => a - b) : hits;
    }
    return fewest
      ? new Collection(
          source.kind,
          fewest.map((place) => source.at(place) as Value),
        )
      : source;
  };
  return (source, frame) => {
    if (isGivenUp || source.size < SMALLEST_INDEXED) return source;
    try {
      return narrow(source, frame);
    } catch (thrown) {
      // The condition may well guard against the recursion that a key or a probe has run into.
      if (!(thrown instanceof LimitExceeded)) throw thrown;
      isGivenUp = true;
      return source;
    }
  };
}
