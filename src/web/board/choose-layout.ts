// What a board looks like follows from what its model says, and never from the game's name.
import type { GameInfo } from "../../games/game-info.js";
import { numberOnCells } from "../../games/play/marks.js";
import { svg } from "../dom.js";
import { labelOf } from "../shared/wording.js";
import { graphLayout, hexagonLayout } from "./free-layouts.js";
import { gridLayout } from "./grid-layout.js";
import { CELL, type Layout, type Look, label, squareAt } from "./layout.js";
import { discColourOf, isBlackOrWhite } from "./pieces.js";
import { isCrossword } from "./puzzle-marks.js";
import { trackLayout } from "./track-layout.js";

const SHORTEST_TRACK = 8;
/** From this width on, stones are played on crossings. */
const LARGE_GRID = 11;
const TRAY = { width: 1.5 * CELL, height: 1.6 * CELL };

export function lookOf(info: GameInfo): Look {
  const { shape, sizes, hasStacks } = info.board;
  const [columns = 1, ...further] = sizes;
  if (shape !== "grid") return shape === "hex" ? "hexagons" : "graph";
  if (info.puzzle) return "puzzle";
  if (hasStacks && columns >= SHORTEST_TRACK && further.every((size) => size === 1)) return "track";
  const piecesMove = info.actions.some(({ choices }) => choices.filter(({ type }) => type === "Cell").length > 1);
  if (piecesMove) return "chequered";
  if (columns >= LARGE_GRID) return "crossings";
  const discColour = discColourOf(info, 0, 0);
  if (!discColour) return "paper";
  return isBlackOrWhite(discColour) ? "felt" : "rack";
}

/** Cells that have no place yet get one in rows under the board. */
function withTrays(layout: Layout, { board }: GameInfo): Layout {
  const waiting = board.cells.filter((_, cell) => !layout.places[cell]);
  const width = Math.max(layout.width, Math.min(waiting.length, 4) * TRAY.width);
  const perRow = Math.max(1, Math.min(waiting.length, Math.floor(width / TRAY.width)));
  const trays: SVGElement[] = [];
  const places = board.cells.map((cell, index) => {
    if (layout.places[index]) return layout.places[index];
    const order = waiting.indexOf(cell);
    const x = width / 2 + ((order % perRow) - (perRow - 1) / 2) * TRAY.width;
    const place = squareAt({ x, y: layout.height + Math.floor(order / perRow) * TRAY.height + CELL * 0.7 });
    const name = label(labelOf(cell.name), x, place.y + CELL * 0.7, 20);
    trays.push(svg("g", { class: "tray" }, svg("path", { d: place.outline }), name));
    return place;
  });
  const height = layout.height + Math.ceil(waiting.length / perRow) * TRAY.height;
  return { ...layout, width, height, places, backdrop: [...layout.backdrop, ...trays] };
}

function bareLayout(info: GameInfo, isTurned: boolean): Layout {
  const look = lookOf(info);
  if (look === "hexagons") return hexagonLayout(info.board, !!info.puzzle || numberOnCells(info) >= 0);
  if (look === "graph") return graphLayout(info.board);
  if (look === "track") return trackLayout(info.board, isTurned);
  return gridLayout(info.board, look, { isTurned: isTurned && !info.puzzle, hasClues: isCrossword(info) });
}

export function layoutOf(info: GameInfo, isTurned: boolean): Layout {
  return withTrays(bareLayout(info, isTurned), info);
}
