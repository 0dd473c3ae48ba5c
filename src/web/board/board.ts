import type { GameInfo } from "../../games/game-info.js";
import { fill, svg } from "../dom.js";
import type { CellContent } from "../shared/protocol.js";
import { layoutOf } from "./choose-layout.js";
import type { Layout, Look, Place, Point } from "./layout.js";
import { drawCount, drawDie, drawPiece, INK, inkOf, lettering } from "./pieces.js";
import { drawPuzzleMarks } from "./puzzle-marks.js";
import { STACK_STEP, TALLEST_STACK } from "./track-layout.js";

const SLIDE_MILLISECONDS = 180;
const MOST_PLAIN_HINTS = 16;
const START_DOTS: Partial<Record<Look, number>> = { paper: 5, graph: 16 };
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export interface Scene {
  readonly cells: readonly CellContent[];
  /** The cells that can be clicked next. */
  readonly offered?: ReadonlySet<number>;
  /** Those that have been clicked for this move. */
  readonly picked?: ReadonlySet<number>;
  /** Those of the last move. */
  readonly recent?: ReadonlySet<number>;
  /** In a puzzle, the seat that filled each cell that is no clue. */
  readonly fillers?: ReadonlyMap<number, number>;
  /** Small print for a cell, such as its variables. */
  readonly notes?: ReadonlyMap<number, string>;
  readonly dice?: readonly string[];
}

const placed = ({ x, y }: Point, ...shapes: SVGElement[]) => svg("g", { transform: `translate(${x} ${y})` }, shapes);
const isSamePiece = (a?: CellContent, b?: CellContent): boolean => a?.kind === b?.kind && a?.owner === b?.owner;

/** A drawn board. With `onPick`, its cells answer to clicks and keys. */
export class Board {
  readonly element: SVGSVGElement;
  readonly layout: Layout;
  readonly #places: readonly Place[];
  readonly #lights = svg("g");
  readonly #pieces = svg("g");
  readonly #hints = svg("g");
  readonly #targets: SVGElement[] = [];
  #shown: readonly CellContent[] = [];
  #current = 0;

  constructor(
    readonly info: GameInfo,
    { isTurned = false, onPick }: { isTurned?: boolean; onPick?: (cell: number) => void } = {},
  ) {
    this.layout = layoutOf(info, isTurned);
    const { look, width, height, backdrop } = this.layout;
    this.#places = this.layout.places as Place[];
    if (onPick) this.#targets = this.#places.map((place, cell) => this.#target(place, cell, onPick));
    this.element = svg(
      "svg",
      {
        class: `board ${look}`,
        viewBox: `0 0 ${width} ${height}`,
        role: onPick ? "group" : "img",
        "aria-label": "Board",
      },
      svg(
        "g",
        { "aria-hidden": "true" },
        backdrop,
        this.#lights,
        drawPuzzleMarks(info, this.#places),
        this.#pieces,
        this.#hints,
      ),
      this.#targets,
    );
  }

  /** The cell that the keyboard is on. */
  get current(): number {
    return this.#current;
  }

  focus(): void {
    this.#targets[this.#current]?.focus({ preventScroll: true });
  }

  show(scene: Scene): void {
    const { cells, offered = new Set(), picked = new Set(), recent = new Set(), dice = [] } = scene;
    const lights = (which: ReadonlySet<number>, name: string) =>
      [...which].map((cell) => this.#light(cell, cells[cell] as CellContent, name));
    fill(this.#lights, lights(recent, "recent"), lights(picked, "picked"));
    const middle = this.layout.dice;
    fill(
      this.#pieces,
      cells.map((_, cell) => this.#content(cell, scene)),
      middle &&
        dice.map((value, index) =>
          placed({ x: middle.x + (index - (dice.length - 1) / 2) * 100, y: middle.y }, drawDie(value)),
        ),
    );
    // Where every free cell of a large board is offered, marks would only clutter it.
    const isAllOpen =
      offered.size > MOST_PLAIN_HINTS && cells.every(({ kind }, cell) => kind >= 0 || offered.has(cell));
    const hints = this.info.puzzle || isAllOpen ? [] : [...offered];
    fill(
      this.#hints,
      hints.map((cell) => this.#hint(cell, cells[cell] as CellContent, picked.size > 0, !!scene.notes?.get(cell))),
    );
    this.#targets.forEach((target, cell) => {
      target.classList.toggle("offered", offered.has(cell));
      target.setAttribute("aria-label", this.#describe(cell, cells[cell] as CellContent, offered.has(cell)));
    });
    this.#shown = cells;
  }

  #light(cell: number, { count }: CellContent, name: string): SVGElement {
    const { outline, stacks } = this.#places[cell] as Place;
    const { x: cx, y: cy } = this.#spot(cell, count - 1);
    const isRound = stacks || ["crossings", "rack", "graph"].includes(this.layout.look);
    const shape = isRound ? svg("circle", { cx, cy, r: 48 }) : svg("path", { d: outline });
    shape.setAttribute("class", `light ${name}`);
    return shape;
  }

  /** Where the piece at a height, from 0, of a cell's stack lies. */
  #spot(cell: number, height: number): Point {
    const { x, y, stacks = 0 } = this.#places[cell] as Place;
    return { x, y: y + stacks * STACK_STEP * Math.max(0, Math.min(height, TALLEST_STACK - 1)) };
  }

  #content(cell: number, { cells, fillers, notes }: Scene): SVGElement[] {
    const { info } = this;
    const { kind, owner, count, fill: value } = cells[cell] as CellContent;
    const place = this.#places[cell] as Place;
    const note = notes?.get(cell);
    const print = note ? [svg("text", { class: "note", x: place.x - 44, y: place.y - 26 }, note)] : [];
    if (info.puzzle && value >= 0) {
      const { symbols } = info.puzzle;
      const seat = fillers?.get(cell);
      const ink = seat === undefined ? INK : inkOf(info, seat);
      return [placed(place, lettering(symbols[value] ?? "", ink, 58, symbols.at(-1))), ...print];
    }
    if (kind < 0) return note && !info.puzzle ? [placed(place, lettering(note, INK, 50))] : print;
    const drawn = place.stacks ? Math.min(count, TALLEST_STACK) : 1;
    const pieces = Array.from({ length: drawn }, () => drawPiece(info, kind, owner, this.layout.look === "paper"));
    if (pieces.length > 0) this.#slideIn(pieces.at(-1) as SVGElement, cell, cells);
    const top = this.#spot(cell, count - 1);
    const corner = place.stacks ? 0 : 28;
    const badge = count > drawn ? [drawCount(count, top.x + corner, top.y + corner)] : [];
    return [...pieces.map((piece, height) => placed(this.#spot(cell, height), piece)), ...badge, ...print];
  }

  /** A piece that has arrived comes from the nearest cell that has lost one like it. */
  #slideIn(piece: SVGElement, cell: number, cells: readonly CellContent[]): void {
    const now = cells[cell] as CellContent;
    const countIn = (all: readonly CellContent[], at: number) =>
      isSamePiece(all[at], now) ? (all[at]?.count ?? 0) : 0;
    if (this.#shown.length === 0 || countIn(this.#shown, cell) >= now.count) return;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const to = this.#spot(cell, now.count - 1);
    const [from] = cells
      .flatMap((_, at) => (countIn(cells, at) < countIn(this.#shown, at) ? this.#spot(at, countIn(cells, at)) : []))
      .sort((a, b) => Math.hypot(a.x - to.x, a.y - to.y) - Math.hypot(b.x - to.x, b.y - to.y));
    const transform = from ? `translate(${from.x - to.x}px, ${from.y - to.y}px)` : "scale(0.6)";
    piece.animate([{ transform }, { transform: "none" }], { duration: SLIDE_MILLISECONDS, easing: "ease-out" });
  }

  #hint(cell: number, { kind, owner, count }: CellContent, isGoal: boolean, hasNote: boolean): SVGElement {
    const hasRoom = this.#places[cell]?.stacks && isGoal && count < TALLEST_STACK;
    const { x: cx, y: cy } = this.#spot(cell, hasRoom ? count : count - 1);
    const isFree = (kind < 0 && owner < 0 && !hasNote) || hasRoom;
    return svg("circle", {
      class: `hint ${isFree ? "dot" : "ring"} ${isGoal ? "goal" : "start"}`,
      cx,
      cy,
      r: isFree ? (isGoal ? 16 : (START_DOTS[this.layout.look] ?? 10)) : 45,
    });
  }

  #describe(cell: number, { kind, owner, count, fill: value }: CellContent, isOffered: boolean): string {
    const { board, players, kinds, puzzle } = this.info;
    const piece =
      kind < 0 ? "empty" : [count > 1 && count, players[owner], kinds[kind]?.name].filter(Boolean).join(" ");
    return `${board.cells[cell]?.name}, ${puzzle?.symbols[value] ?? piece}${isOffered ? ", playable" : ""}`;
  }

  #target({ outline }: Place, cell: number, onPick: (cell: number) => void): SVGElement {
    const pick = (): void => {
      this.#moveTo(cell);
      onPick(cell);
    };
    const onkeydown = (event: KeyboardEvent): void => {
      const toward = ARROWS[event.key];
      if (toward) this.#moveTo(this.#neighbour(cell, toward));
      else if (event.key === "Enter" || event.key === " ") pick();
      else return;
      event.preventDefault();
    };
    const name = this.info.board.cells[cell]?.name;
    const tabindex = cell === 0 ? 0 : -1;
    return svg("path", {
      class: "target",
      d: outline,
      role: "button",
      tabindex,
      "data-cell": name,
      onclick: pick,
      onkeydown,
    });
  }

  #moveTo(cell: number): void {
    this.#targets[this.#current]?.setAttribute("tabindex", "-1");
    this.#targets[cell]?.setAttribute("tabindex", "0");
    this.#current = cell;
    this.focus();
  }

  /** The nearest cell in a direction, where straying from the line counts for more than distance along it. */
  #neighbour(cell: number, toward: Point): number {
    const from = this.#places[cell] as Place;
    const costs = this.#places.map(({ x, y }) => {
      const along = (x - from.x) * toward.x + (y - from.y) * toward.y;
      const aside = Math.abs((x - from.x) * toward.y - (y - from.y) * toward.x);
      return along > 1 ? along + 3 * aside : Number.POSITIVE_INFINITY;
    });
    const least = costs.reduce((a, b) => Math.min(a, b));
    return Number.isFinite(least) ? costs.indexOf(least) : cell;
  }
}
