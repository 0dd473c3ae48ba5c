// What there is to see of a table.
import type { GameInfo, VariableInfo } from "../../games/game-info.js";
import type { Scene } from "../board/board.js";
import { lookOf } from "../board/choose-layout.js";
import type { CellContent } from "../shared/protocol.js";
import type { Table } from "../shared/table.js";
import { labelOf } from "../shared/wording.js";

export interface Reading {
  readonly label: string;
  readonly value: string;
}

export interface Sight extends Scene {
  readonly dice: readonly string[];
  /** The game's variables that are on the table, and each seat's. */
  readonly readings: readonly Reading[];
  readonly seatReadings: readonly (readonly Reading[])[];
}

const BLANKS = ["", "0", "false", "nowhere", "nobody", "nothing"];
const isDice = ({ isRolled, type, per }: VariableInfo): boolean => isRolled && type === "Integer" && per === "game";

function cellsNamedIn(text: string, { board }: GameInfo): number[] {
  const words = new Set(text.split(/,? /));
  return board.cells.flatMap(({ name }, cell) => (words.has(name) ? cell : []));
}

export function gainedCells(before: readonly CellContent[], after: readonly CellContent[], seat: number): number[] {
  const countIn = (content?: CellContent): number => (content?.owner === seat ? content.count : 0);
  return after.flatMap((content, cell) => (countIn(content) > countIn(before[cell]) ? cell : []));
}

/** The cells of the last move that a player made. */
export function recentCells(table: Table): Set<number> {
  const { info, plies } = table;
  const last = plies.findLastIndex(({ isChance }) => !isChance);
  const ply = plies[last];
  if (!ply) return new Set();
  // Where cells are named by numbers, a move's words may be dice or values.
  if (!/^\d+$/.test(info.board.cells[0]?.name ?? "")) return new Set(cellsNamedIn(ply.text, info));
  const moves = plies.map(({ text }) => text);
  const before = table.goTo(moves.slice(0, last)).cells();
  return new Set(gainedCells(before, table.goTo(moves).cells(), ply.seat));
}

export function sightOf(table: Table): Sight {
  const { info, engine, plies } = table;
  const read = (isWanted: (variable: VariableInfo) => boolean, holder: number): Reading[] =>
    info.variables.flatMap((variable, index) =>
      variable.isShown && isWanted(variable)
        ? { label: labelOf(variable.name), value: engine.valueText(index, holder) }
        : [],
    );
  const noteOn = (cell: number): string =>
    read(({ per }) => per === "cell" && !info.puzzle, cell)
      .flatMap(({ value }) => (BLANKS.includes(value) ? [] : value === "true" ? "•" : value))
      .join(" ");
  const filled = info.puzzle ? plies : [];
  return {
    cells: table.cells(),
    notes: new Map(info.board.cells.map((_, cell) => [cell, noteOn(cell)])),
    fillers: new Map(filled.flatMap(({ text, seat }) => cellsNamedIn(text, info).map((cell) => [cell, seat] as const))),
    dice: read(isDice, 0).flatMap(({ value }) => value.split(" ").filter((face) => !BLANKS.includes(face))),
    readings: read((variable) => variable.per === "game" && !isDice(variable), 0),
    seatReadings: info.players.map((_, seat) => read(({ per }) => per === "player", seat)),
  };
}

/** The game's readings, and then each seat's under its name. */
export function allReadings({ readings, seatReadings }: Sight, { players }: GameInfo): Reading[] {
  const named = seatReadings.flatMap((own, seat) =>
    own.map(({ label, value }) => ({ label: players.length > 1 ? `${players[seat]} · ${label}` : label, value })),
  );
  return [...readings, ...named];
}

/** The sight after the first steps of a move, or undefined if the engine cannot show it. */
export function sightAfter(table: Table, steps: readonly string[]): Sight | undefined {
  if (steps.length === 0) return sightOf(table);
  return table.guarded(() => {
    if (!table.engine.preview?.(steps.join(", "))) return undefined;
    const sight = sightOf(table);
    table.engine.undo();
    return sight;
  });
}

/** Whether the board must be turned for a seat's pieces to start near its player. */
export function isFarSide(info: GameInfo, start: readonly CellContent[], seat: number): boolean {
  const { cells, sizes } = info.board;
  if (lookOf(info) === "track") return seat === 1;
  const heights = cells.flatMap(({ y, isBeside }, cell) => (start[cell]?.owner === seat && !isBeside ? y : []));
  return heights.length > 0 && heights.every((y) => y > ((sizes[1] ?? 1) + 1) / 2);
}
