// The moves so far, and the buttons that replay them.
import type { GameInfo } from "../../games/game-info.js";
import { colourOf } from "../board/pieces.js";
import { button, fill, html, svg } from "../dom.js";
import type { Ply } from "../shared/table.js";

const REPLAY_MILLISECONDS = 700;

const symbol = (d: string): SVGElement => svg("svg", { class: "symbol", viewBox: "0 0 16 16" }, svg("path", { d }));

export class MoveList {
  readonly element: HTMLElement;
  readonly #list = html("ol", { class: "moves", "aria-label": "Moves" });
  readonly #back: HTMLButtonElement[];
  readonly #forward: HTMLButtonElement[];
  readonly #replay = button("Replay", () => this.#toggleReplay());
  #shown = 0;
  #total = 0;
  #timer: ReturnType<typeof setInterval> | undefined;

  /** `onShow` is asked for the position after a number of moves. */
  constructor(
    readonly info: GameInfo,
    readonly onShow: (moves: number) => void,
  ) {
    const control = (label: string, d: string, moves: () => number) =>
      button(symbol(d), () => this.#go(moves()), { "aria-label": label, title: label });
    this.#back = [
      control("Start", "M4 3v10M12 3 7 8l5 5", () => 0),
      control("Previous move", "M10 3 5 8l5 5", () => this.#shown - 1),
    ];
    this.#forward = [
      control("Next move", "M6 3l5 5-5 5", () => this.#shown + 1),
      control("Latest move", "M12 3v10M4 3l5 5-5 5", () => this.#total),
    ];
    const controls = html("div", { class: "replay" }, this.#back, this.#replay, this.#forward);
    this.element = html("section", { class: "card history" }, this.#list, controls);
  }

  show(plies: readonly Ply[], shown: number): void {
    [this.#shown, this.#total] = [shown, plies.length];
    const items = plies.map(({ text, seat, isChance }, index) => {
      const dot = svg(
        "svg",
        { class: "dot", viewBox: "-6 -6 12 12" },
        svg("circle", { r: 5, fill: colourOf(this.info, seat) }),
      );
      const attributes = {
        class: isChance ? "plain muted" : "plain",
        tabindex: -1,
        "aria-current": index === shown - 1 && "step",
      };
      return html(
        "li",
        {},
        button([!isChance && dot, text], () => this.#go(index + 1), attributes),
      );
    });
    fill(this.#list, items);
    // At first the list is not on the page yet.
    requestAnimationFrame(() =>
      this.#list.scrollTo(0, (items[shown - 1]?.offsetTop ?? 0) - this.#list.clientHeight / 2),
    );
    for (const control of this.#back) control.disabled = shown === 0;
    for (const control of this.#forward) control.disabled = shown === plies.length;
    this.#replay.disabled = plies.length === 0;
    if (shown === plies.length) this.#stop();
  }

  #go(moves: number): void {
    this.#stop();
    this.onShow(moves);
  }

  #stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#replay.textContent = "Replay";
  }

  #toggleReplay(): void {
    if (this.#timer) {
      this.#stop();
      return;
    }
    if (this.#shown === this.#total) this.onShow(0);
    this.#timer = setInterval(() => this.onShow(this.#shown + 1), REPLAY_MILLISECONDS);
    this.#replay.textContent = "Pause";
  }
}
