// What follows a dot.
import { didYouMean, quote } from "../../../diagnostics/index.js";
import type { Site } from "../board/board.js";
import { and, binary, type Code, call, conditional, differs, equal, int, item, known, plus } from "../code/build.js";
import type { Lowering } from "../lowering.js";
import { Misuse } from "../misuse.js";
import { nameOf } from "../outline.js";
import { filledWith } from "../puzzle/fill.js";
import { kindOn, ownerOn, slot } from "../state.js";
import { isFill } from "../symbols.js";
import { flattened, mapped } from "../values/derived.js";
import { described } from "../values/types.js";
import { boolean, cell, held, integer, type Scalar, scalar, type Value } from "../values/value.js";
import { COLLECTION_OPERATIONS } from "./collection-operations.js";
import { hintForWord } from "./everyday-words.js";
import { ITERATIONS } from "./iterations.js";
import { findName, holderKindOf, isOwnWay, memberValue, namesInSight } from "./names.js";
import { asRoute } from "./path-syntax.js";
import { endsOf } from "./paths.js";
import { cellsOf, reachOf } from "./pieces.js";
import { moverIn, type Scope } from "./scope.js";

type Property = (source: Scalar, scope: Scope) => Value;

/** A number that is the same for a value throughout the game. */
function tabled({ out }: Scope, hint: string, numbers: readonly number[], code: Code): Code {
  const only = known(code);
  return only === undefined ? item(out.table(hint, numbers), code) : int(numbers[only] ?? 0);
}

function coordinate(axis: number): Property {
  const of = ({ point }: Site): number => (point ? (point[axis] ?? 1) : 0);
  return ({ code }, scope) => {
    const numbers = scope.game.memo(coordinate, axis, () => [0, ...scope.game.board.sites.map(of)]);
    return integer(tabled(scope, `${"xyz"[axis]}s`, numbers, code));
  };
}

const name: Property = ({ type, code }, scope) => {
  const { game } = scope;
  const names = game.namesOf(type as "Cell" | "Player" | "Kind");
  return scalar(
    "String",
    tabled(
      scope,
      "names",
      game.memo(name, type, () => names.map((one) => game.strings.of(one))),
      code,
    ),
  );
};

function turned(by: number): Property {
  return ({ code }, scope) => {
    const { length } = scope.game.seats;
    const seats = scope.game.seatNumbers.map((seat) => ((seat - 1 + by + length) % length) + 1);
    return scalar("Player", tabled(scope, "seats", [0, ...seats], code));
  };
}

const owner = ({ code, occupant }: Scalar): Code => occupant?.owner.code ?? ownerOn(code);

const PROPERTIES: Readonly<Record<string, Readonly<Record<string, Property>>>> = {
  Cell: {
    name,
    x: coordinate(0),
    y: coordinate(1),
    z: coordinate(2),
    kind: ({ code, occupant }) => scalar("Kind", occupant?.kind ?? kindOn(code)),
    owner: (source) => scalar("Player", owner(source)),
    empty: ({ code }) => boolean(equal(slot(code), 0)),
    mine: (source, scope) => boolean(equal(owner(source), moverIn(scope).code)),
    theirs: (source, scope) => {
      const me = moverIn(scope).code;
      const isDuel = scope.game.seats.length === 2 && known(me);
      return boolean(
        isDuel ? equal(owner(source), binary(3, "-", me)) : and(differs(owner(source), 0), differs(owner(source), me)),
      );
    },
    count: ({ code }, { game }) =>
      integer(game.hasStacks ? slot(plus(game.state.known.COUNTS, code)) : conditional(differs(kindOn(code), 0), 1, 0)),
    reach: reachOf,
  },
  Player: {
    name,
    next: turned(1),
    previous: turned(-1),
    index: ({ code }) => integer(code),
    cells: (player, scope) => cellsOf(player, undefined, scope),
  },
  Kind: { name },
  Direction: { reverse: ({ code }, { game }) => scalar("Direction", game.reverse(code)) },
};

const HOLDERS: Readonly<Record<string, string>> = { Cell: "cell", Player: "player" };

const fillNames = ({ outline }: Lowering): string[] => outline.kinds.filter(isFill).map(nameOf);

/** A property that may also be named bare, where its source is implicit. */
export function ownProperty(source: Value, wanted: string, scope: Scope): Value | undefined {
  if (source.is === "tuple") return source.parts.get(wanted);
  if (source.is !== "scalar") return undefined;
  const { game } = scope;
  if (source.type in HOLDERS && holderKindOf(game, wanted) === HOLDERS[source.type])
    return memberValue(wanted, source, scope);
  if (source.type === "Cell" && fillNames(game).includes(wanted)) return filledWith(game, source.code);
  if (source.type === "Cell" && isOwnWay(game, wanted)) return undefined;
  const table = PROPERTIES[source.type] ?? {};
  return Object.hasOwn(table, wanted) ? table[wanted]?.(source, scope) : undefined;
}

export function propertyNames(source: Value, game: Lowering): string[] {
  if (source.is !== "scalar") return source.is === "tuple" ? [...source.parts.keys()] : [];
  const { definitions, variables } = game.outline;
  const own = [...definitions.keys(), ...variables.keys()].filter(
    (one) => holderKindOf(game, one) === HOLDERS[source.type],
  );
  const fills = source.type === "Cell" ? fillNames(game) : [];
  return [...own, ...fills, ...Object.keys(PROPERTIES[source.type] ?? {})];
}

/** Where a direction, a set of directions or a path leads from a cell. */
export function followed(from: Scalar, way: Value, scope: Scope): Value | undefined {
  if (way.is === "scalar")
    return way.type === "Direction" ? cell(scope.game.neighbour(from.code, way.code)) : undefined;
  const route = asRoute(way);
  return route && endsOf(route, held(scope.out, "from", from), scope.game);
}

/** `cell.go(direction, steps)`. */
export function gone(from: Code, direction: Code, steps: Code, game: Lowering): Scalar {
  const distance = known(steps);
  const isShort =
    distance !== undefined &&
    (Math.abs(distance) <= 4 || (known(from) !== undefined && known(direction) !== undefined));
  if (!isShort) {
    game.needsAllDirections = true;
    return cell(call("gone", from, direction, steps));
  }
  const way = distance < 0 ? game.reverse(direction) : direction;
  let reached = from;
  for (let left = Math.abs(distance); left > 0 && known(reached) !== 0; left--) reached = game.neighbour(reached, way);
  return cell(reached);
}

/** `collection.member` is the member of each item. */
export function ofEach(source: Value, { out }: Scope, member: (item: Value) => Value): Value {
  return source.is === "collection" ? flattened(out, mapped(out, source, member)) : member(source);
}

export function unknownMember(source: Value, wanted: string, scope: Scope, others: readonly string[] = []): Misuse {
  const ways = source.type === "Cell" ? namesInSight({ ...scope, implicit: [] }) : [];
  const hint =
    COLLECTION_OPERATIONS.has(wanted) || ITERATIONS.has(wanted)
      ? `For a collection, write '->${wanted}(…)'.`
      : source.type === "Direction"
        ? "To look at a neighbour, start from a cell, as in 'c | c.north.empty'."
        : (hintForWord(wanted) ?? didYouMean(wanted, [...propertyNames(source, scope.game), ...others, ...ways]));
  const subject = described(source.type);
  return new Misuse(`A${subject.slice(1)} has no ${quote(wanted)}.`, hint, "unknown-name");
}

export function property(source: Value, wanted: string, scope: Scope): Value {
  if (source.is === "collection") return ofEach(source, scope, (one) => property(one, wanted, scope));
  const own = ownProperty(source, wanted, scope);
  if (own) return own;
  const way = source.type === "Cell" && findName(wanted, { ...scope, implicit: [] });
  const reached = way && followed(source as Scalar, way, scope);
  if (reached) return reached;
  throw unknownMember(source, wanted, scope);
}
