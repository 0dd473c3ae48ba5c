import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folderWith, MDD } from "../support/cli.js";

const PROGRAM = `import { serve } from "${pathToFileURL(join(MDD, "../index.js"))}";
const { Response: ownResponse } = globalThis;
const first = await serve({ port: 0 });
const post = async (path, body, token) =>
  (await fetch(first.address + path, { method: "POST", body: JSON.stringify(body), headers: { Authorization: "Bearer " + token } })).json();
const { id, seats } = await post("/api/matches", { game: "tic-tac-toe", seats: ["human", "human"] });
const { moves } = await post("/api/matches/" + id + "/moves", { move: "b2", ply: 0 }, seats[0].token);
await post("/api/matches", { game: "gomoku", seats: ["robot", "robot"] });
await fetch(first.address + "/api/matches/" + id + "/events");
const refusal = (options) => serve(options).catch((problem) => problem.diagnostics[0].code);
const port = Number(new URL(first.address).port);
const refusals = [await refusal({ port: 0 }), await refusal({ port, data: "other" })];
await (await serve({ port: 0, data: "other" })).close();
await Promise.all([first.close(), first.close()]);
const second = await serve({ port: 0 });
const kept = (await (await fetch(second.address + "/api/matches/" + id)).json()).moves;
await second.close();
console.log(JSON.stringify({ moves, kept, refusals, keepsGlobals: Response === ownResponse }));`;

test("a program that closes its server ends, even with robots at play, and another takes over the folder", () => {
  const { path } = folderWith({ "main.mjs": PROGRAM });
  const ran = spawnSync(process.execPath, ["main.mjs"], { cwd: path, encoding: "utf8", timeout: 50_000 });
  expect([ran.status, ran.stderr]).toEqual([0, ""]);
  const refusals = ["folder-in-use", "cannot-listen"];
  expect(JSON.parse(ran.stdout)).toEqual({ moves: ["b2"], kept: ["b2"], refusals, keepsGlobals: true });
}, 60_000);
