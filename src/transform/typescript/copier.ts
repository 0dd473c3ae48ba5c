// Carries a model over to another version of its metamodel, by the names of classes and features.
import { count, type Diagnostic, quote, warning } from "../../diagnostics/index.js";
import {
  append,
  type EClass,
  EObject,
  type EStructuralFeature,
  type FeatureMapEntry,
  type FeatureTable,
  isA,
  isSet,
  positionOf,
  read,
  type Slot,
  tableOf,
  write,
} from "../../ecore/index.js";
import { fromJavaScript } from "../../ocl/index.js";
import type { Link } from "../engine/index.js";
import { CodeRule } from "./rule.js";
import type { Run } from "./run.js";

const RULE_NAME = "(copy)";

/** What a file of the model would hold. */
function isStored(slot: Slot): boolean {
  return !slot.view && !slot.isContainer && !(slot.derived && slot.body);
}

export class Copier {
  readonly #rules = new Map<FeatureTable, CodeRule | undefined>();
  readonly #lost = new Map<FeatureTable | EStructuralFeature, { first: EObject; amount: number }>();

  constructor(readonly run: Run) {}

  /** One for each class and each feature whose values have found no place. */
  get warnings(): Diagnostic[] {
    return Array.from(this.#lost, ([what, { first, amount }]) => {
      const owner = quote(first.$table.name);
      const feature = what instanceof EObject ? what : undefined;
      const message = feature
        ? `The new ${owner} has no feature ${quote(feature.name)}, so its value is left out of ${count(amount, "object")}.`
        : `The new metamodel has no concrete class ${owner}, which leaves out ${count(amount, "object")}.`;
      const hint = `A rule for ${owner} says what becomes of it.`;
      return warning("not-copied", message, positionOf(first, feature), hint);
    });
  }

  /** Makes a target for each source that no rule has matched. */
  matchRest(): Link[] {
    const { source, links } = this.run;
    return source.objects.flatMap((object) => {
      if (links.find(object)) return [];
      const link = this.#ruleFor(object.$table)?.create([object]);
      if (link) links.add(link);
      else this.#lose(object.$table, object);
      return link ?? [];
    });
  }

  /** Copies the features that `bound` leaves out. A rule of the user's has decided about those that are gone. */
  fill(source: EObject, target: EObject, bound: object, rule: CodeRule): void {
    target.$id = source.$id;
    for (const slot of source.$table.slots) {
      if (!isStored(slot) || !isSet(source, slot) || Object.hasOwn(bound, slot.name)) continue;
      const heir = target.$table.slotNamed(slot.name);
      if (heir?.isFeatureMap && slot.isFeatureMap) this.#copyEntries(source, slot, target, heir);
      else if (heir?.changeable) this.#copyValue(read(source, slot), target, heir, rule);
      else if (!heir && rule.name === RULE_NAME) this.#lose(slot.feature, source);
    }
  }

  /** A rule skips null, but one that is stored is a schema's `xsi:nil`. */
  #copyValue(value: unknown, target: EObject, heir: Slot, rule: CodeRule): void {
    const isNil = value === null ? !heir.many : heir.many && Array.isArray(value) && value.includes(null);
    if (isNil && (value !== null || heir.unsettable || heir.valueType.zero === null)) write(target, heir, value);
    else rule.set(target, heir.name, fromJavaScript(value));
  }

  #copyEntries(source: EObject, slot: Slot, target: EObject, heir: Slot): void {
    for (const { feature, value } of read(source, slot) as FeatureMapEntry[]) {
      const owner = this.#heirOf(feature.$container as EClass);
      const renewed = owner && tableOf(owner).slotNamed(feature.name ?? "")?.feature;
      const held = value instanceof EObject ? this.run.links.resolve(value) : value;
      const isLeftBehind = held instanceof EObject ? this.run.isSource(held) : held === null && value !== null;
      if (!renewed) this.#lose(feature, source);
      else if (!isLeftBehind) append(target, heir, { feature: renewed, value: held });
    }
  }

  /** A class of neither metamodel, as a wildcard of a schema lets in, stays as it is. */
  #heirOf(type: EClass): EClass | undefined {
    const { from, to } = this.run;
    if (!from.has(type)) return type;
    const found = to.find(`${type.ePackage?.name}::${type.name}`) ?? to.find(type.name ?? "");
    return isA(found, "EClass") ? found : undefined;
  }

  #ruleFor(table: FeatureTable): CodeRule | undefined {
    if (!this.#rules.has(table)) {
      const { run } = this;
      const to = this.#heirOf(table.eClass);
      const isMade = to && tableOf(to).isConcrete;
      const rule = isMade ? new CodeRule(run, RULE_NAME, { from: table.eClass, to }, run.mark) : undefined;
      this.#rules.set(table, rule);
      if (rule) run.profile?.watch(rule, `(copy of ${table.name})`);
    }
    return this.#rules.get(table);
  }

  #lose(what: FeatureTable | EStructuralFeature, first: EObject): void {
    const earlier = this.#lost.get(what);
    if (earlier) earlier.amount++;
    else this.#lost.set(what, { first, amount: 1 });
  }
}
