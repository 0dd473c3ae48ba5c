import { count, quote } from "../../../diagnostics/index.js";
import type { BoardInfo, CellInfo } from "../../game-info.js";
import { MAX_CELLS, MAX_DIMENSIONS } from "../limits.js";
import { Misuse } from "../misuse.js";

/** Whole numbers from 1: to the right, upwards, then through the layers. On hexagons, up is towards the north-west. */
export type Point = readonly number[];

export interface Site extends CellInfo {
  /** Absent for a cell that is no part of the shape. */
  readonly point?: Point;
}

export interface Shape {
  readonly kind: BoardInfo["shape"];
  readonly sizes: readonly number[];
  /** Of a hexagon of hexagons: the cells along one side. */
  readonly side?: number;
}

export interface Labels {
  readonly columns: readonly string[];
  readonly rows: readonly string[];
}

/** a to z, then aa. */
function letters(index: number): string {
  return (index >= 26 ? letters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(97 + (index % 26));
}

export function checkShape({ sizes }: Shape): void {
  if (sizes.length < 1 || sizes.length > MAX_DIMENSIONS)
    throw new Misuse(
      `A board has 1 to ${MAX_DIMENSIONS} dimensions, but this has ${sizes.length}.`,
      undefined,
      "too-large",
    );
  if (sizes.some((size) => size < 1)) throw new Misuse(`The board would be ${sizes.join(" by ")}, with no cell.`);
  const cells = sizes.reduce((product, size) => product * size, 1);
  if (cells > MAX_CELLS) {
    const message = `A board may have ${count(MAX_CELLS, "cell")}, but ${sizes.join(" by ")} makes ${count(cells, "cell")}.`;
    throw new Misuse(message, undefined, "too-large");
  }
}

export function labelsOf({ kind, sizes: [width = 0, height] }: Shape, given: Labels): Labels {
  const complete = (labels: readonly string[], length: number, what: string, fallback: (index: number) => string) => {
    if (labels.length > 0 && labels.length !== length)
      throw new Misuse(`The board has ${count(length, what)}, but ${count(labels.length, "label")} for them.`);
    return Array.from({ length }, (_, index) => labels[index] ?? fallback(index));
  };
  const numbered = (index: number): string => String(index + 1);
  if (kind === "graph") return { columns: [], rows: [] };
  if (height === undefined) return { columns: complete(given.columns, width, "column", numbered), rows: [] };
  return {
    columns: complete(given.columns, width, "column", letters),
    rows: complete(given.rows, height, "row", numbered),
  };
}

/** The cells of a shape, in reading order. */
export function sitesOf({ kind, sizes, side }: Shape, labels: Labels): Site[] {
  if (kind === "graph") return [];
  const [width = 1, height = 1, ...depths] = sizes;
  let layers: number[][] = [[]];
  for (const depth of depths)
    layers = Array.from({ length: depth }, (_, z) => layers.map((inner) => [...inner, z + 1])).flat();
  const sites: Site[] = [];
  for (const [layer, further] of layers.entries()) {
    for (let y = height; y >= 1; y--) {
      for (let x = 1; x <= width; x++) {
        if (side && Math.abs(x - y) >= side) continue;
        const name = [`${labels.columns[x - 1]}${labels.rows[y - 1] ?? ""}`, ...further].join("_");
        const drawnX = kind === "hex" ? x + ((side ?? height) - y) / 2 : x;
        sites.push({ name, x: drawnX, y, layer, isBeside: false, point: [x, y, ...further] });
      }
    }
  }
  return sites;
}

/** The cells of a game, numbered from 1. */
export class Board {
  readonly #byName = new Map<string, number>();
  readonly #byPoint = new Map<string, number>();

  constructor(
    readonly shape: Shape,
    readonly labels: Labels,
    readonly sites: readonly Site[],
  ) {
    for (const [index, { name, point }] of sites.entries()) {
      if (this.#byName.has(name)) throw new Misuse(`Two cells have the name ${quote(name)}.`);
      this.#byName.set(name, index + 1);
      if (point) this.#byPoint.set(point.join(), index + 1);
    }
  }

  get cells(): number[] {
    return this.sites.map((_, index) => index + 1);
  }

  get dimensions(): number {
    return Math.max(2, this.shape.sizes.length);
  }

  named(name: string): number | undefined {
    return this.#byName.get(name);
  }

  /** Zero off the board. */
  at(point: Point): number {
    return this.#byPoint.get(point.join()) ?? 0;
  }

  pointOf(cell: number): Point | undefined {
    return this.sites[cell - 1]?.point;
  }

  shifted(cell: number, offset: Point): number {
    const point = this.pointOf(cell);
    return point ? this.at(point.map((coordinate, axis) => coordinate + (offset[axis] ?? 0))) : 0;
  }

  /** The cells, without those beside the board, that agree on `keyOf`; in reading order. */
  groups(keyOf: (site: Site & { point: Point }) => string): number[][] {
    const groups = new Map<string, number[]>();
    for (const [index, site] of this.sites.entries()) {
      const key = site.point && keyOf({ ...site, point: site.point });
      if (key !== undefined) groups.get(key)?.push(index + 1) ?? groups.set(key, [index + 1]);
    }
    return [...groups.values()];
  }

  /** The top one first, each from the left. */
  rows(): number[][] {
    return this.#ordered(
      this.groups(({ y, layer }) => `${layer} ${y}`),
      ({ layer, y }) => layer * MAX_CELLS - y,
      ({ x }) => x,
    );
  }

  /** The left one first, each from the top. */
  columns(): number[][] {
    const columns = this.groups(({ point, layer }) => `${layer} ${point[0]}`);
    return this.#ordered(
      columns,
      ({ layer, point }) => layer * MAX_CELLS + (point?.[0] ?? 0),
      ({ y }) => -y,
    );
  }

  #ordered(groups: number[][], among: (site: Site) => number, within: (site: Site) => number): number[][] {
    const site = (cell = 0): Site => this.sites[cell - 1] as Site;
    for (const group of groups) group.sort((a, b) => within(site(a)) - within(site(b)));
    return groups.sort((a, b) => among(site(a[0])) - among(site(b[0])));
  }
}
