// What a compiled game offers, whichever language it was written in.

/** `Engine.outcome()` while the game goes on. */
export const PLAYING = -1;
/** `Engine.outcome()` when it has ended with no winner. */
export const DRAWN = -2;
/** `Engine.outcome()` when the only player has lost. */
export const LOST = -3;

/**
 * One running game: the exported routines of its program. Seats, cells, kinds and moves count from 0, in the order of
 * `GameInfo`. A move is a whole ply: one or more steps, or one outcome of chance. A fault of the rules, such as a
 * player who is stuck with no result, is thrown; after that only `reset` and `load` may be called.
 */
export interface Engine {
  /** Goes to the starting position, and forgets all moves. A new engine needs this or `load` first. */
  reset(): void;
  /** Goes to a position in the game's notation, and gives "". Or says what is wrong with it, and changes nothing. */
  load(position: string): string;
  /** What `load` takes to come back here, the moves so far aside. */
  position(): string;
  /** The seat whose turn it is, also while chance is to move. */
  mover(): number;
  /** Whether chance moves now, each move being as likely as the others. */
  isChance(): boolean;
  /** The winner's seat, `DRAWN`, `LOST` or `PLAYING`. */
  outcome(): number;
  /** The name of the goal that ended the game, or "". */
  ending(): string;
  /** How many legal moves there are: none once the game has ended, and else at least one. */
  moveCount(): number;
  play(move: number): void;
  undo(): void;
  /** How many moves can be undone. */
  ply(): number;
  /** The choices of each step, as in `e2 e4` or `c3 e5, e5 g7`. The action's name leads only where it is needed. */
  moveText(move: number): string;
  /**
   * Every way to make a legal move, one a line, with the action's name before each step's choices. There are more
   * than `moveCount()` where the rules merge plays with the same result.
   */
  spellings(): string;
  /** The legal move that a text names, with or without its actions' names and in any case, or -1. */
  findMove(text: string): number;
  /** Why a text names no legal move: a sentence or two that name the rule. */
  refusal(text: string): string;
  /** Makes the first whole steps of a move, only to be looked at. If it gives true, `undo` comes next. */
  preview?(text: string): boolean;
  /** What the rules told the players during the last `play`, a line each. */
  said(): string;
  /** The kind of the piece on a cell, or -1. */
  kindAt(cell: number): number;
  /** Its owner's seat, or -1. */
  ownerAt(cell: number): number;
  /** How many pieces stand there. */
  countAt(cell: number): number;
  /** In a puzzle, the index among `Puzzle.values` of what the cell is filled with, or -1. */
  fillAt(cell: number): number;
  /** Fills a cell of a puzzle outside play, only to be looked at. `reset` or `load` comes next. */
  pencil?(cell: number, value: number): void;
  /** A variable's value as text, with spaces between a collection's items. `holder` is a seat, a cell, or 0. */
  valueText(variable: number, holder: number): string;
  /** Half 0 or 1 of a 64-bit hash of all that decides how the game goes on, its history aside. */
  hash(half: number): number;
  /** The number of legal sequences of `depth` moves. Adjudicated goals are left out. */
  perft(depth: number): number;
  /** How often one of `GameInfo.rules` has fired, or forbidden a step. Zero unless compiled with `counts`. */
  fired(rule: number): number;
}
