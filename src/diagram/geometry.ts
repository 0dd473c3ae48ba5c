export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The point is its top left corner. */
export interface Rectangle extends Point, Size {}

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The point that lies `length` from `start` on the way to `goal`. */
export function towards(start: Point, goal: Point, length: number): Point {
  const share = length / (distance(start, goal) || 1);
  return { x: start.x + (goal.x - start.x) * share, y: start.y + (goal.y - start.y) * share };
}

export function moved<Shape extends Point>(shape: Shape, by: Point): Shape {
  return { ...shape, x: shape.x + by.x, y: shape.y + by.y };
}

export function grown({ x, y, width, height }: Rectangle, margin: number): Rectangle {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** `Math.max` for lists that are too long to spread; 0 for an empty one. */
export function largest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, value), values[0] ?? 0);
}

export function boundsOf(shapes: readonly (Point & Partial<Size>)[]): Rectangle {
  const [x, y] = [-largest(shapes.map((shape) => -shape.x)), -largest(shapes.map((shape) => -shape.y))];
  const right = largest(shapes.map((shape) => shape.x + (shape.width ?? 0)));
  const bottom = largest(shapes.map((shape) => shape.y + (shape.height ?? 0)));
  return { x, y, width: right - x, height: bottom - y };
}
