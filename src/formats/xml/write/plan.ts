import { type EObject, type FeatureTable, type Resource, type Slot, xmlDetail } from "../../../ecore/index.js";
import { savedSlots } from "../../placement.js";
import { type Binding, bindingOf, spellingOf } from "../binding.js";
import type { Name } from "./printer.js";

export interface SavedFeature {
  readonly slot: Slot;
  /** What ExtendedMetaData calls for, where it counts. */
  readonly kind: string | undefined;
  /** Whether a string, number or boolean other than the default is written as an attribute, under the slot's name. */
  readonly isPlainAttribute: boolean;
  /** Filled in by the first object that has such a value. */
  name: Name | undefined;
}

/** What writing the instances of one class needs, looked up once. */
export interface WritePlan {
  readonly table: FeatureTable;
  readonly binding: Binding;
  /** In the order of the file, without the two below. */
  readonly features: readonly SavedFeature[];
  /** The feature that gives the element's text. */
  readonly content: Slot | undefined;
  /** The feature that gives the element's `xsi:type`. */
  readonly instanceType: Slot | undefined;
  readonly isAnyType: boolean;
}

export function planWriting(
  table: FeatureTable,
  resource: Resource<EObject>,
  usesSchema: boolean,
  isRoot: boolean,
): WritePlan {
  const binding = bindingOf(table);
  const content = usesSchema ? binding.simple?.slot : undefined;
  const instanceType = table.name === "SimpleAnyType" ? table.slotNamed("instanceType") : undefined;
  // Under ExtendedMetaData, EMF writes the declared elements after all other features.
  const isLate = ({ kind = "" }: SavedFeature): number => Number(/^(element|group)/.test(kind));
  const features = savedSlots(table, resource, isRoot)
    .filter((slot) => slot !== content && slot !== instanceType)
    .map((slot): SavedFeature => {
      const { kind, name, namespace } = spellingOf(slot.feature);
      const isOwnAttribute = !usesSchema || (kind === "attribute" && namespace === "" && name === slot.name);
      const isPlainAttribute = isOwnAttribute && !slot.many && !slot.isReference;
      return { slot, kind: usesSchema ? kind : undefined, isPlainAttribute, name: undefined };
    })
    .sort((a, b) => isLate(a) - isLate(b));
  const isAnyType = usesSchema && xmlDetail(table.eClass, "name") === "anyType";
  return { table, binding, features, content, instanceType, isAnyType };
}
