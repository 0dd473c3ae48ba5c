// The facets that ExtendedMetaData gives the data types of a metamodel, checked as EMF checks them.
import {
  type EDataType,
  isA,
  relatedDataType,
  type ValueKind,
  valueTypeOf,
  XML_TYPE_NAMESPACE,
  xmlDetail,
  xmlName,
} from "../../ecore/index.js";
import {
  builtInTypes,
  FACET_NAMES,
  listOf,
  Refusal,
  readValue,
  restrict,
  type SimpleType,
  unionOf,
  words,
} from "../../formats/index.js";

const LONGEST_CHAIN = 250;

/** What a data type restricts if it names no base. */
const BASES: Partial<Record<ValueKind, string>> = {
  string: "string",
  integer: "integer",
  bigint: "integer",
  real: "double",
  decimal: "decimal",
  boolean: "boolean",
  bytes: "hexBinary",
};

/**
 * EMF takes any text as a URI. A model does not know its prefixes. An IDREF that is no name leads nowhere, which the
 * reader has reported.
 */
const UNCHECKED = /^(anyURI|QName|NOTATION|IDREF)$/;

const noPrefixes = (): undefined => undefined;
const ignore = (): void => {};

function facetsOf(type: EDataType): { name: string; value: string; scope: () => undefined }[] {
  return FACET_NAMES.flatMap((name) => {
    const text = xmlDetail(type, name);
    if (text === undefined) return [];
    const isList = name === "enumeration" || name === "pattern";
    const values = isList ? text.split(" ").map((one) => one.replace(/%2[05]/g, decodeURIComponent)) : [text];
    // Listed names are `{namespace}name`, which cannot be compared without the prefixes.
    if (name === "enumeration" && text.startsWith("{")) return [];
    return values.map((value) => ({ name, value, scope: noPrefixes }));
  });
}

/** Gives what was expected in place of a value that it refuses. */
export type ValueCheck = (value: unknown) => string | undefined;

export class AnnotatedTypes {
  readonly #types = new Map<EDataType, SimpleType | undefined>();

  /** Undefined for a type that takes every value that it can hold. */
  checkFor(dataType: EDataType): ValueCheck | undefined {
    const type = dataType.eAnnotations.length > 0 && !isA(dataType, "EEnum") ? this.#typeOf(dataType, 0) : undefined;
    const isText = type?.variety.of === "atoms" && type.variety.space === "string";
    if (!type || (isText && type.checks.length === 0)) return undefined;
    const valueType = valueTypeOf(dataType);
    return (value) => {
      const text = valueType.format(value);
      const read = readValue(type, valueType.kind === "real" ? text.replace("Infinity", "INF") : text, noPrefixes);
      return read instanceof Refusal ? read.expected : undefined;
    };
  }

  #typeOf(dataType: EDataType, depth: number): SimpleType | undefined {
    if (!this.#types.has(dataType) && depth < LONGEST_CHAIN) {
      // A type that rests on itself finds this entry.
      this.#types.set(dataType, undefined);
      this.#types.set(dataType, this.#read(dataType, depth));
    }
    return this.#types.get(dataType);
  }

  #read(dataType: EDataType, depth: number): SimpleType | undefined {
    const builtIn = (name = ""): SimpleType | undefined => builtInTypes().get(UNCHECKED.test(name) ? "token" : name);
    const own = dataType.ePackage?.nsURI === XML_TYPE_NAMESPACE ? builtIn(xmlName(dataType)) : undefined;
    if (own) return own;
    if (isA(dataType, "EEnum")) {
      const literals = dataType.eLiterals.map(({ literal }) => ({
        name: "enumeration",
        value: literal ?? "",
        scope: noPrefixes,
      }));
      return restrict(builtIn("string") as SimpleType, literals, ignore);
    }
    const related = (key: string): (SimpleType | undefined)[] =>
      words(xmlDetail(dataType, key) ?? "").map((name) => {
        const other = relatedDataType(dataType, name);
        return other && this.#typeOf(other, depth + 1);
      });
    const [[restricted], [item], members] = [related("baseType"), related("itemType"), related("memberTypes")];
    const isUnion = members.length > 0 && members.every((member) => member !== undefined);
    const facets = facetsOf(dataType);
    const implied = facets.length > 0 ? builtIn(BASES[valueTypeOf(dataType).kind]) : undefined;
    const base = restricted ?? (item ? listOf(item) : isUnion ? unionOf(members) : implied);
    // A facet that makes no sense is a fault of the metamodel, and not of each value.
    return base && restrict(base, facets, ignore);
  }
}
