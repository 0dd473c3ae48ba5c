import { didYouMean, quote, type SourceText } from "../../diagnostics/index.js";
import { describeObject, Ecore, EObject, type FeatureTable, isA } from "../../ecore/index.js";
import type {
  Binary,
  Call,
  Conditional,
  Expression,
  Let,
  NameExpression,
  PropertyAccess,
  Span,
  TypeExpression,
} from "../syntax/ast.js";
import { Collection } from "../values/collection.js";
import { briefly } from "../values/print.js";
import { BOOLEAN, ELEMENT, INVALID, typeFromValue, VOID } from "../values/types.js";
import { Invalid, Tuple, type Value } from "../values/value.js";
import { type Dialect, standardDialect } from "./dialect.js";
import { type Evaluate, type Extent, evaluateAll, type Scope } from "./frame.js";
import { hoisted } from "./hoisting.js";
import { compileIteration } from "./iteration.js";
import { compileCollection, compileMap, compileTuple } from "./literals.js";
import { cachedByClass, operationCaller, operationsNamed, type Reader } from "./model-access.js";
import { SHORTCUTS } from "./shortcuts.js";

/** What a left and a right operand must be to decide alone, which they then do as the right one's value. */
const DECISIVE: Readonly<Record<string, readonly [boolean, boolean]>> = {
  and: [false, false],
  or: [true, true],
  implies: [false, true],
};

const LONGEST_QUOTED_TEXT = 60;

/**
 * Turns a syntax tree into closures. It needs no types: features and operations are chosen by the values met at run
 * time. What OCL leaves implicit, the checker spells out beforehand. Another language gives it a `Dialect`, and
 * overrides the protected methods.
 */
export class Compiler {
  constructor(
    readonly source: SourceText,
    readonly dialect: Dialect = standardDialect(),
  ) {}

  compile(node: Expression, scope: Scope): Evaluate {
    switch (node.kind) {
      case "literal": {
        const { value } = node;
        return value instanceof Invalid ? this.failure(node, value.reason) : () => value;
      }
      case "name":
        return this.name(node, scope);
      case "type":
        return this.type(node);
      case "collection":
        return this.#hoisted(node, scope, compileCollection(this, node, scope));
      case "map":
        return this.#hoisted(node, scope, compileMap(this, node, scope));
      case "tuple":
        return compileTuple(this, node, scope);
      case "property":
        return this.property(node, scope);
      case "call":
        return this.#hoisted(node, scope, this.call(node, scope));
      case "iteration":
        return this.#hoisted(node, scope, compileIteration(this, node, scope));
      case "unary":
        return this.libraryCall(node, node.operator, [this.compile(node.operand, scope)], node.operand);
      case "binary":
        return this.binary(node, scope);
      case "if":
        return this.conditional(node, scope);
      case "let":
        return this.#hoisted(node, scope, this.#let(node, scope));
      case "previous":
        return this.failure(node, "'@pre' has a value only after an operation has run");
      case "native": {
        const evaluate = node.link(node.operands.map((operand) => this.compile(operand, scope)));
        const settle = this.settler(node);
        return (frame) => settle(evaluate(frame));
      }
    }
  }

  /** The text of a node, on one line and cut short. */
  textOf({ start, end }: Span): string {
    const text = this.source.text.slice(start, end).replace(/\s+/g, " ");
    return text.length > LONGEST_QUOTED_TEXT ? `${text.slice(0, LONGEST_QUOTED_TEXT)}…` : text;
  }

  /** Gives a function that passes values on, and hands an `invalid` that has just arisen at `span` to the dialect. */
  settler(span: Span): (value: Value) => Value {
    const site = { source: this.source, span };
    return (value) =>
      value instanceof Invalid && !value.site ? this.dialect.fail(new Invalid(value.reason, site)) : value;
  }

  /** An expression that fails when it is reached. */
  failure(span: Span, reason: string): Evaluate {
    const settle = this.settler(span);
    return () => settle(new Invalid(reason));
  }

  protected name(node: NameExpression, scope: Scope): Evaluate {
    const name = node.path.join("::");
    const index = scope.indexOf(name);
    if (index < 0) return this.failure(node, `there is no variable ${quote(name)}`);
    return (frame) => frame.variables[index] as Value;
  }

  protected type(node: TypeExpression): Evaluate {
    return this.failure(node, `the type ${quote(this.textOf(node))} is not known`);
  }

  protected property(node: PropertyAccess, scope: Scope): Evaluate {
    const evaluateSource = this.compile(node.source, scope);
    const readerFor = cachedByClass((table) => this.reader(node, table));
    const settle = this.settler(node);
    return (frame) => {
      const source = evaluateSource(frame);
      const isPresent = source instanceof EObject && source.$proxy === null;
      return settle(isPresent ? readerFor(source.$table)(source) : this.propertyOfValue(node, source));
    };
  }

  /** How a property is read from the objects of one class. */
  protected reader({ name }: PropertyAccess, table: FeatureTable): Reader {
    const slot = table.slotNamed(name);
    if (!slot) {
      const names = table.slots.map((other) => other.name);
      const reason = [`class ${quote(table.name)} has no feature ${quote(name)}`, didYouMean(name, names)];
      return () => new Invalid(reason.filter(Boolean).join(". "));
    }
    const reader = this.dialect.featureReader(slot);
    const { revision } = this.dialect;
    if (!slot.many || !revision) return reader;
    // A collection that is read again and again must stay the same object, to keep its hashes and indexes.
    let lastObject: EObject | undefined;
    let lastRevision = 0;
    let last: Value = null;
    return (object) => {
      if (object === lastObject && lastRevision === revision()) return last;
      last = reader(object);
      lastObject = object;
      lastRevision = revision();
      return last;
    };
  }

  /** A property of anything but an object of a model. */
  protected propertyOfValue(node: PropertyAccess, source: Value): Value {
    if (source instanceof Invalid) return source;
    if (source instanceof Tuple && source.parts.has(node.name)) return source.parts.get(node.name) as Value;
    if (source === null) return new Invalid(`${quote(this.textOf(node.source))} is null`);
    if (source instanceof EObject) return new Invalid(`${describeObject(source)} leads nowhere`);
    return new Invalid(`${briefly(source)} has no property ${quote(node.name)}`);
  }

  /** An operation of the receiver's class, or else of the library. */
  protected call(node: Call, scope: Scope): Evaluate {
    const { name, source } = node;
    if (!source) return this.failure(node, `there is no operation ${quote(name)}`);
    const evaluateSource = this.compile(source, scope);
    const args = node.arguments.map((argument) => this.compile(argument, scope));
    if (node.isLibrary) return this.libraryCall(node, name, [evaluateSource, ...args], source);
    const dispatch = this.dialect.library.dispatcher(name, args.length);
    const settle = this.settler(node);
    const callerFor = cachedByClass((table) => {
      const operation = operationsNamed(table, name).find(({ eParameters }) => eParameters.length === args.length);
      return operation && operationCaller(operation);
    });
    return (frame) => {
      const self = evaluateSource(frame);
      const values = evaluateAll(args, frame);
      if (values instanceof Invalid) return values;
      const caller = self instanceof EObject && callerFor(self.$table);
      return settle(caller ? caller(self, values) : dispatch(self, values[0], values[1], values[2]));
    };
  }

  /** The first operand is the receiver, which `receiver` spells. */
  protected libraryCall(span: Span, name: string, operands: readonly Evaluate[], receiver: Span): Evaluate {
    const [self, a, b, c] = operands as [Evaluate, Evaluate?, Evaluate?, Evaluate?];
    const settle = this.settler(span);
    if (name === "allInstances" && !a) return (frame) => settle(allInstances(self(frame), frame.extent));
    const dispatch = this.dialect.library.dispatcher(name, operands.length - 1);
    const fail = (source: Value, invalid: Invalid): Value =>
      settle(source === null && !invalid.site ? new Invalid(`${quote(this.textOf(receiver))} is null`) : invalid);
    const shortcut = Object.hasOwn(SHORTCUTS, name) ? SHORTCUTS[name] : undefined;
    return (frame) => {
      const source = self(frame);
      const first = a?.(frame);
      const quick =
        shortcut && typeof source === "number" && typeof first === "number" ? shortcut(source, first) : undefined;
      if (quick !== undefined) return quick;
      const result = dispatch(source, first, b?.(frame), c?.(frame));
      return result instanceof Invalid ? fail(source, result) : result;
    };
  }

  protected binary(node: Binary, scope: Scope): Evaluate {
    const left = this.compile(node.left, scope);
    const right = this.compile(node.right, scope);
    const decisive = DECISIVE[node.operator];
    if (!decisive) return this.libraryCall(node, node.operator, [left, right], node.left);
    const [decisiveLeft, outcome] = decisive;
    const settle = this.settler(node);
    return (frame) => {
      const a = left(frame);
      if (a === decisiveLeft) return outcome;
      // In OCL `invalid and false` is false, so an invalid left side decides nothing yet.
      const b = right(frame);
      if (b === outcome || (a === !decisiveLeft && b === !outcome)) return b;
      const odd = [a, b].find((value) => value !== null && typeof value !== "boolean");
      if (odd === undefined) return null;
      return odd instanceof Invalid ? odd : settle(new Invalid(`${quote(node.operator)} cannot take ${briefly(odd)}`));
    };
  }

  protected conditional(node: Conditional, scope: Scope): Evaluate {
    const condition = this.compile(node.condition, scope);
    const whenTrue = this.compile(node.whenTrue, scope);
    const whenFalse = this.compile(node.whenFalse, scope);
    const settle = this.settler(node.condition);
    return (frame) => {
      const verdict = condition(frame);
      if (verdict === true) return whenTrue(frame);
      if (verdict === false) return whenFalse(frame);
      return verdict instanceof Invalid ? verdict : settle(new Invalid(`the condition is ${briefly(verdict)}`));
    };
  }

  #let({ variable, body }: Let, scope: Scope): Evaluate {
    const index = scope.size;
    const value = this.compile(variable.value as Expression, scope);
    const evaluateBody = this.compile(body, scope.with(variable.name));
    return (frame) => {
      frame.variables[index] = value(frame);
      return evaluateBody(frame);
    };
  }

  #hoisted(node: Expression, scope: Scope, evaluate: Evaluate): Evaluate {
    const { revision } = this.dialect;
    return revision ? hoisted(node, scope, evaluate, revision) : evaluate;
  }
}

export function allInstances(value: Value, extent: Extent): Value {
  if (isA(value, "EClass")) return extent.instancesOf(value);
  if (isA(value, "EEnum")) return new Collection("Set", [...value.eLiterals]);
  const type = typeFromValue(value);
  if (type === ELEMENT) return extent.instancesOf(Ecore.EObject);
  if (type === BOOLEAN) return new Collection("Set", [false, true]);
  if (type === VOID) return new Collection("Set", [null]);
  if (value instanceof Invalid) return value;
  if (!type || type === INVALID) return new Invalid(`the instances of ${briefly(value)} cannot be listed`);
  // As in Eclipse, a type with endless values has no instances.
  return new Collection("Set", []);
}
