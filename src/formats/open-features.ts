import {
  documentRootOf,
  type EClassifier,
  Ecore,
  type EObject,
  type EPackage,
  type EStructuralFeature,
  EXTENDED_METADATA,
  type FeatureMapEntry,
  type FeatureTable,
  hostsOf,
  isXmlText,
  type Slot,
  slotFor,
  storedList,
  xmlDetail,
  xmlName,
  xmlNamespace,
  xmlTypePackage,
} from "../ecore/index.js";
import { type Place, placeOf } from "./placement.js";

export type XmlKind = "element" | "attribute";

export function xmlTypeClassifier(name: string): EClassifier {
  return xmlTypePackage().eClassifiers.find((type) => type.name === name) ?? Ecore.EObject;
}

/** The features under which mixed content holds what is no element. */
export function textFeature(name: "text" | "cDATA" | "comment" | "processingInstruction"): EStructuralFeature {
  return documentRootOf(xmlTypePackage())?.getEStructuralFeature(name) as EStructuralFeature;
}

/** The entries of a feature map, but for comments and the white space between elements. */
export function contentEntries(owner: EObject, map: Slot): FeatureMapEntry[] {
  return (storedList(owner, map) as FeatureMapEntry[]).filter(
    ({ feature, value }) =>
      !(typeof value === "string" && isXmlText(feature) && (feature.name === "comment" || value.trim() === "")),
  );
}

export function globalFeatures(ePackage: EPackage | undefined, kind: XmlKind): EStructuralFeature[] {
  const features = (ePackage && documentRootOf(ePackage)?.eStructuralFeatures) ?? [];
  return features.filter((feature) => xmlDetail(feature, "kind") === kind && !xmlName(feature).includes(":"));
}

function isNamed(feature: EStructuralFeature, namespace: string, name: string): boolean {
  return xmlName(feature) === name && xmlNamespace(feature) === namespace;
}

/** Finds a place for an element or attribute that a class does not declare: a substitute, or one for a wildcard. */
export class OpenFeatures {
  readonly #undeclared = new Map<string, EStructuralFeature>();
  readonly #places = new Map<FeatureTable, Map<string, readonly Place[]>>();

  constructor(readonly findPackage: (namespace: string) => EPackage | undefined) {}

  global(kind: XmlKind, namespace: string, name: string): EStructuralFeature | undefined {
    return globalFeatures(this.findPackage(namespace), kind).find((feature) => isNamed(feature, namespace, name));
  }

  /** The likeliest first. */
  placesFor(table: FeatureTable, kind: XmlKind, namespace: string, name: string): readonly Place[] {
    const places = this.#places.get(table) ?? new Map<string, readonly Place[]>();
    const key = `${kind} ${name} ${namespace}`;
    if (!places.has(key)) this.#places.set(table, places.set(key, this.#find(table, kind, namespace, name, key)));
    return places.get(key) ?? [];
  }

  #find(table: FeatureTable, kind: XmlKind, namespace: string, name: string, key: string): Place[] {
    if (!table.slots.some((slot) => xmlDetail(slot.feature, "kind") !== undefined)) return [];
    const global = this.global(kind, namespace, name);
    const undeclared = this.#undeclared.get(key) ?? undeclaredFeature(kind, namespace, name);
    this.#undeclared.set(key, undeclared);
    return hostsOf(table, global ?? undeclared).map((host) => {
      if (!host.isFeatureMap && isNamed(host.feature, namespace, name)) return placeOf(host);
      const feature = global && xmlDetail(host.feature, "processing") !== "skip" ? global : undeclared;
      const map = host.view?.map ?? (host.isFeatureMap ? host : null);
      // Without a feature map, a substitute is stored under the feature that it stands in for.
      return map ? { slot: slotFor(table, feature), map } : { slot: host, map, substitute: feature };
    });
  }
}

const madeUp = new WeakSet<EStructuralFeature>();

/** Whether the feature was made up for a name that a wildcard took. */
export function isUndeclaredFeature(feature: EStructuralFeature): boolean {
  return madeUp.has(feature);
}

function undeclaredFeature(kind: XmlKind, namespace: string, name: string): EStructuralFeature {
  const details = Object.entries({ kind, name, namespace }).map(([key, value]) =>
    Ecore.EStringToStringMapEntry.create({ key, value }),
  );
  const eAnnotations = [Ecore.EAnnotation.create({ source: EXTENDED_METADATA, details })];
  const feature =
    kind === "element"
      ? Ecore.EReference.create({
          name,
          eAnnotations,
          eType: xmlTypeClassifier("AnyType"),
          containment: true,
          upperBound: -2,
        })
      : Ecore.EAttribute.create({ name, eAnnotations, eType: xmlTypeClassifier("AnySimpleType") });
  Ecore.EClass.create({ name: "DocumentRoot", eStructuralFeatures: [feature] });
  madeUp.add(feature);
  return feature;
}
