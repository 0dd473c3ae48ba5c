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

/** What `type` wants instead of `literal`, if EMF cannot read it. Java is stricter here than mdd's readers are. */
function expectation(type: EDataType, literal: string): string | undefined {
  const values = valueTypeOf(type);
  const javaClass = type.instanceClassName ?? "";
  if (!type.serializable) return "no default value, as it is not serializable";
  if (type.name === "EJavaObject") return /^ACED/i.test(literal) ? undefined : "a serialized Java object";
  if (/^(char|java\.lang\.Character)$/.test(javaClass)) return literal === "" ? values.expected : undefined;
  // Java reads as much of a date as it can, and lets its fields overflow.
  if (values.kind === "date") return /^\s*-?\d+-\d+-\d+/.test(literal) ? undefined : values.expected;
  const allowsSpace = isSchemaType(type) || values.kind === "real" || values.kind === "string" || values.kind === "any";
  const isReadable =
    values.parse(literal) !== undefined && (allowsSpace || values.kind === "enum" || literal === literal.trim());
  return isReadable ? undefined : values.expected;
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
  const expected = type.instanceClassName || enumOf(type) ? expectation(type, literal) : undefined;
  if (expected === undefined) return;
  const hint = didYouMean(literal, enumOf(type)?.eLiterals.map((choice) => choice.literal) ?? []);
  // EMF cannot be sure about a type of the user's own, whose generated code may read any text.
  const severity = isBuiltIn(type) ? "error" : "warning";
  findings[severity](
    "invalid-default",
    feature,
    "defaultValueLiteral",
    `${has}, but ${quote(type.name)} takes ${expected}`,
    hint,
  );
}
