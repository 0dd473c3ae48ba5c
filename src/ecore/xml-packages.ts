// The packages in which EMF describes XML Schema's built-in types and the `xml:` attributes. Both are made on first use.
import { capitalised } from "../diagnostics/index.js";
import { ECORE_NAMESPACE, XML_NAMESPACE, XML_TYPE_NAMESPACE } from "./annotations.js";
import { builtInPackage, Ecore } from "./ecore-package.js";
import type { EPackage } from "./metaclasses.js";
import type { ClassDefinition, DataTypeDefinition } from "./package-definition.js";

const CALENDAR = "javax.xml.datatype.XMLGregorianCalendar";
const BOXES: Readonly<Record<string, string>> = { int: "Integer" };

/** By Java class, the names that the schema for schemas gives; `name<base` for a restriction, `name*item` for a list. */
const SCHEMA_TYPES: Readonly<Record<string, string>> = {
  "java.lang.Object": "anySimpleType",
  "java.lang.String": `anyURI string normalizedString<string token<normalizedString language<token Name<token
    NMTOKEN<token NCName<Name ID<NCName IDREF<NCName ENTITY<NCName`,
  "java.util.List": `ENTITIES_._base*ENTITY IDREFS_._base*IDREF NMTOKENS_._base*NMTOKEN ENTITIES<ENTITIES_._base
    IDREFS<IDREFS_._base NMTOKENS<NMTOKENS_._base`,
  "byte[]": "base64Binary hexBinary",
  "java.math.BigDecimal": "decimal",
  "java.math.BigInteger": `integer nonNegativeInteger<integer nonPositiveInteger<integer
    negativeInteger<nonPositiveInteger positiveInteger<nonNegativeInteger unsignedLong<nonNegativeInteger`,
  [CALENDAR]: "date dateTime time gDay gMonth gMonthDay gYear gYearMonth",
  "javax.xml.datatype.Duration": "duration",
  "javax.xml.namespace.QName": "QName NOTATION",
  boolean: "boolean",
  byte: "byte",
  double: "double",
  float: "float",
  int: "int unsignedShort",
  long: "long unsignedInt",
  short: "short unsignedByte",
};

function schemaDataTypes(): Record<string, DataTypeDefinition> {
  const types: [string, DataTypeDefinition][] = [];
  for (const [javaClass, names] of Object.entries(SCHEMA_TYPES)) {
    for (const text of names.split(/\s+/)) {
      const [name = "", related] = text.split(/[<*]/);
      const xml = { name, ...(related && { [text.includes("<") ? "baseType" : "itemType"]: related }) };
      types.push([capitalised(name).replace("_._base", "Base"), { javaClass, xml }]);
      if (!/^[a-z]+$/.test(javaClass)) continue;
      const boxed = `java.lang.${BOXES[javaClass] ?? capitalised(javaClass)}`;
      types.push([`${capitalised(name)}Object`, { javaClass: boxed, xml: { name: `${name}:Object`, baseType: name } }]);
    }
  }
  return Object.fromEntries(types.sort(([a], [b]) => a.localeCompare(b, "en")));
}

const VIEW = "volatile transient derived";
const mixed = ["mixed: EFeatureMapEntry * -unique", { kind: "elementWildcard", name: ":mixed" }] as const;

function documentRoot(features: NonNullable<ClassDefinition["features"]>): ClassDefinition {
  const map = "EStringToStringMapEntry * transient containment -resolveProxies";
  return {
    xml: { name: "", kind: "mixed" },
    features: [
      mixed,
      [`xMLNSPrefixMap: ${map}`, { kind: "attribute", name: "xmlns:prefix" }],
      [`xSISchemaLocation: ${map}`, { kind: "attribute", name: "xsi:schemaLocation" }],
      ...features,
    ],
  };
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

const element = (name: string): Record<string, string> => ({ kind: "element", name, namespace: "##targetNamespace" });
const attribute = (name: string): Record<string, string> => ({ ...element(name), kind: "attribute" });
const wildcard = (kind: string, name: string): Record<string, string> => ({
  kind,
  name,
  wildcards: "##any",
  processing: "lax",
});

export const xmlTypePackage = once(() =>
  builtInPackage({
    name: "type",
    nsURI: XML_TYPE_NAMESPACE,
    nsPrefix: "xml.type",
    classes: {
      AnyType: {
        xml: { name: "anyType", kind: "mixed" },
        features: [
          mixed,
          [`any: EFeatureMapEntry * -unique ${VIEW}`, wildcard("elementWildcard", ":1")],
          ["anyAttribute: EFeatureMapEntry * -unique", wildcard("attributeWildcard", ":2")],
        ],
      },
      ProcessingInstruction: {
        xml: { name: "processingInstruction_._type", kind: "empty" },
        features: [
          ["data: String", { kind: "attribute", name: "data" }],
          ["target: String !", { kind: "attribute", name: "target" }],
        ],
      },
      SimpleAnyType: {
        superType: "AnyType",
        xml: { name: "simpleAnyType", kind: "simple" },
        features: [
          `rawValue: String ${VIEW}`,
          `value: AnySimpleType ${VIEW}`,
          "instanceType: EDataType ! -resolveProxies",
        ],
      },
      XMLTypeDocumentRoot: documentRoot([
        [`cDATA: String * -unique ${VIEW}`, element("cDATA")],
        [`comment: String * -unique ${VIEW}`, element("comment")],
        [`processingInstruction: ProcessingInstruction * containment ${VIEW}`, element("processingInstruction")],
        [`text: String * -unique ${VIEW}`, element("text")],
      ]),
    },
    dataTypes: schemaDataTypes(),
  }),
);

const text = (name: string): DataTypeDefinition => ({
  javaClass: "java.lang.String",
  xml: { name, baseType: `${XML_TYPE_NAMESPACE}#string` },
});

export const xmlNamespacePackage = once(() =>
  builtInPackage({
    name: "namespace",
    nsURI: XML_NAMESPACE,
    nsPrefix: "xml",
    classes: {
      XMLNamespaceDocumentRoot: documentRoot([
        ["base: EString", attribute("base")],
        ["id: EString iD", attribute("id")],
        ["lang: LangType", attribute("lang")],
        ["space: SpaceType unsettable", attribute("space")],
      ]),
    },
    dataTypes: {
      SpaceType: text("space_._type"),
      LangType: text("lang_._type"),
      LangTypeNull: text("lang_._type_._member_._1"),
      SpaceTypeObject: text("space_._type:Object"),
    },
  }),
);

const BUILT_IN: readonly [namespace: string, file: string, get: () => EPackage][] = [
  [ECORE_NAMESPACE, "Ecore", () => Ecore.ePackage],
  [XML_TYPE_NAMESPACE, "XMLType", xmlTypePackage],
  [XML_NAMESPACE, "XMLNamespace", xmlNamespacePackage],
];

/** The built-in package with this namespace, or at this place in Eclipse's `org.eclipse.emf.ecore` plug-in. */
export function findBuiltIn(uri: string): EPackage | undefined {
  const isAt = (file: string): boolean => uri.endsWith(`/org.eclipse.emf.ecore/model/${file}.ecore`);
  return BUILT_IN.find(([namespace, file]) => uri === namespace || isAt(file))?.[2]();
}
