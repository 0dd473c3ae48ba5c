// The compiler of BoardGame models. It works out all that does not depend on the state, and writes the rest as a
// program that, with the support in runtime/, exports an `Engine`.
import { type Diagnostic, error, inReadingOrder, MddError } from "../../diagnostics/index.js";
import type { CompiledGame, CompileOptions } from "../compiled-game.js";
import type { Engine } from "../engine.js";
import type { BoardGame } from "../generated/board-game.js";
import { parseProgram } from "../program/parser.js";
import { instantiate } from "../program/run.js";
import { javascriptOf } from "../program/typescript.js";
import { flattened } from "../text/inheritance.js";
import { checkMembers, gapsOf } from "./checks.js";
import { GAP } from "./expressions/scope.js";
import { infoOf } from "./info.js";
import { placed } from "./misuse.js";
import { writeFields } from "./notation/fields.js";
import { positionFields } from "./notation/notation.js";
import { Outline, placeOf } from "./outline.js";
import movesSupport from "./runtime/moves.program?raw";
import notationSupport from "./runtime/notation.program?raw";
import refusalSupport from "./runtime/refusal.program?raw";
import stateSupport from "./runtime/state.program?raw";
import turnSupport from "./runtime/turn.program?raw";
import wordsSupport from "./runtime/words.program?raw";
import { setStage } from "./stage.js";
import { writeTurn } from "./steps/turn.js";
import { kindInfos } from "./symbols.js";
import { writeTables } from "./tables.js";
import { warningsOf } from "./warnings.js";

let support: ReturnType<typeof parseProgram> | undefined;

/** A rule is compiled for each action and player that it concerns, so one fault is met many times. */
function distinct(problems: readonly Diagnostic[]): Diagnostic[] {
  const keyOf = ({ at, message }: Diagnostic): string => (at?.line ? `${at.file} ${at.line} ${at.column}` : message);
  const first = new Map(
    problems
      .toReversed()
      .map((problem) => [`${problem.code} ${problem.code === GAP ? problem.message : ""} ${keyOf(problem)}`, problem]),
  );
  return inReadingOrder([...first.values()].reverse());
}

function lower(outline: Outline, options: CompileOptions): CompiledGame {
  const { root } = outline;
  const gaps = gapsOf(outline);
  const game = setStage(outline, options);
  if (game.seats.length === 0 || (game.board.sites.length === 0 && (root.board || outline.kinds.length > 0)))
    throw new MddError(
      gaps.length > 0
        ? gaps
        : [error(GAP, `The game has no ${game.seats.length === 0 ? "seat" : "cell"}.`, placeOf(root))],
    );
  checkMembers(game);
  game.reporting(root, () => kindInfos(game));
  game.reporting(root, () => writeTurn(game));
  const fields = game.reporting(root, () => positionFields(game));
  if (!fields || gaps.length + game.problems.length > 0) throw new MddError(distinct([...gaps, ...game.problems]));
  const info = infoOf(game);
  writeFields(game, fields);
  writeTables(game);
  support ??= parseProgram(
    [stateSupport, turnSupport, wordsSupport, movesSupport, refusalSupport, notationSupport].join("\n"),
  );
  return { info, program: game.out.finish(support), warnings: warningsOf(outline) };
}

/** Throws all that is wrong with the rules, or else all that the game lacks, with the code `not-playable`. */
export function compileBoardGame(root: BoardGame.GameEngine, options: CompileOptions = {}): CompiledGame {
  try {
    return placed(
      () => placeOf(root),
      () => lower(new Outline(flattened(root)), options),
    );
  } catch (problem) {
    if (!(problem instanceof MddError)) throw problem;
    const faults = problem.diagnostics.filter(({ code }) => code !== GAP);
    throw faults.length > 0 ? new MddError(faults, problem.kind) : problem;
  }
}

/** The faults of the rules under their standard settings, up to the first position. What is only missing is none. */
export function checkBoardGame(root: BoardGame.GameEngine): Diagnostic[] {
  try {
    const { program, warnings = [] } = compileBoardGame(root, { explains: false });
    instantiate<Engine>(javascriptOf(program), program.places).reset();
    return [...warnings];
  } catch (problem) {
    if (!(problem instanceof MddError)) throw problem;
    return problem.diagnostics.filter(({ code }) => code !== GAP);
  }
}
