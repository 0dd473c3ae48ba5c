// An EMap is a list of entries in Ecore, and a Map in Eclipse's OCL. Here it can be used as either.
import { EObject, isMapEntryClass } from "../../ecore/index.js";
import { featureReader } from "../compile/model-access.js";
import { Collection } from "../values/collection.js";
import { OclMap } from "../values/map.js";
import { classOf, type MapType } from "../values/types.js";
import type { Typed } from "./context.js";
import { bound } from "./members.js";
import { tableOfType, typeOfElement } from "./model-types.js";

/** A collection of map entries as a Map; undefined for anything else. */
export function asMap({ node, type }: Typed): (Typed & { type: MapType }) | undefined {
  if (type.kind !== "collection" || !isMapEntryClass(classOf(type.element) ?? null)) return undefined;
  const [key, value] = ["key", "value"].map((name) => tableOfType(type.element)?.slotNamed(name));
  if (!key || !value) return undefined;
  const part = (entry: EObject, name: string) => featureReader(entry.$table.requireSlot(name))(entry);
  return {
    type: { kind: "map", key: typeOfElement(key.feature), value: typeOfElement(value.feature) },
    node: bound(node, [{ node, type }], (entries) => {
      if (!(entries instanceof Collection)) return entries;
      const objects = entries.items.filter((entry) => entry instanceof EObject);
      return OclMap.of(objects.map((entry) => [part(entry, "key"), part(entry, "value")]));
    }),
  };
}
