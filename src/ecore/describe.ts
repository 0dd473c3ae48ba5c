import { type Position, quote } from "../diagnostics/index.js";
import { readStored } from "./access.js";
import type { FeatureTable } from "./feature-table.js";
import type { EStructuralFeature } from "./metaclasses.js";
import { EObject } from "./object.js";
import type { Slot } from "./slot.js";

/** The value of the class's ID attribute, as text. */
export function intrinsicId(object: EObject): string | undefined {
  const slot = object.$table.idSlot;
  const value = slot && !slot.many ? (slot.view ? readStored(object, slot) : object.$values[slot.index]) : undefined;
  return value === undefined || value === null ? undefined : slot?.valueType.format(value);
}

/** What a person would call the object: its name, or else its ID. */
export function labelOf(object: EObject): string | undefined {
  const slot = object.$table.slotNamed("name");
  const name = slot && readStored(object, slot);
  return typeof name === "string" ? name : (intrinsicId(object) ?? object.$id ?? undefined);
}

const NAME_PATTERNS = [/^name$/i, /^(key|title|label)$/i, /[a-z](Name|_name)$/];
const nameSlots = new WeakMap<readonly Slot[], Slot | null>();

/** The attribute that most likely names the instances of a class, in any metamodel. */
export function nameSlotOf({ slots, idSlot, ecoreKinds, isMeta }: FeatureTable): Slot | null {
  let found = nameSlots.get(slots);
  if (found === undefined) {
    const texts = slots.filter(
      (slot) => slot.valueType.kind === "string" && !slot.many && (!slot.derived || slot.view),
    );
    const [exact, ...likely] = (isMeta && ecoreKinds.has("EAnnotation") ? [/^source$/] : NAME_PATTERNS).map((pattern) =>
      texts.find(({ name }) => pattern.test(name)),
    );
    found = exact ?? (idSlot?.many ? null : idSlot) ?? likely.find(Boolean) ?? null;
    nameSlots.set(slots, found);
  }
  return found;
}

/** As `labelOf`, but it also guesses: a title, a key or a `gameName` serves. */
export function displayName(object: EObject): string | undefined {
  const slot = nameSlotOf(object.$table);
  const name = slot && (slot.view ? readStored(object, slot) : object.$values[slot.index]);
  return name === null || name === undefined ? intrinsicId(object) : slot?.valueType.format(name);
}

/** `Book 'Emma'`, for messages. */
export function describeObject(object: EObject): string {
  if (object.$proxy) return `the link ${quote(object.$proxy.written)}`;
  const label = labelOf(object);
  return label === undefined ? object.$table.name : `${object.$table.name} ${quote(label)}`;
}

export function describeValue(value: unknown): string {
  if (value instanceof EObject) return describeObject(value);
  if (typeof value === "string") return quote(value);
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" && value !== null && !(value instanceof Date) ? "a plain object" : String(value);
}

/** Where the object, or its value for `feature`, was read; for one made in code, the nearest container that was. */
export function positionOf(object: EObject, feature?: EStructuralFeature): Position | undefined {
  for (let next: EObject | null = object; next; next = next.$container) {
    if (next.$origin) return next.$origin.locate(next.$offset, next === object ? feature : undefined);
    if (next.$resource) return { file: next.$resource.name };
  }
  return undefined;
}
