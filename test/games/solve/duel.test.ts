import { expect, test } from "vitest";
import { countSolutions, solve } from "../../../src/games/index.js";
import { below, seededRandom } from "../../../src/games/play/random.js";
import { after, circling, minimax, start } from "../play/support.js";

const EXTRA_TURNS = `game Extra {
  board grid(1)  player A  player B  var left = 23 within 0..23
  action take { choose n in 1..4  require n <= left  left -= n  if n = 3 { me := me } }
  goal last: after take when left = 0 then win(me)
}`;

test.each([
  ["tic-tac-toe", {}],
  ["connect-four", { width: 4, height: 3, inRow: 3 }],
  [EXTRA_TURNS, {}],
])("the result and the move agree with plain minimax (%#)", async (name, settings) => {
  const game = await start(name, { settings });
  const [random, known] = [seededRandom(1), new Map()];
  for (let round = 0; round < 8; round++) {
    while (!game.result) {
      const wanted = minimax(game.engine, known);
      const { result, winner, move } = solve(game) as any;
      expect([result, winner]).toEqual(wanted < 0 ? ["draw", undefined] : ["win", game.players[wanted]]);
      if (wanted < 0 || winner === game.mover)
        expect(after(game.engine, game.engine.findMove(move), known)).toBe(wanted);
      game.playListed(below(game.engine.moveCount(), random));
    }
    while (game.undo());
  }
});

test("a game that both players can keep going is a draw", async () => {
  const game = await start(circling("goal lose: after go when at = 3 then win(me.next)"));
  expect(solve(game)).toMatchObject({ result: "draw" });
});

test("a mate is found although the rules look at history", async () => {
  const game = await start("chess", { position: "7k/8/5K2/8/8/8/8/R7 w - - 0 1" });
  expect(solve(game)).toMatchObject({ result: "win", winner: "White" });
});

test("past its time it does not know, and the game is as it was", async () => {
  const game = await start("connect-four");
  const { position } = game;
  expect(solve(game, { seconds: 0.02 }).result).toBe("unknown");
  expect(game.position).toBe(position);
});

test("chance, a third player and a count are refused", async () => {
  const [lots, three] = [{ randomTurns: true }, { players: 3 }].map((settings) => start("tic-tac-toe", { settings }));
  await expect(lots.then(solve)).rejects.toThrow("without chance");
  await expect(three.then(solve)).rejects.toThrow("has 3 players");
  await expect(three.then(countSolutions)).rejects.toThrow("Only a puzzle");
});
