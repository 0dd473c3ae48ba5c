import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../support/cli.js";
import { serve } from "../support/server.js";

async function served(folder: string) {
  const server = await serve(folder);
  onTestFinished(server.kill);
  return server;
}

test("a server that is killed among moves loses none that it acknowledged, whatever became of other files", async () => {
  const { path, mdd } = folderWith({
    "wide.game": "game Wide extends TicTacToe { override parameter size = 9  override parameter inRow = 9 }",
  });
  const first = await served(path);
  const [damaged, ...matches] = await Promise.all([1, 2, 3, 4, 5].map(() => first.start("wide")));
  const acknowledged = matches.map(() => []);
  const keepMoving = async (match, index) => {
    for (let state = await match.state(); ; acknowledged[index] = state.moves) {
      if (state.ply === 12) void first.kill();
      state = (await match.move(state.mover, state.ply, state.legalMoves[0])).body;
    }
  };
  await Promise.allSettled(matches.map(keepMoving));
  expect(acknowledged.flat().length).toBeGreaterThanOrEqual(12);

  const damagedFile = join(path, `data/matches/${damaged.id}.xmi`);
  writeFileSync(damagedFile, readFileSync(damagedFile).subarray(0, 300));
  rmSync(join(path, "wide.game"));
  const second = await served(path);
  expect((await second.call("GET", damaged.path)).status).toBe(410);
  await expect.poll(second.messages).toMatch(new RegExp(`${damaged.id}\\.xmi:\\d+`));
  for (const [index, match] of matches.map(second.matchOf).entries()) {
    const { moves, mover, ply, legalMoves } = await match.state();
    expect(moves.slice(0, acknowledged[index].length)).toEqual(acknowledged[index]);
    expect((await match.move(mover, ply, legalMoves[0])).status).toBe(200);
  }
  expect(readdirSync(join(path, "data/matches"))).toHaveLength(5);
  expect(mdd(["query", `data/matches/${matches[0].id}.xmi`, "-e", "seats.name"]).stdout).toBe("Sequence{'P1', 'P2'}\n");
});

test("a match that the first release stored goes on, and a move that cannot be stored is not made", async () => {
  const sample = readFileSync(new URL("../games/match/version-1.xmi", import.meta.url));
  const { path } = folderWith({ "data/matches/sample.xmi": sample });
  const server = await served(path);
  const match = server.matchOf({ id: "sample", seats: [{ token: "first" }, { token: "second" }] });
  expect(await match.state()).toMatchObject({ game: "row", moves: ["b1", "d1"], legalMoves: ["a1", "c1"] });

  rmSync(join(path, "data/matches"), { recursive: true });
  expect((await match.move(0, 2, "a1")).status).toBe(500);
  mkdirSync(join(path, "data/matches"));
  expect((await match.move(0, 2, "c1")).body.moves).toEqual(["b1", "d1", "c1"]);
});

test("a port that is in use is named", async () => {
  const { path, mdd } = folderWith();
  const { port } = new URL((await served(path)).address);
  expect(mdd(["serve", "--port", port])).toMatchObject({ status: 2, stderr: expect.stringContaining("is in use") });
});
