import { didYouMean, error, type Position, quote } from "../../diagnostics/index.js";
import { type EClass, EObject, isInstanceOf } from "../../ecore/index.js";
import { type Evaluate, type Expression, type Frame, Scope, type Value } from "../../ocl/index.js";
import { type Applicable, type Fault, forValues, Link, within } from "../engine/index.js";
import { AtlCompiler } from "./compiler.js";
import type { Context } from "./context.js";
import type { MergedRule } from "./inheritance.js";
import type { RefiningPlan } from "./refinement.js";
import { StatementCompiler } from "./statements.js";
import { placeOf, type RuleDeclaration } from "./syntax/ast.js";
import { annotations } from "./syntax/header.js";
import { type CompiledTarget, compileTarget, findClass } from "./targets.js";

/** A rule of any kind, with all that it inherits. The parameters of a called rule are its sources. */
export class AtlRule implements Applicable {
  readonly name: string;
  readonly declaration: RuleDeclaration;
  readonly sourceNames: readonly string[];
  readonly targetNames: readonly string[];
  readonly standIns: readonly number[];
  readonly isDefault: boolean;
  readonly isMatched: boolean;
  readonly isAbstract: boolean;
  /** Marked `-- @recursive`: it is matched after the others, again and again. */
  readonly isRecursive: boolean;
  /** By source. Undefined where the type is no class, which a lazy rule's need not be. */
  readonly sourceTypes: readonly (EClass | undefined)[];
  readonly #context: Context;
  readonly #scope: Scope;
  /** Marked `-- @distinct`: no object may be two of its sources. */
  readonly isDistinct: boolean;
  readonly #plan: RefiningPlan | undefined;
  #guard: ((frame: Frame) => boolean) | undefined;
  #variables: readonly Evaluate[] = [];
  #targets: readonly CompiledTarget[] = [];
  #actions: readonly Evaluate[] = [];

  constructor(
    readonly merged: MergedRule,
    context: Context,
  ) {
    const { declaration, sources, targets, variables } = merged;
    const { modifiers, parameters } = declaration;
    this.#context = context;
    this.#plan = context.refinement?.plan(merged);
    this.declaration = declaration;
    this.name = declaration.name;
    this.sourceNames = (parameters ?? sources).map(({ name }) => name);
    this.targetNames = targets.map(({ name }) => name);
    this.isMatched = !parameters && !modifiers.has("lazy");
    this.isAbstract = modifiers.has("abstract");
    const isMarked = (tag: string): boolean =>
      context.machine.honoursRuleComments &&
      merged.lineage.some(({ comments }) => annotations(comments, tag).length > 0);
    // Only a rule that changes its input can find anything new in a second round.
    this.isRecursive = isMarked("recursive") && this.#plan !== undefined;
    this.isDistinct = isMarked("distinct");
    this.isDefault = this.isMatched && !modifiers.has("nodefault");
    this.sourceTypes = sources.map((source) => {
      const type = findClass(context, source);
      if (type instanceof EObject) return type;
      if (this.isMatched) context.report(type);
      else if (type.code !== "not-a-class") context.postpone(type);
      return undefined;
    });
    this.standIns = this.sourceNames.map((source) => {
      const mapped = targets.findIndex(
        ({ mapsTo }) => context.machine.honoursMapsTo && mapsTo.some(({ name }) => name === source),
      );
      return mapped < 0 && sources.length === 1 && targets.length > 0 ? 0 : mapped;
    });
    this.#scope = new Scope([...this.sourceNames, ...this.targetNames, ...variables.map(({ name }) => name)]);
  }

  locate(): Position {
    return placeOf(this.declaration);
  }

  /** To be called once all that can be called is known. */
  compile(): void {
    const context = this.#context;
    const { declaration, lineage, targets, variables } = this.merged;
    const sources = new Scope(this.sourceNames);
    this.#guard =
      declaration.guard && new AtlCompiler(declaration.source, context).condition(declaration.guard, sources);
    this.#variables = variables.map(({ source, value }, index) => {
      const hidden = this.#scope.names.map((name, place) => (place < this.#firstVariable + index ? name : ""));
      return new AtlCompiler(source, context).compile(value as Expression, new Scope(hidden));
    });
    this.#targets = targets.map((target, index) =>
      compileTarget(context, target, this.#scope, !this.isAbstract && (this.#plan?.taken[index] ?? -1) < 0),
    );
    const elements = [...this.merged.sources, ...targets].map(({ name }) => name);
    this.#actions = (context.machine.inheritsActions ? lineage : [declaration]).flatMap(({ source, actions }) => {
      const statements = new StatementCompiler(new AtlCompiler(source, context), (name) => elements.includes(name));
      return actions ? [statements.block(actions, this.#scope)] : [];
    });
    for (const { mapsTo, source } of targets) {
      for (const { name, start } of mapsTo.filter((mapped) => !this.sourceNames.includes(mapped.name))) {
        const hint = didYouMean(name, this.sourceNames);
        context.report(error("unknown-variable", `There is no source ${quote(name)}.`, source.positionAt(start), hint));
      }
    }
  }

  get #firstVariable(): number {
    return this.sourceNames.length + this.targetNames.length;
  }

  fits(sources: readonly Value[]): boolean {
    for (let index = 0; index < this.sourceTypes.length; index++) {
      const type = this.sourceTypes[index];
      if (type && !isInstanceOf(sources[index], type)) return false;
    }
    return !this.isDistinct || new Set(sources).size === sources.length;
  }

  /** Asks the rule's own guard, and not those that it inherits. */
  allows(sources: readonly Value[]): boolean {
    if (!this.#guard) return true;
    try {
      return this.#guard(this.#frame(sources.length === 1 ? [sources[0] as Value] : sources.slice()));
    } catch (thrown) {
      throw this.#explain(thrown, sources, "the guard of ");
    }
  }

  create(sources: readonly Value[]): Link {
    const { machine, refinement } = this.#context;
    const values = new Array<Value>(this.#scope.size);
    for (let index = 0; index < values.length; index++)
      values[index] = index < sources.length ? (sources[index] as Value) : null;
    const link = new Link(this, values);
    const frame = this.#frame(values);
    try {
      if (!machine.defersVariables && this.#variables.length > 0) this.#evaluateVariables(frame);
      const first = this.sourceNames.length;
      for (let index = 0; index < this.#targets.length; index++) {
        const target = this.#targets[index] as CompiledTarget;
        const taken = this.#plan?.taken[index] ?? -1;
        values[first + index] = taken < 0 ? target.create(link, frame) : (values[taken] as Value);
      }
      if (this.#plan) refinement?.record(this.#plan, link);
    } catch (thrown) {
      throw this.#explain(thrown, sources);
    }
    return link;
  }

  bind(link: Link): void {
    try {
      if (this.#context.machine.defersVariables && this.#variables.length > 0)
        this.#evaluateVariables(this.#frame(link.values));
      // The link outlives the run, and what the expressions leave in the frame need not.
      const frame = this.#frame(link.values.slice());
      const targets = this.#targets;
      for (let index = 0; index < targets.length; index++)
        (targets[index] as CompiledTarget).bind(link.target(index), frame);
    } catch (thrown) {
      throw this.#explain(thrown, link.sources);
    }
  }

  act(link: Link): Value {
    let result: Value = null;
    if (this.#actions.length === 0) return result;
    try {
      for (const action of this.#actions) result = action(this.#frame(link.values));
    } catch (thrown) {
      throw this.#explain(thrown, link.sources, "the 'do' block of ");
    }
    return result;
  }

  #frame(variables: Value[]): Frame {
    return { variables, extent: this.#context.world };
  }

  #evaluateVariables(frame: Frame): void {
    let index = this.#firstVariable;
    for (const evaluate of this.#variables) frame.variables[index++] = evaluate(frame);
  }

  #explain(thrown: unknown, sources: readonly Value[], part = ""): Fault {
    return within(
      thrown,
      () => this.locate(),
      () => `in ${part}rule ${quote(this.name)}${forValues(sources)}`,
    );
  }
}
