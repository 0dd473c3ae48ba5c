import type { EClass, EObject } from "../../ecore/index.js";
import type { Collection } from "../values/collection.js";
import { Invalid, type Value } from "../values/value.js";

/** The objects that `allInstances()` ranges over. */
export interface Extent {
  /** Gives the same collection while the objects are unchanged, which lets look-ups in it be indexed. */
  instancesOf(type: EClass<EObject>): Collection;
}

/** One activation of a compiled expression. */
export interface Frame {
  /** By the index that the scope gave to each variable. */
  readonly variables: Value[];
  readonly extent: Extent;
}

export type Evaluate = (frame: Frame) => Value;

/** What a scope calls the collection that a loop runs over. No text can spell it. */
export const LOOP_SOURCE = "\0loop";

/** The variables in sight while compiling. They lie in a frame in the order of their declaration. */
export class Scope {
  constructor(readonly names: readonly string[] = []) {}

  /** The index that the next variable gets. */
  get size(): number {
    return this.names.length;
  }

  with(...names: string[]): Scope {
    return new Scope([...this.names, ...names]);
  }

  /** -1 if there is none. */
  indexOf(name: string): number {
    return this.names.lastIndexOf(name);
  }
}

/** The values of `operands`, or the first that is invalid. */
export function evaluateAll(operands: readonly Evaluate[], frame: Frame): Value[] | Invalid {
  const values: Value[] = [];
  for (const operand of operands) {
    const value = operand(frame);
    if (value instanceof Invalid) return value;
    values.push(value);
  }
  return values;
}
