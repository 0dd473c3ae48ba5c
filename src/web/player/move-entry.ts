// The clicks and keys that make a move, with the board and the buttons that offer them.
import { Board } from "../board/board.js";
import { drawDie, drawPiece } from "../board/pieces.js";
import { button, type Child, fill, html, svg } from "../dom.js";
import type { Table } from "../shared/table.js";
import { labelOf } from "../shared/wording.js";
import { MoveBuilder, type Pick } from "./move-builder.js";
import { allReadings, gainedCells, type Reading, recentCells, type Sight, sightAfter, sightOf } from "./scene.js";

export const icon = (shape: SVGElement): SVGElement => svg("svg", { class: "icon", viewBox: "-50 -50 100 100" }, shape);

const counter = ({ label, value }: Reading): HTMLElement =>
  html("div", { class: "counter" }, html("span", {}, label), html("b", {}, value || "none"));

interface Listener {
  onMove(text: string): void;
  /** Hears why a click was no move, or "" once that is past. */
  onRefusal(text: string): void;
}

export class MoveEntry {
  readonly board: Board;
  readonly hasBoard: boolean;
  /** The board, or in a game without one, the cloth on which its dice and variables lie. */
  readonly surface: HTMLElement | SVGElement;
  readonly buttons = html("div", { class: "choices", tabindex: -1 });
  #builder: MoveBuilder | undefined;
  #recent = new Set<number>();
  #dice: readonly string[] = [];
  /** The keys so far of a word that needs several, such as 12. */
  #typed = "";
  /** What a click on each cell picks. */
  #byCell = new Map<number, Pick>();

  constructor(
    readonly table: Table,
    isTurned: boolean,
    readonly listener: Listener,
  ) {
    this.board = new Board(table.info, { isTurned, onPick: (cell) => this.#click(cell) });
    this.hasBoard = table.info.board.cells.length > 0;
    this.surface = this.hasBoard ? this.board.element : html("div", { class: "cloth" });
    this.board.element.addEventListener("keydown", (event) => this.#key(event), { capture: true });
    this.buttons.addEventListener("keydown", (event) => this.#key(event));
  }

  /** Shows the table's position, and offers its moves if `isOpen`. */
  show(isOpen: boolean): Sight {
    const { table } = this;
    this.#recent = recentCells(table);
    return this.#draw(isOpen ? MoveBuilder.of(table.engine.spellings(), table.info) : undefined);
  }

  #draw(builder: MoveBuilder | undefined): Sight {
    this.#builder = builder;
    const sight = sightAfter(this.table, builder?.steps ?? []) ?? sightOf(this.table);
    this.#dice = sight.dice;
    this.#typed = "";
    const options = builder?.options ?? [];
    const words = options.filter(({ cell }) => cell === undefined);
    const landings = builder ? this.#landings(builder, words, sight) : [];
    this.#byCell = new Map([
      ...landings,
      ...options.flatMap((pick) => (pick.cell === undefined ? [] : [[pick.cell, pick] as const])),
    ]);
    const picked = new Set(builder?.openPicks.flatMap(({ cell }) => cell ?? []));
    this.board.show({ ...sight, picked, offered: new Set(this.#byCell.keys()), recent: this.#recent });
    const hadFocus = this.buttons.contains(document.activeElement);
    const dice = this.#diceTray(sight);
    if (!this.hasBoard) fill(this.surface, dice, allReadings(sight, this.table.info).map(counter));
    fill(this.buttons, this.hasBoard && dice, builder && this.#buttonsFor(builder, words, sight));
    if (hadFocus) (this.hasBoard ? this.board : this.buttons).focus();
    return sight;
  }

  /** A button that sends a piece to a cell, as a die does, can also be picked by a click on that cell. */
  #landings(builder: MoveBuilder, words: readonly Pick[], now: Sight): [number, Pick][] {
    if (this.table.info.puzzle || builder.openPicks.length === 0) return [];
    const landings = words.flatMap((pick): [number, Pick][] => {
      const then = sightAfter(this.table, builder.after(pick).steps);
      const [cell, further] = then ? gainedCells(now.cells, then.cells, this.table.engine.mover()) : [];
      return cell === undefined || further !== undefined ? [] : [[cell, pick]];
    });
    return landings.filter(([cell]) => landings.filter(([other]) => other === cell).length === 1);
  }

  #diceTray({ dice }: Sight): Child {
    return (
      !this.board.layout.dice &&
      dice.length > 0 &&
      html(
        "span",
        { class: "dice" },
        dice.map((face) => icon(drawDie(face))),
      )
    );
  }

  #buttonsFor(builder: MoveBuilder, words: readonly Pick[], sight: Sight): Child {
    const { puzzle } = this.table.info;
    if (puzzle && words.every(({ heading }) => heading !== "")) {
      return puzzle.symbols.map((symbol) => {
        const isLegal = builder.picks.length === 0 || words.some(({ word }) => word === symbol);
        return button(symbol, () => this.#word(symbol), { class: isLegal ? "key" : "key unfit" });
      });
    }
    const group = (heading: string): HTMLElement =>
      html(
        "span",
        { class: "group" },
        heading && html("span", { class: "muted" }, `${labelOf(heading)}:`),
        words
          .filter((pick) => pick.heading === heading)
          .sort((a, b) => Number(a.word) - Number(b.word) || 0)
          .map((pick) =>
            button(this.#faceOf(pick, sight), () => this.#pick(builder, pick), { "aria-label": pick.word }),
          ),
      );
    const actionOf = (text: string): string => labelOf(text.split(", ").at(-1)?.split(" ")[0] ?? "");
    return [
      [...new Set(words.map(({ heading }) => heading))].map(group),
      builder.finished.map((text) => button(actionOf(text), () => this.listener.onMove(text))),
      builder.previous && button("Back", () => this.#draw(builder.previous), { class: "back" }),
    ];
  }

  #faceOf({ word, heading }: Pick, { dice }: Sight): Child {
    const { info, engine } = this.table;
    if (heading === "") return labelOf(word);
    if (dice.includes(word)) return icon(drawDie(word));
    const kind = info.kinds.findIndex(({ name }) => name === word);
    return [kind >= 0 && icon(drawPiece(info, kind, engine.mover(), this.board.layout.look === "paper")), word];
  }

  #pick(builder: MoveBuilder, pick: Pick): void {
    // A piece that moves by a die always takes two clicks. In a puzzle, seeing what fits is the player's job.
    const next = builder.after(pick, (word) => !this.table.info.puzzle && !this.#dice.includes(word));
    this.listener.onRefusal("");
    if (next.move === undefined) this.#draw(next);
    else this.listener.onMove(next.move);
  }

  #click(cell: number): void {
    const builder = this.#builder;
    if (!builder) return;
    const pick = this.#byCell.get(cell) ?? this.#fallingPick(cell);
    const { beforeStep } = builder;
    const fresh = beforeStep.options.find((option) => option.cell === cell);
    if (pick) this.#pick(builder, pick);
    else if (builder.openPicks.some((open) => open.cell === cell)) this.#draw(beforeStep);
    else if (fresh) this.#pick(beforeStep, fresh);
    else this.#refuse(this.table.info.puzzle ? beforeStep : builder, this.table.info.board.cells[cell]?.name ?? "");
  }

  /** In a rack, a click anywhere in a column drops a piece into it. */
  #fallingPick(clicked: number): Pick | undefined {
    if (this.board.layout.look !== "rack") return undefined;
    const { cells } = this.table.info.board;
    const inColumn = [...this.#byCell].filter(([cell]) => cells[cell]?.x === cells[clicked]?.x);
    return inColumn.length === 1 ? inColumn[0]?.[1] : undefined;
  }

  #word(word: string): void {
    const builder = this.#builder as MoveBuilder;
    const pick = builder.options.find((option) => option.cell === undefined && option.word === word);
    if (pick) this.#pick(builder, pick);
    else if (builder.openPicks.length > 0) this.#refuse(builder, word);
    else this.listener.onRefusal("Choose a cell first.");
  }

  #refuse(builder: MoveBuilder, word: string): void {
    const { engine, info } = this.table;
    const words = [...builder.openPicks.map((pick) => pick.word), word];
    // The engine can name the rule only for a step that has all its choices.
    const isWhole = info.actions.some(({ isChance, choices }) => !isChance && choices.length === words.length);
    const text = [...builder.steps, words.join(" ")].join(", ");
    this.listener.onRefusal(isWhole ? engine.refusal(text) : `No legal move starts with ${text}.`);
  }

  #key(event: KeyboardEvent): void {
    const builder = this.#builder;
    const { key } = event;
    if (!builder || event.ctrlKey || event.metaKey || event.altKey) return;
    if ((key === "Escape" || key === "Backspace") && builder.previous) this.#draw(builder.previous);
    else if (key === "Enter" && this.#typed) this.#type("", true);
    else if (/^\S$/.test(key)) this.#type(key, false);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Presses a button once the keys tell it from the others, or `isWhole` says that no more will come. */
  #type(key: string, isWhole: boolean): void {
    const { puzzle } = this.table.info;
    const { current } = this.board;
    const isOnCell = (): boolean => !puzzle || this.#builder?.openPicks[0]?.cell === current;
    if (!isOnCell()) this.#click(current);
    if (!isOnCell()) return;
    const typed = (this.#typed + key).toLowerCase();
    const offered = this.#builder?.options.flatMap(({ cell, word }) => (cell === undefined ? word : [])) ?? [];
    const [word, other] = (puzzle?.symbols ?? offered).filter((one) =>
      isWhole ? one.toLowerCase() === typed : one.toLowerCase().startsWith(typed),
    );
    this.#typed = other === undefined ? "" : typed;
    if (other !== undefined) this.listener.onRefusal(`${typed}…`);
    else if (word !== undefined) this.#word(word);
  }
}
