import { quote } from "../../diagnostics/index.js";
import { describeElement, type EAnnotation, type ENamedElement, type EObject } from "../../ecore/index.js";
import { clashes, type Findings, mention } from "./findings.js";
import { faultInName, faultInUri } from "./spelling.js";

export function checkName(element: ENamedElement, findings: Findings): void {
  const { name } = element;
  if (!name) {
    findings.error("invalid-name", element, "name", "has no name");
    return;
  }
  const fault = faultInName(name);
  if (fault === undefined) return;
  const why = /\d/.test(fault) ? "starts with a digit" : `holds ${fault === " " ? "a space" : quote(fault)}`;
  const mended = name.replace(/[^\p{L}\d_]+/gu, "_").replace(/^\d/, "_$&");
  const hint = `A name consists of letters, digits and '_', as in ${quote(mended)}.`;
  findings.error("invalid-name", element, "name", `has a name that ${why}`, hint);
}

export function checkSource(annotation: EAnnotation, findings: Findings): void {
  const fault = annotation.source === null ? undefined : faultInUri(annotation.source);
  if (fault) findings.error("invalid-uri", annotation, "source", `has a source that is no URI: ${fault}`);
}

/** Generated code turns `firstName` and `first_name` into the same constant. */
export function looseName({ name }: ENamedElement): string | undefined {
  return name?.replaceAll("_", "").toLowerCase();
}

/** Of elements with one loose name, those with the same name are errors, and the others only warnings. */
export function reportNamesakes(group: readonly ENamedElement[], findings: Findings, heir?: EObject): void {
  const firsts = new Map<string | null, ENamedElement>();
  for (const element of group) {
    const twin = firsts.get(element.name);
    const other = twin ?? (group[0] as ENamedElement);
    if (!twin) firsts.set(element.name, element);
    if (other === element) continue;
    const at = heir && element.$container !== heir ? heir : element;
    const subject =
      at === element ? describeElement(element) : `${describeElement(at)} inherits ${mention(element, at)}, which`;
    const likeness = twin ? "has the same name as" : "differs only in case or '_' from";
    findings.add(twin ? "error" : "warning", {
      code: twin ? "duplicate-name" : "similar-name",
      at,
      feature: "name",
      message: `${subject} ${likeness} ${mention(other, at)}.`,
      hint: twin ? "Rename or remove one of the two." : "The code that EMF generates for them may not compile.",
    });
  }
}

export function checkUniqueNames(
  elements: readonly ENamedElement[],
  findings: Findings,
  keyOf = (element: ENamedElement): string | null | undefined => element.name,
): void {
  for (const group of clashes(elements, keyOf)) reportNamesakes(group, findings);
}
