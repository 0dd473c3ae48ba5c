// The JSON Schema of whole files, for editors and other programs. It describes what the JSON writer writes.
import {
  type AnyClass,
  annotationDetail,
  classesOf,
  type EModelElement,
  type EPackage,
  enumOf,
  GEN_MODEL,
  isA,
  isConcrete,
  type Slot,
  tableOf,
  xmlDetail,
} from "../../ecore/index.js";
import { isDocumentRoot } from "../xml/binding.js";
import { CLASS_KEYS, classUri, formatScalar, freeKey, ID_KEYS, mapEntryOf, XML_KEY } from "./conventions.js";
import { JSON_TYPES } from "./schema.js";

type JsonSchema = Record<string, unknown>;

const TEXT_PATTERNS: Readonly<Record<string, string>> = {
  bigint: "^[+-]?[0-9]+$",
  real: "^(NaN|-?Infinity)$",
  decimal: "^[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]+)?$",
};

/** The definitions that are the same for every metamodel. No class has a name with `mdd.`. */
const COMMON: Readonly<Record<string, JsonSchema>> = {
  "mdd.object": {
    description: "The keys that any object may have beside its features.",
    type: "object",
    properties: {
      $schema: { description: "Where an editor finds this schema.", type: "string" },
      _id: { description: "The ID by which links name this object.", type: "string" },
      [XML_KEY]: { description: "What the XML form of the file holds beside its model.", type: "object" },
    },
  },
  "mdd.link": {
    type: "object",
    properties: {
      eClass: { description: "The class of the target.", type: "string" },
      $ref: { description: "An ID, a path such as //@books.0, or FILE#ID.", type: "string" },
    },
    required: ["$ref"],
    additionalProperties: false,
  },
};

function pointer(...steps: readonly string[]): JsonSchema {
  const escaped = steps.map((step) => encodeURIComponent(step.replaceAll("~", "~0").replaceAll("/", "~1")));
  return { $ref: `#/$defs/${escaped.join("/").replaceAll("%24", "$")}` };
}

function described(element: EModelElement): JsonSchema {
  const description = annotationDetail(element, GEN_MODEL, "documentation")?.trim();
  return description ? { description } : {};
}

/** Features that are worked out, and containers, have no key. A view of a feature map has one for those who type. */
const hasKey = (slot: Slot): boolean => slot.view !== null || !(slot.transient && (slot.derived || slot.isContainer));

/** What its key `eClass` may say. */
const namesOf = (eClass: AnyClass): string[] => [classUri(eClass), ...(eClass.name ? [eClass.name] : [])];

const isElement = (slot: Slot): boolean => xmlDetail(slot.feature, "kind") === "element";

/** A value is left out where it is the default, where the other end of a link can give it, and in a nil element. */
function isRequired(slot: Slot): boolean {
  const hasSavedOpposite = slot.opposite && !slot.opposite.transient && !slot.containment;
  const isGivenElsewhere = slot.transient || slot.derived || slot.body || hasSavedOpposite;
  return slot.feature.lowerBound > 0 && !isGivenElsewhere && slot.defaultValue === null && !isElement(slot);
}

class SchemaBuilder {
  readonly #classes: readonly AnyClass[];
  readonly #definitions = new Map<string, JsonSchema>();
  readonly #names = new Map<EModelElement, string>();
  /** Those that have a name and may lack a definition. Building one adds more. */
  readonly #wanted = new Map<string, () => JsonSchema>();

  constructor(readonly packages: readonly EPackage[]) {
    this.#classes = classesOf(packages);
  }

  build(): JsonSchema {
    for (const eClass of this.#classes) this.#class(eClass);
    const concrete = this.#classes.filter(isConcrete);
    const root = this.#define("mdd.root", () => this.#choice(concrete, this.#topClass(concrete)));
    for (const [name, make] of this.#wanted) this.#definitions.set(name, make());
    const [main] = this.packages;
    return {
      $schema: "https://json-schema.org/draft/2020-12/schema",
      title: main?.name ?? "",
      ...(main && described(main)),
      ...conditional({ type: "array" }, { type: "array", items: root }, root),
      $defs: { ...Object.fromEntries(this.#definitions), ...COMMON },
    };
  }

  /** The class of a root that names none: the only one that no other class can contain. */
  #topClass(concrete: readonly AnyClass[]): AnyClass | undefined {
    const candidates = concrete.filter(
      (eClass) => !isDocumentRoot(tableOf(eClass)) && eClass.eAllContainments.length > 0,
    );
    const holds = (holder: AnyClass, eClass: AnyClass): boolean =>
      holder !== eClass &&
      tableOf(holder).slots.some((slot) => slot.containment && tableOf(eClass).lineage.has(slot.type as AnyClass));
    const tops = candidates.filter((eClass) => !candidates.some((holder) => holds(holder, eClass)));
    return tops.length === 1 ? tops[0] : concrete.length === 1 ? concrete[0] : undefined;
  }

  #define(name: string, make: () => JsonSchema): JsonSchema {
    if (!this.#wanted.has(name)) this.#wanted.set(name, make);
    return pointer(name);
  }

  /** Without dots, which set apart the definitions that are no classifiers. */
  #nameOf(type: EModelElement & { name: string | null }): string {
    let name = this.#names.get(type);
    if (name === undefined) {
      const plain = (type.name || "Unnamed").replaceAll(".", "_");
      name = plain;
      for (let number = 2; this.#wanted.has(name) || name === "mdd"; number++) name = `${plain}${number}`;
      this.#names.set(type, name);
    }
    return name;
  }

  #class(eClass: AnyClass): string {
    const name = this.#nameOf(eClass);
    this.#define(name, () => this.#object(eClass));
    return name;
  }

  /** An abstract class has a definition too, which its subclasses take their inherited features from. */
  #object(eClass: AnyClass): JsonSchema {
    const table = tableOf(eClass);
    const slots = table.slots.filter((slot) => hasKey(slot) && table.slotNamed(slot.name) === slot);
    const features = slots.map((slot) => [slot.name, this.#inherited(eClass, slot) ?? this.#feature(eClass, slot)]);
    const head = { title: eClass.name ?? "", ...described(eClass), type: "object" };
    if (!table.isConcrete) return { ...head, properties: Object.fromEntries(features) };
    const common = (key: string): JsonSchema => pointer("mdd.object", "properties", key);
    const required = slots.filter(isRequired).map(({ name }) => name);
    const properties = Object.fromEntries([
      [freeKey(CLASS_KEYS, table), { enum: namesOf(eClass) }],
      ["$schema", common("$schema")],
      [freeKey(ID_KEYS, table), common("_id")],
      [XML_KEY, common(XML_KEY)],
      ...features,
    ]);
    return { ...head, properties, ...(required.length > 0 && { required }), additionalProperties: false };
  }

  #inherited(eClass: AnyClass, slot: Slot): JsonSchema | undefined {
    const owner = slot.feature.eContainingClass;
    if (!owner || owner === eClass || slot.isFeatureMap) return undefined;
    const there = tableOf(owner).slotNamed(slot.name);
    const isThere = there?.feature === slot.feature && hasKey(there);
    return isThere ? pointer(this.#class(owner), "properties", slot.name) : undefined;
  }

  #feature(eClass: AnyClass, slot: Slot): JsonSchema {
    const { feature } = slot;
    const hasDefault = feature.defaultValueLiteral !== null && slot.defaultValue !== null;
    const preset = hasDefault && { default: JSON.parse(formatScalar(slot, slot.defaultValue)) };
    if (!slot.many) return { ...described(feature), ...this.#item(eClass, slot), ...preset };
    const list = {
      type: "array",
      items: this.#item(eClass, slot),
      ...(isRequired(slot) && { minItems: feature.lowerBound }),
      ...(feature.upperBound > 1 && !slot.isFeatureMap && { maxItems: feature.upperBound }),
    };
    const entry = mapEntryOf(slot);
    if (!entry) return { ...described(feature), ...list };
    const value = { anyOf: [this.#feature(entry.table.eClass, entry.value), { type: "null" }] };
    return { ...described(feature), anyOf: [{ type: "object", additionalProperties: value }, list] };
  }

  #item(eClass: AnyClass, slot: Slot): JsonSchema {
    if (slot.isFeatureMap) return this.#define(`${this.#class(eClass)}.entry`, () => this.#entry(eClass));
    const isNillable = slot.unsettable || (slot.many && isElement(slot));
    const isOptionalValue = !slot.many && !slot.isReference && slot.valueType.zero === null && !isRequired(slot);
    const value = slot.containment ? this.#child(slot) : slot.isReference ? pointer("mdd.link") : this.#scalar(slot);
    if (!isNillable && !isOptionalValue) return value;
    return value.$ref ? { anyOf: [value, { type: "null" }] } : { ...value, type: [value.type, "null"].flat() };
  }

  #scalar({ type, valueType }: Slot): JsonSchema {
    const eEnum = enumOf(type);
    if (eEnum) {
      const texts = [...new Set(eEnum.eLiterals.map(({ literal }) => literal ?? ""))];
      const values = texts.length > 0 ? { enum: texts } : { not: {} };
      return this.#define(this.#nameOf(eEnum), () => ({ title: eEnum.name ?? "", ...described(eEnum), ...values }));
    }
    const [first, ...others] = JSON_TYPES[valueType.kind];
    const pattern = TEXT_PATTERNS[valueType.kind];
    return { type: others.length > 0 ? [first, ...others] : first, ...(pattern && { pattern }) };
  }

  /** An entry of a feature map has one key: a feature of the class, `#text` or the like, or `{namespace}name`. */
  #entry(eClass: AnyClass): JsonSchema {
    const members = tableOf(eClass).slots.filter((slot) => slot.view && !slot.isFeatureMap);
    return {
      type: "object",
      properties: Object.fromEntries(members.map((slot) => [slot.name, this.#item(eClass, slot)])),
      patternProperties: { "^[#{]": {} },
      additionalProperties: false,
      minProperties: 1,
      maxProperties: 1,
    };
  }

  #child({ type }: Slot): JsonSchema {
    if (!isA(type, "EClass") || tableOf(type).ecoreName === "EObject") return { type: "object" };
    return this.#define(`${this.#class(type)}.child`, () => {
      const known = new Set([...this.#classes, ...classesOf(type.ePackage ? [type.ePackage] : [])]);
      const classes = [...known].filter((eClass) => isConcrete(eClass) && tableOf(eClass).lineage.has(type));
      const implied = isConcrete(type) ? type : classes.length === 1 ? classes[0] : undefined;
      // A child that has a file of its own is written as a link.
      return conditional({ type: "object", required: ["$ref"] }, pointer("mdd.link"), this.#choice(classes, implied));
    });
  }

  /** Picks by the name of the class, so that a fault is reported against that class alone. */
  #choice(classes: readonly AnyClass[], implied: AnyClass | undefined): JsonSchema {
    if (implied && classes.length === 1) return pointer(this.#class(implied));
    const keyOf = (eClass: AnyClass): string => freeKey(CLASS_KEYS, tableOf(eClass));
    // Of two classes with one name, the short form means the first.
    const names = new Set<string>();
    const cases = classes.map((eClass) => {
      const [key, own] = [keyOf(eClass), namesOf(eClass).filter((name) => !names.has(name))];
      for (const name of own) names.add(name);
      const named = { properties: { [key]: { enum: own } }, ...(eClass !== implied && { required: [key] }) };
      return { named, schema: pointer(this.#class(eClass)) };
    });
    if (cases.length === 0) return { not: {} };
    if (classes.some((eClass) => keyOf(eClass) !== "eClass"))
      return { type: "object", anyOf: cases.map(({ named, schema }) => ({ ...named, ...schema })) };
    return {
      type: "object",
      properties: { eClass: { enum: [...names] } },
      ...(!implied && { required: ["eClass"] }),
      allOf: cases.map(({ named, schema }) => conditional(named, schema)),
    };
  }
}

function conditional(condition: JsonSchema, then: JsonSchema, otherwise?: JsonSchema): JsonSchema {
  return { if: condition, then, ...(otherwise && { else: otherwise }) };
}

/** The schema, in draft 2020-12, of files whose roots are of the classes of `packages`. The first gives its title. */
export function jsonSchemaOf(packages: readonly EPackage[]): JsonSchema {
  return new SchemaBuilder(packages).build();
}
