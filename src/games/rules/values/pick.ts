// Constants that are chosen at run time become tables.
import { binary, type Code, differs, int, item, known, plus } from "../code/build.js";
import type { Emitter } from "../code/emitter.js";
import { startsOf } from "../code/program-parts.js";
import { Misuse } from "../misuse.js";
import { type CollectionType, described, isValueType, type SimpleType, type Type, unify } from "./types.js";
import {
  type Collection,
  constantKey,
  held,
  loaded,
  noneOf,
  numberOf,
  type Scalar,
  stored,
  type Value,
} from "./value.js";

const LARGEST_MEMBERSHIP_TABLE = 100_000;

export function typeOfAll(values: readonly Value[]): Type {
  return values.reduce<Type>((type, value) => unify(type, value.type), "Any");
}

/** `among[index]`, where all of `among` are constants. */
export function pick(out: Emitter, among: readonly Value[], index: Code, type = typeOfAll(among)): Value {
  const only = known(index);
  if (only !== undefined || among.length <= 1) return among[only ?? 0] ?? noneOf(type);
  if (typeof type === "string") return pickScalar(out, among, index, type as SimpleType);
  const picked = { among, index: out.hold("index", index) };
  if (type.kind !== "Tuple") return { ...pickCollection(out, among as Collection[], picked.index, type), picked };
  const partOf = (value: Value, name: string): Value => (value.is === "tuple" && value.parts.get(name)) as Value;
  const parts = [...type.parts].map(([name, partType]): [string, Value] => {
    const column = among.map((value) => partOf(value, name));
    return [name, pick(out, column, picked.index, partType)];
  });
  return { is: "tuple", type, parts: new Map(parts), picked };
}

function pickScalar(out: Emitter, among: readonly Value[], index: Code, type: SimpleType): Scalar {
  const numbers = among.map(numberOf);
  const first = numbers[0] as number;
  if (numbers.every((number) => number === first)) return loaded(type, int(first));
  const isRun = numbers.every((number, place) => number === first + place);
  return loaded(type, isRun ? plus(index, first) : item(out.table(`${type}s`, numbers), index));
}

function pickCollection(out: Emitter, among: readonly Collection[], index: Code, type: CollectionType): Collection {
  const lists = among.map(({ items }) => items ?? []);
  const flat = lists.flat();
  const starts = startsOf(lists);
  const start = (offset: number): Code => item(out.table("starts", starts), plus(index, offset));
  const width = type.item === "Cell" ? flat.reduce((most, one) => Math.max(most, numberOf(one)), 0) + 1 : Infinity;
  const has = ({ code }: Scalar): Code => {
    const marks = new Array<number>(lists.length * width).fill(0);
    lists.forEach((list, row) => {
      for (const member of list) marks[row * width + numberOf(member)] = 1;
    });
    const wanted = out.hold("cell", code);
    const mark = item(out.table("members", marks), plus(binary(index, "*", width), wanted));
    return binary(binary(wanted, "<", width), "&&", differs(mark, 0));
  };
  return {
    is: "collection",
    type,
    bound: lists.reduce((most, list) => Math.max(most, list.length), 0),
    each: (visit) => out.loop("i", start(0), start(1), (i) => visit(held(out, "item", pick(out, flat, i, type.item)))),
    size: () => binary(start(1), "-", start(0)),
    at: (place) => pick(out, flat, plus(start(0), place), type.item),
    has: lists.length * width <= LARGEST_MEMBERSHIP_TABLE ? has : undefined,
  };
}

/** Turns values of one type into ints and back, so that they can be kept. Equal values get the same int. */
export class Codec {
  readonly #constants: Value[] = [];
  readonly #numbers = new Map<string, number>();

  constructor(
    readonly out: Emitter,
    readonly type: Type,
  ) {
    if (typeof type !== "string") this.#numberOf(noneOf(type));
  }

  encode(value: Value): Code {
    if (value.is === "scalar" && isValueType(value.type)) return stored(value);
    if (constantKey(value) !== undefined) return int(this.#numberOf(value));
    const picked = (value.is === "collection" || value.is === "tuple") && value.picked;
    if (picked)
      return item(
        this.out.table(
          "numbers",
          picked.among.map((one) => this.#numberOf(one)),
        ),
        picked.index,
      );
    const hint = "Use it where it is made, in 'exists', 'forAll' or 'collect'.";
    throw new Misuse(`This would keep ${described(value.type)} that depends on the state, as an item.`, hint);
  }

  /** To be called after every `encode`. */
  decode(code: Code): Value {
    if (typeof this.type !== "string") return pick(this.out, [...this.#constants], code, this.type);
    return isValueType(this.type) ? loaded(this.type, code) : noneOf(this.type);
  }

  #numberOf(constant: Value): number {
    const key = constantKey(constant) as string;
    if (!this.#numbers.has(key)) this.#numbers.set(key, this.#constants.push(constant) - 1);
    return this.#numbers.get(key) as number;
  }
}

/** The last value that `write` gives, or the type's none. */
export function lastGiven(out: Emitter, type: Type, write: (give: (value: Value) => void) => void): Value {
  const codec = new Codec(out, type);
  const result = out.variable("found", 0);
  write((value) => out.assign(result, codec.encode(value)));
  return codec.decode(result);
}
