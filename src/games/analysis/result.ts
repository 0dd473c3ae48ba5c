/** A number of games. It is a `bigint` only where a `number` cannot hold it exactly. */
export type GameCount = number | bigint;

/** How likely a result is when every move is picked at random, from 0 to 1. */
export interface Probability {
  readonly value: number;
  /** The ends of its 95% confidence interval. In an exact analysis both are `value`. */
  readonly low: number;
  readonly high: number;
}

/** What is known about a game under one choice of its parameters. */
export interface Analysis {
  /** The value of every parameter. */
  readonly settings: Readonly<Record<string, string | number | boolean>>;
  /** The names of the seats, in the order of `wins`. */
  readonly players: readonly string[];
  /** Every possible game was counted. Otherwise the numbers come from random games. */
  readonly exact: boolean;
  /** Whether anyone can win, or `null` if that is not known. It is `false` only by proof. */
  readonly winnable: boolean | null;
  /** Whether play can go on for ever, or `null` if that is not known. */
  readonly endless: boolean | null;
  /** All sequences of moves to an end, or else the random games that were played. */
  readonly games: GameCount;
  readonly wins: readonly GameCount[];
  readonly draws: GameCount;
  /** The games for one that were lost. With more seats it is 0, since one's loss is another's win. */
  readonly losses: GameCount;
  /** Random games that were broken off after 2,000 moves. */
  readonly unfinished: number;
  readonly chances: {
    readonly wins: readonly Probability[];
    readonly draws: Probability;
    readonly losses: Probability;
    readonly unfinished: Probability;
  };
  /** The moves in a game, those of chance included. `margin` is half the 95% confidence interval of `mean`. */
  readonly length: {
    readonly mean: number;
    readonly margin: number;
    readonly shortest: number;
    readonly longest: number;
  };
  /** How many moves a player can choose from. */
  readonly branching: { readonly mean: number; readonly most: number };
  /** How many positions with a move to make there are, or `null` unless all were visited. */
  readonly positions: number | null;
  /** What never fired: in any position if `positions` is known, and else in the random games. */
  readonly neverFired: readonly { readonly name: string; readonly kind: "action" | "rule" | "goal" }[];
  /** Of a puzzle, where the solver could tell in time. */
  readonly solutions?: "none" | "one" | "several";
}

/** The part of an analysis that counting gives, and that sampling estimates. */
export type Figures = Pick<
  Analysis,
  "games" | "wins" | "draws" | "losses" | "unfinished" | "chances" | "length" | "branching"
>;
