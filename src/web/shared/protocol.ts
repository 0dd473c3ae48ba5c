// What the server and the pages say to each other. Nothing in this folder uses the DOM.
import type { Position } from "../../diagnostics/index.js";
import type { GameInfo } from "../../games/game-info.js";

export type SeatKind = "human" | "robot";

/** A compiled game as plain data, for a worker or a page. */
export interface PortableGame {
  readonly info: GameInfo;
  readonly javascript: string;
  readonly places: readonly Position[];
}

export interface MatchResult {
  readonly winner: number | null;
  /** The seat of a game for one that is lost. With neither a winner nor a loser, it is a draw. */
  readonly loser: number | null;
  /** The goal that ended the match. */
  readonly ending: string;
}

/** How a match stands, as its rules see it. */
export interface Standing {
  readonly moves: readonly string[];
  readonly legalMoves: readonly string[];
  readonly position: string;
  /** Null once the match has ended. */
  readonly mover: number | null;
  readonly result: MatchResult | null;
}

export interface MatchState extends Standing {
  readonly id: string;
  readonly game: string;
  readonly settings: Readonly<Record<string, string>>;
  /** The position that it began in, if that was not the game's own. */
  readonly start: string | null;
  readonly seats: readonly { readonly name: string; readonly kind: SeatKind }[];
  /** The number of the next move, from 0. */
  readonly ply: number;
  /** Why the robot whose turn it is cannot move. */
  readonly fault: string | null;
}

export interface NewMatch {
  readonly id: string;
  readonly seats: readonly { readonly name: string; readonly kind: SeatKind; readonly token: string | null }[];
}

export interface GameEntry {
  readonly name: string;
  readonly origin: "saved" | "project" | "bundled";
}

/** What stands on a cell: see `Engine.kindAt` and the routines after it. */
export interface CellContent {
  readonly kind: number;
  readonly owner: number;
  readonly count: number;
  readonly fill: number;
}

/** Enough to draw a game's starting position without running it. */
export interface GamePreview {
  readonly info: GameInfo;
  readonly cells: readonly CellContent[];
}

export interface Problem {
  readonly severity: "error" | "warning" | "note";
  readonly code: string;
  readonly message: string;
  readonly hint?: string;
  readonly line?: number;
  readonly column?: number;
}

/** The body of every reply whose status is 400 or more. */
export interface ErrorReply {
  readonly error: { readonly code: string; readonly message: string; readonly problems?: readonly Problem[] };
}
