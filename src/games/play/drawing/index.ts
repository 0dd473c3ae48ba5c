// A position in text: the board, what lies beside it, and the variables that players can see.
import type { Engine } from "../../engine.js";
import type { GameInfo, VariableInfo } from "../../game-info.js";
import { numberOnCells } from "../marks.js";
import { drawGraph, drawGrid, drawHexagons, drawTrack, type Spot, shown } from "./boards.js";
import type { Mark } from "./canvas.js";
import { drawPuzzle } from "./puzzles.js";

export interface Look {
  /** Glyphs in place of the notation's symbols, and a colour for each seat. */
  readonly isFancy?: boolean;
  /** A puzzle's cells that were filled from the start, which a fancy board sets in bold. */
  readonly clues?: readonly number[];
}

const SEAT_STYLES = ["1;33", "1;36", "1;31", "1;32", "1;35", "1;34"];

function markOn(engine: Engine, { puzzle, kinds, players }: GameInfo, cell: number, look: Look): Mark | undefined {
  const value = puzzle?.symbols[engine.fillAt(cell)];
  if (value !== undefined)
    return { text: value, style: look.isFancy ? ((look.clues?.[cell] ?? -1) >= 0 ? "1" : "36") : undefined };
  const [kind, owner] = [kinds[engine.kindAt(cell)], engine.ownerAt(cell)];
  const text = kind?.[look.isFancy ? "glyphs" : "symbols"][owner < 0 ? players.length : owner];
  return kind && { text: text || "?", style: look.isFancy ? SEAT_STYLES[owner % SEAT_STYLES.length] : undefined };
}

function drawShape(info: GameInfo, spots: readonly Spot[]): string[] {
  const { board } = info;
  if (board.shape === "graph") return drawGraph(board, spots);
  if (board.shape === "hex") return drawHexagons(board, spots);
  if (info.puzzle && board.sizes.length <= 2) return drawPuzzle(info, spots);
  return board.sizes.length === 1 && board.hasStacks ? drawTrack(board, spots) : drawGrid(board, spots);
}

/** A line for each variable that `isShown` and has a value. */
export function describeVariables(
  engine: Engine,
  info: GameInfo,
  isShown: (variable: VariableInfo, holder: number) => boolean,
): string[] {
  return info.variables.flatMap((variable, index) => {
    const holders = { game: [""], player: info.players, cell: info.board.cells.map(({ name }) => name) }[variable.per];
    const values = holders.map(
      (holder, at) => [holder, isShown(variable, at) ? engine.valueText(index, at) : ""] as const,
    );
    const isTelling = (value: string): boolean =>
      value !== "" && (variable.per !== "cell" || !/^(0|false)$/.test(value));
    const text = values.flatMap(([holder, value]) => (isTelling(value) ? `${holder} ${value}`.trim() : [])).join(", ");
    return text ? `${variable.name}: ${text}` : [];
  });
}

export function drawBoard(engine: Engine, info: GameInfo, look: Look = {}): string {
  const drawn = numberOnCells(info);
  const marks = info.board.cells.map((_, cell) => markOn(engine, info, cell, look));
  const numberOn = (cell: number): Mark | undefined => {
    const text = drawn < 0 ? "0" : engine.valueText(drawn, cell);
    return text === "0" ? undefined : { text };
  };
  const spots = info.board.cells.map(
    (site, cell): Spot => ({ ...site, cell, mark: marks[cell] ?? numberOn(cell), count: engine.countAt(cell) }),
  );
  const beside = spots.filter(({ isBeside }) => isBeside).map((spot) => `${spot.name}: ${shown(spot).text}`);
  const variables = describeVariables(
    engine,
    info,
    (variable, holder) => variable.isShown && (variable !== info.variables[drawn] || !!marks[holder]),
  );
  const below = [beside, variables].map((items) => items.join("   ")).filter(Boolean);
  return [
    ...drawShape(
      info,
      spots.filter(({ isBeside }) => !isBeside),
    ),
    ...below,
  ].join("\n");
}
