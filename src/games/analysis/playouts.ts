// Random games, in numbered batches. A batch depends only on its number and the seed, so any thread may play it.
import { DRAWN, type Engine, LOST, PLAYING } from "../engine.js";
import { below, randomFor } from "../play/random.js";
import type { Figures, Probability } from "./result.js";

export const LONGEST_GAME = 2000;
const GAMES_IN_A_BATCH = 20;
/** The standard deviations within which 95% of a normal distribution lies. */
const Z = 1.959964;

export interface Plan {
  readonly seed: string;
  readonly games: number;
  /** No batch follows once this many legal moves have been listed, which keeps long games from taking long. */
  readonly mostChoices: number;
  /** The length of `GameInfo.rules`. */
  readonly rules: number;
}

export interface Batch {
  readonly outcomes: readonly number[];
  readonly lengths: readonly number[];
  readonly decisions: number;
  readonly choices: number;
  readonly mostChoices: number;
  readonly hasFired: readonly boolean[];
}

export const batchCount = ({ games }: Plan): number => Math.ceil(games / GAMES_IN_A_BATCH);

/** The engine is left as it was. */
export function playBatch(engine: Engine, plan: Plan, index: number): Batch {
  const random = randomFor(plan.seed, index);
  const firings = Array.from({ length: plan.rules }, (_, rule) => engine.fired(rule));
  const outcomes: number[] = [];
  const lengths: number[] = [];
  let [decisions, choices, mostChoices] = [0, 0, 0];
  while (outcomes.length < Math.min(GAMES_IN_A_BATCH, plan.games - index * GAMES_IN_A_BATCH)) {
    let length = 0;
    for (; length < LONGEST_GAME && engine.outcome() === PLAYING; length++) {
      const moves = engine.moveCount();
      if (!engine.isChance()) {
        decisions++;
        choices += moves;
        mostChoices = Math.max(mostChoices, moves);
      }
      engine.play(below(moves, random));
    }
    outcomes.push(engine.outcome());
    lengths.push(length);
    while (length-- > 0) engine.undo();
  }
  const hasFired = firings.map((before, rule) => engine.fired(rule) !== before);
  return { outcomes, lengths, decisions, choices, mostChoices, hasFired };
}

/** Wilson's interval, which holds for rare results too. */
function chanceOf(hits: number, games: number): Probability {
  const middle = (hits + Z ** 2 / 2) / (games + Z ** 2);
  const margin = (Z * Math.sqrt((hits * (games - hits)) / games + Z ** 2 / 4)) / (games + Z ** 2);
  return { value: hits / games, low: hits === 0 ? 0 : middle - margin, high: hits === games ? 1 : middle + margin };
}

/** Adds up batches in the order of their numbers, in whichever order they arrive. */
export class Sample {
  readonly hasFired: boolean[] = [];
  readonly #early = new Map<number, Batch>();
  readonly #outcomes = new Map<number, number>();
  readonly #total = { batches: 0, games: 0, moves: 0, squares: 0, decisions: 0, choices: 0 };
  readonly #extreme = { shortest: LONGEST_GAME, longest: 0, choices: 0 };

  constructor(
    readonly plan: Plan,
    readonly deadline: number,
  ) {}

  /** From 0 to 1. */
  get progress(): number {
    return Math.max(this.#total.games / this.plan.games, this.#total.choices / this.plan.mostChoices);
  }

  get isDone(): boolean {
    return this.progress >= 1 || (this.#total.games > 0 && performance.now() > this.deadline);
  }

  add(index: number, batch: Batch): void {
    this.#early.set(index, batch);
    for (let next = this.#total.batches; this.progress < 1 && this.#early.has(next); next++) {
      this.#include(this.#early.get(next) as Batch);
      this.#early.delete(next);
    }
  }

  #include({ outcomes, lengths, decisions, choices, mostChoices, hasFired }: Batch): void {
    const [total, extreme] = [this.#total, this.#extreme];
    for (const outcome of outcomes) this.#outcomes.set(outcome, (this.#outcomes.get(outcome) ?? 0) + 1);
    for (const [rule, has] of hasFired.entries()) this.hasFired[rule] ||= has;
    for (const length of lengths) {
      total.moves += length;
      total.squares += length ** 2;
    }
    total.batches++;
    total.games += outcomes.length;
    total.decisions += decisions;
    total.choices += choices;
    extreme.shortest = Math.min(extreme.shortest, ...lengths);
    extreme.longest = Math.max(extreme.longest, ...lengths);
    extreme.choices = Math.max(extreme.choices, mostChoices);
  }

  figures(seats: number): Figures {
    const { games, moves, squares, decisions, choices } = this.#total;
    const { shortest, longest, choices: most } = this.#extreme;
    const ended = (outcome: number): number => this.#outcomes.get(outcome) ?? 0;
    const wins = Array.from({ length: seats }, (_, seat) => ended(seat));
    const variance = Math.max(0, squares - moves ** 2 / games) / Math.max(1, games - 1);
    return {
      games,
      wins,
      draws: ended(DRAWN),
      losses: ended(LOST),
      unfinished: ended(PLAYING),
      chances: {
        wins: wins.map((won) => chanceOf(won, games)),
        draws: chanceOf(ended(DRAWN), games),
        losses: chanceOf(ended(LOST), games),
        unfinished: chanceOf(ended(PLAYING), games),
      },
      length: { mean: moves / games, margin: Z * Math.sqrt(variance / games), shortest, longest },
      branching: { mean: decisions && choices / decisions, most },
    };
  }
}
