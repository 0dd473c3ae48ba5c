import type { CompiledGame } from "../../games/compiled-game.js";
import type { GameInfo } from "../../games/game-info.js";
import { javascriptOf } from "../../games/program/typescript.js";
import type { PortableGame } from "./protocol.js";
import { Table } from "./table.js";

const RACK_GLYPHS = new Map([
  ["●", "🔴"],
  ["○", "🟡"],
]);

/** Whether the first moves are the bottom row of an empty grid, as where pieces are dropped from above. */
function piecesFall(table: Table): boolean {
  const { cells, shape, sizes } = table.info.board;
  if (shape !== "grid" || (sizes[1] ?? 1) === 1 || table.cells().some(({ kind }) => kind >= 0)) return false;
  const bottom = cells.filter(({ y }) => y === 1).map(({ name }) => name);
  return table.standing().legalMoves.toSorted().join() === bottom.sort().join();
}

/** Discs that fall get the colours that make the board a rack. */
function withRackGlyphs(info: GameInfo): GameInfo {
  const kinds = info.kinds.map((kind) => ({
    ...kind,
    glyphs: kind.glyphs.map((glyph) => RACK_GLYPHS.get(glyph) ?? glyph),
  }));
  return { ...info, kinds };
}

/** A game as it goes to workers and pages. Throws if its rules fail at the start. */
export function portable({ info, program }: CompiledGame): PortableGame {
  // The path of a file is no business of a page.
  const places = program.places.map(({ file, line, column }) => ({ file: file.replace(/.*[/\\]/, ""), line, column }));
  const game = { info, javascript: javascriptOf(program), places };
  const opening = new Table(game).goTo([]).roll(() => 0);
  return piecesFall(opening) ? { ...game, info: withRackGlyphs(info) } : game;
}
