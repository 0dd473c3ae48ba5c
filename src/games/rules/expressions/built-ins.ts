// The names and functions that every game has.
import { quote } from "../../../diagnostics/index.js";
import { blocks, lines, placements, symmetries } from "../board/patterns.js";
import { and, binary, call, conditional, item, known, plus } from "../code/build.js";
import { Misuse } from "../misuse.js";
import { isStuck } from "../steps/offers.js";
import { checkSize, constants, list } from "../values/collections.js";
import { asCollection } from "../values/derived.js";
import { type CollectionKind, isCollectionType, wrongType } from "../values/types.js";
import {
  asScalar,
  boolean,
  type Collection,
  cell,
  integer,
  isConstant,
  numberOf,
  path,
  scalar,
  type Value,
} from "../values/value.js";
import { moverIn, type Scope } from "./scope.js";

function groups({ out }: Scope, all: readonly (readonly number[])[], kind: CollectionKind = "Sequence"): Collection {
  return list(
    out,
    "Sequence",
    all.map((cells) => constants(out, kind, "Cell", cells)),
    { kind, item: "Cell" },
  );
}

const directionSet = ({ out }: Scope, directions: readonly number[]): Collection =>
  constants(out, "Set", "Direction", directions);

/** They follow from the board and the seats alone. */
const CONSTANTS: Readonly<Record<string, (scope: Scope) => Value>> = {
  nowhere: () => cell(0),
  nobody: () => scalar("Player", 0),
  nothing: () => scalar("Kind", 0),
  cells: ({ game, out }) => constants(out, "OrderedSet", "Cell", game.board.cells),
  players: ({ game, out }) => constants(out, "Sequence", "Player", game.seatNumbers),
  rows: (scope) => groups(scope, scope.game.board.rows()),
  columns: (scope) => groups(scope, scope.game.board.columns()),
  orthogonal: (scope) =>
    directionSet(
      scope,
      scope.game.directions.neighbours((axes) => axes === 1),
    ),
  diagonal: (scope) =>
    directionSet(
      scope,
      scope.game.directions.neighbours((axes) => axes > 1),
    ),
  adjacent: (scope) =>
    directionSet(
      scope,
      scope.game.directions.neighbours(() => true),
    ),
  axes: (scope) => directionSet(scope, scope.game.directions.axes()),
};

const OF_THE_STATE: Readonly<Record<string, (scope: Scope) => Value>> = {
  me: moverIn,
  stuck: (scope) => boolean(scope.isAtTurnStart ? call("isStuck") : isStuck(scope.game, moverIn(scope))),
  repeats: ({ game, out }) => {
    game.usesHistory = true;
    out.note(WHOLE_STATE);
    return integer(call("repeats"));
  },
};

/** Noted by code that reads every variable. */
export const WHOLE_STATE = Symbol("the whole state");

export const BUILT_IN_NAMES = [...Object.keys(CONSTANTS), ...Object.keys(OF_THE_STATE)];

const NEEDS_A_SHAPE = ["orthogonal", "diagonal", "adjacent", "axes"];

export function builtInValue(name: string, scope: Scope): Value | undefined {
  const { game } = scope;
  if (Object.hasOwn(OF_THE_STATE, name)) return OF_THE_STATE[name]?.(scope);
  if (!game.outline.root.board && ["cells", "rows", "columns", ...NEEDS_A_SHAPE].includes(name))
    throw new Misuse(`A game without a board has no ${quote(name)}.`, "Add one, as in 'board grid(8, 8)'.");
  if (NEEDS_A_SHAPE.includes(name) && game.board.shape.kind === "graph")
    throw new Misuse(
      `A board that is a graph has no ${quote(name)} of its own.`,
      `Define it: const ${name} = along(Sequence{Sequence{a, b, c}, …}).`,
    );
  if (Object.hasOwn(CONSTANTS, name)) return game.memo(CONSTANTS, name, () => CONSTANTS[name]?.(scope));
  const offset = game.directions.compass.get(name);
  return offset && scalar("Direction", game.directions.ofOffset(offset));
}

export function constantOf<T extends Value>(value: T): T {
  if (isConstant(value)) return value;
  throw new Misuse("This must be known before play begins, but it depends on the state.", undefined, "not-constant");
}

export const constantInteger = (value: Value): number => numberOf(constantOf(asScalar(value, "Integer")));

function constantCells(value: Value): number[] {
  if (value.is === "collection" && (value.type.item === "Cell" || value.type.item === "Any"))
    return (constantOf(value).items ?? []).map(numberOf);
  throw wrongType("a collection of cells", value.type);
}

/** One run of cells, or several. */
function runsOf(value: Value): number[][] {
  const isNested = value.is === "collection" && isCollectionType(value.type.item);
  return isNested ? (constantOf(value).items ?? []).map(constantCells) : [constantCells(value)];
}

function positive(value: Value): number {
  const number = constantInteger(value);
  if (number < 1) throw new Misuse(`This must be at least 1, but it is ${number}.`, undefined, "bad-value");
  return number;
}

function cellAt({ game, out }: Scope, coordinates: readonly Value[]): Value {
  const { board } = game;
  const codes = coordinates.map((one) => out.hold("coordinate", asScalar(one, "Integer").code));
  const point = Array.from({ length: board.dimensions }, (_, axis) => (codes[axis] ? known(codes[axis]) : 1));
  if (!point.includes(undefined)) return cell(board.at(point as number[]));
  const sizes = codes.map((_, axis) => Math.max(1, ...board.sites.map((site) => site.point?.[axis] ?? 1)));
  checkSize(sizes.reduce((product, size) => product * size, 1));
  let points: number[][] = [[]];
  for (const size of sizes)
    points = points.flatMap((first) => Array.from({ length: size }, (_, i) => [...first, i + 1]));
  const table = out.table(
    "cellsAt",
    points.map((given) => board.at(point.map((_, axis) => given[axis] ?? 1))),
  );
  const index = codes.reduce(
    (sum, code, axis) => plus(binary(sum, "*", sizes[axis] as number), binary(code, "-", 1)),
    integer(0).code,
  );
  const isInside = and(
    ...codes.flatMap((code, axis) => [binary(code, ">=", 1), binary(code, "<=", sizes[axis] as number)]),
  );
  return cell(conditional(isInside, item(table, index), 0));
}

export interface BuiltInFunction {
  /** The least and the most arguments. */
  readonly arity: readonly [number, number];
  apply(scope: Scope, ...given: Value[]): Value;
}

const unary = (apply: (scope: Scope, given: Value) => Value): BuiltInFunction => ({ arity: [1, 1], apply });

export const FUNCTIONS: ReadonlyMap<string, BuiltInFunction> = new Map<string, BuiltInFunction>([
  ["cellAt", { arity: [1, 5], apply: (scope, ...given) => cellAt(scope, given) }],
  [
    "offset",
    {
      arity: [1, 5],
      apply: ({ game }, ...given) => scalar("Direction", game.directions.ofOffset(given.map(constantInteger))),
    },
  ],
  [
    "blocks",
    {
      arity: [2, 2],
      apply: (scope, width, height) => groups(scope, blocks(scope.game.board, positive(width), positive(height))),
    },
  ],
  ["lines", unary((scope, length) => groups(scope, lines(scope.game.directions, positive(length), checkSize)))],
  ["chain", unary(({ game }, cells) => scalar("Direction", game.directions.ofRuns(runsOf(cells), false)))],
  ["ring", unary(({ game }, cells) => scalar("Direction", game.directions.ofRuns(runsOf(cells), true)))],
  [
    "along",
    unary((scope, cells) => {
      const { directions } = scope.game;
      const forwards = runsOf(cells).map((run) => directions.ofRuns([run], false));
      return directionSet(
        scope,
        forwards.flatMap((direction) => [direction, directions.reverse(direction)]),
      );
    }),
  ],
  [
    "leaps",
    {
      arity: [1, 5],
      apply: (scope, ...given) => {
        const { board, directions } = scope.game;
        const leap = Array.from({ length: board.dimensions }, (_, axis) =>
          given[axis] ? constantInteger(given[axis]) : 0,
        );
        return directionSet(
          scope,
          symmetries(board).map((symmetry) => directions.ofOffset(symmetry(leap))),
        );
      },
    },
  ],
  [
    "placements",
    unary((scope, pattern) => {
      const { board } = scope.game;
      const points = [...new Set(constantCells(pattern))].map((one) => board.pointOf(one));
      if (points.includes(undefined))
        throw new Misuse("A pattern consists of cells of the board's shape.", undefined, "bad-value");
      return groups(scope, placements(board, points as number[][], checkSize), "Set");
    }),
  ],
  [
    "slide",
    unary(({ out }, ways) => {
      const among = asCollection(out, ways);
      if (among.type.item !== "Direction" && among.type.item !== "Any") throw wrongType("directions", ways.type);
      return path({
        kind: "any",
        among,
        body: (way) => ({ kind: "slide", direction: asScalar(way, "Direction").code }),
      });
    }),
  ],
]);
