import { quote } from "../../../diagnostics/index.js";
import { Misuse } from "../misuse.js";
import type { Board, Point } from "./board.js";

const GRID_COMPASS: Readonly<Record<string, Point>> = {
  north: [0, 1],
  east: [1, 0],
  south: [0, -1],
  west: [-1, 0],
  northEast: [1, 1],
  southEast: [1, -1],
  southWest: [-1, -1],
  northWest: [-1, 1],
};

const HEX_COMPASS: Readonly<Record<string, Point>> = {
  east: [1, 0],
  southEast: [0, -1],
  southWest: [-1, -1],
  west: [-1, 0],
  northWest: [0, 1],
  northEast: [1, 1],
};

const DEPTH_COMPASS: Readonly<Record<string, Point>> = { up: [0, 0, 1], down: [0, 0, -1] };

interface Direction {
  name: string | undefined;
  readonly offset?: Point;
  /** For each cell, the next one. Made on first use. */
  next?: number[];
  readonly isCyclic: boolean;
}

/** The one-to-one ways from cell to cell that a game uses, numbered from 1. Zero leads nowhere. */
export class Directions {
  readonly compass: ReadonlyMap<string, Point>;
  readonly #all: Direction[];
  readonly #numbers = new Map<string, number>();

  constructor(readonly board: Board) {
    const { kind, sizes } = board.shape;
    const compass = kind === "hex" ? HEX_COMPASS : kind === "grid" ? GRID_COMPASS : {};
    this.compass = new Map(Object.entries({ ...compass, ...(sizes.length > 2 && DEPTH_COMPASS) }));
    this.#all = [{ name: "none", next: [0, ...board.cells].fill(0), isCyclic: false }];
    for (const [name, offset] of this.compass) this.name(this.ofOffset(offset), name);
  }

  get count(): number {
    return this.#all.length;
  }

  /** Gives a direction its word in moves and positions, unless it has one. */
  name(direction: number, name: string): void {
    this.#get(direction).name ??= name;
  }

  nameOf(direction: number): string {
    const { name, offset } = this.#get(direction);
    return name ?? (offset ? `offset(${offset.join(";")})` : `direction${direction}`);
  }

  ofOffset(given: Point): number {
    const offset = Array.from({ length: this.board.dimensions }, (_, axis) => (given[axis] ?? 0) + 0);
    return this.#numbered(`by ${offset.join()}`, {
      name: undefined,
      offset,
      isCyclic: offset.every((step) => step === 0),
    });
  }

  /** The direction in which each cell of a run leads to the next. In a ring, the last leads to the first. */
  ofRuns(runs: readonly (readonly number[])[], isRing: boolean): number {
    const next = [0, ...this.board.cells].fill(0);
    const seen = new Set<number>();
    for (const run of runs) {
      for (const [place, cell] of run.entries()) {
        const name = this.board.sites[cell - 1]?.name ?? "nowhere";
        if (cell === 0 || seen.has(cell))
          throw new Misuse(
            `A direction passes each cell of the board at most once, but this has ${quote(name)}${cell ? " twice" : ""}.`,
          );
        seen.add(cell);
        next[cell] = run[place + 1] ?? (isRing ? (run[0] as number) : 0);
      }
    }
    return this.#ofTable(next, isRing);
  }

  next(direction: number): readonly number[] {
    const found = this.#get(direction);
    found.next ??= [0, ...this.board.cells.map((cell) => this.board.shifted(cell, found.offset ?? []))];
    return found.next;
  }

  reverse(direction: number): number {
    const { offset, isCyclic } = this.#get(direction);
    if (offset) return this.ofOffset(offset.map((step) => 0 - step));
    if (direction === 0) return 0;
    const previous = this.next(0).slice();
    for (const [cell, next] of this.next(direction).entries()) if (next) previous[next] = cell;
    return this.#ofTable(previous, isCyclic);
  }

  isCyclic(direction: number): boolean {
    return this.#get(direction).isCyclic;
  }

  /** The steps to neighbours. `axes` says along how many axes at once a step may go. */
  neighbours(axes: (count: number) => boolean): number[] {
    const { kind, sizes } = this.board.shape;
    if (kind === "hex") return axes(1) ? [...this.compass.values()].map((offset) => this.ofOffset(offset)) : [];
    let offsets: number[][] = [[]];
    for (const _ of sizes) offsets = offsets.flatMap((offset) => [1, 0, -1].map((step) => [...offset, step]));
    const moved = (offset: Point): number => offset.filter((step) => step !== 0).length;
    return offsets.filter((offset) => moved(offset) > 0 && axes(moved(offset))).map((offset) => this.ofOffset(offset));
  }

  /** One of each opposite pair. */
  axes(): number[] {
    const leadsOn = (direction: number): boolean => (this.#get(direction).offset?.find((step) => step !== 0) ?? 0) > 0;
    return this.neighbours(() => true).filter(leadsOn);
  }

  /** The pairs of cells that the game's own directions join. */
  links(): [number, number][] {
    const links = new Map<string, [number, number]>();
    for (const { next = [], offset } of this.#all) {
      for (const [from, to] of offset ? [] : next.entries()) {
        const pair: [number, number] = from < to ? [from, to] : [to, from];
        if (to) links.set(pair.join(), pair);
      }
    }
    return [...links.values()];
  }

  #get(direction: number): Direction {
    return this.#all[direction] as Direction;
  }

  #ofTable(next: number[], isCyclic: boolean): number {
    return this.#numbered(next.join(), { name: undefined, next, isCyclic });
  }

  #numbered(key: string, direction: Direction): number {
    if (!this.#numbers.has(key)) this.#numbers.set(key, this.#all.push(direction) - 1);
    return this.#numbers.get(key) as number;
  }
}
