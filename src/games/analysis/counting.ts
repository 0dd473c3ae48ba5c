// Exact figures: the ways to reach each position, and its likelihood in random play, flow from the start to the ends.
import { DRAWN, LOST } from "../engine.js";
import { CHANCE, outcomeOf, type PositionGraph } from "./position-graph.js";
import type { Figures, GameCount, Probability } from "./result.js";

const add = (a: GameCount, b: GameCount): GameCount =>
  typeof a === "number" && typeof b === "number" && a + b <= Number.MAX_SAFE_INTEGER ? a + b : BigInt(a) + BigInt(b);

/** Sums of many fractions are a little off in their last digits. */
const tidy = (value: number): number => Number(value.toPrecision(12));
const certain = (value = 0): Probability => ({ value: tidy(value), low: tidy(value), high: tidy(value) });

/** Lists by result have these, and then the seats. */
const UNWON = [DRAWN, LOST];
const placeOfOutcome = (outcome: number): number => (outcome < 0 ? UNWON.indexOf(outcome) : UNWON.length + outcome);

function figuresOf(games: readonly GameCount[], chances: readonly number[]): Omit<Figures, "length" | "branching"> {
  const [draws = 0, losses = 0, ...wins] = games;
  const [drawn, lost, ...won] = chances;
  return {
    games: games.reduce(add),
    wins,
    draws,
    losses,
    unfinished: 0,
    chances: { wins: won.map(certain), draws: certain(drawn), losses: certain(lost), unfinished: certain() },
  };
}

/** Of a game that is over before it starts. */
export function countEnded(outcome: number, seats: number): Figures {
  const games = Array.from({ length: UNWON.length + seats }, (_, place) => Number(place === placeOfOutcome(outcome)));
  const length = { mean: 0, margin: 0, shortest: 0, longest: 0 };
  return { ...figuresOf(games, games), length, branching: { mean: 0, most: 0 } };
}

/** The graph must have no cycle. */
export function countGames({ size, firstMove, targets, movers, order }: PositionGraph, seats: number): Figures {
  // The results follow the positions in each array.
  const length = size + UNWON.length + seats;
  const ways = new Float64Array(length);
  const hugeWays = new Map<number, bigint>();
  const waysTo = (place: number): GameCount => (ways[place] === -1 ? hugeWays.get(place) : ways[place]) as GameCount;
  const likelihood = new Float64Array(length);
  const soonest = new Int32Array(length).fill(size);
  const latest = new Int32Array(length);
  ways[0] = 1;
  likelihood[0] = 1;
  soonest[0] = 0;
  let [moves, decisions, choices, most] = [0, 0, 0, 0];
  for (let rank = size - 1; rank >= 0; rank--) {
    const position = order[rank] as number;
    const [first, end] = [firstMove[position] as number, firstMove[position + 1] as number];
    const here = likelihood[position] as number;
    const waysHere = waysTo(position);
    if (typeof waysHere === "bigint") hugeWays.delete(position);
    moves += here;
    if (movers[position] !== CHANCE) {
      decisions += here;
      choices += here * (end - first);
      most = Math.max(most, end - first);
    }
    for (let at = first; at < end; at++) {
      const target = targets[at] as number;
      const place = target >= 0 ? target : size + placeOfOutcome(outcomeOf(target));
      const sum = add(waysTo(place), waysHere);
      if (typeof sum === "bigint") hugeWays.set(place, sum);
      ways[place] = typeof sum === "bigint" ? -1 : sum;
      likelihood[place] = (likelihood[place] as number) + here / (end - first);
      soonest[place] = Math.min(soonest[place] as number, (soonest[position] as number) + 1);
      latest[place] = Math.max(latest[place] as number, (latest[position] as number) + 1);
    }
  }
  const games = Array.from({ length: length - size }, (_, place) => waysTo(size + place));
  const [shortest, longest] = [Math.min(...soonest.subarray(size)), Math.max(...latest.subarray(size))];
  return {
    ...figuresOf(games, [...likelihood.subarray(size)]),
    length: { mean: tidy(moves), margin: 0, shortest, longest },
    branching: { mean: decisions && tidy(choices / decisions), most },
  };
}
