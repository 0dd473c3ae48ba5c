import type { ServerResponse } from "node:http";
import type { LiveMatch } from "./live-match.js";

/** Proxies close a connection that is silent for long. */
const HEARTBEAT_MILLISECONDS = 20_000;
const RECONNECT_MILLISECONDS = 1000;

/** Sends a match's whole state now and after each change. A reader who is slow, or was away, needs only the latest. */
export function streamStates(match: LiveMatch, response: ServerResponse, onClose: () => void): void {
  let isBehind = false;
  const send = (): void => {
    isBehind = response.writableNeedDrain;
    if (!isBehind) response.write(`data: ${JSON.stringify(match.state)}\n\n`);
  };
  const heartbeat = setInterval(() => response.writableNeedDrain || response.write(":\n\n"), HEARTBEAT_MILLISECONDS);
  match.listeners.add(send);
  response.on("drain", () => isBehind && send());
  response.once("close", () => {
    clearInterval(heartbeat);
    match.listeners.delete(send);
    onClose();
  });
  response.writeHead(200, { "Content-Type": "text/event-stream" });
  response.write(`retry: ${RECONNECT_MILLISECONDS}\n`);
  send();
}
