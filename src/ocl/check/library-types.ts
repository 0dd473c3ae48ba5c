// Reads the library's signatures as static types.
import { Ecore, valueTypeOf } from "../../ecore/index.js";
import { type Family, isWithin, type Library, type Overload } from "../library/library.js";
import type { TypePattern } from "../library/signature.js";
import {
  ANY,
  BASIC_TYPES,
  type CollectionType,
  collectionType,
  commonType,
  conforms,
  INTEGER,
  INVALID,
  metaType,
  REAL,
  type Type,
  typeName,
  UNKNOWN,
  UNLIMITED_NATURAL,
  VOID,
} from "../values/types.js";
import { tableOfType } from "./model-types.js";

/** `T`, `K` and `V` start as the receiver's own; an argument widens the variables in its parameter. */
type Bindings = Map<string, Type>;

function familiesOf(type: Type): Family[] {
  switch (type.kind) {
    case "collection":
      return [type.name];
    case "map":
      return ["Map"];
    case "tuple":
      return ["Tuple"];
    case "meta":
      return tableOfType(type) ? ["OclType", "OclElement"] : ["OclType"];
    case "model":
      return [tableOfType(type) ? "OclElement" : valueTypeOf(type.classifier).kind === "date" ? "Date" : "OclAny"];
    case "basic":
      if (type === UNLIMITED_NATURAL) return ["UnlimitedNatural", "Integer"];
      return type === UNKNOWN ? ["OclAny"] : type === INVALID ? ["OclVoid"] : [type.name as Family];
  }
}

export function overloadsFor(library: Library, type: Type, name: string): Overload[] {
  return familiesOf(type).flatMap((family) => library.overloads(family, name));
}

export function libraryNamesFor(library: Library, type: Type): string[] {
  return familiesOf(type).flatMap((family) => library.namesFor(family).filter((name) => /^\w/.test(name)));
}

/** As `conforms`, with the conversions between Integer and UnlimitedNatural. */
export function isAssignable(type: Type, to: Type): boolean {
  return (
    conforms(type, to) ||
    (type === INTEGER && to === UNLIMITED_NATURAL) ||
    (type === UNLIMITED_NATURAL && conforms(INTEGER, to))
  );
}

function matches({ name, arguments: [first, second] }: TypePattern, type: Type, bindings: Bindings): boolean {
  if (name.length === 1) {
    bindings.set(name, commonType(bindings.get(name) ?? VOID, type));
    return true;
  }
  const basic = BASIC_TYPES.find((candidate) => candidate.name === name);
  if (basic) return isAssignable(type, basic);
  const inner = (pattern: TypePattern | undefined, part: Type): boolean => !pattern || matches(pattern, part, bindings);
  if (conforms(type, VOID)) return inner(first, type) && inner(second, type);
  if (name === "OclType") {
    if (type.kind === "meta") return inner(first, type.instance);
    return conforms(type, { kind: "model", classifier: Ecore.EClassifier }) && inner(first, UNKNOWN);
  }
  if (!familiesOf(type).some((family) => isWithin(family, name))) return false;
  if (type.kind === "map") return inner(first, type.key) && inner(second, type.value);
  return type.kind !== "collection" || inner(first, type.element);
}

export function leafType(type: Type): Type {
  return type.kind === "collection" ? leafType(type.element) : type;
}

function instantiate(pattern: TypePattern, receiver: Type, bindings: Bindings): Type | undefined {
  const { name } = pattern;
  const [first, second] = pattern.arguments.map((inner) => instantiate(inner, receiver, bindings)) as [Type, Type];
  if (name.length === 1) return bindings.get(name) ?? VOID;
  switch (name) {
    case "Self":
      return first && receiver.kind === "collection" ? collectionType(receiver.name, first) : receiver;
    case "Leaf":
      return leafType(first);
    case "Number":
      return first === VOID ? INTEGER : isAssignable(first, REAL) ? first : first === ANY ? REAL : undefined;
    case "OclType":
      return metaType(first);
    case "Map":
      return { kind: "map", key: first, value: second };
    case "Pair":
      return { kind: "tuple", parts: new Map(Object.entries({ first, second })) };
    default:
      return BASIC_TYPES.find((basic) => basic.name === name) ?? collectionType(name as CollectionType["name"], first);
  }
}

/** The type of a call's result, or undefined if the overload does not take these arguments. */
export function resultOf(overload: Overload, receiver: Type, args: readonly Type[]): Type | undefined {
  const bindings: Bindings = new Map();
  if (receiver.kind === "collection") bindings.set("T", receiver.element);
  if (receiver.kind === "map") bindings.set("K", receiver.key).set("V", receiver.value);
  const { parameters } = overload;
  const fits =
    parameters.length === args.length && parameters.every((one, index) => matches(one, args[index] as Type, bindings));
  return fits ? instantiate(overload.result, receiver, bindings) : undefined;
}

const PLAIN_WORDS: Readonly<Record<string, string>> = {
  OclType: "a type",
  Ordered: "a Sequence or OrderedSet",
  Unique: "a Set or OrderedSet",
  Collection: "a collection",
};

/** `(Integer, a collection)`. */
export function describeParameters({ parameters }: Overload): string {
  return `(${parameters.map(({ name }) => PLAIN_WORDS[name] ?? (name.length === 1 ? typeName(ANY) : name)).join(", ")})`;
}
