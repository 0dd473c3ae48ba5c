import type { Evaluate } from "../compile/frame.js";
import type { Value } from "../values/value.js";

/** Offsets into the source text; `end` is one past the last character. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A written type: `shop::Book`, `Set(String)`, `Tuple(a : Integer)`. */
export interface TypeReference extends Span {
  readonly path: readonly string[];
  readonly arguments: readonly TypeReference[];
  /** Of a tuple type. */
  readonly parts: readonly Declaration[];
}

/** A variable, a parameter or a part of a tuple. */
export interface Declaration extends Span {
  readonly name: string;
  readonly type?: TypeReference;
  readonly value?: Expression;
}

export interface Literal extends Span {
  readonly kind: "literal";
  readonly value: Value;
}

/** A variable. Until the checker has resolved it, also a type, an enum literal or a feature of an implicit source. */
export interface NameExpression extends Span {
  readonly kind: "name";
  readonly path: readonly string[];
}

export interface TypeExpression extends Span {
  readonly kind: "type";
  readonly type: TypeReference;
}

export interface CollectionLiteral extends Span {
  readonly kind: "collection";
  readonly type: TypeReference;
  /** An item with `last` is a range. */
  readonly items: readonly { readonly first: Expression; readonly last?: Expression }[];
}

export interface MapLiteral extends Span {
  readonly kind: "map";
  readonly type: TypeReference;
  readonly entries: readonly { readonly key: Expression; readonly value: Expression }[];
}

export interface TupleLiteral extends Span {
  readonly kind: "tuple";
  /** Makes it a value of a metamodel's type: `Point{x = 1}`. */
  readonly type?: TypeReference;
  readonly parts: readonly Declaration[];
}

/** What follows `.`, `->`, `?.` or `?->`. */
export interface Member extends Span {
  readonly name: string;
  readonly nameStart: number;
  /** The class in `x.Base::name`. */
  readonly qualifier?: readonly string[];
  readonly isArrow?: boolean;
  readonly isSafe?: boolean;
}

export interface PropertyAccess extends Member {
  readonly kind: "property";
  readonly source: Expression;
}

/** Until the checker has resolved it, also an iteration whose variable is implicit. */
export interface Call extends Member {
  readonly kind: "call";
  readonly source: Expression | null;
  readonly arguments: readonly Expression[];
  /** Set by the checker when it has found the operation in the library. */
  readonly isLibrary?: boolean;
}

export interface Iterator extends Declaration {
  /** The `i` of `x with i`: a map's value, or the place in an ordered collection. */
  readonly companion?: Declaration;
}

export interface Iteration extends Member {
  readonly kind: "iteration";
  readonly source: Expression | null;
  readonly iterators: readonly Iterator[];
  readonly accumulator?: Declaration;
  /** Set by the checker on the `collect` that `collection.member` stands for. */
  readonly isImplicit?: boolean;
  readonly body: Expression;
}

export interface Unary extends Span {
  readonly kind: "unary";
  readonly operator: string;
  readonly operand: Expression;
}

export interface Binary extends Span {
  readonly kind: "binary";
  readonly operator: string;
  readonly operatorStart: number;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Conditional extends Span {
  readonly kind: "if";
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

export interface Let extends Span {
  readonly kind: "let";
  readonly variable: Declaration;
  readonly body: Expression;
}

/** `x@pre`, in a postcondition. */
export interface Previous extends Span {
  readonly kind: "previous";
  readonly operand: Expression;
}

/** A node that brings its own code: a call that the checker has bound, or a construct of another language. */
interface Native extends Span {
  readonly kind: "native";
  readonly operands: readonly Expression[];
  /** Is given the compiled operands. */
  readonly link: (operands: readonly Evaluate[]) => Evaluate;
}

export type Expression =
  | Literal
  | NameExpression
  | TypeExpression
  | CollectionLiteral
  | MapLiteral
  | TupleLiteral
  | PropertyAccess
  | Call
  | Iteration
  | Unary
  | Binary
  | Conditional
  | Let
  | Previous
  | Native;

/** The direct sub-expressions, in the order of the text. */
export function childrenOf(node: Expression): readonly Expression[] {
  const present = (...nodes: (Expression | null | undefined)[]): Expression[] => nodes.filter((child) => !!child);
  switch (node.kind) {
    case "literal":
    case "name":
    case "type":
      return [];
    case "collection":
      return node.items.flatMap(({ first, last }) => present(first, last));
    case "map":
      return node.entries.flatMap(({ key, value }) => [key, value]);
    case "tuple":
      return node.parts.flatMap(({ value }) => present(value));
    case "property":
      return [node.source];
    case "call":
      return [...present(node.source), ...node.arguments];
    case "iteration":
      return present(node.source, node.accumulator?.value, node.body);
    case "unary":
    case "previous":
      return [node.operand];
    case "binary":
      return [node.left, node.right];
    case "if":
      return [node.condition, node.whenTrue, node.whenFalse];
    case "let":
      return present(node.variable.value, node.body);
    case "native":
      return node.operands;
  }
}

/** The variables that a `let` or an iteration declares for its body. */
export function declarationsOf(node: Let | Iteration): readonly Declaration[] {
  if (node.kind === "let") return [node.variable];
  const iterators = node.iterators.flatMap((one) => (one.companion ? [one, one.companion] : [one]));
  return node.accumulator ? [...iterators, node.accumulator] : iterators;
}

const knownFreeVariables = new WeakMap<Expression, ReadonlySet<string>>();

/** The variables that an expression uses and does not declare itself. */
export function freeVariables(node: Expression): ReadonlySet<string> {
  const known = knownFreeVariables.get(node);
  if (known) return known;
  const free = new Set(node.kind === "name" && node.path.length === 1 ? node.path : []);
  for (const child of childrenOf(node)) {
    const isBody = (node.kind === "let" || node.kind === "iteration") && child === node.body;
    const bound = isBody ? declarationsOf(node).map(({ name }) => name) : [];
    for (const name of freeVariables(child)) if (!bound.includes(name)) free.add(name);
  }
  knownFreeVariables.set(node, free);
  return free;
}
