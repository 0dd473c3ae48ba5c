// A puzzle on a flat grid, as a newspaper prints it: with its cages, its signs and the totals of its runs.
import type { GameInfo } from "../../game-info.js";
import { type Marks, marksOf } from "../marks.js";
import { type Spot, shown, widest } from "./boards.js";
import { Canvas } from "./canvas.js";

/** By the walls that meet: 1 up, 2 down, 4 left, 8 right. */
const CORNERS = " │││─┘┐┤─└┌├─┴┬┼";

/** In a crossword, totals stand before their runs, as `down\across`. Else they are listed. */
function placeTotals({ sums, isCrossword }: Marks, spots: readonly Spot[]) {
  const totals = new Map<string, { x: number; y: number; down?: number; across?: number }>();
  const listed: string[] = [];
  for (const { cells, total } of sums) {
    const run = spots.filter(({ cell }) => cells.includes(cell));
    const [first] = run;
    if (!first) continue;
    const isAcross = run.every(({ y }) => y === first.y);
    const [x, y] = isAcross ? [first.x - 1, first.y] : [first.x, first.y + 1];
    if (isCrossword)
      totals.set(`${x} ${y}`, { ...totals.get(`${x} ${y}`), x, y, [isAcross ? "across" : "down"]: total });
    else listed.push(`${run.map(({ name }) => name).join(" + ")} = ${total}`);
  }
  return { totals: [...totals.values()], listed };
}

export function drawPuzzle(info: GameInfo, spots: readonly Spot[]): string[] {
  const { columnLabels, rowLabels, sizes } = info.board;
  const [width = 1, height = 1] = sizes;
  const marks = marksOf(info);
  const { cages, signs } = marks;
  const { totals, listed } = placeTotals(marks, spots);
  const cellAt = new Map(spots.map(({ x, y, cell }) => [`${x} ${y}`, cell]));
  // Each cell is in the first cage that holds it. Without cages, only the outline is drawn.
  const areaAt = (x: number, y: number): number | undefined => {
    const cell = cellAt.get(`${x} ${y}`);
    return cell === undefined ? undefined : totals.length > 0 ? cell : cages.findIndex((cage) => cage.includes(cell));
  };
  const hasWallLeft = (x: number, y: number): boolean => areaAt(x - 1, y) !== areaAt(x, y);
  const hasWallAbove = (x: number, y: number): boolean => areaAt(x, y + 1) !== areaAt(x, y);
  const size = totals.length > 0 ? 3 : widest([...columnLabels, ...(info.puzzle?.symbols ?? [])]);
  // The column of each cell's last character, and its line. Where all walls run right across, only they get room.
  const [columns, lines] = [[0], Array<number>(height + 2).fill(0)];
  const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index + 1);
  const isFullLeft = (x: number): boolean => upTo(height).every((y) => hasWallLeft(x, y) === hasWallLeft(x, 1));
  const isFullAbove = (y: number): boolean => upTo(width).every((x) => hasWallAbove(x, y) === hasWallAbove(1, y));
  const isSpacious = signs.length > 0 || !upTo(width).every(isFullLeft) || !upTo(height).every(isFullAbove);
  const hasGapLeft = (x: number): boolean => isSpacious || hasWallLeft(x, 1);
  const hasGapAbove = (y: number): boolean => isSpacious || hasWallAbove(1, y);
  const column = (x: number): number => columns[x] as number;
  const line = (y: number): number => lines[y] as number;
  for (const x of upTo(width + 1)) columns[x] = column(x - 1) + size + (hasGapLeft(x) ? 3 : 1);
  for (let y = height; y >= 0; y--) lines[y] = line(y + 1) + (hasGapAbove(y) ? 2 : 1);

  const canvas = new Canvas();
  const middle = (x: number): number => column(x) - (totals.length > 0 ? 1 : 0);
  for (const x of upTo(width + 1)) {
    for (let y = 0; y <= height; y++) {
      const wall = column(x - 1) + 2;
      const meeting = [hasWallLeft(x, y + 1), hasWallLeft(x, y), hasWallAbove(x - 1, y), hasWallAbove(x, y)];
      const corner = meeting.reduce((sum, has, bit) => sum + (Number(has) << bit), 0);
      if (meeting[1]) canvas.write(wall, line(y), "│");
      if (meeting[3]) canvas.write(wall, line(y) - 1, "─".repeat(column(x) - column(x - 1)));
      if (corner !== 0 && hasGapAbove(y)) canvas.write(wall, line(y) - 1, CORNERS.charAt(corner));
    }
  }
  for (const spot of spots) canvas.writeUpTo(middle(spot.x), line(spot.y), shown(spot));
  for (const { lesser, greater } of signs) {
    const [a, b] = [info.board.cells[lesser], info.board.cells[greater]];
    if (a && b && a.y === b.y) canvas.write(column(Math.min(a.x, b.x)) + 2, line(a.y), a.x < b.x ? "<" : ">");
    else if (a && b) canvas.write(middle(a.x), line(Math.min(a.y, b.y)) - 1, a.y > b.y ? "^" : "v");
  }
  for (const { x, y, down = "", across = "" } of totals) {
    canvas.writeUpTo(middle(x) - 1, line(y), String(down));
    canvas.write(middle(x), line(y), `\\${across}`);
  }
  for (const [row, label] of rowLabels.entries()) canvas.writeUpTo(totals.length > 0 ? -4 : 0, line(row + 1), label);
  for (const [index, label] of columnLabels.entries()) canvas.writeUpTo(middle(index + 1), line(0), label);
  return [...canvas.toLines(), ...listed];
}
