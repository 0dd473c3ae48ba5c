import { spawn } from "node:child_process";
import { once } from "node:events";
import { MDD } from "./cli.js";

/** Starts the built `mdd serve` in a folder, on a free port. */
export async function serve(folder: string, args: string[] = []) {
  const child = spawn(process.execPath, [MDD, "serve", "--port", "0", "--data", "data", ...args], { cwd: folder });
  const exit = once(child, "exit");
  let messages = "";
  child.stderr.on("data", (chunk) => {
    messages += chunk;
  });
  const [output] = await Promise.race([once(child.stdout, "data"), exit]);
  const [editorLink, address, editorToken] = /(http:\S+)\/editor#token=(\S+)/.exec(String(output)) ?? [];
  if (!address) throw new Error(`The server did not start: ${messages}`);

  async function call(method: string, path: string, body?: unknown, token?: string) {
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    const text = typeof body === "string" ? body : JSON.stringify(body);
    const response = await fetch(address + path, { method, headers, body: text });
    return { status: response.status, body: await response.json() };
  }

  /** A match, with a way to see it and to move in it. */
  function matchOf({ id, seats }) {
    const path = `/api/matches/${id}`;
    const state = async () => (await call("GET", path)).body;
    const move = (seat: number, ply: number, text: string) =>
      call("POST", `${path}/moves`, { move: text, ply }, seats[seat].token);
    return { id, seats, path, state, move };
  }

  async function start(game: string, seats = ["human", "human"], more = {}) {
    const { status, body } = await call("POST", "/api/matches", { game, seats, ...more });
    if (status !== 200) throw new Error(JSON.stringify(body));
    return matchOf(body);
  }

  async function kill() {
    child.kill("SIGKILL");
    await exit;
  }

  return { address, editorLink, editorToken, call, start, matchOf, kill, messages: () => messages };
}
