// V8 tunes a piece of code to the objects that it meets. The constructor that all classes share meets every kind, and
// stays slow, so each class gets a copy of its own.
import type { EObject, Origin } from "./object.js";
import type { Slot } from "./slot.js";

export type InstanceConstructor = (new (
  origin?: Origin,
  offset?: number,
  container?: EObject,
  containment?: Slot,
  mark?: number,
) => EObject) & { prototype: EObject };

/** V8 can put an array literal among the old objects at once, where it would copy any other array twice. */
const LONGEST_LITERAL = 16;

let copies = 0;
let mayCompile = true;

/** Does what the constructor of `EObject` does. Undefined where a page's policy forbids compiling text. */
export function ownConstructor(prototype: EObject, width: number): InstanceConstructor | undefined {
  if (!mayCompile) return undefined;
  const values = width > LONGEST_LITERAL ? `new Array(${width})` : `[${"undefined,".repeat(width)}]`;
  // The number keeps V8 from taking two copies for one.
  const body = `"use strict"; // ${copies++}
    this.$values = ${values};
    this.$container = container ?? null;
    this.$containment = containment ?? null;
    this.$resource = null;
    this.$id = null;
    this.$proxy = null;
    this.$pending = null;
    this.$origin = origin ?? null;
    this.$offset = offset ?? 0;
    this.$mark = mark ?? 0;
    Object.preventExtensions(this);`;
  try {
    const copy = new Function("origin", "offset", "container", "containment", "mark", body);
    return Object.assign(copy, { prototype }) as InstanceConstructor;
  } catch (problem) {
    mayCompile = !(problem instanceof EvalError);
    return undefined;
  }
}
