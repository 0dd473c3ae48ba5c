// Which features fit in an attribute.
import { type EObject, type FeatureMapEntry, readStored, type Slot, slotFor } from "../../../ecore/index.js";
import { spellingOf } from "../binding.js";
import type { ObjectMarkup } from "../layout.js";
import type { SavedFeature } from "./plan.js";
import type { Writing } from "./writing.js";

/** Returns false where the feature needs elements. */
export function writeAttribute(
  writing: Writing,
  object: EObject,
  { slot, kind }: SavedFeature,
  markup: ObjectMarkup | undefined,
): boolean {
  const value = readStored(object, slot);
  if (slot.isFeatureMap) return writeWildcard(writing, object, slot, value as FeatureMapEntry[], markup);
  const isEmptyList = slot.many && (value as unknown[]).length === 0;
  if (value === null) return kind === "attribute";
  if (kind === "element" || markup?.asElements?.has(slot.feature)) return isEmptyList;
  const hasLinkMarkup =
    slot.isReference && markup?.values?.get(slot.feature)?.some((link) => link.attributes ?? link.atEnd);
  if (
    !isEmptyList &&
    (slot.containment || hasLinkMarkup || (kind !== "attribute" && !fitsAttribute(writing, slot, value)))
  )
    return false;
  const name = writing.usesSchema ? writing.tags.featureName(slot.feature, true) : slot.name;
  writing.printer.attribute(name, writing.values.feature(object, slot));
  return true;
}

function fitsAttribute(writing: Writing, slot: Slot, value: unknown): boolean {
  if (!slot.isReference) return !slot.many;
  const { links, linksInAttributes } = writing.values;
  if (linksInAttributes) return true;
  return slot.many ? (value as EObject[]).every((target) => links.isLocal(target)) : links.isLocal(value as EObject);
}

function writeWildcard(
  { printer, tags, values }: Writing,
  object: EObject,
  map: Slot,
  entries: readonly FeatureMapEntry[],
  markup: ObjectMarkup | undefined,
): boolean {
  if (spellingOf(map.feature).kind !== "attributeWildcard") return entries.length === 0;
  const written = markup?.values?.get(map.feature);
  entries.forEach(({ feature, value }, index) => {
    const text = values.value(object, slotFor(object.$table, feature), value, written?.[index]);
    printer.attribute(tags.featureName(feature, true), text);
  });
  return true;
}
