import { count, type Diagnostic, didYouMean, error, type Position, quote, warning } from "../../diagnostics/index.js";
import {
  append,
  asList,
  deliver,
  type EEnum,
  EObject,
  enumOf,
  enumValue,
  type FeatureTable,
  isA,
  putSingle,
  quickLink,
  readStored,
  type Slot,
  unset,
  write,
} from "../../ecore/index.js";
import { unknownFeature as unknownFeatureInFile } from "../../formats/placement.js";
import { Atom, briefly, Collection, cachedByClass, pushFlat, toJavaScript, type Value } from "../../ocl/index.js";
import { asFault, describePlaced, Fault } from "./fault.js";
import { TargetModel } from "./models.js";

/** ATL's name for an object's `xmi:id`, which can be read and set like a feature. */
export const XMI_ID = "__xmiID__";

/** A place in a transformation that sets a feature. */
export interface Assignment {
  readonly feature: string;
  /** Otherwise a list is appended to, and an undefined value leaves the feature as it is. */
  readonly replaces: boolean;
  locate(): Position;
}

interface EditPolicy {
  /** Otherwise a link to an object of another model is dropped, with a warning. */
  keepsLinkTo(foreign: EObject): boolean;
  /** A value that the feature is unset for, if it has one. */
  implicitValue(slot: Slot): unknown;
}

export type Setter = (owner: EObject, value: Value) => void;

/** Unlike a file, a transformation may also name transient features and helpers. */
export function unknownFeature(table: FeatureTable, name: string, at: Position, helpers: string[] = []): Diagnostic {
  const features = table.slots.map((slot) => slot.name);
  return unknownFeatureInFile(table, name, at, features, helpers);
}

function enumLiteral(eEnum: EEnum, value: Value, assignment: Assignment): string {
  const text = isA(value, "EEnumLiteral") ? value.literal : value instanceof Atom ? value.text : value;
  const literals = [...eEnum.eLiterals];
  const found = literals.find(({ literal }) => literal === text) ?? literals.find(({ name }) => name === text);
  if (found) return enumValue(found);
  const hint = didYouMean(String(text), literals.map(enumValue));
  const message = `Enum ${quote(eEnum.name)} has no literal ${typeof text === "string" ? quote(text) : briefly(value)}.`;
  throw new Fault(error("unknown-literal", message, assignment.locate(), hint));
}

function readOnly(owner: EObject, { locate }: Assignment): Fault {
  return new Fault(
    error("read-only", `${describePlaced(owner)} belongs to no output, so it cannot be changed.`, locate()),
  );
}

/** The members of a collection at any depth, or else the value alone. */
export function flat(value: Value): Value[] {
  const items: Value[] = [];
  pushFlat(items, value);
  return items;
}

/** Sets features of targets to the values of expressions. */
export class Editor {
  /** The children that were taken out of a feature to make way for others. */
  readonly displaced = new Map<EObject, Slot>();
  readonly #policy: EditPolicy;
  readonly #dropped = new Map<Assignment, { first: EObject; amount: number }>();
  #deferred: (() => void)[] | undefined;

  constructor(policy: EditPolicy) {
    this.#policy = policy;
  }

  /** One for each place that has dropped a value. */
  get warnings(): Diagnostic[] {
    return Array.from(this.#dropped, ([{ feature, locate }, { first, amount }]) => {
      const others = amount > 1 ? ` So ${amount > 2 ? "are" : "is"} ${count(amount - 1, "other")}.` : "";
      const message = `${describePlaced(first)} is left out of ${quote(feature)}: it lies in another model.${others}`;
      return warning("dropped-value", message, locate(), "Match it with a rule, or filter it out.");
    });
  }

  /** Runs `work`, and only then makes the changes that it asked for. */
  deferring(work: () => void): void {
    const changes: (() => void)[] = [];
    this.#deferred = changes;
    work();
    this.#deferred = undefined;
    for (const change of changes) change();
  }

  setter(assignment: Assignment): Setter {
    const setterFor = cachedByClass((table) => this.#setterFor(assignment, table));
    const set: Setter = (owner, value) => {
      if (this.#deferred) return this.#defer(set, owner, value);
      try {
        if (!(owner.$origin instanceof TargetModel)) throw readOnly(owner, assignment);
        setterFor(owner.$table)(owner, value);
      } catch (thrown) {
        throw asFault(thrown, assignment.locate);
      }
    };
    return set;
  }

  /** Apart from its caller, which would else keep its arguments on the heap at every call. */
  #defer(set: Setter, owner: EObject, value: Value): void {
    this.#deferred?.push(() => set(owner, value));
  }

  #setterFor(assignment: Assignment, table: FeatureTable): Setter {
    const { feature, replaces } = assignment;
    if (feature === XMI_ID) {
      return (owner, value) => {
        if (value !== null || replaces) owner.$id = value === null ? null : String(toJavaScript(value));
      };
    }
    const slot = table.slotNamed(feature);
    if (!slot) throw new Fault(unknownFeature(table, feature, assignment.locate()));
    const convert = this.#converter(assignment, slot);

    const link = quickLink(table, slot);
    const linksQuickly = (owner: EObject, value: Value): boolean =>
      link !== undefined && value instanceof EObject && value.$origin === owner.$origin && link(owner, value);

    const displace = (owner: EObject): void => {
      for (const child of slot.containment ? asList(slot, readStored(owner, slot)) : [])
        this.displaced.set(child as EObject, slot);
    };
    if (slot.many && replaces) {
      return (owner, value) => {
        displace(owner);
        write(
          owner,
          slot,
          flat(value)
            .map((item) => convert(owner, item))
            .filter((held) => held !== undefined),
        );
      };
    }
    if (slot.many) {
      const add: Setter = (owner, value) => {
        if (value instanceof Collection) {
          for (let index = 0; index < value.size; index++) add(owner, value.at(index) as Value);
          return;
        }
        const held = linksQuickly(owner, value) ? undefined : convert(owner, value);
        if (held !== undefined) append(owner, slot, held);
      };
      return add;
    }
    const implicit = this.#policy.implicitValue(slot);
    const set: Setter = (owner, value) => {
      if (linksQuickly(owner, value)) return;
      const held = convert(owner, value instanceof Collection ? (value.at(0) ?? null) : value);
      if (held === undefined && !replaces) return;
      if (slot.containment) displace(owner);
      if (held === undefined || held === implicit) unset(owner, slot);
      else write(owner, slot, held);
    };
    if (
      slot.isReference ||
      !slot.isPlain ||
      !slot.changeable ||
      table.isMeta ||
      implicit !== undefined ||
      enumOf(slot.type)
    )
      return set;
    // Most bindings give an attribute a string or a number, which has no other end and needs none of the other checks.
    const { valueType } = slot;
    return (owner, value) => {
      const held = typeof value === "object" ? undefined : valueType.coerce(value);
      if (held === undefined) set(owner, value);
      else {
        putSingle(owner, slot, held);
        deliver();
      }
    };
  }

  /** Gives undefined for a value that is left out. What does not fit is passed on, for the kernel to refuse. */
  #converter(assignment: Assignment, slot: Slot): (owner: EObject, value: Value) => unknown {
    const eEnum = enumOf(slot.type);
    if (eEnum) return (_, value) => (value === null ? undefined : enumLiteral(eEnum, value, assignment));
    const mayBeForeign = !slot.containment && !slot.isContainer;
    return (owner, value) => {
      if (typeof value !== "object") return value;
      if (!(value instanceof EObject)) return value === null ? undefined : toJavaScript(value);
      if (value.$origin === owner.$origin || !slot.isReference) return value;
      if (mayBeForeign && this.#policy.keepsLinkTo(value) && (value.$proxy || value.$table.conformsTo(slot.type)))
        return value;
      const earlier = this.#dropped.get(assignment);
      if (earlier) earlier.amount++;
      else this.#dropped.set(assignment, { first: value, amount: 1 });
      return undefined;
    };
  }
}
