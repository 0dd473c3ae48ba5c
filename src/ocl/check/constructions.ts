// `Point{x = 1, y = 2}` and `ecore::EDate{'2000-01-31'}`: values that belong to no model.
import { didYouMean, quote } from "../../diagnostics/index.js";
import {
  asList,
  create,
  type EClass,
  type EClassifier,
  type EObject,
  isA,
  isConcrete,
  type Slot,
  storeValue,
  tableOf,
  valueTypeOf,
} from "../../ecore/index.js";
import type { Declaration, Expression, TupleLiteral, TypeReference } from "../syntax/ast.js";
import { Collection } from "../values/collection.js";
import { type Key, keyOf } from "../values/equality.js";
import { exporter, itemImporter } from "../values/model-values.js";
import { briefly } from "../values/print.js";
import { STRING, type Type, typeOfClassifier } from "../values/types.js";
import { Invalid, type Value } from "../values/value.js";
import { check } from "./checker.js";
import { coerce } from "./conformance.js";
import type { Context, Typed } from "./context.js";
import { bound } from "./members.js";
import { typeOfElement } from "./model-types.js";
import { reportUnknownType } from "./written-types.js";

const made = new WeakMap<EClass, Map<Key, EObject>>();

/** Equal values give the same object. Nothing is moved into it, and no opposite is set. */
function objectOf(eClass: EClass, slots: readonly Slot[], values: readonly Value[]): EObject {
  const known = made.get(eClass) ?? new Map<Key, EObject>();
  const pairs = slots.map((slot, index) => new Collection("Sequence", [slot.name, values[index] as Value]));
  const key = keyOf(new Collection("Set", pairs));
  let object = known.get(key);
  if (!object) {
    object = create(eClass);
    for (const [index, slot] of slots.entries()) {
      for (const held of asList(slot, exporter(slot.feature)(values[index] as Value))) storeValue(object, slot, held);
    }
    made.set(eClass, known.set(key, object));
  }
  return object;
}

function parsed(dataType: EClassifier, text: Value): Value {
  const valueType = valueTypeOf(dataType);
  const held = typeof text === "string" ? valueType.parse(text) : undefined;
  if (held === undefined) return new Invalid(`${briefly(text)} is not ${valueType.expected}`);
  return itemImporter(dataType)?.(held) ?? (held as Value);
}

export function checkConstruction(node: TupleLiteral, { path, start }: TypeReference, context: Context): Typed {
  const classifier = context.environment.namespace.classifierAt(path, context.near);
  if (!classifier) return { node, type: reportUnknownType(path, start, context) };
  const type = typeOfClassifier(classifier);
  const partOf = ({ name, value }: Declaration, wanted: Type): Typed =>
    coerce(check(value as Expression, context), wanted, `The value of ${quote(name)}`, context, true);
  const [first, ...others] = node.parts;
  if (!isA(classifier, "EClass")) {
    if (first?.name !== "value" || others.length > 0)
      return context.error("type-mismatch", `It is written ${classifier.name}{'text'}.`, start);
    return { type, node: bound(node, [partOf(first, STRING)], (text) => parsed(classifier, text)) };
  }
  if (!isConcrete(classifier))
    return context.error("abstract-class", `Class ${quote(classifier.name)} is abstract.`, start);
  const table = tableOf(classifier);
  const slots = node.parts.flatMap(({ name }) => table.slotNamed(name) ?? []);
  const values = node.parts.map((part) => {
    const slot = table.slotNamed(part.name);
    if (slot) return partOf(part, typeOfElement(slot.feature, slot.many));
    const hint = didYouMean(
      part.name,
      table.slots.map(({ name }) => name),
    );
    return context.error(
      "unknown-feature",
      `Class ${quote(table.name)} has no feature ${quote(part.name)}.`,
      part.start,
      hint,
    );
  });
  return { type, node: bound(node, values, (value, rest) => objectOf(classifier, slots, [value, ...rest])) };
}
