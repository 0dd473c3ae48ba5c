// The board and the seats, which must be known before any rule can be compiled.
import { count, didYouMean, quote, quoteList, usageError } from "../../diagnostics/index.js";
import type { Expression } from "../../ocl/index.js";
import type { CompileOptions } from "../compiled-game.js";
import type { BoardGame } from "../generated/board-game.js";
import { expressionOf } from "../text/fragments.js";
import { Board, checkShape, labelsOf, type Shape, type Site, sitesOf } from "./board/board.js";
import { constantInteger, constantOf } from "./expressions/built-ins.js";
import { evaluateTo, readTo } from "./expressions/evaluate.js";
import { constantScope, type Scope } from "./expressions/scope.js";
import { MAX_CELLS, MAX_KINDS, MAX_SEATS } from "./limits.js";
import { Lowering, type Seat } from "./lowering.js";
import { Misuse, placed } from "./misuse.js";
import { asWord } from "./notation/slots.js";
import { nameOf, type Outline, placeOf } from "./outline.js";
import { asCollection } from "./values/derived.js";
import { asScalar, cell, numberOf } from "./values/value.js";

const NO_LABELS = { columns: [], rows: [] };
const GRAPH: Shape = { kind: "graph", sizes: [] };

function shapeFrom(node: Expression, scope: Scope): Shape {
  if (node.kind !== "call" || node.source || (node.name !== "grid" && node.name !== "hex"))
    throw new Misuse(
      "A board's shape is grid(…) or hex(…).",
      "For any other graph, give no shape, and name each cell.",
    );
  const sizes = node.arguments.flatMap((one) =>
    evaluateTo(one, scope, (value) => (constantOf(asCollection(scope.out, value)).items ?? []).map(constantInteger)),
  );
  if (node.name === "grid") return { kind: "grid", sizes };
  const [side = 0] = sizes;
  if (sizes.length !== 1 && sizes.length !== 2)
    throw new Misuse("Write hex(side) for a hexagon, or hex(width, height) for a rhombus.");
  return sizes.length === 1 ? { kind: "hex", sizes: [2 * side - 1, 2 * side - 1], side } : { kind: "hex", sizes };
}

function shapeOf(board: BoardGame.Board, scope: Scope): Shape {
  const fragment = expressionOf(board, "shape");
  const labelled = [board.columnLabels.length, board.rowLabels.length].filter((length) => length > 0);
  if (!fragment && board.columnLabels.length === 0) return GRAPH;
  return placed(
    () => fragment?.at(fragment.tree.start) ?? placeOf(board),
    () => {
      const shape: Shape = fragment
        ? shapeFrom(fragment.tree, { ...scope, fragment })
        : { kind: "grid", sizes: labelled };
      checkShape(shape);
      return shape;
    },
  );
}

function namedSite(named: BoardGame.Cell, shape: Shape, scope: Scope): Site {
  const coordinate = (feature: "x" | "y"): number | undefined => {
    const written = named[feature]?.trim() ?? "";
    if (/^-?\d+\.\d+$/.test(written)) return Number(written);
    return written === "" ? undefined : readTo(named, feature, scope, constantInteger);
  };
  const [name, x, y] = [asWord(nameOf(named)), coordinate("x"), coordinate("y")];
  if (x === undefined && y === undefined) return { name, x: 0, y: 0, layer: 0, isBeside: true };
  const point = shape.kind === "graph" ? [Math.round(x ?? 1), Math.round(y ?? 1)] : undefined;
  return { name, x: x ?? 1, y: y ?? 1, layer: 0, isBeside: false, point };
}

function seatsOf({ root }: Outline, scope: Scope): Seat[] {
  const seats: Seat[] = [];
  for (const player of root.gamePlayers) {
    const checked = (number: number): number => {
      if (number >= 0 && seats.length + number <= MAX_SEATS) return number;
      throw new Misuse(
        `A game has up to ${MAX_SEATS} seats, but this makes ${seats.length + number}.`,
        undefined,
        "too-large",
      );
    };
    if (!expressionOf(player, "count")) {
      placed(
        () => placeOf(player),
        () => checked(1),
      );
      seats.push({ name: nameOf(player), player });
      continue;
    }
    const length = readTo(player, "count", scope, (value) => checked(constantInteger(value)));
    seats.push(
      ...Array.from({ length }, (_, index) => ({ name: nameOf(player) + (length > 1 ? index + 1 : ""), player })),
    );
  }
  return seats;
}

export const parametersOf = (outline: Outline): BoardGame.Definition[] =>
  outline.all("Definition").filter(({ kind }) => kind === "parameter");

function checkSettings(outline: Outline, { settings = {} }: CompileOptions): void {
  const names = parametersOf(outline).map(nameOf);
  const stray = Object.keys(settings).find((name) => !names.includes(name));
  if (stray === undefined) return;
  const choices = names.length > 0 ? `It has ${quoteList(names, "and")}.` : "It has none.";
  throw usageError(
    "unknown-setting",
    `The game has no parameter ${quote(stray)}.`,
    didYouMean(stray, names) ?? choices,
  );
}

/** The shape is worked out with no board yet, and the filter on the whole shape. */
export function setStage(outline: Outline, options: CompileOptions): Lowering {
  checkSettings(outline, options);
  const { board } = outline.root;
  const bare = constantScope(new Lowering(outline, options, new Board(GRAPH, NO_LABELS, []), []));
  const seats = seatsOf(outline, bare);
  return placed(
    () => placeOf(board ?? outline.root),
    () => {
      if (outline.kinds.length > MAX_KINDS)
        throw new Misuse(`A game has up to ${MAX_KINDS} kinds of piece.`, undefined, "too-large");
      if (!board) return new Lowering(outline, options, bare.game.board, seats);
      const shape = shapeOf(board, bare);
      const labels = labelsOf(shape, { columns: board.columnLabels.map(asWord), rows: board.rowLabels.map(asWord) });
      let sites = sitesOf(shape, labels);
      if (expressionOf(board, "filter")) {
        const whole = constantScope(new Lowering(outline, options, new Board(shape, labels, sites), seats));
        const scopeFor = (site: number): Scope => ({
          ...whole,
          implicit: [cell(site)],
          names: new Map([["self", cell(site)]]),
        });
        sites = sites.filter((_, index) =>
          readTo(board, "filter", scopeFor(index + 1), (value) => numberOf(constantOf(asScalar(value, "Boolean")))),
        );
      }
      sites.push(...board.cells.map((named) => namedSite(named, shape, bare)));
      if (sites.length > MAX_CELLS)
        throw new Misuse(`A board may have ${count(MAX_CELLS, "cell")}.`, undefined, "too-large");
      return new Lowering(outline, options, new Board(shape, labels, sites), seats);
    },
  );
}
