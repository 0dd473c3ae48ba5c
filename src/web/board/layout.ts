// Where everything of a board lies. A cell is about 100 across, and y goes down.
import { svg } from "../dom.js";

export const CELL = 100;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Where a cell's piece stands, or the first of its stack. */
export interface Place extends Point {
  /** The path around the cell, which is what a click hits. */
  readonly outline: string;
  /** Set where a stack is laid out in a line: 1 downwards, -1 upwards. */
  readonly stacks?: 1 | -1;
}

export type Look = "paper" | "puzzle" | "chequered" | "felt" | "rack" | "crossings" | "hexagons" | "graph" | "track";

export interface Layout {
  readonly look: Look;
  readonly width: number;
  readonly height: number;
  /** By cell. Those that lie beside the board may be left out. */
  readonly places: (Place | undefined)[];
  readonly backdrop: SVGElement[];
  /** The middle of a free patch for dice. */
  readonly dice?: Point;
}

export const rectanglePath = (left: number, top: number, width: number, height: number): string =>
  `M${left} ${top}h${width}v${height}h${-width}z`;

export function squareAt({ x, y }: Point): Place {
  return { x, y, outline: rectanglePath(x - CELL / 2, y - CELL / 2, CELL, CELL) };
}

/** A square with round corners, and a gap around it. */
export function tileAt({ x, y }: Point): Place {
  return { x, y, outline: `M${x - 38} ${y - 47}h76q9 0 9 9v76q0 9-9 9h-76q-9 0-9-9v-76q0-9 9-9z` };
}

export function circleAt({ x, y }: Point, radius: number): Place {
  const half = (toward: number): string => `a${radius} ${radius} 0 1 0 ${2 * radius * toward} 0`;
  return { x, y, outline: `M${x - radius} ${y}${half(1)}${half(-1)}z` };
}

export function label(text: string, x: number, y: number, size: number): SVGElement {
  return svg("text", { class: "label", x, y: y + size * 0.35, "font-size": size }, text);
}

export const frame = (width: number, height: number): SVGElement =>
  svg("rect", { class: "frame", width, height, rx: Math.max(width, height) / 55 });

/** The least and the greatest. */
export function rangeOf(values: readonly number[]): [number, number] {
  return [
    values.reduce((a, b) => Math.min(a, b), values[0] ?? 0),
    values.reduce((a, b) => Math.max(a, b), values[0] ?? 0),
  ];
}
