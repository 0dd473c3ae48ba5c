import type { Block } from "../../program/model.js";
import { type Code, conditional, known, not } from "../code/build.js";
import type { Emitter } from "../code/emitter.js";
import { stream } from "./collections.js";
import { lastGiven, pick } from "./pick.js";
import { unify } from "./types.js";
import {
  type Collection,
  isConstant,
  noneOf,
  type Path,
  path,
  programType,
  type Route,
  type Scalar,
  scalar,
  type Tuple,
  tuple,
  type Value,
} from "./value.js";

/** `if test then … else … endif`. `asText` makes a String the equal of a text on the other side. */
export function branch(
  out: Emitter,
  test: Code,
  whenTrue: () => Value,
  whenFalse: () => Value,
  asText?: (value: Scalar) => Scalar,
): Value {
  if (known(test) !== undefined) return known(test) ? whenTrue() : whenFalse();
  const [first, second] = [out.capture(whenTrue), out.capture(whenFalse)];
  const [a, b] = [first.result, second.result];
  const type = unify(a.type, b.type);
  const isPlain = first.block.length + second.block.length === 0;
  if (a.is === "scalar" && b.is === "scalar") {
    const [yes, no] = type === "Text" && asText ? [asText(a), asText(b)] : [a, b];
    if (isPlain) return scalar(yes.type, conditional(test, yes.code, no.code));
    const target = out.variable("either", (noneOf(type) as Scalar).code, programType(yes.type));
    const giving = (block: Block, value: Code): Block => [...block, { kind: "assign", target, value }];
    out.emit({ kind: "if", test, whenTrue: giving(first.block, yes.code), whenFalse: giving(second.block, no.code) });
    return scalar(yes.type, target);
  }
  if (isPlain && isConstant(a) && isConstant(b) && !out.isGrounding)
    return pick(out, [b, a], conditional(test, 1, 0), type);
  const holds = out.hold("holds", test, "boolean");
  if (typeof type === "string") {
    const guarded = (guard: Code, write: () => Value): Route => ({
      kind: "sequence",
      parts: [{ kind: "test", test: () => guard }, (write() as Path).route],
    });
    return path({ kind: "either", parts: [guarded(holds, whenTrue), guarded(not(holds), whenFalse)] });
  }
  if (type.kind !== "Tuple") {
    const side = (value: Value, again: () => Value): Collection => (isPlain ? value : again()) as Collection;
    const bound = Math.max((a as Collection).bound, (b as Collection).bound);
    return stream(type, bound, (visit) =>
      out.when(
        holds,
        () => side(a, whenTrue).each(visit),
        () => side(b, whenFalse).each(visit),
      ),
    );
  }
  if (!isPlain)
    return lastGiven(out, type, (give) =>
      out.when(
        holds,
        () => give(whenTrue()),
        () => give(whenFalse()),
      ),
    );
  const partOf = (value: Value, name: string) => () => (value as Tuple).parts.get(name) as Value;
  return tuple(
    new Map([...type.parts.keys()].map((name) => [name, branch(out, holds, partOf(a, name), partOf(b, name), asText)])),
  );
}
