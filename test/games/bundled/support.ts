import { expect } from "vitest";
import { compileGame, startEngine } from "../../../src/games/compile.js";
import { DRAWN, PLAYING } from "../../../src/games/engine.js";
import { Workspace } from "../../../src/index.js";
import { PROJECT } from "../../support/cli.js";

const compiled = new Map();

async function compile(model, settings) {
  const game = await compileGame(model, { settings });
  return { info: game.info, engine: startEngine(game) };
}

/** A running game, at its start or at `position`. A bundled one, given by name, is compiled once. */
export async function table(game, position?: string, settings: Record<string, string> = {}) {
  const key = typeof game === "string" ? JSON.stringify([game, settings]) : game;
  const load = () => (typeof game === "string" ? new Workspace({ folder: PROJECT }).load(game) : game);
  if (!compiled.has(key)) compiled.set(key, await compile(await load(), settings));
  const { info, engine } = compiled.get(key);
  if (position === undefined) engine.reset();
  else expect(engine.load(position)).toBe("");
  return {
    info,
    engine,
    moves: (): string[] => Array.from({ length: engine.moveCount() }, (_, move) => engine.moveText(move)).sort(),
    /** Plays moves that semicolons part, and gives the position. */
    play(moves: string): string {
      for (const text of moves.split(";").map((move) => move.trim())) {
        const move = engine.findMove(text);
        if (move < 0) throw new Error(`${text}: ${engine.refusal(text)}`);
        engine.play(move);
      }
      return engine.position();
    },
    /** `White wins by Checkmate`, `draw by Stalemate` or `playing`. */
    result(): string {
      const outcome = engine.outcome();
      if (outcome === PLAYING) return "playing";
      return `${outcome === DRAWN ? "draw" : `${info.players[outcome]} wins`} by ${engine.ending()}`;
    },
  };
}
