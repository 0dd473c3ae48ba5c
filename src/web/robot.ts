// The robot of a page that has no server. It runs in a worker of that page.
import type { PortableGame } from "./shared/protocol.js";
import { robotMove } from "./shared/robot-move.js";
import { Table } from "./shared/table.js";

addEventListener("message", ({ data }: MessageEvent<{ game: PortableGame; moves: string[] }>) => {
  postMessage(robotMove(new Table(data.game).goTo(data.moves)));
});
