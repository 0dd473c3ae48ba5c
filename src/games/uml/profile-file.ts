// The profile as Eclipse UML2 saves one that has been "defined": its stereotypes in UML, with their Ecore form inside
// an annotation.
import {
  allFeatures,
  type EClass,
  type EClassifier,
  ECORE_NAMESPACE,
  type EStructuralFeature,
  isA,
} from "../../ecore/index.js";
import { isBase, profilePackage } from "./profile.js";

export const UML_NAMESPACE = "http://www.eclipse.org/uml2/5.0.0/UML";
export const PROFILE_FILE = "BoardGame.profile.uml";
export const PROFILE_ID = "_profile";
export const DEFINITION_ID = "_definition";
/** The source of the annotations by which Eclipse UML2 ties UML and Ecore together. */
export const UML_ANNOTATION = "http://www.eclipse.org/uml2/2.0.0/UML";

const UML_METAMODEL = "pathmap://UML_METAMODELS/UML.metamodel.uml";
const PRIMITIVE_TYPES = "pathmap://UML_LIBRARIES/UMLPrimitiveTypes.library.uml";
const PRIMITIVES: Readonly<Record<string, string>> = { EBoolean: "Boolean", EInt: "Integer", EDouble: "Real" };

type Attributes = Readonly<Record<string, string | number | boolean | null | undefined>>;

/** The lines of an element. All names and values come from mdd's own metamodel, so none needs escaping. */
export function element(tag: string, attributes: Attributes, ...children: readonly (readonly string[])[]): string[] {
  const written = Object.entries(attributes).map(([name, value]) => (value ? ` ${name}="${value}"` : ""));
  const [start, inner] = [`<${tag}${written.join("")}`, children.flat()];
  return inner.length > 0 ? [`${start}>`, ...inner.map((line) => `  ${line}`), `</${tag}>`] : [`${start}/>`];
}

export const typed = (type: string, id: string): Attributes => ({ "xmi:type": type, "xmi:id": id });
const isOwn = (type: EClassifier | null): boolean => type?.ePackage === profilePackage();
const metaclassOf = ({ name }: EStructuralFeature): string => name?.slice("base_".length) ?? "";

function ecoreFeature(feature: EStructuralFeature): string[] {
  const { name, eType, lowerBound, upperBound, unique, defaultValueLiteral } = feature;
  const attributes = {
    ...typed(`ecore:${feature.$table.name}`, `_e.${feature.eContainingClass?.name}.${name}`),
    name,
    unique: !unique && "false",
    lowerBound,
    upperBound: upperBound !== 1 && upperBound,
    eType: isOwn(eType) && `_e.${eType?.name}`,
    containment: isA(feature, "EReference") && feature.containment,
    defaultValueLiteral,
  };
  const href = isBase(feature) ? `${UML_NAMESPACE}#//${metaclassOf(feature)}` : `${ECORE_NAMESPACE}#//${eType?.name}`;
  return element(
    "eStructuralFeatures",
    attributes,
    isOwn(eType) ? [] : element("eType", { "xmi:type": `ecore:${eType?.$table.name}`, href }),
  );
}

function ecoreClassifier(type: EClassifier): string[] {
  const id = `_e.${type.name}`;
  const eClass = isA(type, "EClass") ? type : undefined;
  const eSuperTypes = eClass?.eSuperTypes.map(({ name }) => `_e.${name}`).join(" ");
  return element(
    "eClassifiers",
    { ...typed(`ecore:${type.$table.name}`, id), name: type.name, abstract: eClass?.abstract, eSuperTypes },
    element("eAnnotations", {
      ...typed("ecore:EAnnotation", `${id}-uml`),
      source: UML_ANNOTATION,
      references: `_${type.name}`,
    }),
    ...(eClass?.eStructuralFeatures.map(ecoreFeature) ?? []),
    ...(isA(type, "EEnum") ? type.eLiterals : []).map(({ name, value }) =>
      element("eLiterals", { ...typed("ecore:EEnumLiteral", `${id}.${name}`), name, value }),
    ),
  );
}

function umlProperty(feature: EStructuralFeature): string[] {
  const { name, eType, many, unique } = feature;
  const owner = feature.eContainingClass?.name;
  const id = `_${owner}.${name}`;
  const common = { ...typed("uml:Property", id), name };
  if (isBase(feature)) {
    const type = element("type", { "xmi:type": "uml:Class", href: `${UML_METAMODEL}#${metaclassOf(feature)}` });
    return element("ownedAttribute", { ...common, association: `_${owner}-extension` }, type);
  }
  const aggregation = isA(feature, "EReference") && feature.containment && "composite";
  const href = `${PRIMITIVE_TYPES}#${PRIMITIVES[eType?.name ?? ""] ?? "String"}`;
  return element(
    "ownedAttribute",
    { ...common, type: isOwn(eType) && `_${eType?.name}`, isOrdered: many, isUnique: !unique && "false", aggregation },
    isOwn(eType) || isA(eType, "EClass") ? [] : element("type", { "xmi:type": "uml:PrimitiveType", href }),
    element("lowerValue", typed("uml:LiteralInteger", `${id}-lower`)),
    many ? element("upperValue", { ...typed("uml:LiteralUnlimitedNatural", `${id}-upper`), value: -1 }) : [],
  );
}

function extension({ name }: EClass, base: EStructuralFeature): string[] {
  const [id, end] = [`_${name}-extension`, `_${name}-end`];
  return element(
    "packagedElement",
    { ...typed("uml:Extension", id), name: `${metaclassOf(base)}_${name}`, memberEnd: `${end} _${name}.${base.name}` },
    element("ownedEnd", {
      ...typed("uml:ExtensionEnd", end),
      name: `extension_${name}`,
      type: `_${name}`,
      aggregation: "composite",
      association: id,
    }),
  );
}

function umlClassifier(type: EClassifier): string[] {
  const id = `_${type.name}`;
  if (!isA(type, "EClass")) {
    const literals = (isA(type, "EEnum") ? type.eLiterals : []).map(({ name }) =>
      element("ownedLiteral", { ...typed("uml:EnumerationLiteral", `${id}.${name}`), name }),
    );
    return element("packagedElement", { ...typed("uml:Enumeration", id), name: type.name }, ...literals);
  }
  const kind = allFeatures(type).some(isBase) ? "uml:Stereotype" : "uml:Class";
  return [
    ...element(
      "packagedElement",
      { ...typed(kind, id), name: type.name, isAbstract: type.abstract },
      ...type.eSuperTypes.map(({ name }) =>
        element("generalization", { ...typed("uml:Generalization", `${id}-general`), general: `_${name}` }),
      ),
      ...type.eStructuralFeatures.map(umlProperty),
    ),
    ...type.eStructuralFeatures.filter(isBase).flatMap((base) => extension(type, base)),
  ];
}

export function profileText(): string {
  const { name, nsURI, nsPrefix, eClassifiers } = profilePackage();
  const bases = eClassifiers.flatMap((type) => (isA(type, "EClass") ? type.eStructuralFeatures.filter(isBase) : []));
  const metaclasses = [...new Set(bases.map(metaclassOf))];
  const root = {
    "xmi:version": "20131001",
    "xmlns:xmi": "http://www.omg.org/spec/XMI/20131001",
    "xmlns:ecore": ECORE_NAMESPACE,
    "xmlns:uml": UML_NAMESPACE,
    "xmi:id": PROFILE_ID,
    name,
    URI: nsURI,
    metaclassReference: metaclasses.map((metaclass) => `_import.${metaclass}`).join(" "),
  };
  const definition = element(
    "contents",
    { ...typed("ecore:EPackage", DEFINITION_ID), name, nsURI, nsPrefix },
    ...eClassifiers.map(ecoreClassifier),
  );
  const imports = metaclasses.map((metaclass) =>
    element(
      "elementImport",
      typed("uml:ElementImport", `_import.${metaclass}`),
      element("importedElement", { "xmi:type": "uml:Class", href: `${UML_METAMODEL}#${metaclass}` }),
    ),
  );
  const lines = element(
    "uml:Profile",
    root,
    element("eAnnotations", { ...typed("ecore:EAnnotation", `${DEFINITION_ID}s`), source: UML_ANNOTATION }, definition),
    ...imports,
    ...eClassifiers.map(umlClassifier),
  );
  return ['<?xml version="1.0" encoding="UTF-8"?>', ...lines, ""].join("\n");
}
