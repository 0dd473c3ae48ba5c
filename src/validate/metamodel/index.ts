// Ecore's own constraints, with the verdicts and severities of EMF's validator.
import type { Diagnostic } from "../../diagnostics/index.js";
import { type EObject, isA, resolveAll } from "../../ecore/index.js";
import { checkClass } from "./classes.js";
import { checkClassifier, checkEnum } from "./classifiers.js";
import { checkDefaultValue } from "./defaults.js";
import { checkAttribute, checkReference, checkTypedElement } from "./features.js";
import { Findings } from "./findings.js";
import { checkGenericType, checkPlainTypes, checkSuperTypes } from "./generics.js";
import { Hierarchy } from "./hierarchy.js";
import { checkName, checkSource } from "./names.js";
import { checkOperation, checkSignatures } from "./operations.js";
import { checkPackage } from "./packages.js";

/** Links that lead nowhere are left to the structural checks. */
export class MetamodelCheck {
  readonly #findings: Findings;
  readonly #hierarchy = new Hierarchy();

  constructor(report: (diagnostic: Diagnostic) => void) {
    this.#findings = new Findings(report);
  }

  /** One object of a metamodel, without its children. */
  check(object: EObject): void {
    const [findings, hierarchy] = [this.#findings, this.#hierarchy];
    resolveAll(object);
    if (isA(object, "ENamedElement")) checkName(object, findings);
    if (isA(object, "EAnnotation")) checkSource(object, findings);
    if (isA(object, "EPackage")) checkPackage(object, findings);
    if (isA(object, "EClassifier")) checkClassifier(object, findings);
    if (isA(object, "EEnum")) checkEnum(object, findings);
    if (isA(object, "EClass")) {
      checkClass(object, hierarchy, findings);
      checkSuperTypes(object, hierarchy, findings);
      checkSignatures(object, findings);
    }
    if (isA(object, "ETypedElement")) {
      checkTypedElement(object, findings);
      checkPlainTypes(object, "eType", findings);
    }
    if (isA(object, "EStructuralFeature")) checkDefaultValue(object, findings);
    if (isA(object, "EAttribute")) checkAttribute(object, findings);
    if (isA(object, "EReference")) checkReference(object, hierarchy, findings);
    if (isA(object, "EOperation")) {
      checkOperation(object, findings);
      checkPlainTypes(object, "eExceptions", findings);
    }
    if (isA(object, "EGenericType")) checkGenericType(object, findings);
  }
}
