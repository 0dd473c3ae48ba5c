import { count, messageOf } from "../diagnostics/index.js";
import type { SavedMatch } from "../games/match/index.js";
import type { MatchState, SeatKind, Standing } from "../web/shared/protocol.js";
import type { ReadyGame } from "./jobs/compiler.js";
import type { MatchSoFar } from "./jobs/referee.js";
import { LIMITS, MILLISECONDS } from "./limits.js";
import { Refusal, refusalOf } from "./refusal.js";
import { isTokenOf, newToken } from "./tokens.js";
import type { Workers } from "./worker-pool.js";

const BEFORE_REPLAY: Standing = { moves: [], legalMoves: [], position: "", mover: null, result: null };

/** The true board of one match. Changes are made one after another, and each is on disk before anyone hears of it. */
export class LiveMatch {
  readonly listeners = new Set<() => void>();
  readonly #key = newToken();
  #saved: SavedMatch;
  #standing = BEFORE_REPLAY;
  #fault: string | null = null;
  #lastChange: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #isThinking = false;

  constructor(
    readonly id: string,
    saved: SavedMatch,
    readonly game: ReadyGame,
    readonly save: (match: SavedMatch) => Promise<void>,
    readonly workers: Workers,
  ) {
    this.#saved = saved;
  }

  /** All that an onlooker may know. */
  get state(): MatchState {
    const { game, settings, position, seats, moves } = this.#saved;
    return {
      id: this.id,
      game,
      settings,
      start: position ?? null,
      seats: seats.map(({ name, isRobot }) => ({ name, kind: (isRobot ? "robot" : "human") satisfies SeatKind })),
      ply: moves.length,
      ...this.#standing,
      fault: this.#fault,
    };
  }

  get isIdle(): boolean {
    return this.listeners.size === 0 && this.#waiting === 0 && !this.#isThinking;
  }

  /** Resolves when the changes that have been asked for are made or refused. */
  async settled(): Promise<void> {
    await this.#lastChange;
  }

  /** Plays the saved moves again, and lets chance and robots go on from there. */
  async resume(isStored: boolean): Promise<void> {
    const standing = await this.#advance(undefined, MILLISECONDS.replay);
    if (isStored && standing.moves.length === this.#saved.moves.length) this.#show(standing);
    else await this.#commit(standing);
  }

  /** What stopped a robot may have passed, as a full disk or a busy server does. */
  retryRobot(): void {
    if (this.#fault !== null) this.#show(this.#standing);
  }

  seatOf(token: string): number {
    const seat = this.#saved.seats.findIndex(({ tokenHash }) => isTokenOf(tokenHash, token));
    if (seat < 0) throw new Refusal(401, "unknown-token", "The token is not that of a seat in this match.");
    return seat;
  }

  move(seat: number, ply: number, move: string): Promise<MatchState> {
    return this.#change(ply, () => {
      const { mover } = this.#standing;
      if (mover === null) throw new Refusal(422, "match-over", "The match is over.");
      if (mover !== seat) throw new Refusal(403, "not-your-turn", `It is ${this.#saved.seats[mover]?.name}'s turn.`);
      return this.#advance(move, MILLISECONDS.move);
    });
  }

  takeBack(seat: number, ply: number): Promise<MatchState> {
    return this.#change(ply, () => {
      if (this.#saved.seats.some(({ isRobot }, other) => !isRobot && other !== seat))
        throw new Refusal(403, "no-take-back", "A move against another person stands.");
      return this.workers.referees.run("takeBack", { match: this.#soFar, seat }, this.#limit(MILLISECONDS.replay));
    });
  }

  get #soFar(): MatchSoFar {
    return { key: this.#key, game: this.game.json, start: this.#saved.position, moves: this.#saved.moves };
  }

  #limit(milliseconds: number) {
    return { group: this.#saved.game, milliseconds };
  }

  #advance(move: string | undefined, milliseconds: number): Promise<Standing> {
    const input = { match: this.#soFar, seed: this.#saved.seed, move };
    return this.workers.referees.run("advance", input, this.#limit(milliseconds));
  }

  async #change(ply: number, next: () => Promise<Standing>): Promise<MatchState> {
    if (this.#waiting >= LIMITS.waitingMovesPerMatch)
      throw new Refusal(429, "too-many-moves", "Too many moves of this match are waiting.");
    const change = this.#lastChange.then(async () => {
      const made = this.#saved.moves.length;
      if (ply !== made)
        throw new Refusal(409, "stale-ply", `The match has ${count(made, "move")}, so the next ply is ${made}.`);
      await this.#commit(await next());
      return this.state;
    });
    this.#waiting++;
    this.#lastChange = change.catch(() => {}).then(() => this.#waiting--);
    return change;
  }

  async #commit(standing: Standing): Promise<void> {
    const { moves, result } = standing;
    const [winner, loser] = [result?.winner, result?.loser].map((seat) => this.#saved.seats[seat ?? -1]?.name);
    const saved = { ...this.#saved, moves, ending: result?.ending, winner, loser };
    await this.save(saved);
    this.#saved = saved;
    this.#show(standing);
  }

  #show(standing: Standing, fault: string | null = null): void {
    this.#standing = standing;
    this.#fault = fault;
    for (const listener of this.listeners) listener();
    if (!this.#isThinking) void this.#letRobotsMove();
  }

  async #letRobotsMove(): Promise<void> {
    this.#isThinking = true;
    while (this.#fault === null && this.#saved.seats[this.#standing.mover ?? -1]?.isRobot) {
      const asked = this.#standing;
      try {
        const move = await this.workers.thinkers.run("think", this.#soFar, this.#limit(MILLISECONDS.robot));
        // A person may have taken a move back meanwhile.
        if (asked === this.#standing) await this.move(asked.mover as number, asked.moves.length, move);
      } catch (problem) {
        if (asked === this.#standing) this.#show(asked, refusalOf(problem)?.message ?? messageOf(problem));
      }
    }
    this.#isThinking = false;
  }
}
