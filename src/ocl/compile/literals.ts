import { quote } from "../../diagnostics/index.js";
import { checkSize, spend } from "../limits.js";
import type { CollectionLiteral, Expression, MapLiteral, TupleLiteral } from "../syntax/ast.js";
import { COLLECTION_KINDS, Collection } from "../values/collection.js";
import { OclMap } from "../values/map.js";
import { integer, isInteger } from "../values/numbers.js";
import { briefly } from "../values/print.js";
import { Invalid, Tuple, type Value } from "../values/value.js";
import type { Compiler } from "./compiler.js";
import { type Evaluate, evaluateAll, type Scope } from "./frame.js";

const STEPS_A_LITERAL = 20;

function pushRange(items: Value[], first: Value, last: Value): Invalid | undefined {
  if (!isInteger(first) || !isInteger(last)) {
    return new Invalid(`a range needs two Integers, not ${briefly(first)} and ${briefly(last)}`);
  }
  const length = Number(BigInt(last) - BigInt(first)) + 1;
  checkSize(items.length + length);
  const isSmall = typeof first === "number" && typeof last === "number";
  for (let step = 0; step < length; step++) items.push(isSmall ? first + step : integer(BigInt(first) + BigInt(step)));
  return undefined;
}

/** Makes a value from those of `operands`, unless one of them is invalid. */
function composing(
  compiler: Compiler,
  operands: Expression[],
  scope: Scope,
  make: (values: Value[]) => Value,
): Evaluate {
  const compiled = operands.map((operand) => compiler.compile(operand, scope));
  return (frame) => {
    spend(STEPS_A_LITERAL);
    const values = evaluateAll(compiled, frame);
    return values instanceof Invalid ? values : make(values);
  };
}

export function compileCollection(compiler: Compiler, node: CollectionLiteral, scope: Scope): Evaluate {
  const written = node.type.path.join("::");
  const kind = COLLECTION_KINDS.find((candidate) => candidate === written);
  if (!kind) return compiler.failure(node, `${quote(written)} has no literals`);
  const settle = compiler.settler(node);
  const operands = node.items.flatMap(({ first, last }) => (last ? [first, last] : [first]));
  return composing(compiler, operands, scope, (values) => {
    if (values.length === node.items.length) return Collection.of(kind, values);
    const items: Value[] = [];
    let next = 0;
    for (const { last } of node.items) {
      const first = values[next++] as Value;
      const failure = last && pushRange(items, first, values[next++] as Value);
      if (failure) return settle(failure);
      if (!last) items.push(first);
    }
    return Collection.of(kind, items);
  });
}

export function compileMap(compiler: Compiler, { entries }: MapLiteral, scope: Scope): Evaluate {
  const operands = entries.flatMap(({ key, value }) => [key, value]);
  return composing(compiler, operands, scope, (values) =>
    OclMap.of(entries.map((_, index) => [values[2 * index] as Value, values[2 * index + 1] as Value])),
  );
}

export function compileTuple(compiler: Compiler, { parts }: TupleLiteral, scope: Scope): Evaluate {
  const operands = parts.map(({ value }) => value as Expression);
  return composing(
    compiler,
    operands,
    scope,
    (values) => new Tuple(new Map(parts.map(({ name }, index) => [name, values[index] as Value]))),
  );
}
