import type { ValueType } from "../../game-info.js";
import { Misuse } from "../misuse.js";

/** A String is one of the game's constant texts. A Text is put together during play, and can only be said. */
export type SimpleType = ValueType | "Text";
export type CollectionKind = "Set" | "OrderedSet" | "Bag" | "Sequence";

export interface CollectionType {
  readonly kind: CollectionKind;
  readonly item: Type;
}

export interface TupleType {
  readonly kind: "Tuple";
  readonly parts: ReadonlyMap<string, Type>;
}

/** `Any` is what an empty literal holds. */
export type Type = SimpleType | "Path" | "Any" | CollectionType | TupleType;

export const VALUE_TYPES: readonly ValueType[] = [
  "Integer",
  "Boolean",
  "String",
  "Cell",
  "Player",
  "Kind",
  "Direction",
];
export const COLLECTION_KINDS: readonly string[] = ["Set", "OrderedSet", "Bag", "Sequence"];

export const isValueType = (type: unknown): type is ValueType => VALUE_TYPES.includes(type as ValueType);
export const isCollectionType = (type: Type): type is CollectionType =>
  typeof type !== "string" && type.kind !== "Tuple";
export const hasNoRepeats = ({ kind }: CollectionType): boolean => kind === "Set" || kind === "OrderedSet";
export const isOrdered = ({ kind }: CollectionType): boolean => kind === "Sequence" || kind === "OrderedSet";

export function typeName(type: Type): string {
  if (typeof type === "string") return type === "Text" ? "String" : type;
  if (type.kind !== "Tuple") return type.item === "Any" ? type.kind : `${type.kind}(${typeName(type.item)})`;
  return `Tuple(${[...type.parts].map(([name, part]) => `${name} : ${typeName(part)}`).join(", ")})`;
}

/** `a Cell`, `an Integer`. */
export function described(type: Type): string {
  if (type === "Text") return "a text that is put together during play";
  return `${/^[AIO]/.test(typeName(type)) ? "an" : "a"} ${typeName(type)}`;
}

/** The type that values of both have. Collections of different kinds meet in the kind that promises least. */
export function commonType(a: Type, b: Type): Type | undefined {
  if (a === b || b === "Any") return a;
  if (a === "Any") return b;
  if (typeof a === "string" || typeof b === "string")
    return [a, b].every((type) => type === "String" || type === "Text") ? "Text" : undefined;
  if (a.kind !== "Tuple" && b.kind !== "Tuple") {
    const item = commonType(a.item, b.item);
    const mixed = hasNoRepeats(a) && hasNoRepeats(b) ? "Set" : "Sequence";
    return item && { kind: a.kind === b.kind ? a.kind : mixed, item };
  }
  if (a.kind !== "Tuple" || b.kind !== "Tuple" || a.parts.size !== b.parts.size) return undefined;
  const parts = new Map<string, Type>();
  for (const [name, part] of a.parts) {
    const other = b.parts.get(name);
    const common = other && commonType(part, other);
    if (!common) return undefined;
    parts.set(name, common);
  }
  return { kind: "Tuple", parts };
}

export function unify(a: Type, b: Type): Type {
  const common = commonType(a, b);
  if (common) return common;
  throw new Misuse(`This mixes ${described(a)} with ${described(b)}.`, undefined, "wrong-type");
}

export function wrongType(wanted: string, found: Type, hint?: string): Misuse {
  return new Misuse(`Expected ${wanted}, but this is ${described(found)}.`, hint, "wrong-type");
}
