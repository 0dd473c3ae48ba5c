// Which rule of a family takes some sources, and how rules are matched and called.
import { didYouMean, error, quote, quoteList, warning } from "../../diagnostics/index.js";
import type { EClass, EObject } from "../../ecore/index.js";
import { Collection, type Key, keyOf, type Value } from "../../ocl/index.js";
import { type Link, type Model, type Pattern, someCombination } from "../engine/index.js";
import type { Context } from "./context.js";
import type { Placed } from "./inheritance.js";
import { type Member, MODULE } from "./members.js";
import type { AtlRule } from "./rule.js";
import type { SourceElement } from "./syntax/ast.js";

type Choose = (sources: readonly Value[]) => AtlRule | undefined;

export interface RulePattern extends Pattern {
  readonly root: AtlRule;
}

/** On EMFTVM, a rule may add sources to those that it inherits. */
function widens(rule: AtlRule, parent: AtlRule): boolean {
  return rule.sourceNames.length > parent.sourceNames.length;
}

export class Dispatcher {
  readonly #choosers = new Map<AtlRule, Choose>();

  constructor(
    readonly rules: readonly AtlRule[],
    readonly context: Context,
  ) {
    for (const rule of rules) this.#checkParents(rule);
  }

  /** One for each matched rule that extends no other, or has more sources than the one that it extends. */
  patterns(): RulePattern[] {
    const isRoot = (rule: AtlRule): boolean => !this.#parentsOf(rule).some((parent) => !widens(rule, parent));
    return this.rules
      .filter((rule) => rule.isMatched && isRoot(rule))
      .map((root) => {
        const choose = this.#chooser(root);
        // The candidates are of the rule's own types.
        const isAlone = root.merged.lineage.length === 1 && !root.isDistinct;
        const takes = isAlone ? (sources: readonly Value[]) => root.allows(sources) : this.#test(root, []);
        return {
          root,
          candidates: this.#candidates(root),
          choose: (sources) => (takes(sources) ? choose(sources) : undefined),
        };
      });
  }

  /** A lazy or a called rule, as an operation of the module. */
  member(rule: AtlRule): Member {
    const { machine } = this.context;
    const isLazy = rule.declaration.modifiers.has("lazy");
    const choose = this.#lazyChooser(rule);
    const known = rule.declaration.modifiers.has("unique") ? new Map<Key, Link>() : undefined;
    if (known) this.context.uniqueLinks.set(rule.name, known);
    // EMFVM files a call under each of its arguments, and looks for the first alone.
    const keysOf = (sources: Value[]): Key[] =>
      (machine.comparesAllArguments && sources.length > 1 ? [new Collection("Sequence", sources)] : sources).map(keyOf);
    const invoke = (values: Value[]): Value => {
      const sources = values.slice(1);
      const keys = known ? keysOf(sources) : [];
      const earlier = known?.get(keys[0] as Key);
      if (earlier) return earlier.target(0);
      const chosen = choose(sources);
      if (!chosen) return null;
      const link = chosen.create(sources);
      for (const key of keys) known?.set(key, link);
      chosen.bind(link);
      const result = chosen.act(link);
      return !isLazy || (machine.lazyRuleGivesAction && chosen.declaration.actions && result !== null)
        ? result
        : link.target(0);
    };
    return { owner: MODULE, name: rule.name, arity: rule.sourceNames.length, invoke };
  }

  #subrules({ declaration }: AtlRule): AtlRule[] {
    return this.rules.filter(({ merged }) => merged.parents.includes(declaration));
  }

  #parentsOf({ merged }: AtlRule): AtlRule[] {
    return this.rules.filter(({ declaration }) => merged.parents.includes(declaration));
  }

  #candidates({ merged, sourceTypes }: AtlRule): Pattern["candidates"] {
    const models = merged.sources.map((source) => this.#modelsOf(source));
    return () =>
      models.map((some, index) =>
        ([] as EObject[]).concat(...some.map((model) => model.instancesOf(sourceTypes[index] as EClass))),
      );
  }

  /** A rule gives way to a wider subrule that takes the same sources and some more. */
  #itself(rule: AtlRule): Choose {
    if (rule.isAbstract) return () => undefined;
    const wider = this.#subrules(rule)
      .filter((subrule) => rule.isMatched && widens(subrule, rule))
      .map((subrule) => ({ candidates: this.#candidates(subrule), takes: this.#test(subrule, rule.merged.lineage) }));
    if (wider.length === 0) return () => rule;
    return (sources) => {
      const isTaken = wider.some(({ candidates, takes }) =>
        someCombination([...sources.map((source) => [source]), ...candidates().slice(sources.length)], takes),
      );
      return isTaken ? undefined : rule;
    };
  }

  /** EMFVM asks neither the type nor the guard of a lazy rule that stands alone. */
  #lazyChooser(rule: AtlRule): Choose {
    const choose = this.#chooser(rule);
    if (!this.context.machine.checksLazyRules) return choose;
    const takes = this.#test(rule, []);
    return (sources) => (takes(sources) ? choose(sources) : undefined);
  }

  /** Whether the sources suit a rule and its ancestors, save those that are `known` to take them. */
  #test(rule: AtlRule, known: readonly unknown[]): (sources: readonly Value[]) => boolean {
    const { lineage } = rule.merged;
    const asked = lineage
      .filter((declaration) => !known.includes(declaration))
      .map((declaration) => this.rules.find((other) => other.declaration === declaration) as AtlRule);
    return (sources) => asked.every((one) => one.fits(sources) && one.allows(sources));
  }

  /** For sources that `rule` is known to take. */
  #chooser(rule: AtlRule): Choose {
    const known = this.#choosers.get(rule);
    if (known) return known;
    const itself = this.#itself(rule);
    // Set first, so that a cycle, which has been reported, ends here.
    this.#choosers.set(rule, itself);
    const subrules = this.#subrules(rule).filter((subrule) => !widens(subrule, rule));
    if (subrules.length === 0) return itself;
    const { machine } = this.context;
    const options = this.#inOrder(rule, subrules).map((option) => ({
      takes: this.#test(
        option,
        rule.merged.lineage.slice(0, option === rule && !rule.isMatched && !machine.checksLazyRules ? -1 : undefined),
      ),
      choose: option === rule ? itself : this.#chooser(option),
    }));
    const choose: Choose = (sources) => {
      for (const option of options) {
        if (!option.takes(sources)) continue;
        const chosen = option.choose(sources);
        if (chosen || !machine.triesAllSubrules) return chosen;
      }
      return undefined;
    };
    this.#choosers.set(rule, choose);
    return choose;
  }

  /** EMFVM tries all rules with a guard before those without, even a parent before its subrule. */
  #inOrder(rule: AtlRule, subrules: readonly AtlRule[]): AtlRule[] {
    const options = rule.isAbstract ? [...subrules] : [...subrules, rule];
    if (this.context.machine.triesAllSubrules) return options;
    const unguarded = options.filter(({ declaration }) => !declaration.guard);
    for (const hidden of rule.isMatched && !rule.isAbstract && rule.declaration.guard ? unguarded : []) {
      const message = `Rule ${quote(hidden.name)} never matches: ATL tries ${quote(rule.name)}, which has a guard, first.`;
      this.context.report(warning("hidden-rule", message, hidden.locate(), "Give it the guard '(true)'."));
    }
    return [...options.filter((option) => !unguarded.includes(option)), ...unguarded];
  }

  #modelsOf({ type, models, source }: Placed<SourceElement>): Model[] {
    const { inputs, metamodels } = this.context.world;
    const [metamodel = ""] = type.path;
    const names = inputs.map(({ name }) => name);
    for (const { name, start } of models.filter((model) => !names.includes(model.name))) {
      const at = source.positionAt(start);
      this.context.report(error("unknown-model", `There is no input ${quote(name)}.`, at, didYouMean(name, names)));
    }
    const chosen = inputs.filter((input) =>
      models.length > 0 ? models.some(({ name }) => name === input.name) : input.metamodel === metamodel,
    );
    if (chosen.length === 0 && models.length === 0 && metamodels.has(metamodel)) {
      const hint = `Rules match in ${quoteList(
        inputs.map((input) => input.metamodel ?? ""),
        "and",
      )}.`;
      const message = `${quote(metamodel)} is the metamodel of no input.`;
      this.context.report(error("not-an-input", message, source.positionAt(type.start), hint));
    }
    return chosen.map(({ model }) => model);
  }

  #checkParents(rule: AtlRule): void {
    const kindOf = ({ isMatched, declaration }: AtlRule): string =>
      isMatched ? "matched" : declaration.parameters ? "called" : "lazy";
    for (const parent of this.#parentsOf(rule)) {
      const [own, other] = [quote(rule.name), quote(parent.name)];
      if (kindOf(parent) !== kindOf(rule) || rule.declaration.parameters) {
        const message = `The ${kindOf(rule)} rule ${own} cannot extend the ${kindOf(parent)} rule ${other}.`;
        this.context.report(error("wrong-parent", message, rule.locate()));
      } else if (
        parent.sourceNames.join() !==
        rule.sourceNames
          .slice(0, this.context.machine.subrulesAddSources ? parent.sourceNames.length : undefined)
          .join()
      ) {
        const message = `Rule ${own} has other sources than ${other}, which it extends.`;
        const hint = `Name its sources ${quoteList(parent.sourceNames, "and")}.`;
        this.context.report(error("wrong-parent", message, rule.locate(), hint));
      }
    }
  }
}
