// A match as one page sees it. It runs the rules itself to draw and to offer moves, but others decide what happens.
import { count, messageOf } from "../../diagnostics/index.js";
import { discColourOf, drawEmblem } from "../board/pieces.js";
import { button, type Child, fill, html } from "../dom.js";
import type { CellContent, PortableGame, SeatKind } from "../shared/protocol.js";
import { type Ply, Table } from "../shared/table.js";
import { inWords, verdictOf } from "../shared/wording.js";
import { icon, MoveEntry } from "./move-entry.js";
import { MoveList } from "./move-list.js";
import { isFarSide, type Reading, type Sight } from "./scene.js";

/** Who keeps the true board. It answers a change by calling `Player.show`, or by throwing why not. */
export interface Referee {
  move(seat: number, ply: number, move: string): Promise<void>;
  takeBack(seat: number, ply: number): Promise<void>;
}

export interface Seating {
  readonly kinds: readonly SeatKind[];
  /** The seats that this page plays. */
  readonly mine: readonly number[];
}

export class Player {
  readonly element: HTMLElement;
  /** For what the page adds under the moves. */
  readonly extras = html("div", { class: "extras" });
  readonly #table: Table;
  readonly #firstCells: readonly CellContent[];
  readonly #entry: MoveEntry;
  readonly #moveList: MoveList;
  readonly #status = html("p", { class: "status", role: "status" });
  readonly #notice = html("p", { class: "notice", role: "alert" });
  readonly #seats = html("ul", { class: "seats" });
  readonly #typed = html("input", {
    placeholder: "Type a move",
    "aria-label": "Type a move",
    autocomplete: "off",
    autocapitalize: "off",
  });
  readonly #takeBack = button("Take back", () => this.#askTakeBack());
  #moves: readonly string[] = [];
  #plies: readonly Ply[] = [];
  #hasShown = false;
  #isWaiting = false;
  /** How many moves the replay shows, while it is behind the match. */
  #rewound: number | undefined;

  constructor(
    game: PortableGame,
    readonly seating: Seating,
    readonly referee: Referee,
    start?: string,
  ) {
    const table = new Table(game, start).goTo([]);
    const [viewer = 0] = seating.mine;
    this.#table = table;
    this.#firstCells = table.cells();
    this.#entry = new MoveEntry(table, isFarSide(game.info, this.#firstCells, viewer), {
      onMove: (move) => this.#askMove(move),
      onRefusal: (text) => this.tell(text),
    });
    this.#moveList = new MoveList(game.info, (moves) => {
      this.#rewound = moves < this.#moves.length ? moves : undefined;
      this.#draw();
    });
    this.#takeBack.hidden = seating.mine.length !== 1 || seating.kinds.filter((kind) => kind === "human").length !== 1;
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      if (this.#typed.value.trim()) this.#askMove(this.#typed.value.trim());
    };
    const typing = html(
      "form",
      { class: "typing", onsubmit, hidden: seating.mine.length === 0 },
      this.#typed,
      this.#takeBack,
    );
    this.element = html(
      "div",
      { class: "player" },
      html("div", { class: "stage" }, this.#entry.surface, this.#entry.buttons, this.#notice),
      html("section", { class: "card standing" }, this.#status, this.#seats),
      html("aside", {}, this.#moveList.element, typing, this.extras),
    );
    const { width, height } = this.#entry.board.layout;
    this.element.style.setProperty("--aspect", String(width / height));
  }

  /** Shows the match after these moves. A move that is half made stays, if nothing has changed. */
  show(moves: readonly string[]): void {
    if (this.#hasShown && moves.join("\n") === this.#moves.join("\n")) return;
    this.#hasShown = true;
    this.#isWaiting = false;
    this.#moves = moves;
    if (this.#rewound !== undefined && this.#rewound >= moves.length) this.#rewound = undefined;
    this.#notice.textContent = "";
    this.#draw();
  }

  tell(text: string): void {
    this.#notice.textContent = text;
  }

  /** Whether this page may move now. */
  get #isOpen(): boolean {
    const { engine } = this.#table;
    const isLive = this.#rewound === undefined;
    return isLive && !this.#table.result() && !engine.isChance() && this.seating.mine.includes(engine.mover());
  }

  #draw(): void {
    const table = this.#table;
    try {
      this.#plies = [...table.goTo(this.#moves).plies];
      const [seat = 0] = this.seating.mine;
      this.#takeBack.disabled = table.beforeLastMoveOf(seat) === undefined;
      table.goTo(this.#moves.slice(0, this.#rewound));
      const sight = this.#entry.show(this.#isOpen);
      this.#moveList.show(this.#plies, table.plies.length);
      const said = table.plies.slice(table.plies.findLastIndex(({ isChance }) => !isChance)).map((ply) => ply.said);
      const details = [...said, ...this.#besideBoard(sight.readings)].filter(Boolean);
      fill(
        this.#status,
        html("strong", {}, this.#headline()),
        details.map((line) => html("span", {}, line)),
      );
      fill(
        this.#seats,
        table.info.players.map((_, index) => this.#seatCard(index, sight)),
      );
    } catch (problem) {
      this.tell(messageOf(problem));
    }
  }

  /** With no board, readings lie in its place instead. */
  #besideBoard(readings: readonly Reading[] = []): string[] {
    return this.#entry.hasBoard ? readings.map(({ label, value }) => `${label}: ${value || "none"}`) : [];
  }

  #headline(): string {
    const { engine, info, plies } = this.#table;
    const result = this.#table.result();
    if (result) return [verdictOf(result, info.players), inWords(result.ending)].filter(Boolean).join(": ");
    if (this.#rewound !== undefined)
      return plies.length === 0 ? "The start" : `After move ${plies.length} of ${this.#moves.length}`;
    if (engine.isChance()) return "Rolling…";
    const seat = engine.mover();
    if (this.seating.kinds[seat] === "robot") return `${info.players[seat]} is thinking…`;
    return this.seating.mine.length === 1 && this.seating.mine[0] === seat
      ? "Your move"
      : `${info.players[seat]} to move`;
  }

  #seatCard(seat: number, { cells, seatReadings }: Sight): Child {
    const { info, engine } = this.#table;
    const result = this.#table.result();
    const isMarked = result ? result.winner === seat : engine.mover() === seat;
    const pieces = cells.reduce((sum, cell) => sum + (cell.owner === seat ? cell.count : 0), 0);
    const hasDiscs = discColourOf(info, 0, seat) !== undefined;
    const who = this.seating.kinds[seat] === "robot" ? "robot" : this.seating.mine.includes(seat) ? "you" : "";
    const facts = [hasDiscs && count(pieces, "piece"), ...this.#besideBoard(seatReadings[seat])].filter(Boolean);
    return html(
      "li",
      { "aria-current": isMarked && "true" },
      icon(drawEmblem(info, seat, this.#firstCells, this.#entry.board.layout.look === "paper")),
      html("b", {}, info.players[seat]),
      who && html("span", { class: "tag" }, who),
      html("span", { class: "muted facts" }, facts.join(" · ")),
    );
  }

  #askMove(text: string): void {
    const { engine } = this.#table;
    if (this.#isWaiting) return;
    if (!this.#isOpen) {
      this.tell(this.#rewound === undefined ? "It is not your move." : "Go to the latest move first.");
      return;
    }
    const move = engine.findMove(text);
    if (move < 0) {
      this.tell(engine.refusal(text));
      return;
    }
    const [seat, ply] = [engine.mover(), this.#moves.length];
    this.#typed.value = "";
    void this.#ask(() => this.referee.move(seat, ply, text));
  }

  #askTakeBack(): void {
    if (this.#isWaiting) return;
    void this.#ask(() => this.referee.takeBack(this.seating.mine[0] as number, this.#moves.length));
  }

  async #ask(request: () => Promise<void>): Promise<void> {
    this.#isWaiting = true;
    const complaint = await request().then(() => "", messageOf);
    this.#isWaiting = false;
    if (!complaint) return;
    this.#draw();
    this.tell(complaint);
  }
}
