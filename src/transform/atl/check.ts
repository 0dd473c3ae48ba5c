// Looks for mistyped names before anything runs. ATL itself checks no types, so all but its own errors are warnings.
import { didYouMean, error, quote, type SourceText, warning } from "../../diagnostics/index.js";
import { classesOf, type EClass, Ecore, EObject, enumOf, isA, tableOf } from "../../ecore/index.js";
import {
  type Call,
  childrenOf,
  declarationsOf,
  type Expression,
  type Iteration,
  operationsNamed,
  type PropertyAccess,
} from "../../ocl/index.js";
import { XMI_ID } from "../engine/index.js";
import { builtInNames, featureOfGetter, misusedMember, unknownMember } from "./calls.js";
import type { Context } from "./context.js";
import { ownerOf } from "./helpers.js";
import { ATTRIBUTE, MODULE } from "./members.js";
import type { AtlRule } from "./rule.js";
import type { Statement } from "./syntax/ast.js";
import { allExpressions, isVariable, partsOf } from "./syntax/walk.js";
import { findClass } from "./targets.js";
import { isEnumLiteral } from "./values.js";

/** What an expression gives for certain: the module, an instance of a class, or a collection of those. */
type Known = typeof MODULE | EClass | { readonly each: EClass } | undefined;
type Variables = ReadonlyMap<string, Known>;

const KEEPING = ["select", "reject", "sortedBy", "asSet", "asSequence", "asOrderedSet", "asBag", "excluding"];
const PICKING = ["any", "first", "last", "at"];

function memberOf(known: Known): EClass | undefined {
  return typeof known === "object" && !(known instanceof EObject) ? known.each : undefined;
}

class NameCheck {
  readonly #builtIns: readonly string[];
  /** The names that may follow a dot on a value of any type. */
  readonly #attributes: ReadonlySet<string>;
  readonly #operations: ReadonlySet<string>;
  #literals: ReadonlySet<string> | undefined;
  source!: SourceText;

  constructor(readonly context: Context) {
    // oclType() leads from any model into Ecore.
    const tables = [...context.world.tablesBelow(), ...classesOf([Ecore.ePackage]).map(tableOf)];
    const members = context.members.all();
    const parts = allExpressions(context.program).flatMap((node) => (node.kind === "tuple" ? node.parts : []));
    const namesOf = (...lists: (readonly { name: string | null }[])[]): string[] =>
      lists.flat().map(({ name }) => name ?? "");
    this.#builtIns = builtInNames(context);
    this.#attributes = new Set(
      namesOf(
        parts,
        members.filter(({ arity }) => arity === ATTRIBUTE),
        ...tables.map(({ slots }) => slots),
      ),
    );
    this.#operations = new Set([
      ...this.#builtIns,
      ...namesOf(
        members.filter(({ arity }) => arity !== ATTRIBUTE),
        ...tables.map(({ operations }) => operations),
      ),
    ]);
  }

  visit(node: Expression | undefined, variables: Variables): Known {
    if (!node) return undefined;
    switch (node.kind) {
      case "literal":
        if (isEnumLiteral(node.value)) this.#checkLiteral(node.value.text, node.start);
        return undefined;
      case "name":
        return node.path.length === 1 ? variables.get(node.path[0] as string) : undefined;
      case "property":
        return this.#property(node, this.visit(node.source, variables));
      case "call":
        for (const argument of node.arguments) this.visit(argument, variables);
        return this.#call(node, this.visit(node.source ?? undefined, variables));
      case "iteration":
        return this.#iteration(node, variables);
      case "let":
        return this.visit(
          node.body,
          new Map(variables).set(node.variable.name, this.visit(node.variable.value, variables)),
        );
      default:
        for (const child of childrenOf(node)) this.visit(child, variables);
        return undefined;
    }
  }

  /** With `givesValue`, the last statement may be the rule's result. */
  block(statements: readonly Statement[], variables: Variables, givesValue: boolean): void {
    for (const statement of statements) {
      const isResult = givesValue && statement === statements.at(-1);
      if (statement.kind === "expression" && !isResult) this.#checkEffect(statement.value);
      const parts = partsOf(statement);
      const [first] = parts.expressions.map((node) => this.visit(node, variables));
      const inner = statement.kind === "for" ? new Map(variables).set(statement.name, memberOf(first)) : variables;
      if (statement.kind !== "if") this.block(parts.statements, inner, false);
      else
        for (const body of [...statement.branches.map(({ body }) => body), statement.otherwise])
          this.block(body, inner, isResult);
    }
  }

  #property(node: PropertyAccess, receiver: Known): Known {
    const { name } = node;
    if (name === XMI_ID) return undefined;
    this.#checkMember(node, ATTRIBUTE, receiver, this.#attributes);
    if (!isA(receiver, "EClass") || this.context.members.named(name).length > 0) return undefined;
    const slot = tableOf(receiver).slotNamed(name);
    if (!isA(slot?.type, "EClass")) return undefined;
    return slot.many ? { each: slot.type } : slot.type;
  }

  #call(node: Call, receiver: Known): Known {
    const { name, source } = node;
    if (name === "resolveTemp") this.#checkTargetName(node.arguments.at(-1));
    const isGetter = this.#attributes.has(featureOfGetter(name) ?? "");
    if (source && !isGetter && !this.#builtIns.includes(name)) {
      this.#checkMember(node, node.arguments.length, receiver, this.#operations);
    }
    if (this.context.members.named(name).length > 0) return undefined;
    if (!name.startsWith("allInstances") || source?.kind !== "name") return this.#passedOn(name, receiver);
    const type = findClass(this.context, { type: { ...source, arguments: [], parts: [] }, source: this.source });
    return type instanceof EObject ? { each: type } : undefined;
  }

  #iteration(node: Iteration, variables: Variables): Known {
    const { name, accumulator } = node;
    const names = ["iterate", ...Object.keys(this.context.dialect.iterations)];
    if (!names.includes(name)) {
      const at = this.source.positionAt(node.nameStart);
      this.context.report(
        error("unknown-iteration", `There is no iteration ${quote(name)}.`, at, didYouMean(name, names)),
      );
    }
    const receiver = this.visit(node.source ?? undefined, variables);
    this.visit(accumulator?.value, variables);
    const declared = declarationsOf(node).map(
      (one) => [one.name, one === accumulator ? undefined : memberOf(receiver)] as const,
    );
    this.visit(node.body, new Map([...variables, ...declared]));
    return this.#passedOn(name, receiver);
  }

  #passedOn(name: string, receiver: Known): Known {
    return PICKING.includes(name)
      ? memberOf(receiver)
      : KEEPING.includes(name) && memberOf(receiver)
        ? receiver
        : undefined;
  }

  /** ATL never minds this: a guard that compares with it is just false. */
  #checkLiteral(name: string, start: number): void {
    this.#literals ??= new Set(
      this.context.world
        .tablesBelow()
        .flatMap(({ slots }) => slots.flatMap(({ type }) => [...(enumOf(type)?.eLiterals ?? [])]))
        .flatMap((one) => [one.name ?? "", one.literal ?? ""]),
    );
    // Without any enum, literals can only be the transformation's own.
    if (this.#literals.size === 0 || this.#literals.has(name)) return;
    const [at, hint] = [this.source.positionAt(start), didYouMean(name, this.#literals)];
    this.context.report(warning("unknown-literal", `No enum has a literal ${quote(name)}.`, at, hint));
  }

  /** Nor this: `resolveTemp` just gives OclUndefined. */
  #checkTargetName(node: Expression | undefined): void {
    if (node?.kind !== "literal" || typeof node.value !== "string") return;
    const names = this.context.program.rules.flatMap(({ targets }) => targets.map(({ name }) => name));
    if (names.length === 0 || names.includes(node.value)) return;
    const [at, hint] = [this.source.positionAt(node.start), didYouMean(node.value, names)];
    this.context.report(warning("unknown-target", `No rule has a target ${quote(node.value)}.`, at, hint));
  }

  /** Nor this: `a.b = c;` compares, and drops the answer. */
  #checkEffect(node: Expression): void {
    if (node.kind !== "binary" || node.operator !== "=") return;
    const at = this.source.positionAt(node.operatorStart);
    this.context.report(warning("no-effect", "This compares, and assigns nothing.", at, "Write '<-' to assign."));
  }

  /** An instance may be of any subclass, and ATL needs no cast to use what that has. */
  #checkMember(node: PropertyAccess | Call, arity: number, receiver: Known, anywhere: ReadonlySet<string>): void {
    const { context } = this;
    const { name } = node;
    const at = () => this.source.positionAt(node.nameStart);
    if (isVariable(node.source, "super")) return;
    if (receiver === MODULE || isA(receiver, "EClass")) {
      const isFound =
        receiver === MODULE
          ? context.members.find(MODULE, name, arity)
          : context.world
              .tablesBelow(receiver)
              .some(
                (table) =>
                  (arity === ATTRIBUTE ? table.slotNamed(name) : operationsNamed(table, name)[0]) ??
                  context.members.find(table.eClass, name, arity),
              );
      if (!isFound) context.postpone(unknownMember(context, receiver, name, arity, at()));
    } else if (!anywhere.has(name)) {
      const [code, what] = arity === ATTRIBUTE ? ["unknown-feature", "feature"] : ["unknown-helper", "operation"];
      const message = `There is no ${what} or helper ${quote(name)}.`;
      const hint = this.#operations.has(name) ? `It is an operation: write '${name}()'.` : didYouMean(name, anywhere);
      context.postpone(misusedMember(context, name, arity, at()) ?? error(code, message, at(), hint));
    }
  }
}

function checkRule(check: NameCheck, rule: AtlRule): void {
  const { declaration, merged, sourceNames, sourceTypes } = rule;
  const variables = new Map<string, Known>([["thisModule", MODULE]]);
  // Nothing holds a lazy rule to the types of its sources, and real ones are called with others.
  for (const [index, name] of sourceNames.entries())
    variables.set(name, rule.isMatched ? sourceTypes[index] : undefined);
  check.source = declaration.source;
  const elements = [...declaration.sources, ...declaration.targets];
  for (const { name, start } of elements.filter((one) => elements.find(({ name }) => name === one.name) !== one)) {
    const message = `This hides the rule's earlier ${quote(name)}.`;
    check.context.report(warning("duplicate-name", message, check.source.positionAt(start), "Give it another name."));
  }
  check.visit(declaration.guard, variables);
  for (const target of merged.targets) {
    const type = findClass(check.context, target);
    variables.set(target.name, type instanceof EObject && !target.forEach ? type : undefined);
  }
  for (const { name, value } of declaration.variables) variables.set(name, check.visit(value, variables));
  for (const { forEach, reverseBindings, bindings } of declaration.targets) {
    const inner = new Map(variables).set(forEach?.name ?? "", memberOf(check.visit(forEach?.collection, variables)));
    for (const node of [...reverseBindings, ...bindings.map(({ value }) => value)]) check.visit(node, inner);
  }
  check.block(declaration.actions ?? [], variables, !rule.isMatched);
}

export function checkNames(context: Context, rules: readonly AtlRule[]): void {
  const { main, helpers } = context.program;
  const check = new NameCheck(context);
  const module = new Map<string, Known>([["thisModule", MODULE]]);
  check.source = main.source;
  check.visit(main.body, module);
  for (const helper of helpers) {
    const owner = ownerOf(helper, context);
    check.source = helper.source;
    check.visit(helper.body, new Map(module).set("self", owner === MODULE || isA(owner, "EClass") ? owner : undefined));
  }
  for (const rule of rules) checkRule(check, rule);
}
