// Reading features and calling operations of model objects.
import { quote } from "../../diagnostics/index.js";
import {
  type Body,
  bodyOf,
  Ecore,
  type EObject,
  type EOperation,
  type FeatureTable,
  isSet,
  read,
  type Slot,
  tableOf,
} from "../../ecore/index.js";
import { exporter, importer } from "../values/model-values.js";
import { Invalid, type Value } from "../values/value.js";

export type Reader = (object: EObject) => Value;
export type Routine = (self: EObject, args: readonly Value[]) => Value;

/** The bodies that are OCL themselves. Calling them directly spares two conversions and keeps `invalid` a value. */
export const routines = new WeakMap<Body, Routine>();

export function featureReader(slot: Slot): Reader {
  const convert = importer(slot.feature, slot.many);
  const routine = slot.body && routines.get(slot.body);
  if (!routine) return (object) => convert(read(object, slot));
  return (object) => (slot.derived || !isSet(object, slot) ? routine(object, []) : convert(read(object, slot)));
}

/** Remembers what `lookUp` gives for each class. Most places in a text meet one class or two. */
export function cachedByClass<T>(lookUp: (table: FeatureTable) => T): (table: FeatureTable) => T {
  // A table gets new slots when its class changes, so they are the better key.
  let lastSlots: readonly Slot[] | undefined;
  let last: T;
  let otherSlots: readonly Slot[] | undefined;
  let other: T;
  let earlier: WeakMap<readonly Slot[], T> | undefined;
  return (table) => {
    const { slots } = table;
    if (slots === lastSlots) return last;
    if (slots === otherSlots) return other;
    if (otherSlots) earlier = (earlier ?? new WeakMap()).set(otherSlots, other);
    const found = earlier?.has(slots) ? (earlier.get(slots) as T) : lookUp(table);
    otherSlots = lastSlots;
    other = last;
    lastSlots = slots;
    last = found;
    return found;
  };
}

/** The operations of that name which instances have, EObject's included; an overriding one comes first. */
export function operationsNamed(table: FeatureTable, name: string): EOperation[] {
  return [...Ecore.EObject.eOperations, ...table.operations].filter((operation) => operation.name === name).reverse();
}

/** Calls `operation`, or the one that overrides it in the class of `table`, by default the receiver's. */
export function operationCaller(operation: EOperation, table?: FeatureTable): Routine {
  const exporters = operation.eParameters.map(exporter);
  const convert = importer(operation);
  const isEObjects = operation.$container === Ecore.EObject;
  return (self, args) => {
    const body = bodyOf(operation, isEObjects ? tableOf(Ecore.EObject) : (table ?? self.$table));
    if (!body) return new Invalid(`operation ${quote(operation.name)} of class ${quote(self.$table.name)} has no body`);
    const routine = routines.get(body);
    if (routine) return routine(self, args);
    const held = exporters.map((convertArgument, index) => convertArgument(args[index] as Value));
    const misfit = operation.eParameters.find(({ eType, many }, index) => {
      const mayBeNull = !operation.eContainingClass?.ePackage?.$resource?.isShared;
      return held[index] === null ? !mayBeNull : !many && eType && !eType.isInstance(held[index]);
    });
    if (misfit) return new Invalid(`the ${quote(misfit.name)} of ${quote(operation.name)} is no ${misfit.eType?.name}`);
    return convert(body(self, ...held));
  };
}
