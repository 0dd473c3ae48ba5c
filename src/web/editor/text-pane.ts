// The `.game` text: a plain text area, over a copy of its lines that has the colours and the problems.
import { type Child, fill, html } from "../dom.js";
import type { Problem } from "../shared/protocol.js";
import { problemNote } from "./problem-notes.js";

const TOKEN = /(--.*|'(?:[^'\\]|\\.)*'|[\p{L}\d_]+)/u;
const LEADING_WORDS =
  /^(game|extends|override|drop|parameter|const|def|path|direction|var|tally|board|player|piece|element|state|event|action|chance|rules?|goal|subgoal|adjudicate|level|notation|setup|fill|description|choose|let|require|ensure|always|when|then|before|after|on|if|else|endif|for|in|within|again|prefer|raise|say|goto)$/;

/** The forms say what a game still lacks. Here it would cover the lines that are being written. */
const LACKS = ["not-playable", "invariant"];

function classOf(token: string): string | undefined {
  if (token.startsWith("--")) return "comment";
  if (/^['\d]/.test(token)) return "literal";
  return LEADING_WORDS.test(token) ? "keyword" : undefined;
}

function lineOf(text: string, problems: readonly Problem[]): Child {
  let column = 1;
  const tokens = text.split(TOKEN).map((token) => {
    const start = column;
    column += token.length;
    const isFaulty = problems.some((problem) => (problem.column ?? 0) >= start && (problem.column ?? 0) < column);
    return html("span", { class: [classOf(token), isFaulty && "wrong"].filter(Boolean).join(" ") }, token);
  });
  const noted = problems.filter(({ code }) => !LACKS.includes(code));
  const notes = noted.length > 0 && html("span", { class: "bubble" }, noted.map(problemNote));
  return html("div", { class: problems.length > 0 && "faulty-line" }, tokens, text === "" && " ", notes);
}

export class TextPane {
  readonly element: HTMLElement;
  readonly #area = html("textarea", { "aria-label": "The game's text", spellcheck: "false", autocapitalize: "off" });
  readonly #copy = html("div", { class: "copy" });
  readonly #unplaced = html("div");

  constructor(onInput: (source: string) => void) {
    this.#area.addEventListener("input", () => {
      this.showProblems([]);
      onInput(this.#area.value);
    });
    this.element = html(
      "div",
      { class: "card text-pane" },
      this.#unplaced,
      html("div", { class: "sheets" }, this.#copy, this.#area),
    );
  }

  /** Shows a text from elsewhere, at the first line that is new. */
  show(text: string, isOtherGame = false): void {
    const old = new Set(this.#area.value.split("\n"));
    this.#area.value = text;
    this.showProblems([]);
    const line = this.#copy.children[isOtherGame ? 0 : text.split("\n").findIndex((one) => !old.has(one))];
    if (!line) return;
    const offset = line.getBoundingClientRect().top - this.element.getBoundingClientRect().top;
    const { clientHeight } = this.element;
    if (offset < 0 || offset > clientHeight * 0.8) this.element.scrollBy(0, offset - clientHeight / 3);
  }

  showProblems(problems: readonly Problem[]): void {
    const lines = this.#area.value.split("\n");
    fill(
      this.#copy,
      lines.map((text, index) =>
        lineOf(
          text,
          problems.filter(({ line }) => line === index + 1),
        ),
      ),
    );
    fill(this.#unplaced, problems.filter(({ line }) => line === undefined).map(problemNote));
  }
}
