import { Game, type GameOptions } from "../../../src/games/index.js";
import { below, seededRandom } from "../../../src/games/play/random.js";
import { Workspace } from "../../../src/index.js";
import { PROJECT } from "../../support/cli.js";

/** A bundled game by its name, or the text of a game. */
export async function modelOf(game: string) {
  const workspace = new Workspace({ folder: PROJECT });
  return game.includes("{") ? workspace.parse(game, { name: "test.game" }) : workspace.load(game);
}

export const start = async (game: string, options?: GameOptions) => Game.start(await modelOf(game), options);

/** The winner's seat under best play, or -2 for a draw, by trying everything. */
export function minimax(engine, known = new Map<string, number>()): number {
  if (engine.outcome() !== -1) return engine.outcome();
  const key = engine.position();
  if (known.has(key)) return known.get(key);
  const results = Array.from({ length: engine.moveCount() }, (_, move) => after(engine, move, known));
  const mover = engine.mover();
  known.set(key, results.includes(mover) ? mover : results.includes(-2) ? -2 : 1 - mover);
  return known.get(key);
}

export function after(engine, move: number, known: Map<string, number>): number {
  engine.play(move);
  const result = minimax(engine, known);
  engine.undo();
  return result;
}

export function perfectPlayer(game) {
  const { engine } = game;
  const known = new Map();
  return (random: () => number) => {
    const best = game.moves().flatMap((_, move) => (after(engine, move, known) === minimax(engine, known) ? move : []));
    return best[below(best.length, random)];
  };
}

/** A stone goes round a ring of four. `goal` may end that. */
export const circling = (goal: string) => `game Circling {
  board grid(1)  player A  player B  var at = 0 within 0..3
  action go { choose by in 1..2  at := (at + by) mod 4 }
  ${goal}
}`;

/** The robot takes each seat in turn. Gives its results. */
export function contest(game, games: number, opponent: (random: () => number) => number) {
  const { engine } = game;
  const results = { won: 0, drawn: 0, lost: 0 };
  for (let seed = 0; seed < games; seed++) {
    const [seat, random] = [seed % 2, seededRandom(seed)];
    while (!game.result) game.playListed(engine.mover() === seat ? game.suggestListed({ seed }) : opponent(random));
    results[game.result.winner === null ? "drawn" : engine.outcome() === seat ? "won" : "lost"]++;
    while (game.undo());
  }
  return results;
}
