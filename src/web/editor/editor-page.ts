import { messageOf } from "../../diagnostics/index.js";
import { ApiError, call } from "../api.js";
import { button, fill, html, select, showDialog } from "../dom.js";
import { recall, remember, takeFragment } from "../memory.js";
import { showPage } from "../page.js";
import type { CheckedDraft } from "../shared/draft.js";
import type { GameEntry } from "../shared/protocol.js";
import { labelOf } from "../shared/wording.js";
import { type Ask, showAnalysis, showSaving, showTrial } from "./dialogs.js";
import { Workbench } from "./workbench.js";

const TITLE = "Rule editor";

function askForToken(wasWrong: boolean): void {
  const token = html("input", { type: "password", "aria-label": "Token", autofocus: true, autocomplete: "off" });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    remember("sessionStorage", "editor", token.value.trim().replace(/.*#token=/, ""));
    location.reload();
  };
  const help = html(
    "p",
    {},
    "Open the link that ",
    html("code", {}, "mdd serve"),
    " printed as it started, or paste it here.",
  );
  const complaint =
    wasWrong &&
    html("p", { class: "notice" }, "The token is wrong, or the server has started again and has a new one.");
  showPage(
    TITLE,
    { home: "/" },
    html(
      "form",
      { class: "card lone", onsubmit },
      help,
      complaint,
      token,
      " ",
      html("button", { class: "primary" }, "Open"),
    ),
  );
}

function showWorkbench(ask: Ask, games: GameEntry[]): void {
  // A draft outlives a reload, and a server that starts again.
  let kept = recall<{ name: string; source: string; isEdited: boolean }>("localStorage", "draft");
  let draft: CheckedDraft | undefined;
  const keep = (next: NonNullable<typeof kept>): void => {
    kept = next;
    remember("localStorage", "draft", next);
  };
  const source = (): string => draft?.source ?? "";
  const tryIt = button("Try", () => showTrial(ask, source(), draft?.preview?.info.players.length ?? 1, "robot"));
  const analyze = button("Analyze", () => showAnalysis(ask, source()));
  const onSaved = (name: string): void => {
    games.unshift({ name, origin: "saved" });
    keep({ name, source: source(), isEdited: false });
    showPicker();
  };
  const suggestion = (): string =>
    games.find(({ name }) => name === kept?.name)?.origin === "saved" ? `${kept?.name}` : `my-${kept?.name}`;
  const save = button("Save…", () => showSaving(ask, source(), games, suggestion(), onSaved), { class: "primary" });
  const keepEdited = (text: string | undefined): void => {
    if (text !== undefined && text !== kept?.source) keep({ name: kept?.name ?? "game", source: text, isEdited: true });
  };
  const workbench = new Workbench(
    (edit) => {
      if ("source" in edit) keepEdited(edit.source);
      return ask("/app/editor/check", edit);
    },
    (checked) => {
      draft = checked;
      tryIt.disabled = analyze.disabled = !checked?.preview;
      save.disabled = !checked?.isValid;
      keepEdited(checked?.source);
    },
  );
  const picker = html("span");
  const open = async (name: string): Promise<void> => {
    try {
      if (kept?.isEdited && !confirm("Drop the changes that are not saved?")) return;
      const opened = await ask<{ source: string }>(`/app/editor/games/${encodeURIComponent(name)}`);
      keep({ name, source: opened.source, isEdited: false });
      workbench.open(opened.source);
    } catch (problem) {
      showDialog(labelOf(name), "saving", html("p", { class: "notice" }, messageOf(problem)));
    } finally {
      showPicker();
    }
  };
  const showPicker = (): void => {
    const names = [...new Set(games.map(({ name }) => name))];
    const menu = select([["", "Open a game…"], ...names.map((name) => [name, labelOf(name)] as const)], "", open, {
      "aria-label": "Game",
    });
    fill(picker, menu);
    document.querySelector("h1")?.replaceChildren(kept ? `${TITLE}: ${labelOf(kept.name)}` : TITLE);
  };
  tryIt.disabled = analyze.disabled = save.disabled = true;
  showPage(TITLE, { home: "/", tools: [workbench.status, picker, tryIt, analyze, save] }, workbench.element);
  showPicker();
  if (kept) workbench.open(kept.source);
}

export async function showEditor(): Promise<void> {
  const token = takeFragment().get("token") ?? recall<string>("sessionStorage", "editor");
  if (!token) return askForToken(false);
  remember("sessionStorage", "editor", token);
  const ask: Ask = (path, body, method) => call(path, { body, method, token });
  try {
    showWorkbench(ask, (await ask<{ games: GameEntry[] }>("/app/editor/games")).games);
  } catch (problem) {
    if (!(problem instanceof ApiError && [401, 403].includes(problem.status))) throw problem;
    askForToken(true);
  }
}
