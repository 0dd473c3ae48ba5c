// Finds the OCL that editors put into a metamodel's annotations.
import type { SourceText } from "../../diagnostics/index.js";
import { Ecore, type EModelElement, type EObject, type EOperation, isA } from "../../ecore/index.js";
import { AnnotationText } from "./annotation-text.js";

/** With the suffixes `/Pivot`, `/LPG` and `/Debug`; then the sources of earlier tools. */
const OCL_SOURCE =
  /^http:\/\/www\.eclipse\.org\/(?:emf\/2002\/Ecore\/OCL(?:\/\w+)?|2007\/OCL|ocl\/examples\/OCL|OCL\/1\.0\.0\/\w+)$/;
/** Without a suffix, Eclipse leaves the choice to a preference. Such files tend to count on the older `closure`. */
const PIVOT_SOURCE = /\/(?:Pivot|Debug)$/;

export type Role = "inv" | "message" | "derive" | "init" | "body" | "pre" | "post";

export interface EmbeddedText {
  readonly role: Role;
  /** Of an invariant, or of the one that a message belongs to. */
  readonly name: string;
  readonly source: SourceText;
  /** Whether it was written for Eclipse's older evaluator. */
  readonly isClassic: boolean;
}

function roleOf(element: EObject, key: string): Role | undefined {
  if (key.endsWith("$message")) return "message";
  if (isA(element, "EClassifier")) return "inv";
  if (isA(element, "EOperation")) return /^(body|pre|post)(?:$|_|\d)/.exec(key)?.[1] as Role | undefined;
  if (!isA(element, "EStructuralFeature")) return undefined;
  return key === "derivation" || key === "derive" ? "derive" : key === "initial" || key === "init" ? "init" : undefined;
}

export function embeddedTexts(element: EModelElement & { name: string | null }): EmbeddedText[] {
  return element.eAnnotations.flatMap(({ source, details }) =>
    (OCL_SOURCE.test(source ?? "") ? details : []).flatMap((detail) => {
      const key = detail.key ?? "";
      const role = roleOf(element, key);
      if (!role || !detail.value?.trim()) return [];
      const text = new AnnotationText(detail, `<${element.name}.${key}>`);
      return { role, name: key.replace(/\$message$/, ""), source: text, isClassic: !PIVOT_SOURCE.test(source ?? "") };
    }),
  );
}

/** EMF's other form of an invariant: `boolean name(EDiagnosticChain, EMap)`. */
export function isInvariantOperation({ eParameters, eType }: EOperation): boolean {
  const [first, second, ...more] = eParameters;
  return (
    eType === Ecore.EBoolean &&
    first?.eType === Ecore.EDiagnosticChain &&
    second?.eType === Ecore.EMap &&
    more.length === 0
  );
}
