// A puzzle's cages, signs and sums.
import type { GameInfo } from "../../games/game-info.js";
import { marksOf } from "../../games/play/marks.js";
import { svg } from "../dom.js";
import { CELL, type Point, rectanglePath } from "./layout.js";

const HALF = CELL / 2;
const SIDES: readonly Point[] = [
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: 1 },
  { x: 0, y: -1 },
];

const keyOf = ({ x, y }: Point): string => `${Math.round(x)} ${Math.round(y)}`;
const beyond = ({ x, y }: Point, side: Point): Point => ({ x: x + side.x * CELL, y: y + side.y * CELL });

/** The sides of some cells that no other of them shares. */
function outlineOf(cells: readonly Point[]): string {
  const inside = new Set(cells.map(keyOf));
  const edge = ({ x, y }: Point, side: Point): string =>
    `M${x + (side.x - side.y) * HALF} ${y + (side.y - side.x) * HALF}l${side.y * CELL} ${side.x * CELL}`;
  return cells
    .flatMap((cell) => SIDES.filter((side) => !inside.has(keyOf(beyond(cell, side)))).map((side) => edge(cell, side)))
    .join("");
}

function signBetween(lesser: Point, greater: Point): SVGElement {
  const degrees = (Math.atan2(greater.y - lesser.y, greater.x - lesser.x) * 180) / Math.PI;
  const transform = `translate(${(lesser.x + greater.x) / 2} ${(lesser.y + greater.y) / 2}) rotate(${degrees})`;
  return svg("g", { class: "sign", transform }, svg("circle", { r: 14 }), svg("path", { d: "M5-7-6 0 5 7" }));
}

interface Sum {
  /** The top row first. */
  readonly cells: readonly Point[];
  readonly total: number;
}

/** Each total stands in the free square before its run. */
function drawCrossword(sums: readonly Sum[]): SVGElement[] {
  const squares = new Map<string, SVGElement>();
  const totals = sums.map(({ cells, total }) => {
    const [first] = cells as [Point];
    const isAcross = cells.every(({ y }) => y === first.y);
    const { x, y } = beyond(first, isAcross ? { x: -1, y: 0 } : { x: 0, y: -1 });
    const d = `${rectanglePath(x - HALF, y - HALF, CELL, CELL)}l${CELL} ${CELL}`;
    squares.set(keyOf({ x, y }), svg("path", { class: "clue", d }));
    return svg("text", { class: "total", x: x + (isAcross ? 22 : -22), y: y + (isAcross ? -8 : 34) }, String(total));
  });
  return [...squares.values(), ...totals];
}

function drawSumCage({ cells, total }: Sum): SVGElement {
  const [first] = cells as [Point];
  const label = svg("text", { class: "note", x: first.x - 42, y: first.y - 24 }, String(total));
  return svg("g", {}, svg("path", { class: "cage dashed", d: outlineOf(cells) }), label);
}

/** Whether a grid needs a further row above it and a further column before it. */
export const isCrossword = (info: GameInfo): boolean => marksOf(info).isCrossword;

export function drawPuzzleMarks(info: GameInfo, places: readonly Point[]): SVGElement[] {
  if (!info.puzzle) return [];
  const marks = marksOf(info);
  const { cages, signs } = marks;
  const at = (cell: number): Point => places[cell] as Point;
  const walls =
    info.board.shape === "grid" ? [places, ...cages.map((cage) => cage.map(at))].map(outlineOf).join("") : "";
  const sums = marks.sums.map(({ cells, total }) => ({ cells: cells.map(at), total }));
  return [
    ...(marks.isCrossword ? drawCrossword(sums) : sums.map(drawSumCage)),
    svg("path", { class: "cage", d: walls }),
    ...signs.map(({ lesser, greater }) => signBetween(at(lesser), at(greater))),
  ];
}
