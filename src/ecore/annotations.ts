import { topOf } from "./contents.js";
import {
  type EClass,
  type EClassifier,
  type EDataType,
  type EModelElement,
  type EPackage,
  type EStructuralFeature,
  isA,
} from "./metaclasses.js";

export const ECORE_NAMESPACE = "http://www.eclipse.org/emf/2002/Ecore";
export const XML_TYPE_NAMESPACE = "http://www.eclipse.org/emf/2003/XMLType";
export const XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace";
export const XML_SCHEMA_NAMESPACE = "http://www.w3.org/2001/XMLSchema";
export const GEN_MODEL = "http://www.eclipse.org/emf/2002/GenModel";
export const EXTENDED_METADATA = "http:///org/eclipse/emf/ecore/util/ExtendedMetaData";

export function annotationDetail(element: EModelElement, source: string, key: string): string | undefined {
  const annotation = element.eAnnotations.find((candidate) => candidate.source === source);
  return annotation?.details.find((detail) => detail.key === key)?.value ?? undefined;
}

/** A detail of Ecore's ExtendedMetaData, which says how a metamodel is spelt in plain XML. */
export function xmlDetail(element: EModelElement, key: string): string | undefined {
  return annotationDetail(element, EXTENDED_METADATA, key);
}

export function xmlName(element: EClassifier | EStructuralFeature): string {
  return xmlDetail(element, "name") ?? element.name ?? "";
}

/** The XML namespace of a package: none ("") for one that came from a schema without a target namespace. */
export function xmlNamespaceOfPackage(ePackage: EPackage | null | undefined): string {
  return !ePackage || xmlDetail(ePackage, "qualified") === "false" ? "" : (ePackage.nsURI ?? ePackage.name ?? "");
}

function targetNamespace(feature: EStructuralFeature): string {
  return xmlNamespaceOfPackage(feature.$container?.$container as EPackage | undefined);
}

export function xmlNamespace(feature: EStructuralFeature): string {
  const namespace = xmlDetail(feature, "namespace") ?? "";
  return namespace === "##targetNamespace" ? targetNamespace(feature) : namespace;
}

/** Whether a wildcard feature takes names of `namespace`. */
export function wildcardAllows(wildcard: EStructuralFeature, namespace: string): boolean {
  const own = targetNamespace(wildcard);
  return (xmlDetail(wildcard, "wildcards") ?? "").split(/\s+/).some((word) => {
    if (word === "##other") return namespace !== own && namespace !== "";
    if (word === "##targetNamespace") return namespace === own;
    if (word === "##local") return namespace === "";
    return (
      word === "##any" || (word.startsWith("!##") ? namespace !== word.slice(3) : word !== "" && word === namespace)
    );
  });
}

/** Splits ExtendedMetaData's `namespace#name`. Without a `#`, the namespace is that of the annotated element. */
export function splitQualifiedName(text: string): { namespace: string | undefined; name: string } {
  const hash = text.lastIndexOf("#");
  return { namespace: hash < 0 ? undefined : text.slice(0, hash), name: text.slice(hash + 1) };
}

/** The package of `namespace`, as seen from `ePackage`: itself, one in its file, or one that its workspace knows. */
function relatedPackage(ePackage: EPackage | null, namespace: string | undefined): EPackage | undefined {
  if (!ePackage) return undefined;
  const matches = (other: EPackage): boolean => other.nsURI === namespace || xmlNamespaceOfPackage(other) === namespace;
  if (namespace === undefined || matches(ePackage)) return ePackage;
  const root = topOf(ePackage);
  const siblings = (root.$resource?.roots ?? [root]).filter((other) => isA(other, "EPackage"));
  return siblings.find(matches) ?? root.$resource?.owner?.findPackage(namespace, root.$resource.uri);
}

/** The data type that a `baseType`, `itemType` or `memberTypes` detail of `type` names. */
export function relatedDataType(type: EDataType, qualifiedName: string): EDataType | undefined {
  const { namespace, name } = splitQualifiedName(qualifiedName);
  const found = relatedPackage(type.ePackage, namespace)?.eClassifiers.find((other) => xmlName(other) === name);
  return isA(found, "EDataType") ? found : undefined;
}

/** The class whose features are a schema's global elements and attributes. */
export function documentRootOf(ePackage: EPackage): EClass | undefined {
  const isRoot = (type: EClassifier): type is EClass => isA(type, "EClass") && xmlDetail(type, "name") === "";
  return ePackage.eClassifiers.find(isRoot);
}

/** The global element that `feature` may stand in for. */
export function affiliationOf(feature: EStructuralFeature): EStructuralFeature | undefined {
  const affiliation = xmlDetail(feature, "affiliation");
  if (!affiliation) return undefined;
  const { namespace, name } = splitQualifiedName(affiliation);
  const ePackage = relatedPackage(feature.eContainingClass?.ePackage ?? null, namespace);
  const globals = (ePackage && documentRootOf(ePackage)?.eStructuralFeatures) ?? [];
  return globals.find((global) => xmlDetail(global, "kind") === "element" && xmlName(global) === name);
}
