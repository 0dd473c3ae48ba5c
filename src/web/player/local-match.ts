// A player whose true board is in the page.
import { messageOf } from "../../diagnostics/index.js";
import type { PortableGame, SeatKind } from "../shared/protocol.js";
import { Table } from "../shared/table.js";
import { Player } from "./player.js";

const ROBOT_LIMIT_MILLISECONDS = 10_000;

export interface LocalMatch {
  readonly seats: readonly SeatKind[];
  readonly moves: readonly string[];
}

/** `robotUrl` is the script of the robot's worker. `onChange` hears of each move. */
export function playLocally(
  game: PortableGame,
  { seats, moves }: LocalMatch,
  robotUrl: string,
  onChange: (match: LocalMatch) => void,
) {
  const table = new Table(game);
  let made = moves;
  let stopRobot = (): void => {};

  const change = (work: (now: Table) => void): void => {
    work(table.goTo(made));
    const standing = table.roll((_, count) => Math.floor(Math.random() * count)).standing();
    stopRobot();
    made = standing.moves;
    onChange({ seats, moves: made });
    player.show(made);
    if (seats[standing.mover ?? -1] === "robot") startRobot();
  };
  const startRobot = (): void => {
    const worker = new Worker(robotUrl);
    const fail = (why: string): void => {
      stopRobot();
      player.tell(`The robot cannot move. ${why}`);
    };
    const limit = setTimeout(() => fail("The rules took too long."), ROBOT_LIMIT_MILLISECONDS);
    stopRobot = () => {
      clearTimeout(limit);
      worker.terminate();
    };
    worker.onerror = ({ message }) => fail(message);
    worker.onmessage = ({ data }) => {
      try {
        change((now) => now.play(data));
      } catch (problem) {
        fail(messageOf(problem));
      }
    };
    worker.postMessage({ game, moves: made });
  };
  const player = new Player(
    game,
    { kinds: seats, mine: seats.flatMap((kind, seat) => (kind === "human" ? seat : [])) },
    {
      move: async (_seat, _ply, move) => change((now) => now.play(move)),
      takeBack: async (seat) => change((now) => now.goTo(made.slice(0, now.beforeLastMoveOf(seat)))),
    },
  );
  change(() => {});
  return { player, leave: () => stopRobot() };
}
