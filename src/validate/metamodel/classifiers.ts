import { quote } from "../../diagnostics/index.js";
import { type EClassifier, type EEnum, type EEnumLiteral, isA } from "../../ecore/index.js";
import { clashes, type Findings, mention } from "./findings.js";
import { checkUniqueNames, looseName } from "./names.js";
import { isJavaType } from "./spelling.js";

export function checkClassifier(classifier: EClassifier, findings: Findings): void {
  const { instanceTypeName: javaType, eTypeParameters } = classifier;
  const refuse = (predicate: string, hint: string): void =>
    findings.error("invalid-java-type", classifier, "instanceClassName", predicate, hint);
  if (javaType === null) {
    if (!isA(classifier, "EClass") && !isA(classifier, "EEnum")) {
      const likely = /^(?:Boolean|Integer|Double|Long|Float)$/.exec(classifier.name ?? "")?.[0] ?? "String";
      refuse("names no Java class for its values", `Set its instanceClassName, for example to 'java.lang.${likely}'.`);
    }
  } else if (!isJavaType(javaType)) {
    const hint =
      "Write it like 'java.lang.String' or 'java.util.Map<a.Key, ? extends a.Value>', with spaces only as shown.";
    refuse(`has the Java type ${quote(javaType)}, which is not well formed`, hint);
  } else if (javaType.includes("<") && eTypeParameters.length > 0) {
    refuse(
      `has type parameters, so its Java type ${quote(javaType)} cannot have type arguments`,
      "Remove the part in '<…>'.",
    );
  }
  checkUniqueNames(eTypeParameters, findings);
}

export function checkEnum({ eLiterals }: EEnum, findings: Findings): void {
  checkUniqueNames(eLiterals, findings, looseName);
  for (const group of clashes(eLiterals, ({ literal }) => literal)) {
    const first = group[0] as EEnumLiteral;
    // Those of one name have been reported.
    for (const other of group.slice(1).filter(({ name }) => name !== first.name)) {
      const predicate = `is written ${quote(other.literal)} in models, and so is ${mention(first, other)}`;
      findings.error("duplicate-literal", other, "literal", predicate, "Give each its own literal.");
    }
  }
}
