// Simple types become data types and enums.
import { capitalised } from "../../../diagnostics/index.js";
import {
  Ecore,
  type EDataType,
  type EEnum,
  isA,
  isJavaPrimitive,
  xmlName,
  xmlTypePackage,
} from "../../../ecore/index.js";
import type { TypeName } from "../schema/components.js";
import { childOf } from "../schema/nodes.js";
import { facetsOf } from "../schema/simple-types.js";
import type { XmlNode } from "../tree.js";
import { builtInType } from "../values/built-in-types.js";
import { FACET_NAMES } from "../values/facets.js";
import { derivesFrom, Refusal, readValue, type SimpleType, type SimpleValue } from "../values/simple-type.js";
import { type Details, hintOf, madeFrom, spell } from "./annotations.js";
import { identifier, UniqueNames } from "./names.js";
import type { Packages } from "./packages.js";

const ENUMERATOR = "org.eclipse.emf.common.util.Enumerator";
/** The Java classes whose values do not remember how they were spelt. */
const FORGETS_SPELLING = /^(boolean|byte|double|float|int|long|short|java\.math\.BigInteger)$/;

type Facets = ReturnType<typeof facetsOf>;

/** Whether an attribute of this type has a value even while it is unset. */
export function hasZero(type: EDataType): boolean {
  return isA(type, "EEnum") || isJavaPrimitive(type);
}

const javaClassOf = (type: EDataType): string => type.instanceClassName ?? ENUMERATOR;

/** As ExtendedMetaData lists them. */
function facetDetails(type: SimpleType, facets: Facets): Details {
  const spelt = ({ name, value, scope }: Facets[number]): string => {
    if (name !== "enumeration") return name === "pattern" ? value : value.trim();
    const read = readValue(type, value, scope);
    return read instanceof Refusal
      ? value
      : /^(QName|NOTATION)$/.test(read.space)
        ? read.key.replace("{}", "")
        : read.text;
  };
  const details = FACET_NAMES.map((name) => {
    const texts = facets.filter((facet) => facet.name === name).map(spelt);
    const isList = name === "enumeration" || name === "pattern";
    const text = isList ? texts.map((one) => one.replace(/[% ]/g, encodeURIComponent)).join(" ") : texts.at(-1);
    return [name, texts.length > 0 ? text : undefined];
  });
  return Object.fromEntries(details);
}

export class DataTypes {
  readonly #made = new Map<SimpleType, EDataType>();
  readonly #boxes = new Map<EDataType, EDataType>();
  /** Those of numbers and booleans that are held as text. */
  readonly #verbatim = new Set<EDataType>();

  constructor(readonly packages: Packages) {}

  of(type: SimpleType): EDataType {
    let dataType = this.#made.get(type);
    if (!dataType) {
      dataType = (this.packages.builtIn(type) as EDataType | undefined) ?? this.#make(type);
      this.#made.set(type, dataType);
    }
    return dataType;
  }

  /** The data type with the same values that can also be null. */
  boxed(type: EDataType): EDataType {
    const builtIn = type.ePackage?.getEClassifier(`${type.name}Object`) as EDataType | undefined;
    return this.#boxes.get(type) ?? builtIn ?? type;
  }

  #make(type: SimpleType): EDataType {
    const { namespace, node } = this.packages.schema.names.get(type) as TypeName;
    const facets = facetsOf(childOf(node, "restriction")).filter((facet) => hintOf("ignore", facet.node) !== "true");
    const dataType = this.#makeEnum(type, facets, node) ?? this.#makeDataType(type, facets, namespace, node);
    if (hintOf("serializable", node) === "false") dataType.serializable = false;
    if (hasZero(dataType)) {
      const primitive = dataType.instanceClassName?.replace(/^int$/, "integer").replace(/^char$/, "character");
      const instanceClassName = primitive ? `java.lang.${capitalised(primitive)}` : ENUMERATOR;
      const box = Ecore.EDataType.create({ name: `${dataType.name}Object`, instanceClassName });
      spell(box, { name: `${xmlName(dataType)}:Object`, baseType: xmlName(dataType) });
      this.#boxes.set(dataType, this.packages.add(box, namespace, node));
    }
    return dataType;
  }

  #makeDataType(type: SimpleType, facets: Facets, namespace: string, node: XmlNode | undefined): EDataType {
    const dataType = this.packages.place(Ecore.EDataType.create(), type);
    const refer = (other: SimpleType, made = this.of(other)): string =>
      this.packages.reference(made, this.packages.schema.names.get(other)?.namespace ?? "", namespace);
    const { base, variety } = type;
    const wished = hintOf("instanceClass", node);
    // Java's dates are not spelt as XML Schema's are.
    const explicit = wished === "java.util.Date" && !derivesFrom(type, builtInType("string")) ? undefined : wished;
    let kept = facets;
    if (explicit !== undefined) dataType.instanceClassName = explicit.replace(/\{.*\}/s, "");
    else if (base) {
      let restricted = this.of(base);
      // `007` may match a pattern that `7` does not.
      const needsSpelling =
        facets.some(({ name }) => name === "pattern") && FORGETS_SPELLING.test(javaClassOf(restricted));
      if (needsSpelling || this.#verbatim.has(restricted)) {
        this.#verbatim.add(dataType);
        kept = facets.filter(({ name }) => name === "pattern");
      }
      if (needsSpelling) restricted = xmlTypePackage().getEClassifier("Token") as EDataType;
      dataType.instanceClassName = javaClassOf(restricted);
      spell(dataType, { baseType: refer(base, restricted) });
    } else if (variety.of === "list") {
      dataType.instanceClassName = "java.util.List";
      spell(dataType, { itemType: refer(variety.item) });
    } else if (variety.of === "union") {
      const [common, ...others] = new Set(variety.members.map((member) => javaClassOf(this.of(member))));
      dataType.instanceClassName = common && others.length === 0 ? common : "java.lang.Object";
      spell(dataType, { memberTypes: variety.members.map((member) => refer(member)).join(" ") });
    }
    spell(dataType, facetDetails(type, kept));
    return dataType;
  }

  #makeEnum(type: SimpleType, facets: Facets, node: XmlNode | undefined): EEnum | undefined {
    const listed = facets.filter(({ name }) => name === "enumeration");
    if (listed.length === 0 || hintOf("enum", node) === "false" || hintOf("instanceClass", node)) return undefined;
    const values = listed.map(({ value, scope }) => readValue(type.base as SimpleType, value, scope) as SimpleValue);
    // An enum knows one spelling of each value, but `1.0` is also `1`, and a qualified name may have any prefix.
    const hasOneSpelling = ({ space, items }: SimpleValue): boolean =>
      items?.every(hasOneSpelling) ?? (space === "string" || space === "anyURI");
    if (!derivesFrom(type, builtInType("integer")) && !values.every(hasOneSpelling)) return undefined;
    const eEnum = this.packages.place(Ecore.EEnum.create(), type);
    const names = new UniqueNames();
    const seen = new Set<string>();
    listed.forEach((facet, index) => {
      const { text } = values[index] as SimpleValue;
      if (seen.has(text)) return;
      seen.add(text);
      const name = names.claim(hintOf("name", facet.node) ?? identifier(text));
      const value = Number(hintOf("value", facet.node) ?? index) | 0;
      eEnum.eLiterals.push(
        madeFrom(Ecore.EEnumLiteral.create({ name, value, literal: name === text ? undefined : text }), facet.node),
      );
    });
    return eEnum;
  }
}
