import { quote } from "../../diagnostics/index.js";
import type { IterationDefinition, Step } from "../library/iterations.js";
import { spend } from "../limits.js";
import { declarationsOf, type Expression, type Iteration, type Iterator } from "../syntax/ast.js";
import { Collection } from "../values/collection.js";
import { OclMap } from "../values/map.js";
import { briefly } from "../values/print.js";
import { Invalid, type Value } from "../values/value.js";
import type { Compiler } from "./compiler.js";
import { type Evaluate, type Frame, LOOP_SOURCE, type Scope } from "./frame.js";
import { decidingEquations, narrower } from "./lookup.js";

/** A name that no text can spell. */
const SOURCE = "\0source";

/** `c->forAll(a, b | …)` as `let s = c in s->forAll(a | s->forAll(b | …))`. */
function nested(node: Iteration, source: Expression): Expression {
  const span = { start: source.start, end: source.end };
  const shared: Expression = { kind: "name", path: [SOURCE], ...span };
  const wrap = (body: Expression, iterator: Iterator): Expression => ({
    ...node,
    source: shared,
    iterators: [iterator],
    body,
  });
  const body = node.iterators.reduceRight(wrap, node.body);
  return { kind: "let", variable: { name: SOURCE, value: source, ...span }, body, start: node.start, end: node.end };
}

/** The source lies in the frame at `base`, the iterator after it, and then its companion. */
function stepOf(body: Evaluate, base: number, hasCompanion: boolean): Step {
  const plain: Step = (frame, item) => {
    spend(1);
    frame.variables[base + 1] = item;
    return body(frame);
  };
  if (!hasCompanion) return plain;
  return (frame, item, index) => {
    const source = frame.variables[base];
    frame.variables[base + 2] = source instanceof OclMap ? (source.values.at(index) as Value) : index + 1;
    return plain(frame, item, index);
  };
}

/** `iterate`, with the accumulator at `place`. */
function folding(initial: Evaluate, place: number): IterationDefinition {
  return {
    run(source, step, frame) {
      let accumulated = initial(frame);
      const { items } = source;
      for (let index = 0; index < items.length && !(accumulated instanceof Invalid); index++) {
        frame.variables[place] = accumulated;
        accumulated = step(frame, items[index] as Value, index);
      }
      return accumulated;
    },
  };
}

export function compileIteration(compiler: Compiler, node: Iteration, scope: Scope): Evaluate {
  const { name, accumulator, iterators } = node;
  const { iterations, revision } = compiler.dialect;
  const [iterator] = iterators;
  const named = Object.hasOwn(iterations, name) ? iterations[name] : undefined;
  if (node.source && named?.nests && iterators.length > 1) return compiler.compile(nested(node, node.source), scope);

  const base = scope.size;
  const inner = scope.with(LOOP_SOURCE, ...declarationsOf(node).map((variable) => variable.name));
  const initial = name === "iterate" && accumulator?.value && compiler.compile(accumulator.value, scope.with(""));
  const definition = initial ? folding(initial, inner.size - 1) : named;
  if (!definition || !node.source || !iterator || iterators.length > 1) {
    return compiler.failure(node, `there is no iteration ${quote(name)} with these variables`);
  }

  const compileStep = (body: Expression): Step => stepOf(compiler.compile(body, inner), base, !!iterator.companion);
  const { run, neutral, forMap } = definition;
  const equations =
    neutral === undefined || iterator.companion ? [] : decidingEquations(node.body, neutral, iterator.name);
  const narrow =
    revision && equations.length > 0
      ? narrower(
          equations.map(({ key, probe }) => ({ key: compileStep(key), probe: compiler.compile(probe, inner) })),
          revision,
        )
      : undefined;
  const step = compileStep(node.body);
  const evaluateSource = compiler.compile(node.source, scope);
  const settle = compiler.settler(node);
  return (frame: Frame) => {
    const source = evaluateSource(frame);
    frame.variables[base] = source;
    if (source instanceof Collection) return settle(run(narrow ? narrow(source, frame) : source, step, frame));
    if (source instanceof OclMap) {
      const result = run(source.keys, step, frame);
      return settle(forMap && result instanceof Collection ? forMap(source, result) : result);
    }
    return source instanceof Invalid
      ? source
      : settle(new Invalid(`${quote(name)} needs a collection, not ${briefly(source)}`));
  };
}
