import { isA, xmlDetail } from "../../../src/ecore/index.js";
import { workspaceWith } from "../../support/workspace.js";

export const XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"';
export const ECORE = 'xmlns:ecore="http://www.eclipse.org/emf/2002/Ecore"';

/** A schema whose body starts on line 2. Its own names take the prefix `t`. */
export function schema(body: string, attributes = 'targetNamespace="urn:shop" elementFormDefault="qualified"') {
  return `<schema xmlns="http://www.w3.org/2001/XMLSchema" xmlns:t="urn:shop" ${attributes}>\n${body}\n</schema>`;
}

/** The declaration of the root element `r`. */
export function root(content: string, attributes = "") {
  return `<element name="r"><complexType ${attributes}>${content}</complexType></element>`;
}

export function restriction(base: string, facets: Record<string, string | string[]>) {
  const lines = Object.entries(facets).flatMap(([name, values]) =>
    [values].flat().map((value) => `<${name} value="${value}"/>`),
  );
  return `<restriction base="${base}">${lines.join("")}</restriction>`;
}

/** A document of `urn:shop` whose content starts on line 2. */
export function document(content: string, attributes = "") {
  return `<r xmlns="urn:shop" ${XSI}${attributes && ` ${attributes}`}>\n${content}\n</r>`;
}

/** Opens `main.xsd`, with `others` beside it. */
export async function importSchema(text: string, others: Record<string, string> = {}) {
  const workspace = workspaceWith({ "main.xsd": text, ...others });
  const resource = await workspace.loadMetamodel("main.xsd");
  return { workspace, resource, ePackage: resource.root };
}

/** `name: Type[bounds] flags` for each of a class's own features. */
export function outline(eClass) {
  return eClass.eStructuralFeatures.map((feature) => {
    const upper = { [-1]: "*", [-2]: "?" }[feature.upperBound] ?? feature.upperBound;
    const group = xmlDetail(feature, "group");
    const flags = [
      isA(feature, "EReference") && !feature.containment && "link",
      feature.iD && "id",
      feature.unsettable && "unsettable",
      feature.defaultValueLiteral !== null && `= ${feature.defaultValueLiteral}`,
      feature.derived && (group ? `in ${group}` : "derived"),
    ];
    const type = feature.eType.name.replace("EFeatureMapEntry", "Map");
    return [`${feature.name}: ${type}[${feature.lowerBound}..${upper}]`, ...flags.filter(Boolean)].join(" ");
  });
}

/** All that ExtendedMetaData says of an element. */
export function spelling(element) {
  const annotation = element.eAnnotations.find(({ source }) => source.endsWith("ExtendedMetaData"));
  return Object.fromEntries(annotation.details.map(({ key, value }) => [key, value]));
}
