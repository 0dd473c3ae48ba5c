import { randomBytes } from "node:crypto";
import { count, type Diagnostic, MddError, quoteList, warning } from "../diagnostics/index.js";
import type { SavedMatch, SavedRules } from "../games/match/index.js";
import type { NewMatch, SeatKind } from "../web/shared/protocol.js";
import type { Catalogue } from "./catalogue.js";
import { LiveMatch } from "./live-match.js";
import type { MatchStore } from "./match-store.js";
import { Refusal } from "./refusal.js";
import { hashOf, newToken } from "./tokens.js";
import type { Workers } from "./worker-pool.js";

/** After this long unused, a match lives only in its file. */
const IDLE_MILLISECONDS = 5 * 60_000;

interface MatchRequest {
  readonly game: string;
  readonly rules: SavedRules;
  readonly seats: readonly SeatKind[];
  readonly settings?: Readonly<Record<string, string>>;
  readonly position?: string;
  /** A trial of the editor gets no file. */
  readonly isTrial?: boolean;
}

/** Starts matches, and opens stored ones when they are asked for. */
export class Matches {
  readonly #open = new Map<string, { readonly match: Promise<LiveMatch>; readonly closing: NodeJS.Timeout }>();

  constructor(
    readonly store: MatchStore,
    readonly catalogue: Catalogue,
    readonly workers: Workers,
    readonly report: (diagnostics: readonly Diagnostic[]) => void,
  ) {}

  async create({ game, rules, seats, settings = {}, position, isTrial }: MatchRequest): Promise<NewMatch> {
    const { players } = (await this.catalogue.compile(rules, settings)).preview.info;
    if (seats.length !== players.length) {
      const message = `This game has ${count(players.length, "seat")}, for ${quoteList(players, "and")}`;
      throw new Refusal(422, "wrong-seats", `${message}; the request has ${seats.length}.`);
    }
    const given = seats.map((kind, seat) => ({
      name: players[seat] as string,
      kind,
      token: kind === "human" ? newToken() : null,
    }));
    const id = this.store.newId();
    const saved: SavedMatch = {
      game,
      rules,
      settings,
      position,
      started: new Date().toISOString(),
      seed: randomBytes(16).toString("hex"),
      seats: given.map(({ name, token }) => ({ name, isRobot: !token, tokenHash: token ? hashOf(token) : undefined })),
      moves: [],
    };
    await this.#keep(id, this.#start(id, saved, isTrial ? "trial" : "new"));
    return { id, seats: given };
  }

  get(id: string): Promise<LiveMatch> {
    const open = this.#open.get(id);
    open?.closing.refresh();
    return open?.match ?? this.#keep(id, this.#read(id));
  }

  /** Resolves when no match is being written. */
  async settled(): Promise<void> {
    await Promise.allSettled(Array.from(this.#open.values(), async ({ match }) => (await match).settled()));
  }

  #keep(id: string, match: Promise<LiveMatch>): Promise<LiveMatch> {
    const closing = setTimeout(async () => {
      if ((await match.catch(() => undefined))?.isIdle) this.#open.delete(id);
      else closing.refresh();
    }, IDLE_MILLISECONDS).unref();
    this.#open.set(id, { match, closing });
    match.catch(() => {
      clearTimeout(closing);
      this.#open.delete(id);
    });
    return match;
  }

  async #start(id: string, saved: SavedMatch, kind: "new" | "stored" | "trial"): Promise<LiveMatch> {
    const game = await this.catalogue.compile(saved.rules, saved.settings);
    const save = async (now: SavedMatch) => (kind === "trial" ? undefined : this.store.write(id, now));
    const match = new LiveMatch(id, saved, game, save, this.workers);
    await match.resume(kind === "stored");
    return match;
  }

  async #read(id: string): Promise<LiveMatch> {
    try {
      const saved = await this.store.read(id);
      if (saved) return await this.#start(id, saved, "stored");
    } catch (problem) {
      if (!(problem instanceof MddError)) throw problem;
      const skipped = warning("damaged-match", "This match cannot go on.", { file: this.store.pathOf(id) });
      this.report([...problem.diagnostics, skipped]);
      throw new Refusal(410, "damaged-match", "The file of this match is damaged. The server's output says where.");
    }
    throw new Refusal(404, "unknown-match", "There is no such match on this server.");
  }
}
