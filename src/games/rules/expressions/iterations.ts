import { type Code, conditional, equal, not } from "../code/build.js";
import type { Emitter } from "../code/emitter.js";
import { areDistinct, every, firstOf, some, type Test, total } from "../values/aggregates.js";
import { asCollection, closure, filtered, flattened, mapped, sorted } from "../values/derived.js";
import { wrongType } from "../values/types.js";
import { asScalar, boolean, type Collection, isConstant, programType, scalar, type Value } from "../values/value.js";

/** The body's value for an item. A fault in `convert` is placed at the body. */
export type Body = <T>(item: Value, convert: (value: Value) => T) => T;

const testOf =
  (body: Body): Test =>
  (item): Code =>
    body(item, (value) => asScalar(value, "Boolean").code);
const mapOf =
  (body: Body) =>
  (item: Value): Value =>
    body(item, (value) => value);

export const ITERATIONS = new Map<string, (out: Emitter, source: Collection, body: Body) => Value>([
  ["select", (out, source, body) => filtered(out, source, testOf(body))],
  ["reject", (out, source, body) => filtered(out, source, (item) => not(testOf(body)(item)))],
  ["collect", (out, source, body) => flattened(out, mapped(out, source, mapOf(body)))],
  ["collectNested", (out, source, body) => mapped(out, source, mapOf(body))],
  ["exists", (out, source, body) => boolean(some(out, source, testOf(body)))],
  ["forAll", (out, source, body) => boolean(every(out, source, testOf(body)))],
  [
    "one",
    (out, source, body) =>
      boolean(
        equal(
          total(out, source, (item) => conditional(testOf(body)(item), 1, 0)),
          1,
        ),
      ),
  ],
  ["any", (out, source, body) => firstOf(out, filtered(out, source, testOf(body)))],
  ["isUnique", (out, source, body) => boolean(areDistinct(out, mapped(out, source, mapOf(body))))],
  ["sortedBy", (out, source, body) => sorted(out, source, (item) => body(item, (value) => asScalar(value, "Integer")))],
  ["closure", (out, source, body) => closure(out, source, (item) => body(item, (value) => asCollection(out, value)))],
]);

function foldedConstants(
  out: Emitter,
  { items }: Collection,
  start: Value,
  step: (item: Value, sum: Value) => Value,
): Value | undefined {
  let sum: Value | undefined = items && start;
  for (const item of items ?? []) {
    const before: Value | undefined = sum;
    sum = before && (isConstant(before) || out.isGrounding) ? out.attempt(() => step(item, before)) : undefined;
  }
  return sum;
}

export function iterate(
  out: Emitter,
  source: Collection,
  start: Value,
  step: (item: Value, sum: Value) => Value,
): Value {
  const folded = foldedConstants(out, source, start, step);
  if (folded) return folded;
  if (start.is !== "scalar") throw wrongType("a single value to add up in, as this depends on the state", start.type);
  const sum = scalar(start.type, out.variable("sum", start.code, programType(start.type)));
  source.each((item) => out.assign(sum.code, asScalar(step(item, sum), start.type).code));
  return sum;
}
