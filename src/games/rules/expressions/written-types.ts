import { didYouMean, quote, quoteList } from "../../../diagnostics/index.js";
import type { EObject } from "../../../ecore/index.js";
import type { TypeReference } from "../../../ocl/index.js";
import { typeOf } from "../../text/fragments.js";
import type { Emitter } from "../code/emitter.js";
import { Misuse, placed } from "../misuse.js";
import { list } from "../values/collections.js";
import {
  COLLECTION_KINDS,
  type CollectionKind,
  commonType,
  described,
  isCollectionType,
  isValueType,
  type Type,
  VALUE_TYPES,
  wrongType,
} from "../values/types.js";
import type { Value } from "../values/value.js";

export function resolveType({ path, arguments: [item], parts }: TypeReference): Type {
  const name = path.join("::");
  if (isValueType(name) || name === "Path") return name;
  if (name === "Tuple")
    return { kind: "Tuple", parts: new Map(parts.map(({ name, type }) => [name, type ? resolveType(type) : "Any"])) };
  if (COLLECTION_KINDS.includes(name) || name === "Collection")
    return { kind: name === "Collection" ? "Bag" : (name as CollectionKind), item: item ? resolveType(item) : "Any" };
  const hint =
    didYouMean(name, [...VALUE_TYPES, ...COLLECTION_KINDS]) ?? `The simple types are ${quoteList(VALUE_TYPES, "and")}.`;
  throw new Misuse(`There is no type ${quote(name)}.`, hint, "unknown-type");
}

/** What the attribute `type` says, if anything. */
export function declaredType(object: EObject): Type | undefined {
  const fragment = typeOf(object, "type");
  return (
    fragment &&
    placed(
      () => fragment.at(fragment.tree.start),
      () => resolveType(fragment.tree),
    )
  );
}

/** The value, checked against a declared type, from which an empty collection learns what it would hold. */
export function conformed(out: Emitter, value: Value, type: Type | undefined): Value {
  if (!type) return value;
  if (!commonType(type, value.type)) throw wrongType(described(type), value.type);
  const isUntyped = value.is === "collection" && value.type.item === "Any";
  return isUntyped && isCollectionType(type) ? list(out, value.type.kind, [], type.item) : value;
}
