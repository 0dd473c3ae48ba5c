// Lets recursion go deeper than the stack. OCL has no effects, so when the stack runs out, a call that is under way can
// be put aside and made from the bottom of the stack. Its callers then start again, and find its value known.

import { isStackOverflow, LimitExceeded, MAX_CALL_DEPTH, spend, TOO_DEEP } from "../limits.js";
import { Collection } from "../values/collection.js";
import { type Key, keyOf } from "../values/equality.js";
import type { Value } from "../values/value.js";
import type { Frame } from "./frame.js";

/** The body of a `def`, a feature or an operation. */
export interface Callee {
  run(frame: Frame): Value;
}

interface Call {
  readonly callee: Callee;
  readonly frame: Frame;
  readonly key: Key;
  /** How many calls it lies below the one that was made from the bottom of the stack. */
  readonly level: number;
}

const STEPS_A_CALL = 10;
/** Only calls at every so many levels are put aside and looked up, for a key takes time. */
const LEVELS_APART = 32;

/** A RangeError, so that it passes all that lets a limit pass. */
class PutAside extends RangeError {
  constructor(readonly call: Call) {
    super("stack");
  }
}

/** After a throw, it stays at the depth that was reached. */
let depth = 0;
let known: Map<Callee, Map<Key, Value>> | undefined;

const keyOfArguments = (values: readonly Value[]): Key => keyOf(new Collection("Sequence", values));

function runAtCheckpoint(callee: Callee, frame: Frame, level: number): Value {
  // The body adds its own variables to the frame.
  const values = frame.variables.slice();
  const value = known?.get(callee)?.get(keyOfArguments(values));
  if (value !== undefined) return value;
  try {
    return callee.run(frame);
  } catch (thrown) {
    // Close to the end of the stack, even calls that do not go deep fail, and each would cost a new start.
    if (thrown instanceof PutAside || !isStackOverflow(thrown) || depth - level < LEVELS_APART) throw thrown;
    frame.variables.length = values.length;
    throw new PutAside({ callee, frame, key: keyOfArguments(values), level });
  }
}

/** Makes `first`, and each call that is put aside on the way, the latest first. */
function workOff(first: Call): void {
  const waiting = [first];
  let levels = first.level;
  known ??= new Map();
  for (let call = waiting.at(-1); call; call = waiting.at(-1)) {
    depth = 1;
    try {
      const value = call.callee.run(call.frame);
      known.set(call.callee, (known.get(call.callee) ?? new Map<Key, Value>()).set(call.key, value));
      levels -= call.level;
      waiting.pop();
    } catch (thrown) {
      if (!(thrown instanceof PutAside)) throw thrown;
      const next = thrown.call;
      levels += next.level;
      const isCircular = waiting.some(({ callee, key }) => callee === next.callee && key === next.key);
      if (isCircular || levels > MAX_CALL_DEPTH) throw new LimitExceeded(TOO_DEEP);
      waiting.push(next);
    }
  }
}

function runOutermost(callee: Callee, frame: Frame): Value {
  try {
    for (;;) {
      depth = 1;
      try {
        return callee.run(frame);
      } catch (thrown) {
        if (!(thrown instanceof PutAside)) throw thrown;
        workOff(thrown.call);
      }
    }
  } finally {
    depth = 0;
    known = undefined;
  }
}

/** `frame` holds the receiver and the arguments, and nothing else. */
export function invoke(callee: Callee, frame: Frame): Value {
  spend(STEPS_A_CALL);
  if (depth === 0) return runOutermost(callee, frame);
  const level = depth++;
  const value = level % LEVELS_APART === 0 ? runAtCheckpoint(callee, frame, level) : callee.run(frame);
  depth = level;
  return value;
}
