import { quote } from "../../diagnostics/index.js";
import { EObject } from "../../ecore/index.js";
import { Collection } from "../values/collection.js";
import { OclMap } from "../values/map.js";
import { isInteger, isNumeric } from "../values/numbers.js";
import { briefly } from "../values/print.js";
import { typeFromValue } from "../values/types.js";
import { Atom, Invalid, Real, Tuple, UNLIMITED, type Value } from "../values/value.js";
import { parseSignature, type Signature } from "./signature.js";

/** Is called only with a receiver and arguments that fit its signature. */
export type Implementation = (self: never, ...args: never[]) => Value;

/** By signature. Of overloads on one receiver, the first whose parameters fit is taken. */
export type Operations = Readonly<Record<string, Implementation>>;

/** Takes the receiver and as many arguments as it was asked for with. */
type Dispatch = (self: Value, first?: Value, second?: Value, third?: Value) => Value;

export interface Overload extends Signature {
  readonly run: Dispatch;
}

/** For each family of values, the receivers whose operations it has, most specific first. */
const RECEIVERS = {
  Boolean: ["Boolean", "OclAny"],
  Integer: ["Integer", "Real", "UnlimitedNatural", "OclAny"],
  Real: ["Real", "OclAny"],
  UnlimitedNatural: ["UnlimitedNatural", "OclAny"],
  String: ["String", "OclAny"],
  Set: ["Set", "Unique", "Collection", "OclAny"],
  OrderedSet: ["OrderedSet", "Ordered", "Unique", "Collection", "OclAny"],
  Bag: ["Bag", "Collection", "OclAny"],
  Sequence: ["Sequence", "Ordered", "Collection", "OclAny"],
  Collection: ["Collection", "OclAny"],
  Map: ["Map", "OclAny"],
  Tuple: ["Tuple", "OclAny"],
  Date: ["Date", "OclAny"],
  OclType: ["OclType", "OclAny"],
  OclElement: ["OclElement", "OclAny"],
  OclAny: ["OclAny"],
  OclVoid: ["OclVoid", "OclAny"],
  OclInvalid: ["OclInvalid"],
} as const;

export type Family = keyof typeof RECEIVERS;

export function familyOf(value: Value): Family {
  if (typeof value === "string") return "String";
  if (typeof value === "boolean") return "Boolean";
  if (typeof value !== "object") return "Integer";
  if (value === null) return "OclVoid";
  if (value instanceof Collection) return value.kind;
  if (value instanceof EObject) return "OclElement";
  if (value instanceof Real) return "Real";
  if (value instanceof OclMap) return "Map";
  if (value instanceof Tuple) return "Tuple";
  if (!(value instanceof Atom)) return "OclInvalid";
  if (value === UNLIMITED) return "UnlimitedNatural";
  return value.sort === "date" ? "Date" : value.sort === "OclType" ? "OclType" : "OclAny";
}

/** Whether values of `family` have the operations of `receiver`. */
export function isWithin(family: Family, receiver: string): boolean {
  return (RECEIVERS[family] as readonly string[]).includes(receiver);
}

type Guard = (value: Value) => boolean;

function guardOf(parameter: string): Guard {
  if (parameter.length === 1 || parameter === "OclAny") return (value) => !(value instanceof Invalid);
  if (parameter === "Integer") return isInteger;
  if (parameter === "Real") return isNumeric;
  if (parameter === "OclType") return (value) => typeFromValue(value) !== undefined;
  if (parameter === "UnlimitedNatural") return (value) => value === UNLIMITED || (isInteger(value) && value >= 0);
  return (value) => isWithin(familyOf(value), parameter);
}

interface Candidate {
  readonly guards: readonly Guard[];
  readonly run: Dispatch;
}

function misfit(name: string, self: Value, args: readonly Value[], isKnown: boolean): Invalid {
  const invalid = [self, ...args].find((value) => value instanceof Invalid);
  if (invalid) return invalid;
  if (!isKnown) return new Invalid(`${quote(name)} cannot be applied to ${briefly(self)}`);
  return new Invalid(`${quote(name)} on ${briefly(self)} cannot take ${args.map(briefly).join(" and ")}`);
}

/** A text uses few of the operations, so a signature is read when its name is first asked for. */
interface Entry {
  readonly text: string;
  readonly run: Dispatch;
  overload?: Overload;
}

/** Operations by name, chosen at run time by the values that they are called with. */
export class Library {
  readonly #tables: readonly Operations[];
  readonly #dispatchers = new Map<string, Dispatch>();
  #byName: Map<string, Entry[]> | undefined;

  /** An earlier table's operation hides a later one's on the same receiver. */
  constructor(...tables: Operations[]) {
    this.#tables = tables;
  }

  /** This library, with operations that are added to its own or replace them. */
  with(...tables: Operations[]): Library {
    return new Library(...tables, ...this.#tables);
  }

  #all(): Map<string, Entry[]> {
    if (this.#byName) return this.#byName;
    this.#byName = new Map();
    for (const [text, run] of this.#tables.flatMap((table) => Object.entries(table))) {
      const [name, entry] = [text.slice(text.indexOf(".") + 1, text.indexOf("(")), { text, run: run as Dispatch }];
      if (!this.#byName.get(name)?.push(entry)) this.#byName.set(name, [entry]);
    }
    return this.#byName;
  }

  /** In the order in which they are tried. */
  overloads(family: Family, name: string): Overload[] {
    const named = (this.#all().get(name) ?? []).map((entry) => {
      entry.overload ??= { ...parseSignature(entry.text), run: entry.run };
      return entry.overload;
    });
    return RECEIVERS[family].flatMap((receiver) => named.filter((overload) => overload.receiver === receiver));
  }

  namesFor(family: Family): string[] {
    return [...this.#all().keys()].filter((name) => this.overloads(family, name).length > 0);
  }

  /** Where no operation fits, the function gives `invalid`. An operation takes at most three arguments. */
  dispatcher(name: string, arity: number): Dispatch {
    const key = `${name}/${arity}`;
    const dispatch = this.#dispatchers.get(key) ?? this.#createDispatcher(name, arity);
    this.#dispatchers.set(key, dispatch);
    return dispatch;
  }

  #createDispatcher(name: string, arity: number): Dispatch {
    const byFamily = new Map<Family, Candidate[]>();
    let lastFamily: Family | undefined;
    let candidates: Candidate[] = [];
    const candidatesFor = (family: Family): Candidate[] =>
      this.overloads(family, name)
        .filter(({ parameters }) => parameters.length === arity)
        .map(({ parameters, run }) => ({ guards: parameters.map((parameter) => guardOf(parameter.name)), run }));
    return (self, a, b, c) => {
      const family = familyOf(self);
      if (family !== lastFamily) {
        lastFamily = family;
        candidates = byFamily.get(family) ?? candidatesFor(family);
        byFamily.set(family, candidates);
      }
      for (const { guards, run } of candidates) {
        const fits =
          arity === 0 ||
          ((guards[0] as Guard)(a as Value) &&
            (arity === 1 || ((guards[1] as Guard)(b as Value) && (arity === 2 || (guards[2] as Guard)(c as Value)))));
        if (fits) return run(self, a, b, c);
      }
      return misfit(name, self, [a, b, c].slice(0, arity) as Value[], candidates.length > 0);
    };
  }
}
