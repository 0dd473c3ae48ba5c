import { didYouMean, quote } from "../../diagnostics/index.js";
import {
  ECORE_NAMESPACE,
  type EDataType,
  type EStructuralFeature,
  enumOf,
  isA,
  isSchemaType,
  relatedDataType,
  valueTypeOf,
  XML_NAMESPACE,
  XML_TYPE_NAMESPACE,
  xmlDetail,
} from "../../ecore/index.js";
import { AnnotatedTypes } from "../schema/annotated-types.js";
import type { Findings } from "./findings.js";

/** The type that `type` restricts in the end, which may be itself. */
function baseOf(type: EDataType): EDataType {
  const seen = new Set<EDataType>();
  for (let current = type; ; ) {
    const name = xmlDetail(current, "baseType");
    const base = name === undefined ? undefined : relatedDataType(current, name);
    if (!base || seen.has(base)) return current;
    seen.add(base);
    current = base;
  }
}

function isBuiltIn(type: EDataType): boolean {
  return [ECORE_NAMESPACE, XML_TYPE_NAMESPACE, XML_NAMESPACE].includes(baseOf(type).ePackage?.nsURI ?? "");
}

/** What EMF reads for these Java classes, which differs from what mdd takes in a model. */
const JAVA_SPELLINGS = new Map<string | null, readonly [RegExp, expected?: string]>([
  ["char", [/./s]],
  ["java.lang.Character", [/./s]],
  ["byte[]", [/^[\da-f]*$/i]],
  // Java reads as much of a date as it can, and lets its fields overflow.
  ["java.util.Date", [/^\s*-?\d+-\d+-\d/]],
  [
    "java.lang.Class",
    [/^(boolean|byte|char|double|float|int|long|short|[a-z]\w*\.[\w.$]+)$/, "the full name of a Java class"],
  ],
  ["java.lang.Object", [/^ACED/i, "only a serialized Java object"]],
]);

/** What `type` wants instead of `literal`, if EMF cannot read it. */
function expectation(type: EDataType, literal: string): string | undefined {
  if (!type.serializable) return "no default value, as it is not serializable";
  const values = valueTypeOf(type);
  const [spelling, expected = values.expected] =
    (!isSchemaType(type) && JAVA_SPELLINGS.get(type.instanceClassName)) || [];
  if (spelling) return spelling.test(literal) ? undefined : expected;
  const forbidsSpace = !isSchemaType(type) && ["boolean", "integer", "bigint", "decimal"].includes(values.kind);
  return values.parse(literal) === undefined || (forbidsSpace && literal !== literal.trim()) ? expected : undefined;
}

function brokenFacet(type: EDataType, literal: string): string | undefined {
  const value = valueTypeOf(type).parse(literal);
  return value === undefined || !isSchemaType(type) ? undefined : new AnnotatedTypes().checkFor(type)?.(value);
}

export function checkDefaultValue(feature: EStructuralFeature, findings: Findings): void {
  const { defaultValueLiteral: literal, eType: type } = feature;
  if (literal === null || !type || type.$proxy) return;
  const has = `has the default value ${quote(literal)}`;
  if (!isA(type, "EDataType")) {
    findings.error(
      "invalid-default",
      feature,
      "defaultValueLiteral",
      `${has}, but only attributes can have one`,
      "Remove it.",
    );
    return;
  }
  if (isA(type, "EEnum") && /^(java\.(?!lang\.Object$)|[a-z]+$)/.test(type.instanceClassName ?? "")) {
    const predicate = `${has}, but EMF cannot turn a literal of ${quote(type.name)} into its Java class ${quote(type.instanceClassName)}`;
    findings.error(
      "invalid-default",
      feature,
      "defaultValueLiteral",
      predicate,
      "Remove the default, or the enum's Java class.",
    );
    return;
  }
  if (valueTypeOf(type).kind === "any" && !isBuiltIn(type)) return;
  const unreadable = expectation(type, literal);
  const expected = unreadable ?? brokenFacet(type, literal);
  if (expected === undefined) return;
  const hint = didYouMean(literal, enumOf(type)?.eLiterals.map((choice) => choice.literal) ?? []);
  // EMF cannot be sure about a type of the user's own, whose generated code may read any text.
  const severity = isBuiltIn(type) || !unreadable ? "error" : "warning";
  findings[severity](
    "invalid-default",
    feature,
    "defaultValueLiteral",
    `${has}, but ${quote(type.name)} takes ${expected}`,
    hint,
  );
}
