import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { serve } from "../support/server.js";

const ROW = `game Row {
  parameter length = 3
  board grid(length, 1)
  player P[2]
  piece Mark 'XO'
  action mark { choose cell in cells->select(empty)  put(Mark, cell) }
  goal full: when stuck then draw
}
`;

const folder = mkdtempSync(join(tmpdir(), "mdd-"));
const stored = (path: string) => readFileSync(join(folder, "data", path), "utf8");
let server: Awaited<ReturnType<typeof serve>>;

beforeAll(async () => {
  mkdirSync(join(folder, "models"));
  writeFileSync(join(folder, "models/row.game"), ROW);
  server = await serve(folder);
});

afterAll(async () => {
  await server.kill();
  rmSync(folder, { recursive: true });
});

const put = (name: string, source: string) => server.call("PUT", `/api/games/${name}`, { source }, server.editorToken);

describe("games", () => {
  test("are listed, the project's before the bundled ones, each once", async () => {
    const { games } = (await server.call("GET", "/api/games")).body;
    expect(games[0]).toEqual({ name: "row", origin: "project" });
    expect(games.filter(({ name }) => name.startsWith("chess"))).toEqual([{ name: "chess", origin: "bundled" }]);
    expect(games.map(({ name }) => name)).not.toContain("tramway");
  });

  test("tell their seats and parameters", async () => {
    expect((await server.call("GET", "/api/games/row?length=5")).body).toEqual({
      name: "row",
      description: "",
      players: ["P1", "P2"],
      parameters: [{ name: "length", description: "", type: "Integer", value: "5", choices: null }],
    });
  });

  test("are saved only with the editor's token", async () => {
    const { seats } = await server.start("row");
    expect((await server.call("PUT", "/api/games/mine", { source: ROW })).status).toBe(401);
    expect((await server.call("PUT", "/api/games/mine", { source: ROW }, seats[0].token)).status).toBe(403);
    expect((await server.call("POST", "/app/editor/check", { source: ROW })).status).toBe(401);
  });

  test.each(["..%2Foutside", "a%5Cb", ".hidden", "nul", "x".repeat(41)])("are not saved as %s", async (name) => {
    expect((await put(name, ROW)).body.error.code).toBe("bad-name");
  });

  test("are not saved with a fault, whose place is given", async () => {
    const { status, body } = await put("faulty", ROW.replace("select(empty)", "select(emty)"));
    expect([status, body.error.problems[0].line]).toEqual([422, 6]);
    expect((await server.call("GET", "/api/games/faulty")).status).toBe(404);
  });

  test("open in the editor with their faults, and are told what they lack in plain words", async () => {
    writeFileSync(join(folder, "broken.game"), "game Broken {");
    const opened = await server.call("GET", "/app/editor/games/broken", undefined, server.editorToken);
    expect(opened.body).toEqual({ source: "game Broken {" });
    expect((await put("half", "game Half { board grid(3) }")).body.error.message).toBe("The game has no player.");
  });

  test("extend what they can find from where they are saved", async () => {
    writeFileSync(join(folder, "aside.game"), ROW);
    expect((await put("orphan", "game Orphan extends Aside {}")).body.error.code).toBe("unknown-game");
    await put("parent", ROW);
    expect((await put("child", "game Child extends Parent {}")).status).toBe(200);
    expect((await put("parent", "game Parent extends Child {}")).body.error.code).toBe("circular-extends");
    expect((await server.call("GET", "/api/games/child")).body.players).toEqual(["P1", "P2"]);
  });

  test("are tried in the editor without leaving a match behind", async () => {
    const before = readdirSync(join(folder, "data/matches"));
    const body = { source: ROW, seats: ["human", "human"] };
    const trial = server.matchOf((await server.call("POST", "/app/editor/trial", body, server.editorToken)).body);
    expect((await trial.move(0, 0, "b1")).body.moves).toEqual(["b1"]);
    expect(readdirSync(join(folder, "data/matches"))).toEqual(before);
  });

  test("change for new matches, and not for those in progress", async () => {
    await put("changing", ROW);
    const early = await server.start("changing");
    const source = "game Longer extends Row {\n  override parameter length = 5\n}\n";
    expect((await put("changing", source)).status).toBe(200);
    expect(stored("games/changing.game")).toBe(source);
    expect((await (await server.start("changing")).state()).legalMoves).toHaveLength(5);
    expect((await early.move(0, 0, "a1")).body.legalMoves).toEqual(["b1", "c1"]);
  });
});

describe("a new match", () => {
  const seats = ["human", "human"];

  test.each([
    ["{", 400, /not JSON/],
    [{ game: "row", seats: ["human", "cat"] }, 400, /seats\.1/],
    [{ game: "row", seats, setings: {} }, 400, /setings/],
    [{ game: "x".repeat(20_000), seats }, 413, /16 KB/],
    [{ game: "chses", seats }, 404, /Did you mean 'chess'/],
    [{ game: "../models/row.game", seats }, 404, /no game/],
    [{ game: "row", seats: ["human"] }, 422, /2 seats/],
    [{ game: "row", seats, settings: { lenght: 4 } }, 422, /length/],
    [{ game: "row", seats, settings: { length: 1_000_000 } }, 422, /cells/],
    [{ game: "row", seats, position: "nonsense" }, 422, /./],
  ])("is refused: %#", async (request, status, message) => {
    const reply = await server.call("POST", "/api/matches", request);
    expect(reply).toMatchObject({ status, body: { error: { message: expect.stringMatching(message) } } });
  });

  test("shows no secret, and stores no token", async () => {
    const match = await server.start("row");
    const [file, shown] = [stored(`matches/${match.id}.xmi`), JSON.stringify(await match.state())];
    expect(shown).not.toContain(/seed="(\w{32})"/.exec(file)[1]);
    expect(shown).not.toMatch(/token/i);
    for (const { token } of match.seats) expect(file).not.toContain(token);
  });
});

describe("a move", () => {
  test("is answered by its status, up to the end of the match", async () => {
    const match = await server.start("row", undefined, { settings: { length: 2 } });
    const post = async (body, token?) => (await server.call("POST", `${match.path}/moves`, body, token)).status;
    expect(await post({ move: "a1", ply: 0 })).toBe(401);
    expect(await post({ move: "a1", ply: 0 }, (await server.start("row")).seats[0].token)).toBe(401);
    expect(await post({ move: "a1", ply: -1 }, match.seats[0].token)).toBe(400);
    expect((await match.move(1, 0, "a1")).status).toBe(403);
    expect((await match.move(0, 1, "a1")).status).toBe(409);
    expect((await match.move(0, 0, "a1")).body).toMatchObject({ ply: 1, mover: 1, moves: ["a1"], result: null });
    expect((await match.move(1, 1, "a1")).body.error).toMatchObject({ message: expect.stringContaining("mark") });
    expect((await match.move(1, 1, "b1")).body).toMatchObject({
      mover: null,
      result: { winner: null, loser: null, ending: "full" },
    });
    expect((await match.move(0, 2, "a1")).body.error.code).toBe("match-over");
  });

  test("wins a race alone", async () => {
    const match = await server.start("row");
    const replies = await Promise.all(["a1", "b1", "c1"].map((move) => match.move(0, 0, move)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
    expect((await match.state()).moves).toEqual(replies.find(({ status }) => status === 200).body.moves);
  });

  test("reaches an onlooker as an event, and so does the robot's answer", async () => {
    const match = await server.start("row", ["human", "robot"]);
    const events = await fetch(`${server.address}${match.path}/events`);
    await match.move(0, 0, "b1");
    let text = "";
    for await (const chunk of events.body.pipeThrough(new TextDecoderStream())) {
      text += chunk;
      if (/"ply":2.*\n/.test(text)) break;
    }
    const states = [...text.matchAll(/^data: (.*)/gm)].map(([, data]) => JSON.parse(data));
    expect(states[0].moves).toEqual([]);
    expect(states.at(-1).moves).toEqual(["b1", expect.stringMatching(/[ac]1/)]);
  });

  test("can be taken back against a robot, and not against a person", async () => {
    const undo = (match, ply) => server.call("POST", `${match.path}/undo`, { ply }, match.seats[0].token);
    const [alone, together] = [await server.start("row", ["human", "robot"]), await server.start("row")];
    await Promise.all([alone.move(0, 0, "b1"), together.move(0, 0, "b1")]);
    await expect.poll(async () => (await alone.state()).ply, { timeout: 20_000 }).toBe(2);
    expect((await undo(alone, 2)).body.moves).toEqual([]);
    expect((await undo(together, 1)).status).toBe(403);
  });

  test("that meets a fault of the rules changes nothing", async () => {
    await put("endless", ROW.replace(/.*goal.*\n/, "  goal never: when false then draw\n"));
    const match = await server.start("endless", undefined, { settings: { length: 2 } });
    await match.move(0, 0, "a1");
    expect((await match.move(1, 1, "b1")).body.error.code).toBe("rule-fault");
    expect(await match.state()).toMatchObject({ moves: ["a1"], legalMoves: ["b1"] });
  });

  test("is never asked of chance, which the server rolls", async () => {
    const { moves, legalMoves } = await (await server.start("backgammon")).state();
    expect(moves).toEqual([expect.stringMatching(/ [1-6] [1-6]$/)]);
    expect(legalMoves.length).toBeGreaterThan(1);
  });
});

test.each([
  [{ Host: "games.example" }, 403],
  [{ Origin: "http://games.example" }, 403],
  [{ Origin: "http://localhost:1" }, 403],
  [{ Origin: "null" }, 403],
  [{ Host: "localhost:1", Origin: "http://localhost:1" }, 200],
])("a request with %o gets %i", async (headers, status) => {
  const response = await new Promise<any>((resolve) => get(`${server.address}/api/games`, { headers }, resolve));
  expect(response.resume().statusCode).toBe(status);
});
