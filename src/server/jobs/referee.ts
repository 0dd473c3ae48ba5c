// The jobs that run a match. Each is told all of it, so any worker can take it; the tables are only a cache.
import { inputError } from "../../diagnostics/index.js";
import type { Standing } from "../../web/shared/protocol.js";
import { robotMove } from "../../web/shared/robot-move.js";
import { Table } from "../../web/shared/table.js";
import { Recent } from "../recent.js";
import { type SharedText, textOf } from "../shared-text.js";
import { drawFrom } from "../tokens.js";

export interface MatchSoFar {
  /** Tells this match, under these rules, from every other. */
  readonly key: string;
  /** The JSON of a `PortableGame`. */
  readonly game: SharedText;
  readonly start?: string;
  readonly moves: readonly string[];
}

const tables = new Recent<Table>(256);

function tableFor({ key, game, start, moves }: MatchSoFar): Table {
  return tables.get(key, () => new Table(JSON.parse(textOf(game)), start)).goTo(moves);
}

/** Makes the move, if there is one, and then all that chance has to. */
export function advance({ match, seed, move }: { match: MatchSoFar; seed: string; move?: string }): Standing {
  const table = tableFor(match);
  if (move !== undefined) table.play(move);
  return table.roll((ply, count) => drawFrom(seed, ply, count)).standing();
}

export function takeBack({ match, seat }: { match: MatchSoFar; seat: number }): Standing {
  const table = tableFor(match);
  const kept = table.beforeLastMoveOf(seat);
  if (kept === undefined)
    throw inputError("no-take-back", "You have made no move since the start, or since chance last moved.");
  return table.goTo(match.moves.slice(0, kept)).standing();
}

export function think(match: MatchSoFar): string {
  return robotMove(tableFor(match));
}
