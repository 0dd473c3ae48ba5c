// Finds the OCL that editors put into a metamodel's annotations.
import { type Position, SourceText } from "../../diagnostics/index.js";
import {
  Ecore,
  type EModelElement,
  type EObject,
  type EOperation,
  type EStringToStringMapEntry,
  isA,
  positionOf,
} from "../../ecore/index.js";

/** With the suffixes `/Pivot`, `/LPG` and `/Debug`; then the sources of earlier tools. */
const OCL_SOURCE =
  /^http:\/\/www\.eclipse\.org\/(?:emf\/2002\/Ecore\/OCL(?:\/\w+)?|2007\/OCL|ocl\/examples\/OCL|OCL\/1\.0\.0\/\w+)$/;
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

/** A position in it is that of the annotation in its file, with an excerpt of the OCL. */
class AnnotationText extends SourceText {
  readonly #detail: EStringToStringMapEntry;

  constructor(detail: EStringToStringMapEntry, fallbackName: string) {
    super(fallbackName, detail.value ?? "");
    this.#detail = detail;
  }

  override positionAt(offset: number): Position {
    const own = super.positionAt(offset);
    const outer = positionOf(this.#detail, this.#detail.$table.slotNamed("value")?.feature);
    return outer?.line === undefined ? own : { ...outer, excerpt: own.excerpt };
  }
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
