// The forms and the text of one game, kept in step through the server.
import { count, messageOf } from "../../diagnostics/index.js";
import type { GameInfo } from "../../games/game-info.js";
import { fill, html } from "../dom.js";
import type { CheckedDraft, Part } from "../shared/draft.js";
import { whenPaused } from "../when-paused.js";
import { allIn } from "./draft-model.js";
import { gameForms } from "./game-forms.js";
import { showFormProblems } from "./problem-notes.js";
import { TextPane } from "./text-pane.js";

const PAUSE_MILLISECONDS = 250;

export type Edit = { readonly source: string } | { readonly model: Part };

export class Workbench {
  readonly element: HTMLElement;
  readonly status = html("span", { class: "draft-status", role: "status" });
  readonly #forms = html("div", { class: "forms" });
  readonly #text = new TextPane((source) => this.#edit({ source }));
  readonly #checkSoon = whenPaused(PAUSE_MILLISECONDS, (isStale) => this.#check(isStale));
  #latest: Edit = { source: "" };
  #game: Part | undefined;
  #info: GameInfo | undefined;
  #unfolded = new WeakSet<Part>();

  /** `onChecked` gets undefined while an edit waits for its check. */
  constructor(
    readonly check: (edit: Edit) => Promise<CheckedDraft>,
    readonly onChecked: (draft: CheckedDraft | undefined) => void,
  ) {
    this.element = html("div", { class: "workbench" }, this.#forms, this.#text.element);
  }

  open(source: string): void {
    this.#game = undefined;
    this.#info = undefined;
    fill(this.#forms);
    this.#text.show(source, true);
    this.#edit({ source });
  }

  #edit(edit: Edit): void {
    this.#latest = edit;
    // Until the forms have caught up with the text, an edit of them would undo it.
    this.#forms.inert = "source" in edit;
    this.#say("Checking…", "");
    this.onChecked(undefined);
    this.#checkSoon();
  }

  #say(text: string, mood: string): void {
    this.status.textContent = text;
    this.status.dataset.mood = mood;
  }

  async #check(isStale: () => boolean): Promise<void> {
    const edit = this.#latest;
    const draft = await this.check(edit).catch(messageOf);
    if (isStale()) return;
    if (typeof draft === "string") {
      this.#say(draft, "bad");
      return;
    }
    const boardOf = (info?: GameInfo): string =>
      JSON.stringify([info?.board, info?.parameters.map(({ choices }) => choices)]);
    const hasNewBoard = draft.preview !== undefined && boardOf(draft.preview.info) !== boardOf(this.#info);
    this.#info = draft.preview?.info ?? this.#info;
    if ("model" in edit && draft.source !== undefined) this.#text.show(draft.source);
    if ("source" in edit && draft.model) this.#adopt(draft.model);
    if (hasNewBoard || ("source" in edit && draft.model)) this.#drawForms();
    this.#forms.inert = draft.model === undefined;
    this.#text.element.classList.toggle("behind", draft.source === undefined);
    this.#text.showProblems(draft.textProblems);
    showFormProblems(this.#forms, draft.formProblems);
    const errors = (draft.source === undefined ? draft.formProblems : draft.textProblems).filter(
      ({ severity }) => severity === "error",
    );
    if (draft.preview) this.#say("Ready to play", "good");
    else this.#say(draft.isValid ? "Not playable yet" : count(errors.length, "problem"), "bad");
    this.onChecked(draft);
  }

  /** The cards that were unfolded stay so. */
  #adopt(game: Part): void {
    const partsOf = (part?: Part) => (part ? allIn({ part, field: "" }) : []);
    const open = new Set(partsOf(this.#game).flatMap(({ part, field }) => (this.#unfolded.has(part) ? field : [])));
    this.#unfolded = new WeakSet(partsOf(game).flatMap(({ part, field }) => (open.has(field) ? part : [])));
    this.#game = game;
  }

  #drawForms(): void {
    const game = this.#game;
    if (!game) return;
    const controls = (): HTMLElement[] => [
      ...this.#forms.querySelectorAll<HTMLElement>("input, select, textarea, button, summary"),
    ];
    const focused = document.activeElement as HTMLTextAreaElement;
    const [index, caret] = [controls().indexOf(focused), focused.selectionEnd];
    const edited = (): void => this.#edit({ model: game });
    const reshaped = (): void => {
      this.#drawForms();
      edited();
    };
    fill(this.#forms, gameForms({ game, info: this.#info, unfolded: this.#unfolded, edited, reshaped }));
    const again = controls()[index];
    again?.focus({ preventScroll: true });
    if (again instanceof HTMLTextAreaElement && typeof caret === "number") again.setSelectionRange(caret, caret);
  }
}
