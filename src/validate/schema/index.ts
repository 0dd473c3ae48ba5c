// What schemas say beyond Ecore: in full for a document of an .xsd, and the facets of ExtendedMetaData for any other.
import { type Diagnostic, error, quote } from "../../diagnostics/index.js";
import {
  asList,
  type EObject,
  type FeatureMapEntry,
  isA,
  isSet,
  positionOf,
  type Resource,
  readStored,
  type Slot,
  slotFor,
} from "../../ecore/index.js";
import { AnnotatedTypes, type ValueCheck } from "./annotated-types.js";
import { checkAsDocument } from "./as-document.js";

/** The faults of structure that a schema judges more exactly than the metamodel made from it. */
const JUDGED_BY_SCHEMA = ["missing-value", "too-many-values", "duplicate-id"];

export class SchemaCheck {
  readonly #isDocument: boolean;
  readonly #types = new AnnotatedTypes();
  readonly #checks = new Map<Slot, ValueCheck | undefined>();
  readonly #plans = new Map<readonly Slot[], Slot[]>();

  constructor(
    model: Resource<EObject>,
    readonly report: (diagnostic: Diagnostic) => void,
  ) {
    this.#isDocument = checkAsDocument(model, report);
  }

  /** Whether a structural problem is left to the schema. */
  overrules({ code }: Diagnostic): boolean {
    return this.#isDocument && JUDGED_BY_SCHEMA.includes(code);
  }

  check(object: EObject): void {
    if (this.#isDocument) return;
    for (const slot of this.#planFor(object.$table.slots)) {
      for (const value of isSet(object, slot) ? asList(slot, readStored(object, slot)) : []) {
        const entry = slot.isFeatureMap ? (value as FeatureMapEntry) : undefined;
        this.#checkValue(object, entry ? slotFor(object.$table, entry.feature) : slot, entry ? entry.value : value);
      }
    }
  }

  #planFor(slots: readonly Slot[]): Slot[] {
    let plan = this.#plans.get(slots);
    if (!plan) {
      plan = slots.filter((slot) => !slot.view && (slot.isFeatureMap || this.#checkFor(slot)));
      this.#plans.set(slots, plan);
    }
    return plan;
  }

  #checkFor(slot: Slot): ValueCheck | undefined {
    if (!this.#checks.has(slot)) {
      this.#checks.set(slot, isA(slot.type, "EDataType") ? this.#types.checkFor(slot.type) : undefined);
    }
    return this.#checks.get(slot);
  }

  #checkValue(object: EObject, slot: Slot, value: unknown): void {
    const expected = value === null ? undefined : this.#checkFor(slot)?.(value);
    if (expected === undefined) return;
    const message = `${quote(slot.valueType.format(value))} is no value for ${quote(slot.name)}: expected ${expected}.`;
    this.report(error("bad-value", message, positionOf(object, slot.feature)));
  }
}
