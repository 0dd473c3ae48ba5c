// A diagram with all its coordinates.
import { boundsOf, grown, largest, moved, type Point, type Rectangle } from "../geometry.js";
import type { Box, Line } from "../graph.js";

export interface Route {
  readonly kind: Line["kind"];
  /** Absent for a branch, which has no marks at its ends. */
  readonly line?: Line;
  /** From the line's `from` to its `to`. */
  readonly corners: readonly Point[];
}

export interface Role {
  readonly kind: Line["kind"];
  readonly lines: readonly string[];
  readonly place: Rectangle;
  readonly alignment: "start" | "end";
}

export interface Picture {
  readonly boxes: { readonly box: Box; readonly place: Rectangle }[];
  readonly frames: { readonly caption: string; readonly place: Rectangle }[];
  readonly routes: Route[];
  readonly roles: Role[];
}

/** Rectangles that together cover all that is drawn. */
export function shapesOf({ boxes, frames, roles, routes }: Picture): Rectangle[] {
  return [
    ...[...boxes, ...frames, ...roles].map(({ place }) => place),
    ...routes.flatMap(({ corners }) => corners.slice(1).map((corner, at) => boundsOf([corners[at] as Point, corner]))),
  ];
}

const SPACE = 24;
const STRIP = 8;

/** Puts pictures that no line joins together, the largest first, each as high up as there is room below the others. */
export function packed(pictures: readonly Picture[]): Picture {
  const parts = pictures
    .map((picture) => ({ picture, bounds: boundsOf(shapesOf(picture)) }))
    .sort((a, b) => b.bounds.height - a.bounds.height);
  const area = parts.reduce((sum, { bounds }) => sum + (bounds.width + SPACE) * (bounds.height + SPACE), 0);
  const width = largest([Math.sqrt(area), ...parts.map(({ bounds }) => bounds.width)]);
  // How far down each upright strip of the page is taken.
  const floor = new Array<number>(Math.ceil(width / STRIP) + 1).fill(0);
  const all: Picture = { boxes: [], frames: [], routes: [], roles: [] };
  for (const { picture, bounds } of parts) {
    const strips = Math.ceil(bounds.width / STRIP);
    const depths = Array.from({ length: floor.length - strips }, (_, at) => largest(floor.slice(at, at + strips + 1)));
    const depth = Math.min(...depths);
    const by = { x: depths.indexOf(depth) * STRIP - bounds.x, y: depth - bounds.y };
    for (const shape of shapesOf(picture)) {
      const { x, y, width: breadth, height } = grown(moved(shape, by), SPACE);
      for (let at = Math.max(0, Math.ceil(x / STRIP)); at < Math.min(floor.length, (x + breadth) / STRIP); at++)
        floor[at] = Math.max(floor[at] as number, y + height);
    }
    const placed = <Part extends { place: Rectangle }>(part: Part): Part => ({ ...part, place: moved(part.place, by) });
    all.boxes.push(...picture.boxes.map(placed));
    all.frames.push(...picture.frames.map(placed));
    all.roles.push(...picture.roles.map(placed));
    all.routes.push(
      ...picture.routes.map((route) => ({ ...route, corners: route.corners.map((corner) => moved(corner, by)) })),
    );
  }
  return all;
}
