// The shapes of boards. Each is given what stands on every cell.
import type { BoardInfo, CellInfo } from "../../game-info.js";
import { Canvas, type Mark, widthOf } from "./canvas.js";

export interface Spot extends CellInfo {
  readonly cell: number;
  /** Nothing on an empty cell. */
  readonly mark?: Mark;
  readonly count: number;
}

const PAGE_WIDTH = 80;
const TALLEST_STACK = 5;
/** A longer track is folded in two. */
const LONGEST_ROW = 12;

export const shown = ({ mark, count }: Spot): Mark =>
  mark ? { ...mark, text: count > 1 ? `${count}${mark.text}` : mark.text } : { text: "." };

export const widest = (texts: readonly string[]): number =>
  texts.reduce((most, text) => Math.max(most, widthOf(text)), 1);

/** Layers stand side by side, each under the ending of its cells' names. */
export function drawGrid({ sizes, columnLabels, rowLabels }: BoardInfo, spots: readonly Spot[]): string[] {
  const [width = 1, height = 1] = sizes;
  const canvas = new Canvas();
  const step = widest([...columnLabels, ...spots.map((spot) => shown(spot).text)]) + 1;
  const layerWidth = widest(rowLabels) + width * step + 3;
  const abreast = Math.max(1, Math.min(sizes[2] ?? 1, Math.floor(PAGE_WIDTH / layerWidth)));
  const labelled = new Set<number>();
  for (const spot of spots) {
    const [left, bottom] = [(spot.layer % abreast) * layerWidth, Math.floor(spot.layer / abreast) * (height + 3)];
    canvas.writeUpTo(left + spot.x * step, bottom - spot.y, shown(spot));
    if (labelled.has(spot.layer)) continue;
    labelled.add(spot.layer);
    for (const [row, label] of rowLabels.entries()) canvas.writeUpTo(left, bottom - row - 1, label);
    for (const [column, label] of columnLabels.entries()) canvas.writeUpTo(left + (column + 1) * step, bottom, label);
    if (sizes.length > 2) canvas.write(left + 2, bottom - height - 1, /(_\d+)+$/.exec(spot.name)?.[0] ?? "");
  }
  return canvas.toLines();
}

/** A row's label stands before its first cell, and a column's where its next cell down would be. */
export function drawHexagons({ columnLabels, rowLabels }: BoardInfo, spots: readonly Spot[]): string[] {
  const canvas = new Canvas();
  const half = widest([...columnLabels, ...spots.map((spot) => shown(spot).text)]) + 1;
  for (const spot of spots) canvas.writeAround(2 * half * spot.x, -spot.y, shown(spot));
  for (const [row, label] of rowLabels.entries()) {
    const first = spots.find(({ y }) => y === row + 1);
    if (first) canvas.writeUpTo(2 * half * first.x - half - 1, -first.y, label);
  }
  for (const label of columnLabels) {
    const last = spots.findLast(({ name, y }) => name === label + rowLabels[y - 1]);
    if (last) canvas.writeAround(2 * half * last.x + half, 1 - last.y, label);
  }
  return canvas.toLines();
}

/** A line of stacks. A long one runs from the bottom right to the left, and back along the top. */
export function drawTrack({ columnLabels }: BoardInfo, spots: readonly Spot[]): string[] {
  const canvas = new Canvas();
  const step = widest([...columnLabels, ...spots.map((spot) => shown(spot).text)]) + 1;
  const turn = columnLabels.length > LONGEST_ROW ? Math.ceil(columnLabels.length / 2) : undefined;
  for (const spot of spots) {
    const isAbove = turn !== undefined && spot.x > turn;
    const column = step * (turn === undefined ? spot.x : isAbove ? spot.x - turn : turn + 1 - spot.x);
    const lineOf = (level: number): number => (isAbove ? level - 2 * TALLEST_STACK - 2 : -level);
    canvas.writeUpTo(column, lineOf(0), spot.name);
    canvas.writeUpTo(column, lineOf(1), ".");
    for (let level = 1; spot.mark && level <= Math.min(spot.count, TALLEST_STACK); level++)
      canvas.writeUpTo(column, lineOf(level), level === TALLEST_STACK && spot.count > level ? shown(spot) : spot.mark);
  }
  return canvas.toLines();
}

/** Each cell shows its name, after what stands on it. Coordinates keep their order, but not their distances. */
export function drawGraph({ links }: BoardInfo, spots: readonly Spot[]): string[] {
  const canvas = new Canvas();
  const ranks = (axis: "x" | "y"): number[] => [...new Set(spots.map((spot) => spot[axis]))].sort((a, b) => a - b);
  const [xs, ys] = [ranks("x"), ranks("y")];
  const step = widest(spots.map(({ name }) => name)) + widest(spots.map((spot) => shown(spot).text)) + 4;
  const places = new Map(spots.map(({ cell, x, y }) => [cell, [step * xs.indexOf(x), -2 * ys.indexOf(y)] as const]));
  for (const [a, b] of links) {
    const [from, to] = [places.get(a), places.get(b)];
    if (!from || !to) continue;
    const [across, down] = [to[0] - from[0], to[1] - from[1]];
    const stroke = down === 0 ? "─" : across === 0 ? "│" : across * down > 0 ? "╲" : "╱";
    const length = Math.abs(down || across);
    for (let done = 1; done < length; done++)
      canvas.write(from[0] + Math.round((across * done) / length), from[1] + (down * done) / length, stroke);
  }
  for (const spot of spots) {
    const [column, line] = places.get(spot.cell) as readonly [number, number];
    const mark = shown(spot);
    canvas.write(column, line, mark);
    canvas.write(column + widthOf(mark.text), line, ` ${spot.name} `);
    canvas.write(column - 1, line, " ");
  }
  return canvas.toLines();
}
