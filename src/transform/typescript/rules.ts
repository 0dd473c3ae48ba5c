// Transformations in TypeScript, as their authors see them.
import type { Absent, DynamicObject, EClass, EObject, EPackage, Held, Initializer } from "../../ecore/index.js";

type OneOrMany<Item> = Item | null | undefined | readonly (Item | null | undefined)[];

/** A reference takes sources as well as targets, so it takes objects of any class. */
type Bindable<Value> = [Value] extends [readonly (infer Item)[]]
  ? OneOrMany<Item extends EObject ? EObject : Item>
  : [NonNullable<Value>] extends [EObject]
    ? EObject | null
    : Value | null;

/** Values for the features of a target. */
type Bindings<Target> = {
  [Name in keyof Initializer<Target>]?: Bindable<Held<Target[Name & keyof Target]>> | Absent<Name>;
};

/** TypeScript lets a function's result have further properties, and a mistyped feature would be one. */
type Checked<Given, Target> = Given & {
  [Name in Exclude<keyof Given, keyof Target>]: { "the target has no feature": Name };
};

/** A generated class, or the name of a class. */
type ClassOrName<Instance extends EObject> = EClass<Instance> | string;

/** @internal */
export interface RuleDefinition {
  readonly from: ClassOrName<EObject>;
  readonly to?: ClassOrName<EObject>;
  readonly unique?: boolean;
  when?(source: EObject): unknown;
  bind?(source: EObject, target: EObject): unknown;
}

interface Mapping<Source extends EObject, Target extends EObject, Given> {
  /** The class of the sources. Its subclasses count too. */
  readonly from: ClassOrName<Source>;
  /** Gives the target's values. In them, a source that a rule has matched stands for its target. */
  bind?(source: Source, target: Target): Checked<Given, Target>;
}

/** Makes a target from a source, and gives null for null. */
export interface LazyRule<Source = DynamicObject, Target = DynamicObject> {
  (source: Source): Target;
  (source: Source | null | undefined): Target | null;
}

/** What a transformation is written with. The functions work without `this`, so they may be destructured. */
export interface RuleKit {
  /** Declares a rule that is applied to each source that it matches. No two rules may match the same. */
  rule<
    Source extends EObject = DynamicObject,
    Target extends EObject = DynamicObject,
    const Given extends Bindings<Target> = Bindings<Target>,
  >(
    name: string,
    definition: Mapping<Source, Target, Given> & {
      /** The guard. */
      when?(source: Source): boolean;
      /** The class of the target. Without it, the source is left out on purpose. */
      readonly to?: ClassOrName<Target> | undefined;
    },
  ): void;
  /** Declares a rule that is applied when the function that it gives is called. */
  lazy<
    Source extends EObject = DynamicObject,
    Target extends EObject = DynamicObject,
    const Given extends Bindings<Target> = Bindings<Target>,
  >(
    name: string,
    definition: Mapping<Source, Target, Given> & {
      readonly to: ClassOrName<Target>;
      /** A second call for a source gives the first one's target. */
      readonly unique?: boolean | undefined;
    },
  ): LazyRule<Source, Target>;
  /** Makes a further target of the rule that is running. */
  create<Target extends EObject = DynamicObject>(type: ClassOrName<Target>, values?: NoInfer<Bindings<Target>>): Target;
  /** The target of the rule that matched `source`, or null if there is none, or it is no `type`. */
  resolve<Target extends EObject = DynamicObject>(
    source: EObject | null | undefined,
    type?: ClassOrName<Target>,
  ): Target | null;
  /** The sources of a class, in document order. */
  all<Source extends EObject = DynamicObject>(type: ClassOrName<Source>): readonly Source[];
}

/** Generated types, a package, or a metamodel's name or file. */
type MetamodelOrName = { readonly ePackage: EPackage } | EPackage | string;

/** The metamodels that rules lead from and to. */
export interface RulesOptions {
  readonly from: MetamodelOrName;
  readonly to: MetamodelOrName;
  /** For migrations: objects that no rule takes, and features that no rule binds, go to those of the same name. */
  readonly copy?: boolean | undefined;
}

/** A transformation in TypeScript, for the `with` of `transform`, or as the default export of a file. */
export class Rules {
  /** Without a member in the published type, any value would pass for one. */
  declare private readonly brand: never;

  /** @internal */
  constructor(
    /** @internal */
    readonly options: RulesOptions,
    /** @internal */
    readonly define: (kit: RuleKit) => unknown,
    /** @internal Its stack trace tells where the rules are written. */
    readonly mark: Error,
  ) {}
}

/** Defines a transformation from one metamodel to another. `define` declares the rules, anew for each run. */
export function defineRules(options: RulesOptions, define: (kit: RuleKit) => void): Rules {
  return new Rules(options, define, new Error());
}
