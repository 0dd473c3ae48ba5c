import {
  documentRootOf,
  type EClassifier,
  Ecore,
  type EPackage,
  type EStructuralFeature,
  EXTENDED_METADATA,
  type FeatureTable,
  hostOf,
  slotFor,
  xmlDetail,
  xmlName,
  xmlNamespace,
  xmlTypePackage,
} from "../ecore/index.js";
import type { Place } from "./placement.js";

export type XmlKind = "element" | "attribute";

export function xmlTypeClassifier(name: string): EClassifier {
  return xmlTypePackage().eClassifiers.find((type) => type.name === name) ?? Ecore.EObject;
}

/** The features under which mixed content holds what is no element. */
export function textFeature(name: "text" | "cDATA" | "comment" | "processingInstruction"): EStructuralFeature {
  return documentRootOf(xmlTypePackage())?.getEStructuralFeature(name) as EStructuralFeature;
}

export function globalFeatures(ePackage: EPackage | undefined, kind: XmlKind): EStructuralFeature[] {
  const features = (ePackage && documentRootOf(ePackage)?.eStructuralFeatures) ?? [];
  return features.filter((feature) => xmlDetail(feature, "kind") === kind && !xmlName(feature).includes(":"));
}

/** Finds a place for an element or attribute that a class does not declare: a substitute, or one for a wildcard. */
export class OpenFeatures {
  readonly #undeclared = new Map<string, EStructuralFeature>();
  readonly #places = new Map<FeatureTable, Map<string, Place | undefined>>();

  constructor(readonly findPackage: (namespace: string) => EPackage | undefined) {}

  placeFor(table: FeatureTable, kind: XmlKind, namespace: string, name: string): Place | undefined {
    const places = this.#places.get(table) ?? new Map<string, Place | undefined>();
    const key = `${kind} ${name} ${namespace}`;
    if (!places.has(key)) this.#places.set(table, places.set(key, this.#find(table, kind, namespace, name, key)));
    return places.get(key);
  }

  #find(table: FeatureTable, kind: XmlKind, namespace: string, name: string, key: string): Place | undefined {
    if (!table.slots.some((slot) => xmlDetail(slot.feature, "kind") !== undefined)) return undefined;
    const isNamed = (global: EStructuralFeature): boolean =>
      xmlName(global) === name && xmlNamespace(global) === namespace;
    let feature = globalFeatures(this.findPackage(namespace), kind).find(isNamed);
    let host = feature && hostOf(table, feature);
    if (!feature || (host && xmlDetail(host.feature, "processing") === "skip")) {
      feature = this.#undeclared.get(key) ?? undeclaredFeature(kind, namespace, name);
      this.#undeclared.set(key, feature);
      host = hostOf(table, feature);
    }
    if (!host) return undefined;
    const map = host.view?.map ?? (host.isFeatureMap ? host : null);
    // Without a feature map, a substitute is stored under the feature that it stands in for.
    return map ? { slot: slotFor(table, feature), map } : { slot: host, map, substitute: feature };
  }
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
  return feature;
}
