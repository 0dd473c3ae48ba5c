import { quote } from "../diagnostics/index.js";
import { describeObject } from "./describe.js";
import { isA } from "./metaclasses.js";
import type { EObject } from "./object.js";

const KINDS: Readonly<Record<string, string>> = {
  EPackage: "package",
  EClass: "class",
  EDataType: "data type",
  EEnum: "enum",
  EEnumLiteral: "literal",
  EAttribute: "attribute",
  EReference: "reference",
  EOperation: "operation",
  EParameter: "parameter",
  ETypeParameter: "type parameter",
};

function describeNamed(element: EObject): string {
  const kind = KINDS[element.$table.name];
  if (!kind || element.$proxy) return describeObject(element);
  const names: string[] = [];
  for (let next: EObject | null = element; isA(next, "ENamedElement"); next = next.$container) {
    names.unshift(next.name ?? "?");
    if (isA(next.$container, "EPackage")) break;
  }
  return `${kind} ${quote(names.join("."))}`;
}

/** A part of a metamodel in its users' words: `attribute 'Book.title'`, `annotation 'doc' of class 'Book'`. */
export function describeElement(element: EObject): string {
  if (isA(element, "ENamedElement") || element.$proxy) return describeNamed(element);
  let owner = element.$container;
  while (owner && !isA(owner, "ENamedElement")) owner = owner.$container;
  const annotation = isA(element, "EStringToStringMapEntry") ? element.$container : element;
  const parts = [
    isA(element, "EStringToStringMapEntry") && `detail ${quote(element.key)}`,
    isA(annotation, "EAnnotation") &&
      (annotation.source === null ? "an annotation" : `annotation ${quote(annotation.source)}`),
    isA(element, "EGenericType") && "a type",
    owner && describeNamed(owner),
  ];
  return parts.filter(Boolean).join(" of ") || describeObject(element);
}
