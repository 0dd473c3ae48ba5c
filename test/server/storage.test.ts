import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderWith, PROJECT } from "../support/cli.js";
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
  await first.kill();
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

// The files in test/stored/server-1 are as release 0.1 wrote them. They must never change.
test("a data folder of the first release opens, and its matches go on", async () => {
  const { path } = folderWith();
  cpSync(join(PROJECT, "test/stored/server-1"), join(path, "data"), { recursive: true });
  const server = await served(path);
  const seats = [{ token: "first" }, { token: "second" }];
  const [dice, lost, robot, won] = ["dice", "lost", "robot", "won"].map((id) => server.matchOf({ id, seats }));
  expect(await dice.state()).toEqual({
    id: "dice",
    game: "race",
    settings: { length: "40" },
    start: null,
    seats: [
      { name: "Red", kind: "human" },
      { name: "Blue", kind: "human" },
    ],
    ply: 7,
    moves: ["roll 2", "enter", "roll 4", "enter", "roll 5", "2", "roll 3"],
    legalMoves: ["4"],
    position: `...B..R${".".repeat(33)} blue 3`,
    mover: 1,
    result: null,
    fault: null,
  });
  expect((await dice.move(1, 7, "4")).body.ply).toBe(9);
  expect((await lost.state()).result).toEqual({ winner: null, loser: 0, ending: "OutOfTries" });
  expect(await won.state()).toMatchObject({ start: "XX./OO./... 0", result: { winner: 0, loser: null } });
  await robot.move(0, 2, "c2");
  await expect.poll(async () => (await robot.state()).ply, { timeout: 20_000 }).toBe(4);
  expect((await (await server.start("large")).state()).legalMoves).toHaveLength(16);
});

test("a move that cannot be stored is not made, and a loss is stored", async () => {
  const { path, read } = folderWith({
    "guess.game": readFileSync(join(PROJECT, "test/stored/server-1/games/guess.game")),
  });
  const match = await (await served(path)).start("guess", ["human"]);
  await match.move(0, 0, "1");
  rmSync(join(path, "data/matches"), { recursive: true });
  expect((await match.move(0, 1, "7")).status).toBe(500);
  mkdirSync(join(path, "data/matches"));
  expect((await match.move(0, 1, "2")).body.moves).toEqual(["1", "2"]);
  expect(read(`data/matches/${match.id}.xmi`)).toContain('ending="OutOfTries" loser="Guesser"');
});

test("a second server is kept out of the data folder, by whatever name it asks for it", async () => {
  const { path, mdd } = folderWith();
  await served(path);
  writeFileSync(join(path, "data/matches/a.xmi.0.unfinished"), "");
  symlinkSync(join(path, "data"), join(path, "other"), "junction");
  for (const data of ["data", "other"]) {
    const refusal = expect.stringContaining(`${data}: error: Another 'mdd serve'`);
    expect(mdd(["serve", "--port", "0", "--data", data])).toMatchObject({ status: 2, stderr: refusal });
  }
  expect(readdirSync(join(path, "data/matches"))).toEqual(["a.xmi.0.unfinished"]);
});

test("a port that is in use is named", async () => {
  const { path, mdd } = folderWith();
  const { port } = new URL((await served(path)).address);
  expect(mdd(["serve", "--port", port])).toMatchObject({ status: 2, stderr: expect.stringContaining("is in use") });
});
