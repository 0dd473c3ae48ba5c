// usage: node bench/server.js [--matches 200] [--seconds 15] [--pause 1000] [--game chess] [--dist dist]
// Plays random moves over loopback, with an event stream open for each seat, first in one match and then in many.
// Then it kills the server, starts it again, and looks for every move that was acknowledged.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { Agent, get, request } from "node:http";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const defaults = { matches: "200", seconds: "15", pause: "1000", game: "chess", dist: process.env.MDD_DIST ?? "dist" };
const options = Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: value }]);
const { values } = parseArgs({ options: Object.fromEntries(options) });
const [many, seconds, pause] = [values.matches, values.seconds, values.pause].map(Number);
const MOST_SLOWDOWN = 5;

const mdd = fileURLToPath(new URL(`../${values.dist}/mdd.cjs`, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "mdd-bench-"));
const agent = new Agent({ keepAlive: true });
const played = [];
let server;
let address;

async function startServer() {
  server = spawn(process.execPath, [mdd, "serve", "--port", "0"], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  [address] = /http:\S+/.exec(String(await once(server.stdout, "data")));
}

async function killServer() {
  server.kill("SIGKILL");
  await once(server, "exit");
}

async function call(method, path, body, token) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const [response] = await once(
    request(address + path, { method, headers, agent }).end(JSON.stringify(body)),
    "response",
  );
  const text = Buffer.concat(await response.toArray()).toString();
  if (response.statusCode !== 200) throw new Error(`${method} ${path}: ${response.statusCode} ${text}`);
  return JSON.parse(text);
}

async function newMatch() {
  const { players } = await call("GET", `/api/games/${values.game}`);
  const { id, seats } = await call("POST", "/api/matches", { game: values.game, seats: players.map(() => "human") });
  const path = `/api/matches/${id}`;
  const streams = seats.map(() =>
    get(`${address}${path}/events`, (events) => events.resume().on("error", () => {})).on("error", () => {}),
  );
  const match = { path, seats, streams, state: await call("GET", path) };
  played.push(match);
  return match;
}

/** The latency of each move, when each of `count` matches moves after a pause of `mean` milliseconds on average. */
async function measure(count, mean, duration) {
  const matches = [];
  while (matches.length < count) matches.push(await newMatch());
  const [latencies, end] = [[], performance.now() + duration * 1000];
  const keepPlaying = async (first) => {
    let match = first;
    while (performance.now() < end) {
      if (mean > 0) await sleep(Math.random() * 2 * mean);
      const { legalMoves, ply, mover } = match.state;
      const move = legalMoves[Math.floor(Math.random() * legalMoves.length)];
      const start = performance.now();
      match.state = await call("POST", `${match.path}/moves`, { move, ply }, match.seats[mover].token);
      latencies.push(performance.now() - start);
      if (match.state.result) match = await newMatch();
    }
  };
  await Promise.all(matches.map(keepPlaying));
  for (const { streams } of played) for (const stream of streams) stream.destroy();
  latencies.sort((a, b) => a - b);
  const at = (share) => latencies[Math.floor(latencies.length * share)];
  return { count, mean, moves: latencies.length, rate: latencies.length / duration, median: at(0.5), p95: at(0.95) };
}

function print({ count, mean, moves, rate, median, p95 }) {
  const cells = [count, `${mean} ms`, moves, rate.toFixed(0), `${median.toFixed(1)} ms`, `${p95.toFixed(1)} ms`];
  console.log(`| ${cells.join(" | ")} |`);
}

await startServer();
try {
  console.log(`${values.game}, Node ${process.version}, ${cpus().length} cores, load ${loadavg()[0].toFixed(1)}\n`);
  await measure(4, 0, 2);
  console.log(
    "| matches | pause | moves | a second | median | 95th percentile |\n| --- | --- | --- | --- | --- | --- |",
  );
  // The lone match pauses less, to give enough moves.
  const rows = [];
  for (const plan of [
    [1, pause / 10, seconds],
    [many, pause, seconds],
    [1, 0, seconds / 3],
    [many, 0, seconds / 3],
  ]) {
    rows.push(await measure(...plan));
    print(rows.at(-1));
  }
  await killServer();
  await startServer();
  let [acknowledged, lost] = [0, 0];
  for (const { path, state } of played) {
    const { moves } = await call("GET", path);
    acknowledged += state.moves.length;
    lost += state.moves.filter((move, ply) => moves[ply] !== move).length;
  }
  const slowdown = rows[1].median / rows[0].median;
  console.log(`\nWith ${many} matches a move takes ${slowdown.toFixed(1)} times as long (at most ${MOST_SLOWDOWN}).`);
  console.log(`After a kill, ${lost} of ${acknowledged} acknowledged moves are lost.`);
  process.exitCode = lost === 0 && slowdown <= MOST_SLOWDOWN ? 0 : 1;
} finally {
  await killServer();
  agent.destroy();
  rmSync(folder, { recursive: true, force: true });
}
