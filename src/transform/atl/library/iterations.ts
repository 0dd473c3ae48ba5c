import {
  any,
  Collection,
  type IterationDefinition,
  type Iterations,
  type Key,
  keyOf,
  mapping,
  OclMap,
  standardIterations,
  type Value,
} from "../../../ocl/index.js";
import type { Machine } from "../machine.js";

/** OclUndefined counts as false, as it does after `if`. */
function lenient(definition: IterationDefinition): IterationDefinition {
  return {
    ...definition,
    run: (source, step, frame) =>
      definition.run(source, (inner, item, index) => step(inner, item, index) ?? false, frame),
  };
}

function givingSequence(definition: IterationDefinition): IterationDefinition {
  return {
    ...definition,
    run(source, step, frame) {
      const result = definition.run(source, step, frame);
      return result instanceof Collection ? result.as("Sequence") : result;
    },
  };
}

/** Evaluates the body for every member, even when the answer is known. */
function exhaustive(definition: IterationDefinition): IterationDefinition {
  return {
    ...definition,
    run(source, step, frame) {
      const values = source.items.map((item, index) => step(frame, item, index));
      return definition.run(source, (_frame, _item, index) => values[index] as Value, frame);
    },
  };
}

/** A key that is a collection files the member under each of its own. */
function entriesOf(source: Collection, keys: readonly Value[]): [Value, Value][] {
  return keys.flatMap((key, index) =>
    (key instanceof Collection ? key.items : [key]).map((one): [Value, Value] => [one, source.at(index) as Value]),
  );
}

function mappedBy(source: Collection, keys: readonly Value[]): OclMap {
  const groups = new Map<Key, [Value, Value[]]>();
  for (const [key, member] of entriesOf(source, keys)) {
    if (!groups.get(keyOf(key))?.[1].push(member)) groups.set(keyOf(key), [key, [member]]);
  }
  return OclMap.of(Array.from(groups.values(), ([key, members]) => [key, Collection.of("Set", members)]));
}

/** `isPure` says that the bodies have no effects, so that it cannot be seen how many are evaluated. */
export function atlIterations(machine: Machine, isPure: boolean): Iterations {
  const { keepsCollectionKinds: keepsKinds, shortCircuits } = machine;
  const standard: Iterations = { ...standardIterations(), any: any(() => null) };
  const adapt = (names: string[], change: (definition: IterationDefinition) => IterationDefinition): Iterations =>
    Object.fromEntries(names.map((name) => [name, change(standard[name] as IterationDefinition)]));
  return {
    ...standard,
    ...adapt(["select", "reject"], (one) => lenient(keepsKinds ? one : givingSequence(one))),
    ...adapt(["exists", "forAll", "any", "one"], (one) => lenient(shortCircuits || isPure ? one : exhaustive(one))),
    ...adapt(["sortedBy"], (one) => (keepsKinds ? one : givingSequence(one))),
    collect: mapping((source, values) => new Collection(keepsKinds && !source.isOrdered ? "Bag" : "Sequence", values)),
    mappedBy: mapping(mappedBy),
    mappedBySingle: mapping((source, keys) => OclMap.of(entriesOf(source, keys))),
  };
}
