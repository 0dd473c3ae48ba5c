// The jobs that read and compile a game.
import { compileGame } from "../../games/compile.js";
import { loadRules, rulesOf, type SavedRules } from "../../games/match/index.js";
import { Workspace } from "../../node/index.js";
import { portable } from "../../web/shared/portable.js";
import type { GamePreview, PortableGame } from "../../web/shared/protocol.js";
import { Table } from "../../web/shared/table.js";
import { type SharedText, share, textOf } from "../shared-text.js";
import { drawFrom } from "../tokens.js";

const MOST_SAMPLE_PLIES = 16;

export interface ReadyGame {
  readonly preview: GamePreview;
  /** A `PortableGame`. */
  readonly json: SharedText;
}

export function previewOf(game: PortableGame): GamePreview {
  return { info: game.info, cells: new Table(game).goTo([]).cells() };
}

export async function readRules(path: string): Promise<SavedRules> {
  const workspace = await Workspace.open();
  return rulesOf(workspace, await workspace.load(path));
}

export async function compile(input: { rules: SavedRules; settings: Record<string, string> }): Promise<ReadyGame> {
  const game = portable(await compileGame(loadRules(new Workspace(), input.rules), { settings: input.settings }));
  return { preview: previewOf(game), json: share(JSON.stringify(game)) };
}

/** For the lobby: the start, or a few moves if it is an empty board. They are the same each time. */
export function illustrate(json: SharedText): GamePreview {
  const table = new Table(JSON.parse(textOf(json))).goTo([]);
  const { engine, info } = table;
  const isEmpty = !info.puzzle && table.cells().every(({ kind }) => kind < 0);
  const plies = isEmpty ? Math.min(MOST_SAMPLE_PLIES, info.board.cells.length / 3) : 0;
  for (let ply = 0; ply < plies && !table.result(); ply++) {
    engine.play(drawFrom("", ply, engine.moveCount()));
  }
  return { info, cells: table.cells() };
}
