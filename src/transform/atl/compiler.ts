import { didYouMean, error, type Position, quote, type SourceText } from "../../diagnostics/index.js";
import { describeObject, EObject, type FeatureTable, isA } from "../../ecore/index.js";
import {
  ANY,
  BASIC_TYPES,
  type Binary,
  briefly,
  type Call,
  COLLECTION_KINDS,
  Collection,
  Compiler,
  type Conditional,
  collectionType,
  type Dialect,
  type Evaluate,
  type Expression,
  type Frame,
  Invalid,
  type NameExpression,
  type PropertyAccess,
  type Reader,
  type Scope,
  Tuple,
  type Type,
  type TypeExpression,
  typeToValue,
  type Value,
} from "../../ocl/index.js";
import { Fault, failing, XMI_ID } from "../engine/index.js";
import { builtInNames, calleeOf, isPlainBuiltIn, unknownMember } from "./calls.js";
import type { Context } from "./context.js";
import { ATTRIBUTE, cachedByType, MODULE, type Owner, typeNameOf } from "./members.js";
import { gainsByRemembering, quickCall, quickProperty } from "./quick.js";
import { isVariable } from "./syntax/walk.js";
import { THIS_MODULE } from "./values.js";

const LOGIC: Readonly<Record<string, (a: boolean, b: boolean) => boolean>> = {
  and: (a, b) => a && b,
  or: (a, b) => a || b,
  implies: (a, b) => !a || b,
};

const FOREIGN_WORDS = new Map([
  ["null", "OclUndefined"],
  ["this", "self"],
]);

/** ATL's expressions. They have no static types, and nothing in them is implicit. */
export class AtlCompiler extends Compiler {
  /** `owner` is the context of the helper that is compiled, where `super` starts its search. */
  constructor(
    source: SourceText,
    readonly context: Context,
    readonly owner: Owner = MODULE,
    dialect: Dialect = context.dialect,
  ) {
    super(source, dialect);
  }

  at(offset: number): Position {
    return this.source.positionAt(offset);
  }

  /** Within an expression that has no effects, results are remembered and look-ups are indexed. */
  override compile(node: Expression, scope: Scope): Evaluate {
    const { source, context, owner } = this;
    if (this.dialect.revision || !gainsByRemembering(node) || !context.effects.isPure(node))
      return super.compile(node, scope);
    return context.world.watching((revision) =>
      new AtlCompiler(source, context, owner, { ...context.pureDialect, revision }).compile(node, scope),
    );
  }

  /** As in ATL, OclUndefined counts as false. */
  condition(node: Expression, scope: Scope): (frame: Frame) => boolean {
    const evaluate = this.compile(node, scope);
    const settle = this.settler(node);
    return (frame) => {
      const verdict = evaluate(frame);
      if (typeof verdict !== "boolean" && verdict !== null) settle(new Invalid(`${briefly(verdict)} is no Boolean`));
      return verdict === true;
    };
  }

  collection(node: Expression, scope: Scope): (frame: Frame) => Collection {
    const evaluate = this.compile(node, scope);
    const settle = this.settler(node);
    return (frame) => {
      const value = evaluate(frame);
      return (
        value instanceof Collection ? value : settle(new Invalid(`${briefly(value)} is no collection`))
      ) as Collection;
    };
  }

  protected override name(node: NameExpression, scope: Scope): Evaluate {
    const [name = ""] = node.path;
    if (node.path.length > 1) {
      const type = this.context.world.findType(node.path, () => this.at(node.start));
      return type instanceof EObject ? () => type : this.context.postpone(type);
    }
    if (scope.indexOf(name) >= 0) return super.name(node, scope);
    if (name === "thisModule" || name === "self") return () => THIS_MODULE;
    const basic = BASIC_TYPES.find((type) => type.name === name);
    if (basic) return this.#typeValue(basic);
    const { members, world } = this.context;
    const isQuoted = this.source.text[node.start] === '"';
    const meant = members.named(name).some(({ owner }) => owner === MODULE)
      ? `thisModule.${name}`
      : (FOREIGN_WORDS.get(name) ?? world.qualifiedName(name));
    const hint = meant
      ? `Write ${quote(meant)}.`
      : isQuoted
        ? "Strings stand in single quotes."
        : didYouMean(name, [...scope.names, "thisModule"]);
    this.context.report(error("unknown-variable", `There is no variable ${quote(name)}.`, this.at(node.start), hint));
    return () => null;
  }

  /** ATL compares collection types by their kind alone. */
  protected override type({ type: { path } }: TypeExpression): Evaluate {
    if (path[0] === "Map") return this.#typeValue({ kind: "map", key: ANY, value: ANY });
    if (path[0]?.startsWith("Tuple")) return this.#typeValue({ kind: "tuple", parts: new Map() });
    return this.#typeValue(collectionType(COLLECTION_KINDS.find((kind) => kind === path[0]) ?? "Collection", ANY));
  }

  #typeValue(type: Type): Evaluate {
    const value = typeToValue(type);
    return () => value;
  }

  protected override property(node: PropertyAccess, scope: Scope): Evaluate {
    if (isVariable(node.source, "super")) return this.#superCall(node, ATTRIBUTE, [], scope);
    const evaluateSource = this.compile(node.source, scope);
    const { members, world } = this.context;
    const readerFor = cachedByType((type, table): ((value: never) => Value) => {
      const helper = members.find(type, node.name, ATTRIBUTE);
      if (helper) return (value) => helper.invoke([value]);
      if (!table) return (value) => this.propertyOfValue(node, value);
      const reader = this.reader(node, table);
      return (object: EObject) => {
        world.noteRead(object);
        return object.$proxy === null ? reader(object) : this.propertyOfValue(node, object);
      };
    });
    const read = (source: Value): Value => readerFor(source)(source as never);
    return members.named(node.name).length > 0
      ? (frame) => read(evaluateSource(frame))
      : quickProperty(node, scope, evaluateSource, read);
  }

  protected override reader(node: PropertyAccess, table: FeatureTable): Reader {
    if (node.name === XMI_ID) return (object) => object.$id;
    if (table.slotNamed(node.name)) return super.reader(node, table);
    const problem = unknownMember(this.context, table.eClass, node.name, ATTRIBUTE, this.at(node.nameStart));
    return failing(problem);
  }

  protected override propertyOfValue(node: PropertyAccess, source: Value): Value {
    const { name } = node;
    const part = source instanceof Tuple ? source.parts.get(name) : undefined;
    if (part !== undefined) return part;
    const [at, receiver] = [this.at(node.nameStart), quote(this.textOf(node.source))];
    const cannot = (why: string, hint?: string): Fault =>
      new Fault(error("evaluation", `${quote(name)} cannot be read: ${why}.`, at, hint));
    if (source === null) throw cannot(`${receiver} is OclUndefined`, "Test it with oclIsUndefined() first.");
    if (source instanceof EObject) throw cannot(`${describeObject(source)} leads nowhere`);
    if (source instanceof Collection) {
      const isOperation = node.isArrow && builtInNames(this.context).includes(name);
      throw cannot(`${receiver} is a collection`, `Write '->${isOperation ? `${name}()` : `collect(e | e.${name})`}'.`);
    }
    if (source instanceof Tuple) throw cannot(`the Tuple has no such part`, didYouMean(name, source.parts.keys()));
    throw new Fault(unknownMember(this.context, typeNameOf(source), name, ATTRIBUTE, at));
  }

  protected override call(node: Call, scope: Scope): Evaluate {
    const { name, source } = node;
    if (!source) {
      const message = `${quote(name)} is called on nothing.`;
      const hint = `Write 'thisModule.${name}(…)' for a rule or a helper of the module.`;
      this.context.report(error("no-receiver", message, this.at(node.start), hint));
      return () => null;
    }
    const args = node.arguments.map((argument) => this.compile(argument, scope));
    if (isVariable(source, "super")) return this.#superCall(node, args.length, args, scope);
    const evaluateSource = this.compile(source, scope);
    const isPlain = isPlainBuiltIn(this.context, name, args.length);
    if (isPlain && name === "allInstances" && source.kind === "name" && source.path.length > 1) {
      const extent = this.context.world.extentOf(source.path[0]);
      const otherwise = this.libraryCall(node, name, [evaluateSource], source);
      return (frame) => {
        const type = evaluateSource(frame);
        return isA(type, "EClass") ? extent(type) : otherwise(frame);
      };
    }
    if (isPlain) {
      return (
        quickCall(this.context, node, evaluateSource, args) ??
        this.libraryCall(node, name, [evaluateSource, ...args], source)
      );
    }
    const calleeFor = cachedByType((type, table) => calleeOf(this, node, type, table));
    return (frame) => {
      const values = [evaluateSource(frame)];
      for (const argument of args) values.push(argument(frame));
      return calleeFor(values[0] as Value)(values);
    };
  }

  #superCall({ name, nameStart }: Call | PropertyAccess, arity: number, args: Evaluate[], scope: Scope): Evaluate {
    const member = this.context.members.find(this.owner, name, arity, 1);
    const self = scope.indexOf("self");
    if (member && self >= 0) {
      return (frame) => member.invoke([frame.variables[self] as Value, ...args.map((argument) => argument(frame))]);
    }
    const message = `No supertype of the helper's context has a helper ${quote(name)}.`;
    return this.context.postpone(error("unknown-helper", message, this.at(nameStart)));
  }

  /** EMFVM evaluates both sides, which shows only where the right one has an effect. */
  protected override binary(node: Binary, scope: Scope): Evaluate {
    const { operator: name, operatorStart: nameStart, start, end } = node;
    if (this.context.members.named(name).length > 0) {
      return this.call(
        { kind: "call", name, nameStart, source: node.left, arguments: [node.right], start, end },
        scope,
      );
    }
    if (name === "=" || name === "<>") return this.#comparison(node, scope);
    const combine = LOGIC[name];
    if (!combine) return super.binary(node, scope);
    const [left, right] = [this.condition(node.left, scope), this.condition(node.right, scope)];
    if (!this.context.machine.shortCircuits && !this.context.effects.isPure(node.right)) {
      return (frame) => combine(left(frame), right(frame));
    }
    const decisive = node.operator === "or";
    const outcome = node.operator !== "and";
    return (frame) => (left(frame) === decisive ? outcome : right(frame));
  }

  /** Nearly every guard compares, so only the values that need the library go to it. */
  #comparison(node: Binary, scope: Scope): Evaluate {
    const [left, right] = [this.compile(node.left, scope), this.compile(node.right, scope)];
    const dispatch = this.dialect.library.dispatcher(node.operator, 1);
    const ifSame = node.operator === "=";
    return (frame) => {
      const a = left(frame);
      const b = right(frame);
      return typeof a !== "object" && typeof b !== "object" ? (a === b) === ifSame : dispatch(a, b);
    };
  }

  protected override conditional(node: Conditional, scope: Scope): Evaluate {
    const condition = this.condition(node.condition, scope);
    const [whenTrue, whenFalse] = [this.compile(node.whenTrue, scope), this.compile(node.whenFalse, scope)];
    return (frame) => (condition(frame) ? whenTrue(frame) : whenFalse(frame));
  }
}
