// Is a game any good? Every game is counted where that can be done, and else random ones are played.
import { reportProgress, usageError } from "../../diagnostics/index.js";
import { type Engine, PLAYING } from "../engine.js";
import type { GameInfo, ParameterInfo } from "../game-info.js";
import { cluesOf, rulesBeyondConstraints, solvePuzzle } from "../solve/puzzle.js";
import { countEnded, countGames } from "./counting.js";
import { playBatch, Sample } from "./playouts.js";
import { explore, outcomeOf } from "./position-graph.js";
import type { Analysis, Figures } from "./result.js";

/** How much work `analyze` may do. */
export interface AnalyzeOptions {
  /** Plays this many random games, and does not try to count all games. */
  readonly games?: number | undefined;
  /** The same seed gives the same random games. By default 1. */
  readonly seed?: string | number | undefined;
  /** How long it may take. By default 120. */
  readonly seconds?: number | undefined;
}

export const ANALYSIS_SECONDS = 120;
const STANDARD_GAMES = 10_000;
const STANDARD_CHOICES = 10_000_000;
/** Each move of a puzzle is tried against all its constraints, and random filling tells little. */
const STANDARD_PUZZLE_GAMES = 200;
/** Of the time; the rest is for random games. */
const COUNTING_SHARE = 0.85;
const SOLVING_SHARE = 0.1;
/** A puzzle with more blanks has too many positions, since they can be filled in any order. */
const MOST_COUNTED_BLANKS = 20;

type Proofs = Pick<Analysis, "winnable" | "endless" | "positions" | "solutions">;

function settingOf({ type, value }: ParameterInfo): string | number | boolean {
  return type === "Integer" ? Number(value) : type === "Boolean" ? value === "true" : value;
}

/** One analysis. Making it proves what can be proved; then `sample`, if there is one, wants its batches. */
export class Study {
  readonly sample: Sample | undefined;
  #counted: Figures | undefined;
  #proofs: Proofs = { winnable: null, endless: null, positions: null };
  #hasFired: boolean[];

  /** The engine must be new, and compiled with `counts`. */
  constructor(
    readonly engine: Engine,
    readonly info: GameInfo,
    { games, seed = 1, seconds = ANALYSIS_SECONDS }: AnalyzeOptions,
  ) {
    if (games !== undefined && !(Number.isInteger(games) && games > 0))
      throw usageError("bad-option", `The number of games must be a whole number from 1, not ${games}.`);
    const start = performance.now();
    const after = (share: number): number => start + 1000 * seconds * share;
    engine.moveCount();
    this.#hasFired = this.#firedSoFar();
    const blanks = this.#solve(after(SOLVING_SHARE));
    if (games === undefined && blanks <= MOST_COUNTED_BLANKS) this.#count(after(COUNTING_SHARE));
    const plan = {
      seed: String(seed),
      games: games ?? (info.puzzle ? STANDARD_PUZZLE_GAMES : STANDARD_GAMES),
      mostChoices: games === undefined ? STANDARD_CHOICES : Number.POSITIVE_INFINITY,
      rules: info.rules.length,
    };
    this.sample = this.#counted ? undefined : new Sample(plan, after(1));
  }

  #firedSoFar(): boolean[] {
    return this.info.rules.map((_, rule) => this.engine.fired(rule) !== 0);
  }

  /** Gives the number of blank cells. */
  #solve(deadline: number): number {
    const { puzzle } = this.info;
    if (!puzzle) return 0;
    const clues = cluesOf(this.engine, this.info);
    const { count, isComplete } = solvePuzzle(puzzle, clues, { most: 2, deadline });
    if (isComplete || count > 1)
      this.#proofs = { ...this.#proofs, solutions: (["none", "one", "several"] as const)[count] };
    // With actions, rules or goals of its own, a game may be won without a solution, or not with one.
    const isPlain =
      rulesBeyondConstraints(this.info).length === 0 &&
      this.info.rules.every(({ name, kind }) => kind === "rule" || [puzzle.action, "Solved", "DeadEnd"].includes(name));
    if (isPlain && (isComplete || count > 0)) this.#proofs = { ...this.#proofs, winnable: count > 0, endless: false };
    return clues.filter((clue) => clue < 0).length;
  }

  #count(deadline: number): void {
    const { engine, info } = this;
    const outcome = engine.outcome();
    if (outcome !== PLAYING) {
      this.#counted = countEnded(outcome, info.players.length);
      this.#proofs = { ...this.#proofs, winnable: outcome >= 0, endless: false, positions: 0 };
      return;
    }
    const graph = explore(engine, info.usesHistory, deadline);
    if (!graph) return;
    const winnable = graph.targets.some((target) => target < 0 && outcomeOf(target) >= 0);
    const positions = graph.size;
    this.#proofs = { ...this.#proofs, winnable, endless: graph.hasCycle, positions };
    this.#hasFired = this.#firedSoFar();
    if (!graph.hasCycle) this.#counted = countGames(graph, info.players.length);
  }

  /** Plays the batches in this thread. */
  playHere(): void {
    const { sample } = this;
    for (let index = 0; sample && !sample.isDone; index++) {
      sample.add(index, playBatch(this.engine, sample.plan, index));
      reportProgress({ activity: "Playing random games", fraction: sample.progress });
    }
  }

  result(): Analysis {
    const { players, parameters, rules } = this.info;
    const figures = this.#counted ?? (this.sample as Sample).figures(players.length);
    const { winnable, ...proofs } = this.#proofs;
    const isUnseen = (rule: number): boolean => !this.#hasFired[rule] && !this.sample?.hasFired[rule];
    // Random filling hardly ever solves a puzzle, but the solver has shown that its goal can be met.
    const isSolvable = (name: string): boolean => name === "Solved" && !!proofs.solutions && winnable === true;
    return {
      settings: Object.fromEntries(parameters.map((parameter) => [parameter.name, settingOf(parameter)])),
      players,
      exact: this.#counted !== undefined,
      winnable: figures.wins.some((wins) => wins > 0) || winnable,
      ...figures,
      ...proofs,
      neverFired: rules.filter(({ name }, rule) => isUnseen(rule) && !isSolvable(name)),
    };
  }
}

/** Analyses in this thread. The engine must be new, and compiled with `counts`. */
export function analyzeEngine(engine: Engine, info: GameInfo, options: AnalyzeOptions = {}): Analysis {
  const study = new Study(engine, info, options);
  study.playHere();
  return study.result();
}

/** JSON in which a count keeps all its digits, however many. */
export function analysisJson(value: unknown): string {
  const mark = `digits ${Math.random()} `;
  const text = JSON.stringify(value, (_, item) => (typeof item === "bigint" ? `${mark}${item}` : item), 2);
  return text.replace(new RegExp(`"${mark}(\\d+)"`, "g"), "$1");
}
