// A player whose true board is the server's.
import { ApiError, call } from "../api.js";
import { html } from "../dom.js";
import type { MatchState, PortableGame } from "../shared/protocol.js";
import { Player } from "./player.js";
import type { Tokens } from "./tickets.js";

const RETRY_MILLISECONDS = 1500;
const GONE = [404, 410];

/** Calls `onState` with each state of a match, and `onTrouble` with what hinders that. Gives the way to stop. */
function watch(path: string, onState: (state: MatchState) => void, onTrouble: (text: string) => void): () => void {
  let events: EventSource | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;
  const close = (): void => {
    clearTimeout(retry);
    events?.close();
    events = undefined;
  };
  const open = (): void => {
    close();
    // A browser allows a server only six connections, so a hidden tab gives its own up.
    if (document.hidden) return;
    const source = new EventSource(`${path}/events`);
    events = source;
    source.onmessage = ({ data }) => {
      onTrouble("");
      onState(JSON.parse(data));
    };
    source.onerror = async () => {
      source.close();
      const problem = await call<MatchState>(path).then(onState, (failure) => failure);
      if (events !== source) return;
      const isGone = problem instanceof ApiError && GONE.includes(problem.status);
      onTrouble(isGone ? problem.message : "The connection is lost. Trying again…");
      if (!isGone) retry = setTimeout(open, RETRY_MILLISECONDS);
    };
  };
  document.addEventListener("visibilitychange", open);
  open();
  return () => {
    document.removeEventListener("visibilitychange", open);
    close();
  };
}

export async function joinMatch(id: string, tokens: Tokens) {
  const path = `/api/matches/${encodeURIComponent(id)}`;
  let state = await call<MatchState>(path);
  const game = await call<PortableGame>(`/app/matches/${state.id}/game`);
  const show = (next: MatchState): void => {
    state = next;
    player.show(state.moves);
    if (state.fault) player.tell(`The robot cannot move. ${state.fault}`);
  };
  const change = async (route: string, seat: number, body: object): Promise<void> => {
    const before = state;
    const next = await call<MatchState>(`${path}/${route}`, { body, token: tokens[seat] });
    // An event may have brought later news meanwhile.
    if (state === before) show(next);
  };
  const player = new Player(
    game,
    { kinds: state.seats.map(({ kind }) => kind), mine: Object.keys(tokens).map(Number) },
    {
      move: (seat, ply, move) => change("moves", seat, { move, ply }),
      takeBack: (seat, ply) => change("undo", seat, { ply }),
    },
    state.start ?? undefined,
  );
  const trouble = html("p", { class: "trouble", role: "alert" });
  player.element.append(trouble);
  show(state);
  const leave = watch(path, show, (text) => {
    trouble.textContent = text;
  });
  return { player, info: game.info, state, leave };
}
