// `items->select(i | i.price > self.items.price->sum())` is quadratic unless the sum is taken out of the loop.
import { type Expression, freeVariables } from "../syntax/ast.js";
import type { Value } from "../values/value.js";
import { type Evaluate, type Extent, LOOP_SOURCE, type Scope } from "./frame.js";

/** The places of the variables that `node` reads, if it reads none that changes within the innermost loop. */
function steadyVariables(node: Expression, scope: Scope): number[] | undefined {
  const places = Array.from(freeVariables(node), (name) => scope.indexOf(name));
  const loop = scope.indexOf(LOOP_SOURCE);
  return places.every((place) => place >= 0 && place < loop) ? places : undefined;
}

/**
 * Evaluates `node` again only when its variables or the model have changed. What has no variables at all, like
 * `Book.allInstances()->isUnique(isbn)`, is thus evaluated once for all the objects of a model.
 */
export function hoisted(node: Expression, scope: Scope, evaluate: Evaluate, revision: () => number): Evaluate {
  const places = steadyVariables(node, scope);
  if (!places) return evaluate;
  const given: Value[] = places.map(() => null);
  let extent: Extent | undefined;
  let knownRevision = 0;
  let value: Value = null;
  return (frame) => {
    const { variables } = frame;
    let isKnown = extent === frame.extent && knownRevision === revision();
    for (let at = 0; isKnown && at < places.length; at++)
      isKnown = Object.is(variables[places[at] as number], given[at]);
    if (isKnown) return value;
    value = evaluate(frame);
    for (let at = 0; at < places.length; at++) given[at] = variables[places[at] as number] as Value;
    extent = frame.extent;
    knownRevision = revision();
    return value;
  };
}
