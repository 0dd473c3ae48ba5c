// Where readers put values, and which values writers take.
import {
  closest,
  type Diagnostic,
  didYouMean,
  error,
  inputError,
  type Position,
  quote,
  quoteList,
} from "../diagnostics/index.js";
import {
  type AnyClass,
  allPackages,
  asList,
  classesOf,
  describeObject,
  type EObject,
  type EStructuralFeature,
  enumOf,
  type FeatureTable,
  isConcrete,
  isSet,
  lineage,
  notePending,
  type Origin,
  positionOf,
  type Resource,
  readStored,
  resourceOf,
  type Slot,
  storeValue,
  xmlDetail,
} from "../ecore/index.js";

/** A feature, and the feature map that stores its values where the object does not store them itself. */
export interface Place {
  readonly slot: Slot;
  readonly map: Slot | null;
  /** The global element that was written in place of the feature. */
  readonly substitute?: EStructuralFeature;
}

export function placeOf(slot: Slot): Place {
  return { slot, map: slot.view?.map ?? null };
}

export function instantiate(table: FeatureTable, origin: Origin | null, offset: number): EObject {
  return new table.Instance(origin ?? undefined, offset);
}

export function put(owner: EObject, { slot, map }: Place, value: unknown): void {
  if (map) storeValue(owner, map, { feature: slot.feature, value });
  else storeValue(owner, slot, value);
  if (!slot.isReference || value === null) return;
  const target = value as EObject;
  if (target.$proxy) notePending(owner, map ?? slot);
  else if (slot.containment) {
    target.$container = owner;
    target.$containment = slot;
  }
}

/** Whether a further value would replace one that is there. */
export function isFull(owner: EObject, { slot, map }: Place): boolean {
  return !slot.many && !map && owner.$values[slot.index] !== undefined;
}

export function isWithin(object: EObject, container: EObject): boolean {
  let above = object.$container;
  while (above && above !== container) above = above.$container;
  return above !== null;
}

/** EMF would drop a transient feature's values even where the file gave them. Here they are saved again. */
export function noteTransient(resource: Resource<EObject>, { slot, map }: Place): void {
  if (!map && !slot.opposite) resource.storedTransients.add(slot.feature);
}

/** A root whose container is in another file also saves the link to that. */
export function savedSlots(table: FeatureTable, resource: Resource<EObject>, isRoot: boolean): Slot[] {
  return table.slots.filter(
    (slot) =>
      !slot.view && (isRoot || !slot.isContainer) && (!slot.transient || resource.storedTransients.has(slot.feature)),
  );
}

/** A quick yes to `needsWriting` and `checkHasText`, for the usual value of a single attribute. */
export function isPlainValue(slot: Slot, stored: unknown): boolean {
  const isScalar = typeof stored === "string" || typeof stored === "number" || typeof stored === "boolean";
  return isScalar && !Object.is(stored, slot.defaultValue);
}

const schemaFeatures = new WeakMap<Slot, boolean>();

/** A schema may require an attribute even where it has the default value, so what was given there is kept. */
export function needsWriting(object: EObject, slot: Slot, withDefaults: boolean): boolean {
  if (isSet(object, slot)) return true;
  if (slot.many || slot.isReference || slot.defaultValue === null) return false;
  if (withDefaults) return !slot.unsettable && !slot.derived && !slot.body;
  if (object.$values[slot.index] === undefined) return false;
  if (!schemaFeatures.has(slot)) schemaFeatures.set(slot, xmlDetail(slot.feature, "kind") !== undefined);
  return schemaFeatures.get(slot) === true;
}

/** An attribute of a Java type that mdd does not know takes any value, but a file holds only its text. */
export function checkHasText(object: EObject, slot: Slot): void {
  if (slot.isReference || slot.valueType.kind !== "any") return;
  const lacksText = (value: unknown): boolean =>
    typeof value === "object" && value !== null && [undefined, Object.prototype.toString].includes(value.toString);
  if (!asList(slot, readStored(object, slot)).some(lacksText)) return;
  const message = `Feature ${quote(slot.name)} of ${describeObject(object)} holds an object that has no text to save.`;
  throw inputError("bad-value", message, positionOf(object, slot.feature), "Store a string, or give it a toString().");
}

/** A class lacks all that it inherits from a file that was not found. */
function missingSuperTypeHint({ lineage }: FeatureTable): string | undefined {
  const missing = [...lineage].flatMap(({ eSuperTypes }) => [...eSuperTypes]).find(({ $proxy }) => $proxy)
    ?.$proxy?.written;
  return missing && `It inherits from ${missing}, which is not found. Say where that file is with --map PREFIX=DIR.`;
}

export function unknownFeature(
  table: FeatureTable,
  name: string,
  at: Position,
  names?: readonly string[],
  otherKeys: readonly string[] = [],
): Diagnostic {
  const known = names ?? table.slots.filter((slot) => !slot.transient || slot.view).map((slot) => slot.name);
  // People write a child's class where its feature belongs.
  const holder = table.slots.find(
    (slot) => slot.containment && slot.type?.name?.toLowerCase() === name.toLowerCase() && known.includes(slot.name),
  );
  const hint =
    missingSuperTypeHint(table) ??
    didYouMean(name, [...known, ...otherKeys]) ??
    (holder && `Did you mean ${quote(holder.name)}, which holds that class?`) ??
    (known.length > 0 ? `It has ${quoteList(known, "and")}.` : undefined);
  return error("unknown-feature", `Class ${quote(table.name)} has no feature ${quote(name)}.`, at, hint);
}

export function badValue(slot: Slot, text: string, at: Position, expected = slot.valueType.expected): Diagnostic {
  const literals = enumOf(slot.type)?.eLiterals ?? [];
  const meant =
    literals.find(({ name }) => name === text)?.literal ??
    closest(
      text,
      literals.map(({ literal }) => literal),
    );
  const message = `${quote(text)} is no value for ${quote(slot.name)}: expected ${expected}.`;
  return error("bad-value", message, at, meant ? `Did you mean ${quote(meant)}?` : undefined);
}

export function secondValue(owner: EObject, slot: Slot, at: Position): Diagnostic {
  const message = `Feature ${quote(slot.name)} of ${describeObject(owner)} takes one value, and this is a second.`;
  return error("too-many-values", message, at);
}

/** The concrete classes that fit `type`, among those in its file. */
export function concreteSubclasses(type: AnyClass): AnyClass[] {
  const classes = classesOf(allPackages([...(resourceOf(type)?.roots ?? [])]));
  return classes.filter((candidate) => isConcrete(candidate) && lineage(candidate).includes(type));
}

/** The problem with making an instance of `eClass` for `slot`, if there is one. `how` says how to name a class. */
export function classProblem(
  table: FeatureTable,
  slot: Slot | null,
  at: () => Position,
  how: string,
): Diagnostic | undefined {
  const fits = table.conformsTo(slot?.type ?? null);
  if (fits && table.isConcrete) return undefined;
  const options = concreteSubclasses(fits ? table.eClass : (slot?.type as AnyClass)).map(({ name }) => name);
  const hint = options.length > 0 ? `Name ${quoteList(options)} with ${how}.` : undefined;
  if (fits) return error("abstract-class", `Class ${quote(table.name)} is abstract.`, at(), hint);
  const message = `Feature ${quote(slot?.name ?? "")} takes instances of ${quote(slot?.type?.name ?? "")}, not of ${quote(table.name)}.`;
  return error("wrong-class", message, at(), copiesHint(table, slot as Slot) ?? hint);
}

/** Set where a class does not fit `slot` only because it comes from another copy of the metamodel. */
export function copiesHint(table: FeatureTable, { type }: Slot): string | undefined {
  const twin = lineage(table.eClass).find(
    ({ name, ePackage }) => name === type?.name && ePackage?.nsURI === type.ePackage?.nsURI,
  );
  const [given, wanted] = [twin, type].map((eClass) => eClass && resourceOf(eClass)?.name);
  if (!given || !wanted || given === wanted) return undefined;
  return `There are two copies of the metamodel, ${quote(given)} and ${quote(wanted)}. Keep one, or name it with -m.`;
}
