import { type Diagnostic, didYouMean, inputError, MddError, quote, stepCounter } from "../../diagnostics/index.js";
import { type EClass, Ecore, EObject, isA, isConcrete, isInstanceOf, resourceOf, tableOf } from "../../ecore/index.js";
import { briefly, fromJavaScript } from "../../ocl/index.js";
import type { Metamodel } from "../atl/index.js";
import {
  Editor,
  type Link,
  Links,
  type Model,
  match,
  type Profile,
  SourceModel,
  TargetModel,
} from "../engine/index.js";
import { mistypedFeatures } from "./check.js";
import { Copier } from "./copier.js";
import type { Places } from "./places.js";
import { CodeRule } from "./rule.js";
import type { RuleDefinition, RuleKit } from "./rules.js";

const PARTS = { matched: ["from", "when", "to", "bind"], lazy: ["from", "to", "unique", "bind"] };

interface RunSetting {
  readonly source: Model;
  readonly from: Metamodel;
  readonly to: Metamodel;
  readonly copies: boolean;
  readonly places: Places;
  /** Made where the transformation is defined. */
  readonly mark: Error;
  readonly profile?: Profile;
}

/** One run of rules that are written in TypeScript. */
export class Run {
  readonly source: Model;
  readonly from: Metamodel;
  readonly to: Metamodel;
  readonly places: Places;
  readonly mark: Error;
  readonly profile: Profile | undefined;
  readonly target = new TargetModel("OUT");
  readonly links = new Links();
  readonly editor = new Editor({ keepsLinkTo: (object) => !this.isSource(object), implicitValue: () => undefined });
  readonly copier: Copier | undefined;
  /** The application whose bindings are being worked out. */
  current: Link | undefined;
  readonly #rules: CodeRule[] = [];
  readonly #matched: CodeRule[] = [];
  #isDeclaring = true;

  constructor(setting: RunSetting) {
    this.source = setting.source;
    this.from = setting.from;
    this.to = setting.to;
    this.places = setting.places;
    this.mark = setting.mark;
    this.profile = setting.profile;
    this.copier = setting.copies ? new Copier(this) : undefined;
  }

  isSource(object: EObject): boolean {
    const { source } = this;
    return source instanceof SourceModel ? resourceOf(object) === source.resource : TargetModel.of(object) === source;
  }

  /** Fills `target`, and gives the warnings. */
  execute(define: (kit: RuleKit) => unknown): Diagnostic[] {
    let warnings: Diagnostic[] = [];
    try {
      this.profile?.start([this.source]);
      const result = define(this.#kit());
      if (result instanceof Promise) {
        result.catch(() => {});
        throw inputError(
          "rule-fault",
          "The function that declares the rules cannot be async.",
          this.places.of(this.mark),
        );
      }
      this.#isDeclaring = false;
      warnings = this.#rules.flatMap(mistypedFeatures);
      const matches = match(
        this.#matched.map(({ pattern }) => pattern),
        this.links,
      );
      // Copies come first, so that a rule has the last word on where a child lies.
      const all = [this.copier?.matchRest() ?? [], ...matches.values()].flat();
      const step = stepCounter("Applying rules", all.length);
      for (const link of all) {
        step();
        (link.rule as CodeRule).bind(link);
      }
    } catch (thrown) {
      throw new MddError([...warnings, this.places.fault(thrown).toDiagnostic()]);
    }
    return [...warnings, ...(this.copier?.warnings ?? []), ...this.editor.warnings];
  }

  #kit(): RuleKit {
    const kit = {
      rule: (name: string, definition: RuleDefinition): void => {
        this.#matched.push(this.#declare("matched", name, definition));
      },
      lazy: (name: string, definition: RuleDefinition) => this.#caller(this.#declare("lazy", name, definition)),
      create: (type: unknown, values: object = {}): EObject => {
        const { current } = this;
        if (!current) throw inputError("rule-fault", "'create' can be called only within a rule's 'bind'.");
        const target = this.target.create(tableOf(this.#targetClass(type)), current);
        (current.rule as CodeRule).assign(target, values);
        return target;
      },
      resolve: (source: unknown, type?: unknown): EObject | null => {
        if (!this.current) throw inputError("rule-fault", "'resolve' can be called only within a rule's 'bind'.");
        const target = source instanceof EObject ? this.links.find(source)?.target(0) : null;
        return isInstanceOf(target, type === undefined ? Ecore.EObject : this.#classIn("to", type)) ? target : null;
      },
      all: (type: unknown) => [...this.source.instancesOf(this.#classIn("from", type))],
    };
    // The generic signatures only carry the classes' types from one argument to another.
    return kit as unknown as RuleKit;
  }

  #declare(kind: keyof typeof PARTS, name: string, definition: RuleDefinition): CodeRule {
    const refuse = (message: string, hint?: string): MddError => inputError("bad-rule", message, undefined, hint);
    if (typeof name !== "string" || typeof definition !== "object" || !definition)
      throw refuse("A rule takes a name and a definition.", `Write '("Name", { from, to, bind })'.`);
    if (!this.#isDeclaring) throw refuse(`Rule ${quote(name)} is declared after the rules have started.`);
    if (this.#rules.some((rule) => rule.name === name)) throw refuse(`There is already a rule ${quote(name)}.`);
    const stranger = Object.keys(definition).find((part) => !PARTS[kind].includes(part));
    if (stranger) throw refuse(`A ${kind} rule has no ${quote(stranger)}.`, didYouMean(stranger, PARTS[kind]));
    const from = this.#classIn("from", definition.from);
    const hasTarget = kind === "lazy" || "to" in definition || "bind" in definition;
    const to = hasTarget ? this.#targetClass(definition.to) : undefined;
    const rule = new CodeRule(this, name, { ...definition, from, to }, new Error());
    this.#rules.push(rule);
    this.profile?.watch(rule);
    return rule;
  }

  #caller(rule: CodeRule): (source: unknown) => unknown {
    const { from, unique } = rule.definition;
    const known = unique ? new Map<EObject, Link>() : undefined;
    return (source) => {
      if (source === null || source === undefined) return null;
      if (!this.current) throw inputError("rule-fault", "A lazy rule can be called only within a rule's 'bind'.");
      if (!isInstanceOf(source, from)) {
        const message = `Rule ${quote(rule.name)} takes an instance of ${quote(from.name)}, not ${briefly(fromJavaScript(source))}.`;
        throw inputError("wrong-type", message);
      }
      const earlier = known?.get(source);
      if (earlier) return earlier.target(0);
      const link = rule.create([source]);
      known?.set(source, link);
      rule.bind(link);
      return link.target(0);
    };
  }

  #targetClass(type: unknown): EClass {
    const found = this.#classIn("to", type);
    if (isConcrete(found)) return found;
    throw inputError("abstract-class", `Class ${quote(found.name)} is abstract, so none can be made.`);
  }

  #classIn(end: "from" | "to", type: unknown): EClass {
    const metamodel = this[end];
    const found = typeof type === "string" ? metamodel.find(type) : type;
    if (isA(found, "EClass") && (found === Ecore.EObject || metamodel.has(found))) return found;
    const which = `${end === "from" ? "source" : "target"} metamodel`;
    const [message, hint] =
      typeof type === "string"
        ? [`The ${which} has no class ${quote(type)}.`, didYouMean(type, metamodel.names)]
        : isA(type, "EClass")
          ? [`Class ${quote(type.name)} is not of the ${which}.`, `See the '${end}' of defineRules.`]
          : [`A class of the ${which} is needed here, not ${String(type)}.`, "Is its name spelt right?"];
    throw inputError("unknown-class", message, undefined, hint);
  }
}
