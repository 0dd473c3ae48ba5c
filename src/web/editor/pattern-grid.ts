// A set of cells in an expression, clicked together on a grid.
import type { GameInfo } from "../../games/game-info.js";
import { Board } from "../board/board.js";
import { html } from "../dom.js";

/** The set that is a whole value, or that `placements` is given. */
const PATTERN = /(?<=^|placements\()Set\{([\p{L}\d_,\s]*)\}(?=$|\))/u;
const EMPTY = { kind: -1, owner: -1, count: 0, fill: -1 };

export const hasPattern = (expression: string): boolean => PATTERN.test(expression);

export function cellsOfPattern(expression: string): string[] {
  return (
    PATTERN.exec(expression)?.[1]
      ?.split(/[\s,]+/)
      .filter(Boolean) ?? []
  );
}

/** `onChange` gets the expression with the new set in it. */
export function patternGrid(
  info: GameInfo,
  expressionNow: () => string,
  onChange: (expression: string) => void,
): HTMLElement {
  const names = info.board.cells.map(({ name }) => name);
  const chosen = (): Set<number> =>
    new Set(
      cellsOfPattern(expressionNow())
        .map((name) => names.indexOf(name))
        .filter((cell) => cell >= 0),
    );
  const show = (): void => board.show({ cells: names.map(() => EMPTY), picked: chosen() });
  const board = new Board(info, {
    onPick: (cell) => {
      const cells = chosen();
      if (!cells.delete(cell)) cells.add(cell);
      onChange(expressionNow().replace(PATTERN, () => `Set{${[...cells].map((at) => names[at]).join(", ")}}`));
      show();
    },
  });
  show();
  return html("div", { class: "pattern" }, board.element);
}
