// The page that `--template web` writes: one game, with its robot, and no server.
import { button, html, select } from "./dom.js";
import { recall, remember } from "./memory.js";
import { showPage } from "./page.js";
import { type LocalMatch, playLocally } from "./player/local-match.js";
import type { PortableGame, SeatKind } from "./shared/protocol.js";
import { labelOf } from "./shared/wording.js";

/** The bundle of robot.ts, which the build puts in. */
declare const ROBOT_SCRIPT: string;

const SITTERS: readonly [SeatKind, string][] = [
  ["human", "Human"],
  ["robot", "Robot"],
];

const game: PortableGame = JSON.parse(document.getElementById("game")?.textContent ?? "");
const { name, description, players } = game.info;
const robotUrl = URL.createObjectURL(new Blob([ROBOT_SCRIPT], { type: "text/javascript" }));
const key = `match.${location.pathname}.${name}`;
let leave = (): void => {};

function show(match: LocalMatch): void {
  leave();
  let latest = match;
  const local = playLocally(game, match, robotUrl, (now) => {
    latest = now;
    remember("localStorage", key, now);
  });
  leave = local.leave;
  const rows = players.map((player, seat) => {
    const menu = select(SITTERS, match.seats[seat] as SeatKind, (kind) =>
      show({ ...latest, seats: latest.seats.with(seat, kind) }),
    );
    return html("label", { class: "setting" }, html("b", {}, player), menu);
  });
  local.player.extras.append(
    html("section", { class: "card" }, rows),
    html("p", { class: "muted about" }, description),
  );
  showPage(labelOf(name), { tools: button("New game", () => show({ ...latest, moves: [] })) }, local.player.element);
}

const fresh: LocalMatch = { seats: players.map((_, seat) => (seat === 0 ? "human" : "robot")), moves: [] };
try {
  const kept = recall<LocalMatch>("localStorage", key);
  show(kept?.seats.length === players.length ? kept : fresh);
} catch {
  // The match that was kept is of rules that have changed since.
  show(fresh);
}
