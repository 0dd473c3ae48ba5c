import { inputError, quote } from "../diagnostics/index.js";
import type { EObject, Resource } from "../ecore/index.js";
import { isBgd } from "./bgd/language.js";
import { isBggl } from "./bggl/language.js";
import type { CompiledGame, CompileOptions } from "./compiled-game.js";
import type { Engine } from "./engine.js";
import { BoardGame } from "./generated/board-game.js";
import { isBoardGame } from "./language.js";
import { instantiate } from "./program/run.js";
import { javascriptOf } from "./program/typescript.js";

/** The model's root as a BoardGame: itself, or what a chain of transformations makes of it. */
export async function boardGameOf(model: Resource<EObject>): Promise<BoardGame.GameEngine> {
  const { root } = model;
  if (isBoardGame(root)) return root;
  const { transformIfPossible } = await import("../transform/index.js");
  const [game] = (await transformIfPossible(model, { to: "boardgame" }))?.target.allOf(BoardGame.GameEngine) ?? [];
  if (game) return game;
  const message = `This is no game: its root is a ${quote(root.$table.eClass.name)}.`;
  throw inputError(
    "not-a-game",
    message,
    { file: model.name },
    "Name a .game or .bgd file, or a bundled game such as 'chess'.",
  );
}

/** Compiles a game of any language that has moves to list. */
export async function compileGame(model: Resource<EObject>, options: CompileOptions = {}): Promise<CompiledGame> {
  const { root } = model;
  if (isBgd(root)) return (await import("./bgd/compile.js")).compileBgd(root, options);
  if (isBggl(root)) {
    const message = "A BGGL program does its own input and output, so it has no list of moves.";
    throw inputError(
      "not-a-game",
      message,
      { file: model.name },
      "'mdd play' runs it, and 'mdd generate' makes code of it.",
    );
  }
  return (await import("./rules/index.js")).compileBoardGame(await boardGameOf(model), options);
}

/** An engine of its own, at a position in the game's notation, or else at the start. */
export function startEngine({ program }: CompiledGame, position?: string): Engine {
  const engine = instantiate<Engine>(javascriptOf(program), program.places);
  if (position === undefined) engine.reset();
  const fault = position === undefined ? "" : engine.load(position);
  if (fault === "") return engine;
  engine.reset();
  throw inputError(
    "bad-position",
    `The position is not in the game's notation. ${fault}`,
    undefined,
    `The game starts at ${engine.position()}`,
  );
}
