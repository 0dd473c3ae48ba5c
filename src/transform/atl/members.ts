import { directSuperTypes, type EClass, Ecore, EObject, type FeatureTable, isA, tableOf } from "../../ecore/index.js";
import { cachedByClass, familyOf, type Value } from "../../ocl/index.js";
import { isEnumLiteral, THIS_MODULE } from "./values.js";

/** A class, or the name of a type that is none. */
export type Owner = EClass | string;

export const MODULE = "Module";
export const ENUM = "EnumLiteral";
/** The arity of an attribute. */
export const ATTRIBUTE = -1;

/** A helper, or a rule that can be called. */
export interface Member {
  readonly owner: Owner;
  readonly name: string;
  readonly arity: number;
  /** Takes the receiver and the arguments, in a list that becomes its own. */
  invoke(values: Value[]): Value;
  /** Sets an attribute of the module. */
  assign?(value: Value): void;
}

const WIDER_TYPES = new Map([
  ["Integer", ["Real"]],
  ["Sequence", ["Collection"]],
  ["Bag", ["Collection"]],
  ["Set", ["Collection"]],
  ["OrderedSet", ["Set", "Collection"]],
  ["Tuple", ["TupleType"]],
]);

/** Depth first, as ATL searches them. */
function ownersOfClass(eClass: EClass): Owner[] {
  const found = new Set<Owner>();
  const waiting = [eClass];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    if (found.size < found.add(next).size) waiting.push(...(directSuperTypes(next) as EClass[]).toReversed());
  }
  return [
    ...found,
    Ecore.EObject as EClass,
    ...(tableOf(eClass).conformsTo(Ecore.EClass) ? ["OclType"] : []),
    "OclAny",
  ];
}

export function typeNameOf(value: Value): string {
  if (value instanceof EObject) return value.$table.name;
  return value === THIS_MODULE ? MODULE : isEnumLiteral(value) ? ENUM : familyOf(value);
}

export function typeOf(value: Value): Owner {
  return value instanceof EObject ? value.$table.eClass : typeNameOf(value);
}

function ownersOf(type: Owner): Owner[] {
  return isA(type, "EClass") ? ownersOfClass(type) : [type, ...(WIDER_TYPES.get(type) ?? []), "OclAny"];
}

export class Members {
  readonly #byName = new Map<string, Member[]>();

  /** It hides an earlier member of the same owner, name and arity. */
  add(member: Member): void {
    this.#byName.set(member.name, [member, ...this.named(member.name)]);
  }

  named(name: string): readonly Member[] {
    return this.#byName.get(name) ?? [];
  }

  /** `skipped` leaves out the type itself, for a call on `super`. */
  find(type: Owner, name: string, arity: number, skipped = 0): Member | undefined {
    const candidates = this.named(name).filter((member) => member.arity === arity);
    if (candidates.length === 0) return undefined;
    for (const owner of ownersOf(type).slice(skipped)) {
      const member = candidates.find((candidate) => candidate.owner === owner);
      if (member) return member;
    }
    return undefined;
  }

  /** All that a value of the type has, or all there are. */
  all(type?: Owner): Member[] {
    const owners = type === undefined ? undefined : ownersOf(type);
    return [...this.#byName.values()].flat().filter(({ owner }) => owners?.includes(owner) ?? true);
  }
}

/** Remembers what `lookUp` gives for each type of value. */
export function cachedByType<T>(lookUp: (type: Owner, table?: FeatureTable) => T): (value: Value) => T {
  const forClass = cachedByClass((table) => lookUp(table.eClass, table));
  const others = new Map<string, T>();
  return (value) => {
    if (value instanceof EObject) return forClass(value.$table);
    const name = typeNameOf(value);
    return others.get(name) ?? (others.set(name, lookUp(name)).get(name) as T);
  };
}
