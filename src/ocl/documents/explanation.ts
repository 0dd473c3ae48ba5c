// Says why a condition has its value. It evaluates the parts again, so the usual path records nothing.
import { formatPosition } from "../../diagnostics/index.js";
import { describeObject, EObject, isA, labelOf, positionOf } from "../../ecore/index.js";
import { HIDDEN } from "../check/context.js";
import type { Compiler } from "../compile/compiler.js";
import type { Extent, Scope } from "../compile/frame.js";
import { type Binary, childrenOf, type Expression, type Iteration, type Span } from "../syntax/ast.js";
import { Collection } from "../values/collection.js";
import { type Key, keyOf } from "../values/equality.js";
import { BRIEF, printValue } from "../values/print.js";
import type { Invalid, Value } from "../values/value.js";

const MOST_FACTS = 12;
const MOST_WITNESSES = 3;

/** `Book 'Emma' (shop.xmi:4:3)`. */
export function objectWithPlace(object: EObject): string {
  const at = object.$origin ? positionOf(object) : undefined;
  return at ? `${describeObject(object)} (${formatPosition(at)})` : describeObject(object);
}

/** `'a.b' is invalid, because 'a' is null`. */
export function whyInvalid({ reason, expression: text }: Invalid): string {
  return text && text !== "invalid"
    ? `'${text.length > 80 ? `…${text.slice(-80)}` : text}' is invalid, because ${reason}`
    : reason;
}

function show(value: Value): string {
  const member = (object: EObject): string =>
    (labelOf(object) === undefined ? objectWithPlace : describeObject)(object);
  return value instanceof EObject && !isA(value, "EEnumLiteral")
    ? objectWithPlace(value)
    : printValue(value, { ...BRIEF, object: member });
}

/** Variables with their values. */
interface Bindings {
  readonly scope: Scope;
  readonly values: readonly Value[];
}

function bind({ scope, values }: Bindings, name: string, value: Value): Bindings {
  return { scope: scope.with(name), values: [...values, value] };
}

/** Whether the text shows the value already. */
function isEvident(node: Expression): boolean {
  if (node.kind === "name") return node.path[0] === "self" || node.start === node.end;
  return (
    node.kind === "literal" ||
    (["unary", "collection", "tuple"].includes(node.kind) && childrenOf(node).every(isEvident))
  );
}

class Explainer {
  readonly facts = new Set<string>();

  constructor(
    readonly compiler: Compiler,
    readonly extent: Extent,
  ) {}

  /** The facts that give `node` the value it has. */
  condition(node: Expression, bindings: Bindings): void {
    if (this.facts.size >= MOST_FACTS) return;
    const value = this.#valueOf(node, bindings);
    if (node.kind === "let") {
      this.condition(
        node.body,
        bind(bindings, node.variable.name, this.#valueOf(node.variable.value as Expression, bindings)),
      );
    } else if (node.kind === "if") {
      this.condition(node.condition, bindings);
      this.condition(this.#valueOf(node.condition, bindings) === true ? node.whenTrue : node.whenFalse, bindings);
    } else if (node.kind === "unary") this.condition(node.operand, bindings);
    else if (node.kind === "binary") this.#binary(node, value, bindings);
    else if (node.kind === "iteration" && node.source) this.#iteration(node, node.source, value, bindings);
    else if (node.kind === "call") this.#operands(node, bindings);
    else this.#state(node, value);
  }

  #valueOf(node: Expression, { scope, values }: Bindings): Value {
    return this.compiler.compile(node, scope)({ variables: [...values], extent: this.extent });
  }

  #text(span: Span): string {
    return this.compiler.textOf(span);
  }

  #state(node: Expression, value: Value): void {
    if (!isEvident(node)) this.facts.add(`${this.#text(node)} is ${show(value)}`);
  }

  #operands(node: Expression, bindings: Bindings): void {
    for (const written of childrenOf(node)) {
      // The set that `->` makes of a single value has no text of its own.
      const operand = written.kind === "call" && written.source?.end === written.end ? written.source : written;
      this.#state(operand, this.#valueOf(operand, bindings));
      const isDerived =
        operand.kind === "binary" || (operand.kind === "call" && ["size", "sum"].includes(operand.name));
      if (isDerived) this.#operands(operand, bindings);
    }
  }

  #binary(node: Binary, value: Value, bindings: Bindings): void {
    const { operator, left, right } = node;
    if (!["and", "or", "xor", "implies"].includes(operator)) {
      this.#operands(node, bindings);
      return;
    }
    // Where one operand decides, the other is beside the point.
    const isDecidedByOne = operator !== "xor" && value === (operator !== "and");
    const decisive = (operand: Expression): boolean =>
      this.#valueOf(operand, bindings) === (operand === left && operator === "implies" ? false : value);
    for (const operand of [left, right]) if (!isDecidedByOne || decisive(operand)) this.condition(operand, bindings);
  }

  #iteration(node: Iteration, source: Expression, value: Value, bindings: Bindings): void {
    const collection = this.#valueOf(source, bindings);
    const [iterator, ...others] = node.iterators;
    if (!(collection instanceof Collection) || !iterator || iterator.companion || node.accumulator) {
      this.#state(source, collection);
      return;
    }
    const body = others.length > 0 ? { ...node, iterators: others } : node.body;
    const evaluate = this.compiler.compile(body, bindings.scope.with(iterator.name));
    const bodyFor = (item: Value): Value => evaluate({ variables: [...bindings.values, item], extent: this.extent });
    if (node.name === "isUnique" && value === false) this.#repeats(node, collection, bodyFor);
    else if (node.name === "one") {
      const hits = collection.items.filter((item) => bodyFor(item) === true);
      const named = hits.length > 0 ? `: ${hits.slice(0, MOST_WITNESSES).map(show).join(", ")}` : "";
      this.facts.add(`${this.#text(node.body)} holds for ${hits.length} of ${this.#text(source)}${named}`);
    } else {
      const hasWitness = value === null || value === (node.name === "exists");
      const witness = hasWitness ? collection.items.find((item) => bodyFor(item) === value) : undefined;
      if (witness === undefined || node.name === "isUnique") this.#state(source, collection);
      else {
        const name = iterator.name.startsWith(HIDDEN) ? `the member of ${this.#text(source)}` : iterator.name;
        this.facts.add(`${name} is ${show(witness)}`);
        this.condition(body, bind(bindings, iterator.name, witness));
      }
    }
  }

  #repeats({ body }: Iteration, { items }: Collection, keyFor: (item: Value) => Value): void {
    const firsts = new Map<Key, Value>();
    for (const item of items) {
      const key = keyFor(item);
      const first = firsts.get(keyOf(key));
      if (first !== undefined) {
        this.facts.add(`${this.#text(body)} is ${show(key)} for both ${show(first)} and ${show(item)}`);
        return;
      }
      firsts.set(keyOf(key), item);
    }
  }
}

/** The values of the sub-expressions that make `node` false or null, one a line. */
export function explain(node: Expression, compiler: Compiler, bindings: Bindings, extent: Extent): string[] {
  const explainer = new Explainer(compiler, extent);
  explainer.condition(node, bindings);
  return [...explainer.facts].slice(0, MOST_FACTS);
}
