import { ECORE_NAMESPACE, relatedDataType, XML_TYPE_NAMESPACE, xmlDetail } from "./annotations.js";
import { type EClassifier, type EDataType, type EEnum, isA } from "./metaclasses.js";
import * as values from "./value-types.js";
import { ANY, STRING, type ValueType } from "./value-types.js";

function nullable(type: ValueType): ValueType {
  return Object.create(type, { zero: { value: null } });
}

const PRIMITIVES: [primitive: string, boxed: string, ValueType][] = [
  ["boolean", "Boolean", values.BOOLEAN],
  ["byte", "Byte", values.integers(8)],
  ["short", "Short", values.integers(16)],
  ["int", "Integer", values.integers(32)],
  ["long", "Long", values.LONG],
  ["float", "Float", values.FLOAT],
  ["double", "Double", values.DOUBLE],
  ["char", "Character", values.CHARACTER],
];

export function isJavaPrimitive({ instanceClassName }: EClassifier): boolean {
  return PRIMITIVES.some(([primitive]) => primitive === instanceClassName);
}

const BY_JAVA_CLASS = new Map<string, ValueType>([
  ...PRIMITIVES.flatMap(([primitive, boxed, type]): [string, ValueType][] => [
    [primitive, type],
    [`java.lang.${boxed}`, nullable(type)],
  ]),
  ["java.lang.String", STRING],
  ["java.math.BigInteger", nullable(values.BIG_INTEGER)],
  ["java.math.BigDecimal", values.BIG_DECIMAL],
  ["java.util.Date", values.DATE],
  ["byte[]", values.BYTES],
  ["org.eclipse.emf.ecore.util.FeatureMap$Entry", values.ENTRY],
]);

/** Where XML Schema spells values otherwise than Java. Dates, lists and binary values stay text. */
const BY_SCHEMA_CLASS = new Map<string, ValueType>([
  ["boolean", values.XML_BOOLEAN],
  ["java.lang.Boolean", nullable(values.XML_BOOLEAN)],
  ["double", values.XML_DOUBLE],
  ["float", values.XML_DOUBLE],
  ["java.lang.Double", nullable(values.XML_DOUBLE)],
  ["java.lang.Float", nullable(values.XML_DOUBLE)],
  ["byte[]", STRING],
  ["java.util.List", STRING],
  ["javax.xml.namespace.QName", STRING],
  ["javax.xml.datatype.XMLGregorianCalendar", STRING],
  ["javax.xml.datatype.Duration", STRING],
]);

/** Metamodels that were made from KM3 name their primitives and give no Java class; ATL reads them so. */
const JAVA_CLASS_BY_NAME = new Map([
  ["Boolean", "java.lang.Boolean"],
  ["Integer", "java.lang.Integer"],
  ["Double", "java.lang.Double"],
  ["Real", "java.lang.Double"],
  ["Float", "java.lang.Double"],
]);

/** Whether XML Schema, and not Java, says how the type's values are spelt. */
export function isSchemaType(type: EDataType): boolean {
  // Ecore's own types name a base type, but EMF spells them as Java does.
  if (type.ePackage?.nsURI === ECORE_NAMESPACE) return false;
  const isDerived = ["baseType", "itemType", "memberTypes"].some((key) => xmlDetail(type, key) !== undefined);
  return isDerived || type.ePackage?.nsURI === XML_TYPE_NAMESPACE;
}

/** The enum that `type` restricts or boxes, if any. */
export function enumOf(type: EClassifier | null): EEnum | undefined {
  const seen = new Set<EClassifier>();
  for (let next = type ?? undefined; isA(next, "EDataType") && !seen.has(next); ) {
    if (isA(next, "EEnum")) return next;
    seen.add(next);
    const isEnumerator = /^org\.eclipse\.emf\.common\.util\.\w*Enumerator$/.test(next.instanceClassName ?? "");
    const base = isEnumerator ? xmlDetail(next, "baseType") : undefined;
    next = base === undefined ? undefined : relatedDataType(next, base);
  }
  return undefined;
}

export function valueTypeOf(type: EClassifier | null): ValueType {
  if (!isA(type, "EDataType") || type.$proxy) return ANY;
  const eEnum = enumOf(type);
  if (eEnum) return eEnum === type ? values.enumeration(eEnum) : nullable(values.enumeration(eEnum));
  const javaClass = type.instanceClassName ?? JAVA_CLASS_BY_NAME.get(type.name ?? "") ?? "java.lang.String";
  // The members of a union may be spelt in ways that their common Java class does not read.
  if (xmlDetail(type, "memberTypes") !== undefined) return STRING;
  return (isSchemaType(type) ? BY_SCHEMA_CLASS.get(javaClass) : undefined) ?? BY_JAVA_CLASS.get(javaClass) ?? ANY;
}
