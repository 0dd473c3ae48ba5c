import {
  type Diagnostic,
  error,
  formatPosition,
  inReadingOrder,
  isError,
  MddError,
  quote,
  type Severity,
} from "../diagnostics/index.js";
import {
  asList,
  describeObject,
  type EClass,
  type EClassifier,
  type EObject,
  type FeatureTable,
  positionOf,
  type Resource,
  readStored,
  type Slot,
} from "../ecore/index.js";
import {
  briefly,
  type Constraint,
  cachedByClass,
  checkEmbedded,
  conforms,
  type Extent,
  embeddedConstraints,
  extentOfModel,
  itemImporter,
  typeOfClassifier,
  type Value,
  type Violation,
} from "../ocl/index.js";
import { workspaceOf } from "../workspace/index.js";

/** An invariant that is a TypeScript function, as `invariant` makes it. */
export class Invariant {
  readonly #constraint: Constraint;

  /** @internal */
  constructor(constraint: Constraint) {
    this.#constraint = constraint;
  }

  /** @internal */
  get constraint(): Constraint {
    return this.#constraint;
  }
}

/** For the `invariants` of `validate`. `holds` gives true, or else false or the message to report. */
export function invariant<T extends EObject>(
  context: EClass<T>,
  name: string,
  holds: (self: T) => boolean | string,
  severity: Severity = "error",
): Invariant {
  return new Invariant({
    context: typeOfClassifier(context),
    name,
    test(self) {
      const verdict = holds(self as T);
      return verdict === true ? undefined : { severity, message: verdict || undefined, explain: () => [] };
    },
  });
}

/** Explaining can take as long as a pass over the model. */
const MOST_EXPLAINED = 100;

/** A constraint on the objects of a class, or on their values in `slot`. */
interface Duty {
  readonly constraint: Constraint;
  readonly slot?: Slot;
}

/** @internal Evaluates the invariants of a model's objects, and type-checks the OCL in a metamodel. */
export class InvariantCheck {
  readonly #report: (problem: Diagnostic) => void;
  readonly #extent: Extent;
  readonly #given: readonly Constraint[];
  readonly #embedded = new Map<EClassifier, Constraint[]>();
  readonly #violations = new Map<Constraint, number>();
  /** Those that ran away once, and would for each further object. */
  readonly #abandoned = new Set<Constraint>();
  readonly #dutiesOf = cachedByClass((table) => this.#findDuties(table));
  /** What is wrong with the constraints themselves. */
  readonly faults: Diagnostic[];

  constructor(
    model: Resource<EObject>,
    files: readonly string[],
    invariants: readonly Invariant[],
    report: (problem: Diagnostic) => void,
  ) {
    const documents = workspaceOf(model)?.constraints.for(model, files);
    this.#report = report;
    this.#extent = extentOfModel(model);
    this.#given = [...(documents?.constraints ?? []), ...invariants.map(({ constraint }) => constraint)];
    this.faults = inReadingOrder(documents?.diagnostics ?? []);
  }

  check(object: EObject): void {
    if (object.$table.isMeta) for (const problem of checkEmbedded(object).flat()) this.#report(problem);
    for (const { constraint, slot } of this.#dutiesOf(object.$table)) {
      if (!slot) {
        if (constraint.context !== null || object.$resource?.roots[0] === object)
          this.#test(constraint, object, object);
        continue;
      }
      const convert = itemImporter(slot.type) ?? ((held) => held as Value);
      for (const held of asList(slot, readStored(object, slot))) this.#test(constraint, convert(held), object, slot);
    }
  }

  #embeddedIn(classifier: EClassifier): Constraint[] {
    let constraints = this.#embedded.get(classifier);
    if (!constraints) {
      const diagnostics: Diagnostic[] = [];
      constraints = embeddedConstraints(classifier, diagnostics);
      this.faults.push(...diagnostics.filter(isError));
      this.#embedded.set(classifier, constraints);
    }
    return constraints;
  }

  #findDuties(table: FeatureTable): Duty[] {
    const givenFor = (classifier: EClassifier): Constraint[] =>
      this.#given.filter(({ context }) => context === null || conforms({ kind: "model", classifier }, context));
    const embedded = [...table.lineage].flatMap((type) => this.#embeddedIn(type));
    const ofValues = table.slots.flatMap((slot) => {
      const { type } = slot;
      if (!type || slot.isReference) return [];
      const given = this.#given.filter(({ context }) => context?.kind === "model" && context.classifier === type);
      return [...this.#embeddedIn(type), ...given].map((constraint) => ({ constraint, slot }));
    });
    return [...[...embedded, ...givenFor(table.eClass)].map((constraint) => ({ constraint })), ...ofValues];
  }

  #test(constraint: Constraint, self: Value, object: EObject, slot?: Slot): void {
    if (this.#abandoned.size > 0 && this.#abandoned.has(constraint)) return;
    try {
      const violation = constraint.test(self, this.#extent);
      if (violation) this.#report(this.#describe(constraint, violation, self, object, slot));
    } catch (problem) {
      if (!(problem instanceof MddError)) throw problem;
      this.#abandoned.add(constraint);
      const message = `Checking ${nameOf(constraint)} stopped at ${describeObject(object)}, and the objects after it are not checked.`;
      this.#report(error("unchecked-invariant", message, positionOf(object)));
      this.faults.push(...problem.diagnostics);
    }
  }

  #describe(constraint: Constraint, violation: Violation, self: Value, object: EObject, slot?: Slot): Diagnostic {
    const seen = (this.#violations.get(constraint) ?? 0) + 1;
    this.#violations.set(constraint, seen);
    const { severity, message, failure } = violation;
    const subject = slot
      ? `The ${quote(slot.name)} of ${describeObject(object)}, ${briefly(self)},`
      : describeObject(object);
    const declared =
      constraint.name && constraint.at
        ? [`${quote(constraint.name)} is declared at ${formatPosition(constraint.at)}`]
        : [];
    return {
      severity,
      code: failure ? "invalid-invariant" : "invariant",
      at: positionOf(object, slot?.feature),
      message: failure
        ? `${subject} cannot be checked against ${nameOf(constraint)}: ${failure}.`
        : `${subject} breaks ${nameOf(constraint)}${message ? `: ${message}` : "."}`,
      details: [...(seen <= MOST_EXPLAINED ? violation.explain() : []), ...(failure ? [] : declared)],
    };
  }
}

function nameOf({ name, at }: Constraint): string {
  return name ? `the invariant ${quote(name)}` : `the invariant at ${at ? formatPosition(at) : "an unknown place"}`;
}
