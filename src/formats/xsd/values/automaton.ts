// Patterns and content models are both regular expressions with counts, over characters and over elements. This
// matcher serves both. It never backtracks, and makes its states only as the input reaches them.

export interface Particle<Leaf> {
  readonly min: number;
  /** Infinity for "unbounded". */
  readonly max: number;
  readonly term: Leaf | Group<Leaf>;
}

export interface Group<Leaf> {
  readonly kind: "sequence" | "choice" | "all";
  readonly particles: readonly Particle<Leaf>[];
}

/** What is left to match: the rest of one particle, then the rest of those around it. */
interface Frame<Leaf> {
  readonly id: number;
  readonly particle: Particle<Leaf>;
  /** The repetitions that have begun. */
  readonly count: number;
  /** In a sequence, how many members are behind; in an `all`, a bit for each. */
  readonly done: bigint;
  readonly outer: Frame<Leaf> | undefined;
  /** Equal for frames that differ only in how many optional repetitions they have used up. */
  readonly shape: number;
}

interface Move<Leaf> {
  readonly leaf: Leaf;
  readonly frame: Frame<Leaf>;
}

export interface State<Leaf> {
  readonly isFinal: boolean;
  readonly moves: readonly Move<Leaf>[];
  readonly steps: Map<string, Step<Leaf> | null>;
}

export interface Step<Leaf> {
  /** The leaves that took the symbol: one, unless the expression is ambiguous. */
  readonly leaves: readonly Leaf[];
  readonly state: State<Leaf>;
}

function numbered<Key>(numbers: Map<Key, number>, key: Key): number {
  if (!numbers.has(key)) numbers.set(key, numbers.size);
  return numbers.get(key) as number;
}

/** Whether `a` can go on in every way that `b`, of the same shape, can. */
function covers<Leaf>(a: Frame<Leaf> | undefined, b: Frame<Leaf> | undefined): boolean {
  return !a || !b || (a.count <= b.count && covers(a.outer, b.outer));
}

export class Automaton<Leaf extends object> {
  readonly start: State<Leaf>;
  readonly #particles = new Map<Particle<Leaf>, number>();
  readonly #shapes = new Map<string, number>();
  readonly #frames = new Map<string, Frame<Leaf>>();
  readonly #states = new Map<string, State<Leaf>>();
  readonly #emptiable = new Map<Group<Leaf>, boolean>();

  constructor(root: Particle<Leaf>) {
    const moves: Move<Leaf>[] = [];
    this.#repeat(root, 0, undefined, moves);
    this.start = { isFinal: this.#least(root) === 0, moves, steps: new Map() };
  }

  /** Reads one symbol, or gives null where it cannot stand. `takes` must give the same answers for the same symbol. */
  step(state: State<Leaf>, symbol: string, takes: (leaf: Leaf, symbol: string) => boolean): Step<Leaf> | null {
    let step = state.steps.get(symbol);
    if (step === undefined) {
      const moves = state.moves.filter(({ leaf }) => takes(leaf, symbol));
      const leaves = [...new Set(moves.map(({ leaf }) => leaf))];
      step = moves.length === 0 ? null : { leaves, state: this.#stateOf(moves.map(({ frame }) => frame)) };
      state.steps.set(symbol, step);
    }
    return step;
  }

  #stateOf(reached: readonly Frame<Leaf>[]): State<Leaf> {
    const byShape = new Map<number, Frame<Leaf>[]>();
    for (const frame of reached) {
      const rivals = byShape.get(frame.shape) ?? [];
      if (rivals.some((rival) => covers(rival, frame))) continue;
      byShape.set(frame.shape, [...rivals.filter((rival) => !covers(frame, rival)), frame]);
    }
    const frames = [...byShape.values()].flat().sort((a, b) => a.id - b.id);
    const key = frames.map(({ id }) => id).join();
    let state = this.#states.get(key);
    if (!state) {
      const moves: Move<Leaf>[] = [];
      const isFinal = frames.map((frame) => this.#resume(frame, moves)).includes(true);
      state = { isFinal, moves, steps: new Map() };
      this.#states.set(key, state);
    }
    return state;
  }

  /** Adds the moves that go on from `frame`, and says whether the input may end there. */
  #resume(frame: Frame<Leaf> | undefined, moves: Move<Leaf>[]): boolean {
    if (!frame) return true;
    const { particle, count, done, outer } = frame;
    const { term } = particle;
    const hasRest = "particles" in term && term.kind !== "choice";
    if (hasRest && !this.#enter(particle, term, count, done, outer, moves)) return false;
    this.#repeat(particle, count, outer, moves);
    return count >= this.#least(particle) && this.#resume(outer, moves);
  }

  /** Adds the moves that begin one more repetition. */
  #repeat(particle: Particle<Leaf>, count: number, outer: Frame<Leaf> | undefined, moves: Move<Leaf>[]): void {
    if (count >= particle.max) return;
    const { term } = particle;
    // Past its minimum, an unbounded particle need not count.
    const next = particle.max === Number.POSITIVE_INFINITY ? Math.min(count + 1, this.#least(particle)) : count + 1;
    if ("particles" in term) this.#enter(particle, term, next, 0n, outer, moves);
    else moves.push({ leaf: term, frame: this.#frame(particle, next, 0n, outer) });
  }

  /** Adds the moves into the members that are not `done`, and says whether all of those may be left out. */
  #enter(
    particle: Particle<Leaf>,
    { kind, particles }: Group<Leaf>,
    count: number,
    done: bigint,
    outer: Frame<Leaf> | undefined,
    moves: Move<Leaf>[],
  ): boolean {
    let mayEnd = true;
    for (let index = kind === "sequence" ? Number(done) : 0; index < particles.length; index++) {
      const member = particles[index] as Particle<Leaf>;
      const after = kind === "all" ? done | (1n << BigInt(index)) : BigInt(kind === "sequence" ? index + 1 : 0);
      if (kind === "all" && after === done) continue;
      this.#repeat(member, 0, this.#frame(particle, count, after, outer), moves);
      mayEnd &&= this.#least(member) === 0;
      if (!mayEnd && kind === "sequence") break;
    }
    return mayEnd;
  }

  /** How many repetitions must take a symbol. */
  #least({ min, term }: Particle<Leaf>): number {
    if (min === 0 || !("particles" in term)) return min;
    if (!this.#emptiable.has(term)) {
      const isOptional = (member: Particle<Leaf>): boolean => this.#least(member) === 0;
      this.#emptiable.set(term, term.particles[term.kind === "choice" ? "some" : "every"](isOptional));
    }
    return this.#emptiable.get(term) ? 0 : min;
  }

  #frame(particle: Particle<Leaf>, count: number, done: bigint, outer: Frame<Leaf> | undefined): Frame<Leaf> {
    const place = `${numbered(this.#particles, particle)} ${done}`;
    const key = `${place} ${count} ${outer?.id}`;
    let frame = this.#frames.get(key);
    if (!frame) {
      const shape = numbered(this.#shapes, `${place} ${Math.min(count, this.#least(particle))} ${outer?.shape}`);
      frame = { id: this.#frames.size, particle, count, done, outer, shape };
      this.#frames.set(key, frame);
    }
    return frame;
  }
}
