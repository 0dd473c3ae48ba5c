// The values that ATL has and OCL has not, and how ATL sees a model's.
import { enumOf, enumValue, read, type Slot } from "../../ecore/index.js";
import { isFalseWhenUnset } from "../../ecore/km3.js";
import { Atom, Collection, type Import, itemImporter, type Reader, type Value } from "../../ocl/index.js";
import { TargetModel } from "../engine/index.js";

export const THIS_MODULE = new Atom("module", "thisModule", null);

/** `#red`, which belongs to no enum until it is bound to a feature. */
export function enumLiteral(text: string): Atom<string> {
  return new Atom("enum", text, text);
}

export function isEnumLiteral(value: Value): value is Atom<string> {
  return value instanceof Atom && value.sort === "enum";
}

export function implicitValue(slot: Slot): false | undefined {
  return isFalseWhenUnset(slot) ? false : undefined;
}

function importerOf(slot: Slot): Import | undefined {
  const { type } = slot;
  if (isFalseWhenUnset(slot)) return (held) => held === true;
  const eEnum = enumOf(type);
  if (!eEnum) return itemImporter(type);
  const literals = new Map<unknown, Value>(
    eEnum.eLiterals.map((one) => [enumValue(one), enumLiteral(one.literal ?? "")]),
  );
  return (held) => literals.get(held) ?? null;
}

/** Whether the value that is stored, or else the default, is what an expression sees. */
export function isReadAsStored(slot: Slot): boolean {
  return slot.isPlain && !slot.many && !importerOf(slot);
}

/** Every list is a Sequence. */
export function featureReader(slot: Slot): Reader {
  const convert = importerOf(slot);
  if (!slot.many) return convert ? (object) => convert(read(object, slot)) : (object) => read(object, slot) as Value;
  return (object) => {
    const list = read(object, slot) as readonly Value[];
    const mayChange = object.$origin instanceof TargetModel;
    return new Collection("Sequence", convert ? list.map(convert) : mayChange ? list.slice() : list);
  };
}
