// What can be done with a draft: try it, analyze it, save it.
import { messageOf } from "../../diagnostics/index.js";
import type { Analysis } from "../../games/analysis/result.js";
import { button, type Child, fill, html, showDialog } from "../dom.js";
import { joinMatch } from "../player/served-match.js";
import type { GameEntry, NewMatch, SeatKind } from "../shared/protocol.js";
import { analysisReport } from "./analysis-report.js";

/** Calls the server with the editor's token. */
export type Ask = <Reply>(path: string, body?: unknown, method?: string) => Promise<Reply>;

/** A dialog that says `waiting` until its content is there. */
function showWhenReady(title: string, className: string, waiting: string, content: Promise<Child>): HTMLDialogElement {
  const body = html("div", {}, html("p", { class: "muted" }, waiting));
  content.catch((problem) => html("p", { class: "notice" }, messageOf(problem))).then((ready) => fill(body, ready));
  return showDialog(title, className, body);
}

export function showTrial(ask: Ask, source: string, players: number, others: SeatKind): void {
  const seats = Array.from({ length: players }, (_, seat) => (seat === 0 ? "human" : others));
  const joined = ask<NewMatch>("/app/editor/trial", { source, seats }).then(({ id, seats: given }) =>
    joinMatch(id, Object.fromEntries(given.flatMap(({ token }, seat) => (token ? [[seat, token]] : [])))),
  );
  const content = joined.then(({ player }) => {
    const again = (): void => {
      dialog.close();
      showTrial(ask, source, players, others === "robot" ? "human" : "robot");
    };
    if (players > 1)
      player.extras.append(button(others === "robot" ? "Play every seat" : "Play against robots", again));
    return player.element;
  });
  const dialog = showWhenReady("Try it", "trial", "Starting…", content);
  dialog.addEventListener("close", () =>
    joined.then(
      ({ leave }) => leave(),
      () => {},
    ),
  );
}

export function showAnalysis(ask: Ask, source: string): void {
  const report = ask<Analysis>("/app/editor/analysis", { source }).then(analysisReport);
  showWhenReady("Analysis", "analysis", "Playing the game through, for a few seconds…", report);
}

export function showSaving(
  ask: Ask,
  source: string,
  games: readonly GameEntry[],
  suggestion: string,
  onSaved: (name: string) => void,
): void {
  const outcome = html("p", { role: "status" });
  const warn = (): void => {
    const origin = games.find((game) => game.name === name.value)?.origin;
    fill(
      outcome,
      origin &&
        (origin === "saved"
          ? "This replaces the saved game of that name."
          : `In the lobby, this hides the ${origin} game of that name.`),
    );
  };
  const name: HTMLInputElement = html("input", { value: suggestion, required: true, autofocus: true, oninput: warn });
  const onsubmit = async (event: Event): Promise<void> => {
    event.preventDefault();
    try {
      const { file } = await ask<{ file: string }>(`/api/games/${encodeURIComponent(name.value)}`, { source }, "PUT");
      onSaved(name.value);
      fill(
        form,
        html(
          "p",
          { role: "status" },
          "Saved as ",
          html("code", {}, file),
          ". It is in the ",
          html("a", { href: "/" }, "lobby"),
          " now.",
        ),
      );
    } catch (problem) {
      fill(outcome, html("span", { class: "notice" }, messageOf(problem)));
    }
  };
  const form = html(
    "form",
    { onsubmit },
    html("label", { class: "setting" }, html("b", {}, "File name"), name),
    outcome,
    html("button", { class: "primary" }, "Save"),
  );
  warn();
  showDialog("Save the game", "saving", form);
}
