import { type Diagnostic, MddError } from "../../diagnostics/index.js";
import type { EObject } from "../../ecore/index.js";
import type { CompileOptions } from "../compiled-game.js";
import type { GameInfo, ValueType } from "../game-info.js";
import type { BoardGame } from "../generated/board-game.js";
import type { Board } from "./board/board.js";
import { Directions } from "./board/directions.js";
import { binary, type Code, call, int, item, known, named, plus } from "./code/build.js";
import { Emitter } from "./code/emitter.js";
import { type Draft, keyOfOperand, type Signature } from "./code/program-parts.js";
import { withPlace } from "./misuse.js";
import { nameOf, type Outline, placeOf } from "./outline.js";
import { StateLayout, slot } from "./state.js";
import { type Scalar, scalar } from "./values/value.js";

export interface Seat {
  readonly name: string;
  readonly player: BoardGame.Player;
}

/** Numbers things from 0, as they are first met. */
export class Numbering<T> {
  readonly all: T[] = [];
  readonly #numbers = new Map<T, number>();

  constructor(...first: T[]) {
    for (const one of first) this.of(one);
  }

  of(one: T): number {
    if (!this.#numbers.has(one)) this.#numbers.set(one, this.all.push(one) - 1);
    return this.#numbers.get(one) as number;
  }
}

/** Code that knows its player is quicker, but each seat then has its own copy. */
const MOST_COPIED_SEATS = 4;

/** All that is known while one game is compiled. */
export class Lowering {
  readonly out: Emitter;
  readonly directions: Directions;
  readonly state: StateLayout;
  readonly strings = new Numbering("");
  /** Why a step may be forbidden, and how a game may end. */
  readonly reasons = new Numbering("");
  readonly endings = new Numbering("");
  readonly counted: GameInfo["rules"][number][] = [];
  readonly problems: Diagnostic[] = [];
  usesHistory = false;
  /** A piece of a kind that players own may be put down for `nobody`. */
  mayPutUnowned = false;
  /** Some direction is known only at run time. */
  needsAllDirections = false;
  /** The expressions that have been worked out. */
  work = 0;
  readonly #memos = new Map<unknown, Map<unknown, unknown>>();

  constructor(
    readonly outline: Outline,
    readonly options: CompileOptions,
    readonly board: Board,
    readonly seats: readonly Seat[],
  ) {
    this.out = new Emitter(board.sites.length);
    this.directions = new Directions(board);
    this.state = new StateLayout(board.sites.length, outline.kinds.length, this.hasStacks);
  }

  get hasStacks(): boolean {
    return this.outline.root.board?.stacks ?? false;
  }

  get seatNumbers(): number[] {
    return this.seats.map((_, index) => index + 1);
  }

  /** What `make` gave when it was first asked for under these keys. */
  memo<T>(subject: unknown, key: unknown, make: () => T): T {
    const memos = this.#memos.get(subject) ?? new Map<unknown, unknown>();
    if (!memos.has(key)) this.#memos.set(subject, memos).get(subject)?.set(key, make());
    return memos.get(key) as T;
  }

  /** Keeps the faults of one member, so that those of the others are found too. Undefined after one. */
  reporting<T>(member: EObject, work: () => T): T | undefined {
    try {
      return work();
    } catch (thrown) {
      const problem = withPlace(thrown, () => placeOf(member));
      const ends =
        !(problem instanceof MddError) || problem.kind === "usage" || problem.diagnostics[0]?.code === "too-large";
      if (ends) throw problem;
      this.problems.push(...problem.diagnostics);
      return undefined;
    }
  }

  /** The name of each value of a type, by its number. */
  namesOf(type: Exclude<ValueType, "Integer">): readonly string[] {
    switch (type) {
      case "Boolean":
        return ["false", "true"];
      case "String":
        return this.strings.all;
      case "Cell":
        return this.memo(this.board, "names", () => ["nowhere", ...this.board.sites.map(nameOf)]);
      case "Player":
        return ["nobody", ...this.seats.map(nameOf)];
      case "Kind":
        return ["nothing", ...this.outline.kinds.map(nameOf)];
      case "Direction":
        return Array.from({ length: this.directions.count }, (_, direction) => this.directions.nameOf(direction));
    }
  }

  neighbour(from: Code, direction: Code): Code {
    const [cell, way] = [known(from), known(direction)];
    if (way === undefined) {
      this.needsAllDirections = true;
      return item("NEIGHBOURS", plus(binary(direction, "*", this.board.sites.length + 1), from));
    }
    const next = this.directions.next(way);
    if (cell !== undefined) return int(next[cell] as number);
    return item(
      this.memo(this.directions, way, () => this.out.table(this.directions.nameOf(way), next)),
      from,
    );
  }

  reverse(direction: Code): Code {
    const way = known(direction);
    this.needsAllDirections ||= way === undefined;
    return way === undefined ? item("REVERSES", direction) : int(this.directions.reverse(way));
  }

  /** Makes room to count how often a member fires, and gives what writes one count. */
  counter(name: string, kind: GameInfo["rules"][number]["kind"]): (onlyIf?: Code) => void {
    const index = this.memo(this.counted, `${kind} ${name}`, () => this.counted.push({ name, kind }) - 1);
    return (onlyIf = named("isLive")) => {
      if (this.options.counts) this.out.when(onlyIf, () => this.out.increase(item("firings", index)));
    };
  }

  /** Writes code for the player to move. */
  forMover(write: (me: Scalar) => void): void {
    const differ = this.seats.some(({ player }) => player.definitions.length > 0);
    const mover = this.seats.length === 1 ? int(1) : slot(this.state.known.ME);
    if (this.seats.length > (differ ? MOST_COPIED_SEATS : 2)) write(scalar("Player", this.out.hold("me", mover)));
    else this.out.switch(mover, this.seatNumbers, (seat) => write(scalar("Player", seat)));
  }

  /** A routine for one player: a known player is written into it, and any other is its first parameter. */
  routineFor(
    me: Scalar,
    key: string,
    signature: Signature,
    write: (me: Scalar, parameters: Code[]) => void,
  ): PlayerRoutine {
    const seat = this.seats[(known(me.code) ?? 0) - 1];
    const isKnown = known(me.code) !== undefined;
    const parameters = [...(isKnown ? [] : [{ name: "me", type: "int" } as const]), ...(signature.parameters ?? [])];
    const name = signature.name + (seat && this.seats.length > 1 ? `For${seat.name}` : "");
    const draft = this.out.routine(`${key} for ${keyOfOperand(me.code)}`, { ...signature, name, parameters }, (given) =>
      write(isKnown ? me : scalar("Player", given.shift() as Code), given),
    );
    return { draft, call: (...operands) => call(draft.name, ...(isKnown ? [] : [me.code]), ...operands) };
  }
}

export interface PlayerRoutine {
  readonly draft: Draft;
  call(...operands: Code[]): Code;
}
