import { count, messageOf } from "../../diagnostics/index.js";
import { ApiError, call } from "../api.js";
import { button, fill, html } from "../dom.js";
import { showPage } from "../page.js";
import { type Ticket, tickets } from "../player/tickets.js";
import type { GameEntry, MatchState } from "../shared/protocol.js";
import { inWords, labelOf, verdictOf } from "../shared/wording.js";
import { fetchPreview, pictureOf, showNewMatch } from "./new-match.js";

const HEADINGS: Readonly<Record<GameEntry["origin"], string>> = {
  saved: "Made in the editor",
  project: "This project's games",
  bundled: "Bundled games",
};
const MATCHES_SHOWN = 10;

/** Its picture and words come once the server has compiled the game. */
function gameCard({ name }: GameEntry): HTMLElement {
  const [picture, words] = [html("span", { class: "picture" }), html("span", { class: "words" })];
  const preview = fetchPreview(name);
  const open = () =>
    preview.then(
      (ready) => showNewMatch(name, ready),
      () => {},
    );
  const card = button([picture, html("b", {}, labelOf(name)), words], open, { class: "card game", "data-game": name });
  preview.then(
    (ready) => {
      const { players, parameters, description } = ready.info;
      const facts = [count(players.length, "player"), ...parameters.map((parameter) => inWords(parameter.name))];
      fill(picture, pictureOf(ready));
      fill(words, html("span", { class: "description" }, description), html("small", {}, facts.join(" · ")));
    },
    (problem) => {
      card.disabled = true;
      const advice = html("small", {}, "The rule editor, or mdd validate, shows where.");
      const isFaulty = problem instanceof ApiError && problem.status === 422;
      fill(words, html("span", { class: "notice" }, messageOf(problem)), isFaulty && advice);
    },
  );
  return card;
}

function matchCard({ id, title, mine }: Ticket): HTMLElement {
  const words = html("small");
  const card = html("a", { class: "card match", href: `/matches/${id}` }, html("b", {}, title), words);
  call<MatchState>(`/api/matches/${id}`).then(
    ({ result, mover, seats, ply }) => {
      const players = seats.map(({ name }) => name);
      const turn = mine[mover ?? -1] ? "Your move" : `${players[mover ?? -1]} to move`;
      fill(words, `${count(ply, "move")} · ${result ? verdictOf(result, players) : turn}`);
    },
    () => card.remove(),
  );
  return card;
}

export async function showLobby(): Promise<void> {
  const { games } = await call<{ games: GameEntry[] }>("/api/games");
  const section = (heading: string, cards: HTMLElement[]) =>
    cards.length > 0 && html("section", { class: "shelf" }, html("h2", {}, heading), html("div", {}, cards));
  const shelves = Object.entries(HEADINGS).map(([origin, heading]) =>
    section(heading, games.filter((game) => game.origin === origin).map(gameCard)),
  );
  const tools = html("a", { href: "/editor" }, "Rule editor");
  showPage("Games", { tools }, section("Your matches", tickets().slice(0, MATCHES_SHOWN).map(matchCard)), shelves);
}
