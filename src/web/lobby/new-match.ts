import { messageOf } from "../../diagnostics/index.js";
import { call } from "../api.js";
import { Board } from "../board/board.js";
import { fill, html, select, showDialog } from "../dom.js";
import { keepTicket, type Tokens } from "../player/tickets.js";
import type { GamePreview, NewMatch } from "../shared/protocol.js";
import { labelOf } from "../shared/wording.js";
import { whenPaused } from "../when-paused.js";
import { parameterField } from "./parameter-fields.js";

type Sitter = "me" | "friend" | "robot";
const SITTERS: readonly [Sitter, string][] = [
  ["me", "Me"],
  ["friend", "A friend, by link"],
  ["robot", "Robot"],
];

export function fetchPreview(name: string, settings: Record<string, string> = {}): Promise<GamePreview> {
  return call(`/app/games/${encodeURIComponent(name)}/preview?${new URLSearchParams(settings)}`);
}

export function pictureOf({ info, cells }: GamePreview): Element {
  if (cells.length === 0) return html("span", { class: "initial", "aria-hidden": "true" }, [...labelOf(info.name)][0]);
  const board = new Board(info);
  board.show({ cells });
  return board.element;
}

/** Asks for the parameters and the seats, then goes to the match. */
export function showNewMatch(game: string, first: GamePreview): void {
  const title = labelOf(game);
  const settings: Record<string, string> = {};
  const sitters: Sitter[] = [];
  const [picture, seats] = [html("div", { class: "picture" }), html("div")];
  const notice = html("p", { class: "notice", role: "alert" });
  const start = html("button", { class: "primary", autofocus: true }, "Start");

  const show = (preview: GamePreview): void => {
    const { players } = preview.info;
    sitters.splice(0, sitters.length, ...players.map((_, seat) => sitters[seat] ?? (seat === 0 ? "me" : "robot")));
    const rows = players.map((name, seat) => {
      const menu = select(SITTERS, sitters[seat] as Sitter, (sitter) => sitters.splice(seat, 1, sitter));
      return html("label", { class: "setting" }, html("b", {}, name), menu);
    });
    fill(picture, pictureOf(preview));
    fill(seats, rows);
    fill(notice);
    start.disabled = false;
  };
  const refresh = whenPaused(150, async (isStale) => {
    const preview = await fetchPreview(game, settings).catch(messageOf);
    if (isStale()) return;
    if (typeof preview === "string") fill(notice, preview);
    else show(preview);
  });
  const onsubmit = async (event: Event): Promise<void> => {
    event.preventDefault();
    start.disabled = true;
    try {
      const body = { game, settings, seats: sitters.map((sitter) => (sitter === "robot" ? "robot" : "human")) };
      const { id, seats: given } = await call<NewMatch>("/api/matches", { body });
      const tokensOf = (wanted: Sitter): Tokens =>
        Object.fromEntries(
          given.flatMap(({ token }, seat) => (token && sitters[seat] === wanted ? [[seat, token]] : [])),
        );
      keepTicket({ id, title, mine: tokensOf("me"), invitations: tokensOf("friend") });
      location.assign(`/matches/${id}`);
    } catch (problem) {
      fill(notice, messageOf(problem));
    }
    start.disabled = false;
  };
  const fields = first.info.parameters.map((parameter) =>
    parameterField(parameter, (value) => {
      settings[parameter.name] = value;
      start.disabled = true;
      refresh();
    }),
  );
  show(first);
  showDialog(
    title,
    "new-match",
    html("div", {}, picture, html("p", { class: "muted" }, first.info.description)),
    html(
      "form",
      { onsubmit },
      html("h3", {}, "Seats"),
      seats,
      fields.length > 0 && html("h3", {}, "Parameters"),
      fields,
      notice,
      start,
    ),
  );
}
