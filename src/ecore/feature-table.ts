import { didYouMean, inputError, quote } from "../diagnostics/index.js";
import { write } from "./access.js";
import { bodyOf, invokeByName } from "./behaviour.js";
import { attachViews } from "./feature-map.js";
import { type AnyClass, isConcrete, lineage } from "./inheritance.js";
import { readProperty } from "./list-view.js";
import { type EClass, type EOperation, type EStructuralFeature, isA } from "./metaclasses.js";
import { EObject, type Origin } from "./object.js";
import { type InstanceConstructor, ownConstructor } from "./own-constructor.js";
import { Slot } from "./slot.js";

const KERNEL_FIELD = /^\$(table|values|container|containment|resource|id|proxy|pending|origin|offset|mark)$/;
const TWINS = [
  ["eType", "eGenericType"],
  ["instanceClassName", "instanceTypeName"],
] as const;

const tables = new WeakMap<AnyClass, FeatureTable>();

/** What all instances of one metaclass share: their JavaScript class, and a slot for each feature. */
export class FeatureTable {
  eClass!: EClass;
  name = "";
  isConcrete = true;
  /** In the order of `eAllStructuralFeatures`. */
  slots: readonly Slot[] = [];
  /** The slots that store children. */
  contentSlots: readonly Slot[] = [];
  idSlot: Slot | null = null;
  operations: readonly EOperation[] = [];
  /** The supertypes, then the class itself. */
  lineage: ReadonlySet<AnyClass> = new Set();
  /** The names of Ecore's own classes among them. */
  ecoreKinds: ReadonlySet<string> = new Set();
  /** Whether instances are parts of a metamodel. */
  isMeta = false;
  /** How many values an instance stores. */
  width = 0;
  Instance: InstanceConstructor;
  #byName = new Map<string, Slot>();
  #byFeature = new Map<EStructuralFeature, Slot>();
  readonly #subtables = new Set<WeakRef<FeatureTable>>();
  readonly #self = new WeakRef(this);

  /** `ecoreName` is given for Ecore's own classes, whose tables must exist before the classes do. */
  constructor(readonly ecoreName?: string) {
    this.Instance = class extends EObject {
      constructor(origin?: Origin, offset?: number, container?: EObject, containment?: Slot, mark?: number) {
        super(origin, offset, container, containment, mark);
      }
    };
    Object.defineProperty(this.Instance.prototype, "$table", { value: this });
  }

  slotNamed(name: string): Slot | undefined {
    return this.#byName.get(name);
  }

  slotOf(feature: EStructuralFeature): Slot | undefined {
    return this.#byFeature.get(feature);
  }

  requireSlot(feature: EStructuralFeature | string): Slot {
    const slot = typeof feature === "string" ? this.slotNamed(feature) : this.slotOf(feature);
    if (slot) return slot;
    const name = typeof feature === "string" ? feature : (feature.name ?? "");
    const message = `Class ${quote(this.name)} has no feature ${quote(name)}.`;
    throw inputError("unknown-feature", message, undefined, didYouMean(name, this.#byName.keys()));
  }

  /** Whether instances may stand where `type` is asked for. A missing type, like Ecore's EObject, takes any. */
  conformsTo(type: EObject | null): boolean {
    if (type === null || this.lineage.has(type as AnyClass)) return true;
    return tables.get(type as AnyClass)?.ecoreName === "EObject";
  }

  bind(eClass: AnyClass): void {
    this.eClass = eClass as EClass;
    tables.set(eClass, this);
  }

  /** Reads the class again. Features keep their storage, so that existing instances keep their values. */
  refresh(): void {
    const classes = lineage(this.eClass);
    const { prototype } = this.Instance;
    for (const name of Object.getOwnPropertyNames(prototype)) {
      const isStale = name !== "$table" && name !== "constructor" && !this.ecoreName;
      if (isStale) Reflect.deleteProperty(prototype, name);
    }
    this.name = this.eClass.name ?? "";
    this.isConcrete = isConcrete(this.eClass);
    this.lineage = new Set(classes);
    this.ecoreKinds = new Set(["EObject", ...classes.flatMap((type) => tables.get(type)?.ecoreName ?? [])]);
    this.isMeta = this.ecoreKinds.size > 1;
    this.operations = classes.flatMap((type) => [...type.eOperations]);
    const { width } = this;
    this.#fillSlots(classes.flatMap((type) => [...type.eStructuralFeatures]));
    if (this.width > width) this.Instance = ownConstructor(prototype, this.width) ?? this.Instance;
    for (const { name } of this.operations) if (name) defineMethod(prototype, name);
    for (const slot of this.#byName.values()) defineProperty(prototype, slot);
    for (const type of classes.slice(0, -1)) {
      const table = tableOrPlaceholder(type);
      if (!table.ecoreName) table.#subtables.add(this.#self);
    }
  }

  /** Refreshes this table, if it is in use, and those of all subclasses. */
  refreshFamily(): void {
    if (this.lineage.size > 0) this.refresh();
    for (const reference of this.#subtables) {
      const table = reference.deref();
      if (table) table.refresh();
      else this.#subtables.delete(reference);
    }
  }

  #fillSlots(features: readonly EStructuralFeature[]): void {
    const slots = features.map((feature, position) => {
      const before = this.#byFeature.get(feature);
      const slot = new Slot(feature, this.ecoreName ? position : (before?.index ?? this.width++));
      return before && before.many !== slot.many ? new Slot(feature, this.width++) : slot;
    });
    this.slots = slots;
    this.#byFeature = new Map(slots.map((slot) => [slot.feature, slot]));
    // Of two features with one name, EMF finds the last.
    this.#byName = new Map(slots.map((slot) => [slot.name, slot]));
    this.idSlot = slots.find(({ feature }) => isA(feature, "EAttribute") && feature.iD) ?? null;
    attachViews(this);
    for (const slot of slots) {
      slot.body = bodyOf(slot.feature, this);
      slot.isPlain = !slot.body && !slot.view && !slot.isContainer;
    }
    this.contentSlots = slots.filter(
      (slot) => (slot.containment || slot.isFeatureMap) && !slot.view && !(slot.derived && slot.body),
    );
    for (const names of this.isMeta ? TWINS : []) {
      const [a, b] = names.map((name) => this.slotNamed(name));
      if (a && b) [a.twin, b.twin] = [b, a];
    }
  }
}

function defineProperty(prototype: EObject, slot: Slot): void {
  if (KERNEL_FIELD.test(slot.name)) return;
  Object.defineProperty(prototype, slot.name, {
    configurable: true,
    enumerable: true,
    get(this: EObject) {
      return readProperty(this, slot);
    },
    set(this: EObject, value: unknown) {
      write(this, slot, value);
    },
  });
}

function defineMethod(prototype: EObject, name: string): void {
  // The base class implements EObject's operations.
  if (KERNEL_FIELD.test(name) || (name !== "toString" && Object.hasOwn(EObject.prototype, name))) return;
  Object.defineProperty(prototype, name, {
    configurable: true,
    value(this: EObject, ...args: unknown[]) {
      return invokeByName(this, name, args);
    },
  });
}

/** A superclass needs a table to remember its subclasses by, but is read only when it is used itself. */
function tableOrPlaceholder(eClass: AnyClass): FeatureTable {
  let table = tables.get(eClass);
  if (!table) {
    table = new FeatureTable();
    table.bind(eClass);
  }
  return table;
}

export function tableOf(eClass: AnyClass): FeatureTable {
  const table = tableOrPlaceholder(eClass);
  if (table.lineage.size === 0) table.refresh();
  return table;
}

/** Brings the tables up to date after a change to a class, or to one of its parts. */
export function metamodelChanged(element: EObject): void {
  let owner: EObject | null = element;
  while (owner && !isA(owner, "EClassifier")) owner = owner.$container;
  if (isA(owner, "EClass")) tables.get(owner)?.refreshFamily();
}

export function isInstanceOf(value: unknown, type: AnyClass): value is EObject {
  return value instanceof EObject && value.$table.conformsTo(type);
}

/** The slot of `feature` in `table`, or else in its own class: a feature map may hold features of any class. */
export function slotFor(table: FeatureTable, feature: EStructuralFeature): Slot {
  return table.slotOf(feature) ?? tableOf(feature.$container as AnyClass).requireSlot(feature);
}

export function create(eClass: AnyClass, values: object = {}): EObject {
  if (!isConcrete(eClass)) {
    throw inputError("abstract-class", `Class ${quote(eClass.name)} is abstract, so it has no instances of its own.`);
  }
  const table = tableOf(eClass);
  const object = new table.Instance();
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined) write(object, table.requireSlot(name), value);
  }
  return object;
}
