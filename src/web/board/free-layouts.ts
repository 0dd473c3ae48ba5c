// Boards whose cells lie wherever their coordinates say.
import type { BoardInfo } from "../../games/game-info.js";
import { svg } from "../dom.js";
import { CELL, circleAt, frame, type Layout, label, type Point, rangeOf } from "./layout.js";

const HEXAGON_WIDTH = 108;
const HEXAGON_RADIUS = HEXAGON_WIDTH / Math.sqrt(3);
const GRAPH_SPACING = 130;

/** Scales the cells' coordinates, and leaves a margin around them. */
function spread({ cells }: BoardInfo, scale: Point, margin: number) {
  const onBoard = cells.filter(({ isBeside }) => !isBeside);
  const [left, right] = rangeOf(onBoard.map(({ x }) => x));
  const [bottom, top] = rangeOf(onBoard.map(({ y }) => y));
  return {
    width: (right - left) * scale.x + 2 * margin,
    height: (top - bottom) * scale.y + 2 * margin,
    points: cells.map(({ x, y, isBeside }) =>
      isBeside ? undefined : { x: margin + (x - left) * scale.x, y: margin + (top - y) * scale.y },
    ),
  };
}

/** The least distance between two points that differ. */
function leastGap(points: readonly Point[]): number {
  let least = Number.POSITIVE_INFINITY;
  for (const a of points) for (const b of points) least = Math.min(least, Math.hypot(a.x - b.x, a.y - b.y) || least);
  return Number.isFinite(least) ? least : 1;
}

/** A cell's name is large enough for a phone, unless it must leave room for a number. */
export function hexagonLayout(board: BoardInfo, hasNumbers: boolean): Layout {
  const [nameDrop, nameSize] = hasNumbers ? [30, 20] : [25, 32];
  const { width, height, points } = spread(board, { x: HEXAGON_WIDTH, y: HEXAGON_RADIUS * 1.5 }, CELL * 0.8);
  const corners = [0, 1, 2, 3, 4, 5].map((sixth) => (sixth * Math.PI) / 3);
  const places = points.map((at) => {
    const cornerAt = ({ x, y }: Point, angle: number): string =>
      `${x + Math.sin(angle) * HEXAGON_RADIUS} ${y + Math.cos(angle) * HEXAGON_RADIUS}`;
    return at && { ...at, outline: `M${corners.map((angle) => cornerAt(at, angle)).join("L")}z` };
  });
  const cells = places.flatMap((place, cell) =>
    place
      ? [
          svg("path", { class: "cell", d: place.outline }),
          label(board.cells[cell]?.name ?? "", place.x, place.y + nameDrop, nameSize),
        ]
      : [],
  );
  const rim = svg("path", { class: "frame", d: places.map((place) => place?.outline ?? "").join("") });
  return { look: "hexagons", width, height, places, backdrop: [rim, ...cells] };
}

export function graphLayout(board: BoardInfo): Layout {
  const scale = GRAPH_SPACING / leastGap(board.cells.filter(({ isBeside }) => !isBeside));
  const { width, height, points } = spread(board, { x: scale, y: scale }, CELL * 0.9);
  const lines = board.links.flatMap(([from, to]) => {
    const [a, b] = [points[from], points[to]];
    return a && b ? `M${a.x} ${a.y}L${b.x} ${b.y}` : [];
  });
  const dots = points.flatMap((at, cell) =>
    at
      ? [
          svg("circle", { class: "cell", cx: at.x, cy: at.y, r: 11 }),
          label(board.cells[cell]?.name ?? "", at.x + 40, at.y + 42, 19),
        ]
      : [],
  );
  const backdrop = [frame(width, height), svg("path", { class: "line", d: lines.join("") }), ...dots];
  return { look: "graph", width, height, places: points.map((at) => at && circleAt(at, 50)), backdrop };
}
