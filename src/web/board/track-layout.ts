// A long row of stacks, folded in two as a backgammon board is.
import type { BoardInfo } from "../../games/game-info.js";
import { svg } from "../dom.js";
import { frame, type Layout, label, type Place, rectanglePath } from "./layout.js";

/** How far apart the pieces of a stack lie, and how many are drawn. */
export const STACK_STEP = 80;
export const TALLEST_STACK = 5;

const POINT = 88;
const BAR = 96;
const MARGIN = 52;
const POINT_LENGTH = STACK_STEP * TALLEST_STACK;
const FIELD_HEIGHT = 2 * POINT_LENGTH + 130;
const CELLS_ON_THE_BAR = 2;

/** The first cell is at the right of the lower half, or of the upper half if `isTurned`. */
export function trackLayout({ cells }: BoardInfo, isTurned: boolean): Layout {
  const half = Math.ceil(cells.filter(({ isBeside }) => !isBeside).length / 2);
  const leftPoints = Math.floor(half / 2);
  const [width, height] = [half * POINT + BAR + 2 * MARGIN, FIELD_HEIGHT + 2 * MARGIN];
  const barLeft = MARGIN + leftPoints * POINT;
  const rightWidth = (half - leftPoints) * POINT;
  const backdrop = [
    frame(width, height),
    svg("path", { class: "pane", d: rectanglePath(MARGIN, MARGIN, leftPoints * POINT, FIELD_HEIGHT) }),
    svg("path", { class: "pane", d: rectanglePath(barLeft + BAR, MARGIN, rightWidth, FIELD_HEIGHT) }),
  ];
  const beside = cells.filter(({ isBeside }) => isBeside);
  const column = (x: number, edge: number, stacks: 1 | -1): Place => ({
    x,
    y: edge + (stacks * STACK_STEP) / 2 + stacks * 2,
    stacks,
    outline: rectanglePath(x - POINT / 2, edge, POINT, stacks * POINT_LENGTH),
  });

  const places = cells.map((cell): Place | undefined => {
    if (cell.isBeside) {
      const stacks = (beside.indexOf(cell) === 0) === isTurned ? 1 : -1;
      return beside.length > CELLS_ON_THE_BAR ? undefined : column(barLeft + BAR / 2, height / 2 + stacks * 40, stacks);
    }
    const isOutward = cell.x <= half;
    const index = isOutward ? half - cell.x : cell.x - half - 1;
    const x = MARGIN + (index + 0.5) * POINT + (index >= leftPoints ? BAR : 0);
    const stacks = isOutward === isTurned ? 1 : -1;
    const edge = stacks === 1 ? MARGIN : height - MARGIN;
    const d = `M${x - POINT / 2} ${edge}h${POINT}l${-POINT / 2} ${stacks * (POINT_LENGTH - 20)}z`;
    backdrop.push(svg("path", { class: cell.x % 2 === 0 ? "cell dark" : "cell", d }));
    backdrop.push(label(cell.name, x, edge - (stacks * MARGIN) / 2, 27));
    return column(x, edge, stacks);
  });
  return { look: "track", width, height, places, backdrop, dice: { x: barLeft + BAR + rightWidth / 2, y: height / 2 } };
}
