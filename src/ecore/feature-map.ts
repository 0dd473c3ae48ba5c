import { affiliationOf, splitQualifiedName, wildcardAllows, xmlDetail, xmlName, xmlNamespace } from "./annotations.js";
import type { FeatureTable } from "./feature-table.js";
import type { EStructuralFeature } from "./metaclasses.js";
import type { EObject } from "./object.js";
import type { FeatureMapView, Slot } from "./slot.js";
import { storedList } from "./storage.js";

/** One item of a feature map, which keeps the values of several features in a single order. */
export interface FeatureMapEntry {
  readonly feature: EStructuralFeature;
  readonly value: unknown;
}

export function entryFor(slot: Slot, value: unknown): FeatureMapEntry {
  return slot.isFeatureMap ? (value as FeatureMapEntry) : { feature: slot.feature, value };
}

/** The places, in the stored map, of the entries that a view shows. */
export function viewIndexes(object: EObject, view: FeatureMapView): number[] {
  const indexes: number[] = [];
  (storedList(object, view.map) as FeatureMapEntry[]).forEach((entry, index) => {
    if (view.shows(entry.feature)) indexes.push(index);
  });
  return indexes;
}

export function viewValues(object: EObject, slot: Slot, view: FeatureMapView): unknown[] {
  const entries = (storedList(object, view.map) as FeatureMapEntry[]).filter((entry) => view.shows(entry.feature));
  return slot.isFeatureMap ? entries : entries.map((entry) => entry.value);
}

/** The feature map that directly holds the values of `slot`. */
export function groupOf(table: FeatureTable, slot: Slot): Slot | undefined {
  const group = xmlDetail(slot.feature, "group");
  if (group === undefined) return undefined;
  const { name } = splitQualifiedName(group);
  const maps = table.slots.filter((other) => other.isFeatureMap && other !== slot);
  const named = maps.filter((other) => xmlName(other.feature) === name);
  // A substitution group that is used twice gives two maps of one name, each before its element.
  const isBefore = (other: Slot): boolean => table.slots.indexOf(other) < table.slots.indexOf(slot);
  return named.findLast(isBefore) ?? named[0] ?? maps.find((other) => other.name === name);
}

/**
 * The slots that take entries of a feature from another class: the elements that it is or stands in for, the nearest
 * first, and then the wildcards for its namespace.
 */
export function hostsOf(table: FeatureTable, feature: EStructuralFeature): Slot[] {
  const own = table.slotOf(feature);
  if (own) return [own];
  const kind = xmlDetail(feature, "kind") === "attribute" ? "attribute" : "element";
  const ofKind = (wanted: string): Slot[] => table.slots.filter((slot) => xmlDetail(slot.feature, "kind") === wanted);
  const heads = new Set([feature]);
  for (const head of heads) heads.add(affiliationOf(head) ?? head);
  const named = [...heads].flatMap((head) => {
    const [name, namespace] = [xmlName(head), xmlNamespace(head)];
    return ofKind(kind).filter((slot) => xmlName(slot.feature) === name && xmlNamespace(slot.feature) === namespace);
  });
  const wildcards = ofKind(`${kind}Wildcard`).filter((slot) => {
    return xmlName(slot.feature) !== ":mixed" && wildcardAllows(slot.feature, xmlNamespace(feature));
  });
  return [...named, ...wildcards];
}

/** `slot`, then the groups around it, from the inside out. */
function enclosing(table: FeatureTable, slot: Slot | undefined): Slot[] {
  const chain: Slot[] = [];
  for (let next = slot; next && !chain.includes(next); next = groupOf(table, next)) chain.push(next);
  return chain;
}

/** Turns the derived features that ExtendedMetaData puts in a group, or in mixed content, into views. */
export function attachViews(table: FeatureTable): void {
  const maps = table.slots.filter((slot) => slot.isFeatureMap);
  if (maps.length === 0) return;
  const mixed = maps.find((slot) => xmlName(slot.feature) === ":mixed");
  for (const slot of table.slots) {
    if (!slot.derived || slot === mixed) continue;
    const isMixedIn = mixed && (xmlDetail(slot.feature, "kind") ?? "attribute") !== "attribute";
    const map = isMixedIn ? mixed : enclosing(table, slot).at(-1);
    if (!map || map === slot) continue;
    const answers = new WeakMap<EStructuralFeature, boolean>();
    const shows = (feature: EStructuralFeature): boolean => {
      if (!answers.has(feature)) {
        const hosts = enclosing(table, hostsOf(table, feature)[0]);
        answers.set(feature, hosts.includes(slot) && !(isXmlText(feature) && slot.isFeatureMap));
      }
      return answers.get(feature) === true;
    };
    slot.view = { map, shows };
  }
}

/** Text, CDATA, comments and processing instructions: the entries of mixed content that are no elements. */
export function isXmlText(feature: EStructuralFeature): boolean {
  return feature.eContainingClass?.name === "XMLTypeDocumentRoot";
}
