// Operations must stay apart in the Java that EMF generates, where a feature has methods too.
import { capitalised } from "../../diagnostics/index.js";
import {
  type AnyClass,
  annotationDetail,
  type EClassifier,
  type EModelElement,
  type EOperation,
  type EStructuralFeature,
  GEN_MODEL,
} from "../../ecore/index.js";
import { type Findings, mention } from "./findings.js";
import { checkUniqueNames } from "./names.js";

interface Signature {
  readonly name: string | null;
  readonly eParameters: readonly { readonly eType: EClassifier | null; readonly many: boolean }[];
}

function isSuppressed(element: EModelElement, method: string): boolean {
  return annotationDetail(element, GEN_MODEL, `suppressed${method}Visibility`)?.toLowerCase() === "true";
}

function accessorsOf(feature: EStructuralFeature): Signature[] {
  const { name, eType, many, changeable, unsettable } = feature;
  if (!name || !eType) return [];
  const stem = capitalised(name);
  const getter =
    !many && eType.instanceClassName === "boolean" ? `is${stem}` : `get${stem === "Class" ? "Class_" : stem}`;
  const accessors: [method: string, exists: boolean, Signature][] = [
    ["Get", true, { name: getter, eParameters: [] }],
    ["Set", !many && changeable, { name: `set${stem}`, eParameters: [{ eType, many }] }],
    ["IsSet", unsettable, { name: `isSet${stem}`, eParameters: [] }],
    ["Unset", unsettable, { name: `unset${stem}`, eParameters: [] }],
  ];
  return accessors
    .filter(([method, exists]) => exists && !isSuppressed(feature, method))
    .map(([, , signature]) => signature);
}

export function checkSignatures(eClass: AnyClass, findings: Findings): void {
  if (eClass.eOperations.length === 0) return;
  const numbers = new Map<unknown, number>();
  const keyOf = ({ name, eParameters }: Signature): string => {
    const types = eParameters.map(({ eType, many }) => {
      const type = eType?.$proxy?.written ?? eType?.instanceClassName ?? eType;
      if (!numbers.has(type)) numbers.set(type, numbers.size);
      return `${numbers.get(type)}${many ? "*" : ""}`;
    });
    return `${name}(${types.join()})`;
  };
  const accessors = new Map(
    eClass.eStructuralFeatures.flatMap((feature) => accessorsOf(feature).map((accessor) => [keyOf(accessor), feature])),
  );
  const earlier = new Map<string, EOperation>();
  for (const operation of eClass.eOperations.filter(({ name }) => name !== null)) {
    const key = keyOf(operation);
    const [twin, feature] = [earlier.get(key), accessors.get(key)];
    if (twin) {
      const predicate = `has the same name and parameter types as ${mention(twin, operation)}`;
      findings.error("duplicate-signature", operation, "name", predicate, "Rename or remove one of the two.");
    } else earlier.set(key, operation);
    if (feature && !isSuppressed(operation, "")) {
      const predicate = `clashes with the method that EMF generates for ${mention(feature, operation)}`;
      findings.error(
        "accessor-clash",
        operation,
        "name",
        predicate,
        "Rename the operation, or remove it and make the feature derived.",
      );
    }
  }
}

export function checkOperation(operation: EOperation, findings: Findings): void {
  checkUniqueNames(operation.eParameters, findings);
  checkUniqueNames(operation.eTypeParameters, findings);
  if (operation.upperBound !== 1 && !operation.eType) {
    const hint = "Give it a type, or set its upperBound to 1.";
    findings.error(
      "repeating-void",
      operation,
      "upperBound",
      "returns nothing, so it cannot return several values",
      hint,
    );
  }
}
