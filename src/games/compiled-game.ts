import type { Diagnostic } from "../diagnostics/index.js";
import type { GameInfo } from "./game-info.js";
import type { Program } from "./program/model.js";

/** A game whose program exports the routines of `Engine`. */
export interface CompiledGame {
  readonly info: GameInfo;
  readonly program: Program;
  /** What its rules may say, but seldom mean. */
  readonly warnings?: readonly Diagnostic[];
}

export interface CompileOptions {
  /** Values for the game's parameters, as `--set` gives them. */
  readonly settings?: Readonly<Record<string, string>>;
  /** Makes `Engine.fired` count, which costs a little speed. */
  readonly counts?: boolean;
  /** False leaves out the code that explains illegal moves, which shortens compiling where nobody types one. */
  readonly explains?: boolean;
}
