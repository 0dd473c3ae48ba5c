// A variable is one or more slots of the state. A set or a bag has a count for each value that it may hold, and a
// sequence has its length, then its items.
import { quote } from "../../diagnostics/index.js";
import type { ValueType } from "../game-info.js";
import type { BoardGame } from "../generated/board-game.js";
import { expressionOf } from "../text/fragments.js";
import { and, binary, type Code, call, conditional, differs, int, item, known, plus } from "./code/build.js";
import { constantInteger, constantOf } from "./expressions/built-ins.js";
import { domainOf } from "./expressions/definitions.js";
import { readTo } from "./expressions/evaluate.js";
import { constantScope, GAP, type Scope } from "./expressions/scope.js";
import { constantText } from "./expressions/texts.js";
import { conformed, declaredType } from "./expressions/written-types.js";
import type { Lowering } from "./lowering.js";
import { Misuse, placed } from "./misuse.js";
import { holderKind, placeOf } from "./outline.js";
import { slot } from "./state.js";
import { byPlace, stream } from "./values/collections.js";
import {
  type CollectionType,
  described,
  isCollectionType,
  isOrdered,
  isValueType,
  type Type,
  unify,
} from "./values/types.js";
import { held, loaded, numberOf, type Scalar, scalar, stored, type Value, type Visitor } from "./values/value.js";

export interface StateVariable {
  readonly name: string;
  readonly source: BoardGame.Variable;
  readonly per: BoardGame.Per;
  readonly type: Type;
  readonly itemType: ValueType;
  readonly form: "single" | "counts" | "list";
  /** The values that it, or each of its items, may have. */
  readonly domain: readonly number[] | undefined;
  readonly most: number;
  /** The first slot, and how many each holder has. Holder 0 is `nowhere`, `nobody` or the game. */
  readonly base: number;
  readonly width: number;
}

export function holdersOf(game: Lowering, per: BoardGame.Per): number[] {
  return per === "game" ? [0] : per === "cell" ? game.board.cells : game.seatNumbers;
}

function startingValue(
  game: Lowering,
  all: readonly BoardGame.Variable[],
  holder: number,
  type?: Type,
): Value | undefined {
  const per = holderKind(all[0] as BoardGame.Variable);
  const source =
    all.length === 1 ? all[0] : all.find(({ $container }) => $container === game.seats[holder - 1]?.player);
  if (!source || !expressionOf(source, "value")) return undefined;
  const whose = scalar(per === "cell" ? "Cell" : "Player", holder);
  const scope = {
    ...constantScope(game),
    ...(per !== "game" && { implicit: per === "cell" ? [whose] : [], names: new Map([["self", whose]]) }),
  };
  return readTo(source, "value", per === "player" ? { ...scope, me: whose } : scope, (value) =>
    constantOf(conformed(game.out, value, type)),
  );
}

function declare(game: Lowering, name: string): StateVariable {
  const { state } = game;
  const all = game.outline.variables.get(name) as readonly BoardGame.Variable[];
  const source = all[0] as BoardGame.Variable;
  const per = holderKind(source);
  const holders = holdersOf(game, per);
  const scope = constantScope(game);
  const within = domainOf(source, scope);
  const written = declaredType(source) ?? startingValue(game, all, holders[0] ?? 0)?.type ?? within?.type.item;
  if (!written) throw new Misuse(`The variable ${quote(name)} has neither a type nor a value.`, undefined, GAP);
  const collection = isCollectionType(written) ? written : undefined;
  const itemType = unify(collection?.item ?? written, within?.type.item ?? "Any");
  if (!isValueType(itemType))
    throw new Misuse(
      `A variable cannot hold ${described(written)}.`,
      "It holds a simple value, or a collection such as Set(Cell).",
    );
  const form = !collection ? "single" : isOrdered(collection) ? "list" : "counts";
  const isListable = form === "counts" && itemType !== "Integer" && itemType !== "String" && itemType !== "Direction";
  const domain = within
    ? [...new Set(within.items?.map(numberOf))]
    : isListable
      ? [...game.namesOf(itemType).keys()].slice(itemType === "Boolean" ? 0 : 1)
      : undefined;
  const most = expressionOf(source, "max") ? readTo(source, "max", scope, constantInteger) : Infinity;
  if (form === "counts" && !domain)
    throw new Misuse(`Say which values ${quote(name)} may hold.`, "Add, say, 'within 1..6'.");
  if (form === "list" && !(most >= 0 && most < Infinity))
    throw new Misuse(`Say how many items ${quote(name)} may hold.`, "Add, say, 'max 10'.");
  const width = form === "single" ? 1 : form === "list" ? most + 1 : (domain?.length ?? 0);
  const base = state.allocate(width * (per === "game" ? 1 : holders.length + 1), source.tally ? "tally" : "position");
  const type = collection ? { kind: collection.kind, item: itemType } : itemType;
  const variable: StateVariable = { name, source, per, type, itemType, form, domain, most, base, width };
  for (const holder of holders) initialise(game, variable, holder, startingValue(game, all, holder, type));
  return variable;
}

function initialise(game: Lowering, variable: StateVariable, holder: number, value: Value | undefined): void {
  const { name, form, domain, most, itemType, type } = variable;
  const { initial } = game.state;
  const first = variable.base + holder * variable.width;
  const numbers = (value?.is === "collection" ? (value.items ?? []) : value ? [value] : []).map(numberOf);
  const stray = numbers.find(
    (number) => domain && !domain.includes(number) && !(form === "single" && isNone(itemType, number)),
  );
  if (stray !== undefined)
    throw new Misuse(
      `${quote(name)} cannot start with ${constantText(game, itemType, stray)}, which is not within its values.`,
    );
  if (numbers.length > most) throw new Misuse(`${quote(name)} starts with more than its ${most} items.`);
  if (form === "single")
    initial[first] = numbers[0] ?? (itemType === "Integer" && domain && !domain.includes(0) ? (domain[0] ?? 0) : 0);
  else if (form === "list") initial.splice(first, numbers.length + 1, numbers.length, ...numbers);
  else {
    for (const number of (type as CollectionType).kind === "Set" ? new Set(numbers) : numbers) {
      const place = first + (domain?.indexOf(number) ?? 0);
      initial[place] = (initial[place] as number) + 1;
    }
  }
}

export const isNone = (type: ValueType, number: number): boolean =>
  number === 0 && type !== "Integer" && type !== "Boolean";

export function variableNamed(game: Lowering, name: string): StateVariable {
  const declaring = game.memo(variableNamed, undefined, () => new Set<string>());
  return game.memo(variableNamed, name, () => {
    if (declaring.has(name)) throw new Misuse(`The start of ${quote(name)} depends on the state.`);
    declaring.add(name);
    try {
      return placed(
        () => placeOf(game.outline.variables.get(name)?.[0] as BoardGame.Variable),
        () => declare(game, name),
      );
    } finally {
      declaring.delete(name);
    }
  });
}

export function firstSlot({ base, width }: StateVariable, holder: Scalar | undefined): Code {
  return holder ? plus(base, binary(holder.code, "*", width)) : int(base);
}

/** The place of a value among some, from 0, or -1. */
export function placeAmong({ out }: Lowering, values: readonly number[], code: Code): Code {
  const [only, first = 0] = [known(code), values[0]];
  if (only !== undefined) return int(values.indexOf(only));
  if (values.some((value, index) => value !== first + index))
    return call("indexIn", out.table("values", values), values.length, code);
  return conditional(
    and(binary(code, ">=", first), binary(code, "<", first + values.length)),
    binary(code, "-", first),
    -1,
  );
}

export function readVariable(variable: StateVariable, holder: Scalar | undefined, { game, out }: Scope): Value {
  const { itemType, form, domain = [], most } = variable;
  out.note(variable);
  if (form === "single") return loaded(itemType, slot(firstSlot(variable, holder)));
  const first = out.hold("first", firstSlot(variable, holder));
  const type = variable.type as CollectionType;
  if (form === "list")
    return byPlace(
      out,
      type,
      most,
      () => slot(first),
      (i) => loaded(itemType, slot(plus(plus(first, 1), i))),
    );
  const valueAt = (i: Code): Value => held(out, "item", loaded(itemType, item(out.table("values", domain), i)));
  const eachLoosely = (visit: Visitor): void =>
    out.loop("i", 0, domain.length, (i) => out.when(differs(slot(plus(first, i)), 0), () => visit(valueAt(i))));
  const eachRepeated = (visit: Visitor): void =>
    out.loop("i", 0, domain.length, (i) => out.loop("repeat", 0, slot(plus(first, i)), () => visit(valueAt(i))));
  const has = (wanted: Scalar): Code => {
    const place = out.hold("place", placeAmong(game, domain, out.hold("wanted", stored(wanted))));
    return and(binary(place, ">=", 0), differs(slot(plus(first, place)), 0));
  };
  const isSet = type.kind === "Set";
  return { ...stream(type, isSet ? domain.length : most, isSet ? eachLoosely : eachRepeated), eachLoosely, has };
}
