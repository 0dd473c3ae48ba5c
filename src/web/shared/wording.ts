import { capitalised } from "../../diagnostics/index.js";
import type { MatchResult } from "./protocol.js";

/** `inRow` and `in-row` as `in row`. */
export function inWords(name: string): string {
  return name
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, "$1 $2")
    .replace(/[-_]+/g, " ")
    .toLowerCase();
}

export const labelOf = (name: string): string => capitalised(inWords(name));

export function verdictOf({ winner, loser }: MatchResult, players: readonly string[]): string {
  if (winner === null) return loser === null ? "Draw" : "Lost";
  return players.length === 1 ? "Well done" : `${players[winner]} wins`;
}
