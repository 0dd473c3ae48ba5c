// `games`, through which a template reaches the compiler and the printers.
import { didYouMean, MddError, quote, usageError } from "../diagnostics/index.js";
import type { EObject } from "../ecore/index.js";
import { compileBgd } from "./bgd/compile.js";
import { isBgd } from "./bgd/language.js";
import { compileBggl } from "./bggl/compile.js";
import { isBggl } from "./bggl/language.js";
import type { CompiledGame } from "./compiled-game.js";
import type { GameInfo } from "./game-info.js";
import { BoardGame } from "./generated/board-game.js";
import { refuseSettings } from "./imperative/lowering.js";
import { isBoardGame } from "./language.js";
import { marksOf, numberOnCells } from "./play/marks.js";
import { javaOf, javaString } from "./program/java.js";
import type { Program } from "./program/model.js";
import { javascriptOf, scriptString, typescriptOf } from "./program/typescript.js";
import { compileBoardGame } from "./rules/index.js";
import { flattened } from "./text/inheritance.js";
import { Layout } from "./text/writer/layout.js";
import { memberStatement } from "./text/writer/members.js";

type Settings = Readonly<Record<string, string | null>>;

/** Gives `compile` the settings that are not among the template's `own`, and hints at those if one is refused. */
function withParameters<Result>(
  settings: Settings,
  own: readonly string[],
  compile: (parameters: Record<string, string>) => Result,
): Result {
  const given = Object.entries(settings).filter((it): it is [string, string] => it[1] !== null && !own.includes(it[0]));
  try {
    return compile(Object.fromEntries(given));
  } catch (fault) {
    const slip = given.find(([name]) => didYouMean(name, own))?.[0];
    if (!(fault instanceof MddError && fault.kind === "usage" && slip)) throw fault;
    throw usageError("unknown-setting", `There is no setting ${quote(slip)}.`, didYouMean(slip, own));
  }
}

function compile(root: EObject, settings: Settings = {}, own: readonly string[] = []): CompiledGame {
  return withParameters(settings, own, (parameters) => {
    if (isBgd(root)) return compileBgd(root, { settings: parameters });
    if (isBoardGame(root)) return compileBoardGame(root, { settings: parameters });
    throw new Error(`The model's root is ${root}, not a GameEngine.`);
  });
}

/** A game of names alone, for a language that has no members of the paper's kinds. */
function namesOf(info: GameInfo): BoardGame.GameEngine {
  const pieces = info.kinds.map(({ name, symbols }) =>
    BoardGame.MovableElement.create({ name, symbols: symbols.slice(0, -1) }),
  );
  const actions = info.actions.map(({ name }) => BoardGame.Action.create({ name }));
  const goals = info.rules.filter(({ kind }) => kind === "goal").map(({ name }) => BoardGame.Goal.create({ name }));
  return BoardGame.GameEngine.create({
    gameName: info.name,
    description: info.description,
    variables: info.variables.map(({ name }) => BoardGame.Variable.create({ name })),
    dynamicGameElements: pieces,
    gamePlayers: info.players.map((name) => BoardGame.Player.create({ name, movableElements: pieces, actions, goals })),
    actions,
    goals,
  });
}

export const games = {
  /** Whether the model is a program that does its own input and output, and so has no engine. */
  isConsole: isBggl,
  /** `{ info, program }`. The settings other than the template's `own` are the game's parameters. */
  compile,

  /** Likewise, but a half-written game gives `lacks`, the sentences that say why it cannot be played. */
  tryCompile(
    root: EObject,
    settings?: Settings,
    own?: readonly string[],
  ): Partial<CompiledGame> & { lacks?: string[] } {
    try {
      return compile(root, settings, own);
    } catch (fault) {
      if (!(fault instanceof MddError && fault.diagnostics.every(({ code }) => code === "not-playable"))) throw fault;
      return { lacks: fault.diagnostics.flatMap(({ message, details = [] }) => [message, ...details]) };
    }
  },

  compileConsole(root: EObject, settings: Settings = {}, own: readonly string[] = []): Program {
    withParameters(settings, own, (parameters) => refuseSettings(parameters, "A BGGL program"));
    return compileBggl(root);
  },

  /** The game as a BoardGame model with all that it inherits. */
  members(root: EObject, info?: GameInfo): BoardGame.GameEngine {
    return info && isBgd(root) ? namesOf(info) : flattened(root as BoardGame.GameEngine);
  },

  /** The lines that stand for a member in a `.game` file, without its documentation. */
  ruleText(member: EObject): string[] {
    const layout = new Layout(undefined);
    layout.write({ ...memberStatement(member), documentation: null });
    return layout.lines.join("\n").trim().split("\n");
  },

  /** `FILE:LINE:COLUMN` for each place that a fault may name. No folder is given, so the output is the same anywhere. */
  places: ({ places }: Program): string[] =>
    places.map(({ file, line, column }) => [file.split(/[/\\]/).at(-1), line, column].filter(Boolean).join(":")),

  marks: marksOf,
  numberOnCells,
  java: javaOf,
  javaString,
  javascript: javascriptOf,
  typescript: typescriptOf,
  scriptString,
};
