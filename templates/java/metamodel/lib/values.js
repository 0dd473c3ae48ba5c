// Java's types and literals for the metamodel's values. Types are qualified until a file spells them.
import { claim, identifier } from "./names.js";
import { charLiteral, stringLiteral } from "./text.js";

const BOXES = {
  boolean: "java.lang.Boolean",
  byte: "java.lang.Byte",
  char: "java.lang.Character",
  double: "java.lang.Double",
  float: "java.lang.Float",
  int: "java.lang.Integer",
  long: "java.lang.Long",
  short: "java.lang.Short",
};

const BY_KIND = {
  string: "java.lang.String",
  boolean: BOXES.boolean,
  integer: BOXES.int,
  real: BOXES.double,
  bigint: "java.math.BigInteger",
  decimal: "java.math.BigDecimal",
  date: "java.util.Date",
  bytes: "byte[]",
  entry: "java.util.Map.Entry<java.lang.String, java.lang.Object>",
};

/** The other classes that a data type may name. Any further one is an Object, so that the code needs nothing else. */
const JDK_CLASSES = new Map([
  ...`io.File io.InputStream io.OutputStream lang.Exception lang.Number lang.Throwable net.URI net.URL nio.file.Path
    time.Duration time.Instant time.LocalDate time.LocalDateTime time.LocalTime time.OffsetDateTime time.Period
    time.ZonedDateTime util.Calendar util.Locale util.UUID util.regex.Pattern`
    .split(/\s+/)
    .map((name) => [`java.${name}`, `java.${name}`]),
  ...["util.Collection", "util.List", "util.Set", "lang.Class"].map((name) => [`java.${name}`, `java.${name}<?>`]),
  ["java.util.Map", "java.util.Map<?, ?>"],
]);

export const boxed = (type) => BOXES[type] ?? type;

export const erased = (type) => type.replace(/<.*>/, "");

export class Values {
  #constants = new Map();

  constructor(catalogue, constantCase) {
    this.catalogue = catalogue;
    this.ecore = catalogue.ecore;
    for (const eEnum of catalogue.enums) {
      const taken = new Set(["value", "literal"]);
      for (const literal of eEnum.eLiterals) {
        this.#constants.set(literal, claim(taken, identifier(constantCase(literal.name ?? "") || literal.name)));
      }
    }
  }

  constantOf(literal) {
    return this.#constants.get(literal);
  }

  isMany(element) {
    const isContainer = this.ecore.is(element, "EReference") && element.container;
    return this.ecore.valueKind(element.eType) === "entry" || (element.many && !isContainer);
  }

  /** The type of one value of a feature, a parameter or an operation. */
  itemType(element) {
    const { is, enumOf, valueKind } = this.ecore;
    const { eType } = element;
    const generated = this.catalogue.types.get(enumOf(eType) ?? eType);
    if (generated) return generated.qualified;
    if (is(element, "EReference") || is(eType, "EClass")) return `${this.catalogue.support}.ModelObject`;
    const [kind, declared] = [valueKind(eType), eType?.instanceClassName];
    const isScalar = Object.entries(BOXES).flat().includes(declared);
    // A union of a schema is text, whatever its members are.
    if (isScalar && (kind !== "string" || boxed(declared) === BOXES.char)) return declared;
    return BY_KIND[kind] ?? JDK_CLASSES.get(declared) ?? "java.lang.Object";
  }

  typeOf(element) {
    if (this.ecore.is(element, "EOperation") && !element.eType) return "void";
    return this.isMany(element) ? `java.util.List<${boxed(this.itemType(element))}>` : this.itemType(element);
  }

  /** The expression for what an attribute starts as, or nothing where Java starts it so. */
  initialValue(attribute, spell) {
    const value = attribute.defaultValue;
    const type = this.itemType(attribute);
    if (value === null || (type in BOXES && [false, 0, 0n, "\0"].includes(value))) return undefined;
    const literal = this.ecore.enumOf(attribute.eType)?.eLiterals.find(({ name }) => name === value);
    if (literal) return this.#constants.has(literal) ? `${spell(type)}.${this.constantOf(literal)}` : undefined;
    switch (boxed(type)) {
      case BOXES.boolean:
      case BOXES.int:
      case BOXES.short:
      case BOXES.byte:
        return String(value);
      case BOXES.long:
        return `${value}L`;
      case BOXES.char:
        return charLiteral(value);
      case BOXES.double:
      case BOXES.float:
        return realLiteral(value, boxed(type), spell);
      case BY_KIND.bigint:
      case BY_KIND.decimal:
        return `new ${spell(type)}("${value}")`;
      case BY_KIND.date:
        return `new ${spell(type)}(${value.getTime()}L)`;
      case BY_KIND.bytes:
        return `{${[...new Int8Array(value)].join(", ")}}`;
      case BY_KIND.string:
      case "java.lang.Object":
        return stringLiteral(String(value));
      default:
        return undefined;
    }
  }
}

function realLiteral(value, box, spell) {
  if (Number.isNaN(value)) return `${spell(box)}.NaN`;
  if (!Number.isFinite(value)) return `${spell(box)}.${value > 0 ? "POSITIVE" : "NEGATIVE"}_INFINITY`;
  return `${/[.e]/.test(String(value)) ? value : `${value}.0`}${box === BOXES.float ? "f" : ""}`;
}
