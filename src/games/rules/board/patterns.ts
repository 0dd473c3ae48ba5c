// Groups of cells, and offsets, that follow from a board's shape.
import type { Board, Point } from "./board.js";
import type { Directions } from "./directions.js";

function orders(axes: readonly number[]): number[][] {
  if (axes.length <= 1) return [[...axes]];
  return axes.flatMap((first) => orders(axes.filter((axis) => axis !== first)).map((rest) => [first, ...rest]));
}

/** Every way to turn and mirror the board's lattice about its origin. */
export function symmetries(board: Board): ((point: Point) => Point)[] {
  if (board.shape.kind === "hex") {
    const turned = ([x = 0, y = 0]: Point, times: number): Point => (times ? turned([x - y, x], times - 1) : [x, y]);
    return [0, 1, 2, 3, 4, 5].flatMap((times) => [
      (point: Point) => turned(point, times),
      (point: Point) => turned(point.toReversed(), times),
    ]);
  }
  const axes = Array.from({ length: board.dimensions }, (_, axis) => axis);
  return orders(axes).flatMap((order) =>
    Array.from(
      { length: 1 << axes.length },
      (_, flips) => (point: Point) =>
        order.map((axis, place) => (flips & (1 << place) ? 0 - (point[axis] ?? 0) : (point[axis] ?? 0))),
    ),
  );
}

/** Every way to lay the points on the board: shifted, turned and mirrored. */
export function placements(board: Board, points: readonly Point[], checkSize: (size: number) => void): number[][] {
  const shapes = new Map<string, Point[]>();
  for (const symmetry of points.length > 0 ? symmetries(board) : []) {
    const image = points
      .map(symmetry)
      .sort((a, b) => a.reduce((order, step, axis) => order || step - (b[axis] ?? 0), 0));
    const offsets = image.map((point) => point.map((step, axis) => step - (image[0]?.[axis] ?? 0)));
    shapes.set(offsets.join(" "), offsets);
  }
  const found: number[][] = [];
  for (const offsets of shapes.values()) {
    for (const cell of board.cells) {
      const cells = offsets.map((offset) => board.shifted(cell, offset));
      if (!cells.includes(0)) checkSize(found.push(cells) * cells.length);
    }
  }
  return found;
}

/** Every straight run of `length` cells. */
export function lines(directions: Directions, length: number, checkSize: (size: number) => void): number[][] {
  const found: number[][] = [];
  for (const axis of length === 1 ? [0] : directions.axes()) {
    const next = directions.next(axis);
    for (const start of directions.board.cells) {
      const run: number[] = [];
      for (let cell = start; cell !== 0 && run.length < length; cell = next[cell] as number) run.push(cell);
      if (run.length === length) checkSize(found.push(run) * length);
    }
  }
  return found;
}

/** The board cut into rectangles, from its top left. */
export function blocks(board: Board, width: number, height: number): number[][] {
  const top = board.shape.sizes[1] ?? 1;
  return board.groups(
    ({ point: [x = 1, y = 1], layer }) => `${layer} ${Math.floor((top - y) / height)} ${Math.floor((x - 1) / width)}`,
  );
}
