// A move, made one click at a time: a choice of a cell is a click on the board, and any other is a button.
import type { GameInfo } from "../../games/game-info.js";

export interface Pick {
  readonly word: string;
  /** The cell that the word names, if the choice is of a cell. */
  readonly cell?: number;
  /** What stands before its button: the action that it begins, or the choice. "" where the word names an action. */
  readonly heading: string;
}

interface Way {
  readonly text: string;
  readonly picks: readonly Pick[];
  readonly steps: readonly string[];
  /** How many picks have been made as each step ends. */
  readonly stepEnds: readonly number[];
}

function wayOf(text: string, { actions }: GameInfo, cells: ReadonlyMap<string, number>): Way {
  const steps = text.split(", ");
  const picks: Pick[] = [];
  const stepEnds = steps.map((step) => {
    const [action = "", ...words] = step.split(" ");
    const choices = actions.find(({ name }) => name === action)?.choices ?? [];
    if (words.length === 0) return picks.push({ word: action, heading: "" });
    return picks.push(
      ...words.map((word, index) => {
        const { name = "value", type } = choices[index] ?? {};
        const heading = index > 0 ? name : words.length > 1 ? `${action} ${name}` : action;
        return { word, heading, cell: type === "Cell" ? cells.get(word) : undefined };
      }),
    );
  });
  return { text, picks, steps, stepEnds };
}

const keyOf = ({ cell, heading, word }: Pick): number | string => cell ?? `${heading}: ${word}`;
const isSame = (a: Pick | undefined, b: Pick): boolean => a !== undefined && keyOf(a) === keyOf(b);

/** The picks made so far, and the legal moves that start with them. It never changes: a pick gives a new one. */
export class MoveBuilder {
  static of(spellings: string, info: GameInfo): MoveBuilder {
    const cells = new Map(info.board.cells.map(({ name }, cell) => [name, cell]));
    const lines = spellings.split("\n").filter(Boolean);
    return new MoveBuilder(
      lines.map((line) => wayOf(line, info, cells)),
      [],
      undefined,
    );
  }

  private constructor(
    private readonly ways: readonly Way[],
    readonly picks: readonly Pick[],
    /** As it was before the last pick that the player made. */
    readonly previous: MoveBuilder | undefined,
  ) {}

  /** What can be picked next. */
  get options(): Pick[] {
    const next = this.ways.flatMap(({ picks }) => picks[this.picks.length] ?? []);
    return [...new Map(next.map((pick) => [keyOf(pick), pick])).values()];
  }

  /** The moves that need no further pick. Several differ only in their actions. */
  get finished(): string[] {
    return this.ways.filter(({ picks }) => picks.length === this.picks.length).map(({ text }) => text);
  }

  /** The move, once nothing is left to decide. */
  get move(): string | undefined {
    return this.ways.length === 1 ? this.finished[0] : undefined;
  }

  /** The steps that are whole. */
  get steps(): readonly string[] {
    const [way] = this.ways;
    return way?.steps.slice(0, way.stepEnds.filter((end) => end <= this.picks.length).length) ?? [];
  }

  /** The picks of the step that is not whole yet. */
  get openPicks(): readonly Pick[] {
    return this.picks.slice(this.ways[0]?.stepEnds[this.steps.length - 1] ?? 0);
  }

  /** As it was before the step that is not whole yet. */
  get beforeStep(): MoveBuilder {
    const isInStep = this.openPicks.length > 0 && this.previous?.steps.length === this.steps.length;
    return isInStep ? (this.previous as MoveBuilder).beforeStep : this;
  }

  /**
   * Also makes the picks that follow and are no choice: the cell that a step has led to, or a lone button that
   * `maySkip` lets go.
   */
  after(pick: Pick, maySkip?: (word: string) => boolean): MoveBuilder {
    let next = this.#with(pick, this);
    while (maySkip && next.finished.length === 0) {
      const [only, other] = next.options;
      if (!only || other || !(only.cell === undefined ? maySkip(only.word) : isSame(next.picks.at(-1), only))) break;
      next = next.#with(only, this);
    }
    return next;
  }

  #with(pick: Pick, previous: MoveBuilder): MoveBuilder {
    const ways = this.ways.filter(({ picks }) => isSame(picks[this.picks.length], pick));
    return new MoveBuilder(ways, [...this.picks, pick], previous);
  }
}
