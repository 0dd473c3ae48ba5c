import type { BoardInfo } from "../../games/game-info.js";
import { svg } from "../dom.js";
import {
  CELL,
  circleAt,
  frame,
  type Layout,
  type Look,
  label,
  type Place,
  type Point,
  squareAt,
  tileAt,
} from "./layout.js";

const MOST_LAYERS_IN_A_ROW = 3;

function cellShapes(look: Look, at: Place, isDark: boolean, hasNeighbour: (dx: number, dy: number) => boolean) {
  if (look === "rack") return svg("path", { class: "cell", d: circleAt(at, 42).outline });
  if (look !== "crossings") return svg("path", { class: isDark ? "cell dark" : "cell", d: at.outline });
  const across = hasNeighbour(1, 0) ? `M${at.x} ${at.y}h${CELL}` : "";
  return svg("path", { class: "line", d: across + (hasNeighbour(0, 1) ? `M${at.x} ${at.y}v${CELL}` : "") });
}

/**
 * A grid, with the layers of further dimensions side by side. `isTurned` puts the top row at the bottom. `hasClues`
 * leaves a row above and a column before.
 */
export function gridLayout(board: BoardInfo, look: Look, { isTurned = false, hasClues = false }): Layout {
  const [ownColumns = 1, ownRows = 1, ...further] = board.sizes;
  const border = hasClues ? 1 : 0;
  const [columns, rows] = [ownColumns + border, ownRows + border];
  const layers = further.reduce((product, size) => product * size, 1);
  const across = layers <= MOST_LAYERS_IN_A_ROW ? layers : Math.ceil(Math.sqrt(layers));
  // Labels keep about the same size on the screen, however many cells there are.
  const letter = Math.max(columns * across, rows) * 2.3 + 4;
  const margin = letter * 2;
  const heading = layers > 1 ? letter * 1.6 : 0;
  const [paneWidth, paneHeight] = [columns * CELL + margin, rows * CELL + margin + heading];
  const [width, height] = [across * paneWidth + margin, Math.ceil(layers / across) * paneHeight + margin];
  const centreOf = (x: number, y: number, layer: number): Point => ({
    x: margin + (layer % across) * paneWidth + (isTurned ? columns - x + 0.5 : x + border - 0.5) * CELL,
    y: margin + heading + Math.floor(layer / across) * paneHeight + (isTurned ? y - 0.5 : rows - y + 0.5) * CELL,
  });

  const places = board.cells.map(({ x, y, layer, isBeside }): Place | undefined =>
    isBeside ? undefined : (look === "paper" ? tileAt : squareAt)(centreOf(x, y, layer)),
  );
  const keyOf = (x: number, y: number): string => `${Math.round(x)} ${Math.round(y)}`;
  const taken = new Set(places.map((place) => place && keyOf(place.x, place.y)));
  const cells = board.cells.flatMap(({ x, y }, cell) => {
    const at = places[cell];
    if (!at) return [];
    return cellShapes(look, at, (x + y) % 2 === 0, (dx, dy) => taken.has(keyOf(at.x + dx * CELL, at.y + dy * CELL)));
  });

  const panes = Array.from({ length: layers }, (_, layer) => {
    const [a, b] = [centreOf(1 - border, 1, layer), centreOf(ownColumns, rows, layer)];
    const [left, top] = [Math.min(a.x, b.x) - CELL / 2, Math.min(a.y, b.y) - CELL / 2];
    const columnLabels =
      rows === 1 && layers === 1 ? board.cells.slice(0, columns).map(({ name }) => name) : board.columnLabels;
    return [
      svg("rect", { class: "pane", x: left, y: top, width: columns * CELL, height: rows * CELL }),
      ...columnLabels.map((text, x) =>
        label(text, centreOf(x + 1, 1, layer).x, top + rows * CELL + letter * 0.9, letter),
      ),
      ...board.rowLabels.map((text, y) => label(text, left - letter * 0.9, centreOf(1, y + 1, layer).y, letter)),
      ...(layers > 1
        ? [label(`Layer ${layerName(layer, further)}`, left + (columns * CELL) / 2, top - letter * 0.8, letter)]
        : []),
    ];
  });
  return { look, width, height, places, backdrop: [frame(width, height), ...panes.flat(), ...cells] };
}

/** Its place in each further dimension, from 1. */
function layerName(layer: number, sizes: readonly number[]): string {
  let rest = layer;
  const places = sizes.map((size) => {
    const place = (rest % size) + 1;
    rest = Math.floor(rest / size);
    return place;
  });
  return places.join("_");
}
