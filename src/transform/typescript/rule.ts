import { error, type Position, quote } from "../../diagnostics/index.js";
import { type EClass, type EObject, type FeatureTable, tableOf } from "../../ecore/index.js";
import { briefly, fromJavaScript, type Value } from "../../ocl/index.js";
import { type Applicable, Fault, forValues, Link, type Pattern, type Setter, within } from "../engine/index.js";
import type { RuleDefinition } from "./rules.js";
import type { Run } from "./run.js";

/** A rule that was written in TypeScript, or one that copies. */
export class CodeRule implements Applicable {
  readonly sourceNames = ["source"];
  readonly targetNames = ["target"];
  readonly standIns = [0];
  readonly isDefault = true;
  readonly #table: FeatureTable | undefined;
  readonly #setters = new Map<string, Setter>();

  /** `mark` was made where the rule is declared. */
  constructor(
    readonly run: Run,
    readonly name: string,
    readonly definition: RuleDefinition & { readonly from: EClass; readonly to?: EClass },
    readonly mark: Error,
  ) {
    this.#table = definition.to && tableOf(definition.to);
  }

  locate(): Position {
    return this.run.places.of(this.mark);
  }

  get pattern(): Pattern {
    return {
      candidates: () => [this.run.source.instancesOf(this.definition.from)],
      choose: (sources) => (this.allows(sources) ? this : undefined),
    };
  }

  allows(sources: readonly Value[]): boolean {
    const { when } = this.definition;
    try {
      return !when || Boolean(this.#settled(when(sources[0] as EObject)));
    } catch (thrown) {
      throw this.#explain(thrown, [...sources], "the guard of ");
    }
  }

  create([source = null]: readonly Value[]): Link {
    const link = new Link(this, [source, null]);
    if (this.#table) link.values[1] = this.run.target.create(this.#table, link);
    return link;
  }

  bind(link: Link): void {
    const { run } = this;
    const [source, target] = link.values as [EObject, EObject | null];
    if (!target) return;
    const caller = run.current;
    run.current = link;
    try {
      const values = this.definition.bind ? this.#checked(this.definition.bind(source, target)) : {};
      run.copier?.fill(source, target, values, this);
      this.assign(target, values);
    } catch (thrown) {
      throw this.#explain(thrown, [source]);
    } finally {
      run.current = caller;
    }
  }

  act(): Value {
    return null;
  }

  assign(target: EObject, values: object): void {
    for (const [feature, value] of Object.entries(values)) this.set(target, feature, fromJavaScript(value));
  }

  set(target: EObject, feature: string, value: Value): void {
    const { editor, links, places, copier } = this.run;
    let setter = this.#setters.get(feature);
    if (!setter) {
      // A copied list must come out in its old order, whichever end of its links is set first.
      setter = editor.setter({ feature, replaces: !!copier, locate: () => places.after(this.mark, feature) });
      this.#setters.set(feature, setter);
    }
    setter(target, links.resolve(value));
  }

  #settled<T>(result: T): T {
    if (!(result instanceof Promise)) return result;
    // Left alone, its failure would end the process.
    result.catch(() => {});
    throw new Fault(error("rule-fault", "A rule cannot be async.", this.locate(), "Await what it needs beforehand."));
  }

  #checked(values: unknown): object {
    if (this.#settled(values) && Object.getPrototypeOf(values) === Object.prototype) return values as object;
    const message = `'bind' must give the values of features, not ${values === undefined ? "nothing" : briefly(fromJavaScript(values))}.`;
    throw new Fault(error("rule-fault", message, this.locate(), "Write '(source) => ({ name: source.name })'."));
  }

  #explain(thrown: unknown, sources: readonly Value[], part = ""): Fault {
    return within(
      this.run.places.fault(thrown),
      () => this.locate(),
      () => `in ${part}rule ${quote(this.name)}${forValues(sources)}`,
    );
  }
}
