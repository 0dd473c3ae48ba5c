// How emfjson spells what is no feature, and how values that JSON lacks are spelt.
import {
  type AnyClass,
  type EClassifier,
  type EPackage,
  type FeatureTable,
  isMapEntryClass,
  namespaceOf,
  type Slot,
  tableOf,
} from "../../ecore/index.js";
import { spellingOf } from "../xml/binding.js";
import type { JsonScalar } from "./syntax.js";

/** The first is written, unless the class has a feature of that name. The others are EMF.cloud's and pyecore's. */
export const CLASS_KEYS = ["eClass", "$type"];
export const ID_KEYS = ["_id", "@id", "$id", "id", "uuid"];
/** Holds what XML has and the model has not: see xml-extras.ts. */
export const XML_KEY = "$xml";

export const TEXT_KEYS = {
  "#text": "text",
  "#cdata": "cDATA",
  "#comment": "comment",
  "#pi": "processingInstruction",
} as const;

export function freeKey(keys: readonly string[], table: FeatureTable): string {
  return keys.find((key) => !table.slotNamed(key)) ?? (keys[0] as string);
}

/** emfjson calls a feature what ExtendedMetaData calls it. */
export function slotForKey(table: FeatureTable, key: string): Slot | undefined {
  return (
    table.slotNamed(key) ??
    (ID_KEYS.includes(key) ? undefined : table.slots.find(({ feature }) => spellingOf(feature).name === key))
  );
}

export function classUri(eClass: EClassifier): string {
  let path = `/${eClass.name}`;
  let ePackage = eClass.ePackage as EPackage | null;
  for (; ePackage?.eSuperPackage; ePackage = ePackage.eSuperPackage) path = `/${ePackage.name}${path}`;
  return ePackage ? `${namespaceOf(ePackage)}#/${path}` : (eClass.name ?? "");
}

/** Set where the feature is a map whose keys are text, which JSON writes as an object. */
export function mapEntryOf(slot: Slot): { table: FeatureTable; key: Slot; value: Slot } | undefined {
  if (!slot.many || !slot.containment || !isMapEntryClass(slot.type)) return undefined;
  const table = tableOf(slot.type as AnyClass);
  const [key, value] = [table.slotNamed("key"), table.slotNamed("value")];
  return table.isConcrete && key && value && !key.isReference && !key.many ? { table, key, value } : undefined;
}

export function expectedOf({ valueType }: Slot): string {
  return valueType.kind === "bytes" ? "bytes in Base64" : valueType.expected;
}

/** Undefined where the text is no value of the slot's type. */
export function parseScalar({ valueType }: Slot, { kind, text }: JsonScalar): unknown {
  switch (valueType.kind) {
    case "string":
      return valueType.coerce(text);
    case "enum":
      return valueType.parse(text) ?? valueType.coerce(text);
    case "date":
      return kind === "number" ? valueType.coerce(new Date(Number(text))) : valueType.parse(text);
    case "bytes":
      try {
        return Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
      } catch {
        return undefined;
      }
    case "integer":
    case "bigint":
      return valueType.parse(text) ?? (kind === "number" ? valueType.coerce(Number(text)) : undefined);
    default:
      return valueType.parse(text);
  }
}

/** A number that other readers of JSON would round is written as a string. */
export function formatScalar({ valueType }: Slot, value: unknown): string {
  if (value === null) return "null";
  switch (valueType.kind) {
    case "string":
      return JSON.stringify(value);
    case "boolean":
    case "integer":
      return String(value);
    case "real":
      return Number.isFinite(value) ? valueType.format(value) : `"${value}"`;
    case "bigint":
    case "decimal":
      return Math.abs(Number(value)) < 2 ** 53 && String(Number(value)) === String(value)
        ? String(value)
        : `"${value}"`;
    case "bytes":
      return `"${btoa(Array.from(value as Uint8Array, (byte) => String.fromCharCode(byte)).join(""))}"`;
    default:
      return JSON.stringify(valueType.format(value));
  }
}
