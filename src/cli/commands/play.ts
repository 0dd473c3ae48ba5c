import { createInterface } from "node:readline";
import { type Command, Option } from "commander";
import { count, didYouMean, inputError, MddError, quote, quoteList, usageError } from "../../diagnostics/index.js";
import type { Resource } from "../../ecore/index.js";
import { isBggl } from "../../games/bggl/language.js";
import { loadRules, readMatch, rulesOf, type SavedMatch } from "../../games/match/index.js";
import { Game } from "../../games/play/game.js";
import { Session } from "../../games/play/session.js";
import { lineReader, printNow } from "../../node/blocking-terminal.js";
import { MatchFiles } from "../../node/match-files.js";
import { type GameFlags, withGameOptions } from "../game-options.js";
import { loadModel, openWorkspace, repeated, seconds, withExamples } from "../options.js";
import { hasColour, printDiagnostics, printResult, showProgress } from "../terminal.js";

interface Flags extends GameFlags {
  robot?: string[];
  think?: number;
  seed?: string;
  save?: string;
  resume?: string;
}

function seatsNamed(word: string, players: readonly string[]): number[] {
  const named = players.findIndex((player) => player.toLowerCase() === word.toLowerCase());
  if (named >= 0) return [named];
  if (word === "all" || word === "none") return word === "all" ? [...players.keys()] : [];
  if (/^\d+$/.test(word) && players[Number(word) - 1] !== undefined) return [Number(word) - 1];
  const choices = `Name ${quoteList(players)}, a number from 1 to ${players.length}, 'all' or 'none'.`;
  throw usageError("unknown-seat", `There is no seat ${quote(word)}.`, didYouMean(word, players) ?? choices);
}

function robotsOf({ robot }: Flags, players: readonly string[], saved: SavedMatch): boolean[] {
  const seats = robot?.flatMap((list) => list.split(",")).flatMap((word) => seatsNamed(word.trim(), players));
  return players.map((_, seat) => (seats ? seats.includes(seat) : (saved.seats[seat]?.isRobot ?? false)));
}

function replay(game: Game, { moves }: SavedMatch, file = ""): void {
  for (const [index, text] of moves.entries()) {
    const move = game.engine.findMove(text);
    const message = `Move ${index + 1} of the match, ${quote(text)}, is not legal.`;
    if (move < 0) throw inputError("illegal-move", message, { file }, game.engine.refusal(text));
    game.playListed(move);
  }
}

async function converse(session: Session): Promise<void> {
  const terminal = process.stdin.isTTY && process.stdout.isTTY;
  const completer = (start: string) => [session.game.moves().filter((move) => move.startsWith(start)), start];
  const lines = createInterface({ input: process.stdin, ...(terminal ? { output: process.stdout, completer } : {}) });
  try {
    if (terminal) lines.prompt();
    for await (const line of lines) {
      // Out of raw mode, Ctrl+C stops a robot that thinks.
      if (terminal) process.stdin.setRawMode(false);
      session.hear(line);
      if (session.isOver) return;
      if (terminal) process.stdin.setRawMode(true);
      if (terminal) lines.prompt();
    }
    printResult(
      `${terminal ? "\n" : ""}The input ended before the game did, after ${count(session.game.history.length, "move")}.`,
    );
  } finally {
    lines.close();
    process.stdin.destroy();
  }
}

async function playMatch(model: Resource, saved: SavedMatch, flags: Flags): Promise<void> {
  const game = await Game.start(model, saved);
  printDiagnostics(game.compiled.warnings ?? []);
  const robots = robotsOf(flags, game.players, saved);
  const seed = flags.seed ?? saved.seed;
  const files = new MatchFiles(flags.resume);
  const match = (): SavedMatch => ({
    ...saved,
    game: game.compiled.info.name,
    seed,
    seats: game.players.map((name, seat) => ({ ...saved.seats[seat], name, isRobot: robots[seat] === true })),
    moves: game.history,
    ending: game.result?.goal,
    winner: game.result?.winner ?? undefined,
    loser: game.result?.loser,
  });
  const save = (file = flags.save ?? files.last): string => {
    if (file === undefined) return "Name a file, as in 'save match.xmi'.";
    try {
      files.write(file, match());
      return `Saved. Go on with 'mdd play --resume ${file}'.`;
    } catch (problem) {
      if (problem instanceof MddError) return problem.message;
      throw problem;
    }
  };
  const session = new Session(game, {
    robots,
    seed,
    seconds: flags.think,
    isFancy: hasColour(process.stdout),
    print: printNow,
    onChange: () => flags.save !== undefined && files.write(flags.save, match()),
    save,
  });
  replay(game, saved, flags.resume);
  showProgress(null);
  session.begin();
  if (!session.isOver) await converse(session);
}

async function runProgram({ root }: Resource, flags: Flags): Promise<void> {
  const [flag] = Object.keys(flags);
  if (flag) throw usageError("bad-option", `A BGGL program does its own input and output, so it takes no --${flag}.`);
  showProgress(null);
  (await import("../../games/bggl/compile.js")).runBggl(root, printNow, lineReader());
}

async function play(path: string | undefined, flags: Flags): Promise<void> {
  const workspace = await openWorkspace({});
  if (flags.resume !== undefined) {
    if (path !== undefined)
      throw usageError("bad-option", "A saved match holds its own rules, so --resume takes no game.");
    if (/\.(game|bgd|bggl)$/i.test(flags.resume))
      throw usageError("bad-option", `${quote(flags.resume)} is a game, not a saved match.`, "Leave out --resume.");
    const saved = readMatch(workspace.readSource(flags.resume).source.text, flags.resume);
    return playMatch(loadRules(workspace, saved.rules) as Resource, saved, flags);
  }
  if (path === undefined)
    throw usageError(
      "missing-game",
      "Name a game, or a saved match after --resume.",
      "Try 'mdd play tic-tac-toe --robot 2'.",
    );
  const model = await loadModel(workspace, path, {});
  if (isBggl(model.root)) return runProgram(model, flags);
  const { set: settings = {}, position } = flags;
  const start = {
    started: new Date().toISOString(),
    seed: String(Math.floor(1e9 * Math.random())),
    seats: [],
    moves: [],
  };
  return playMatch(model, { game: "", rules: rulesOf(workspace, model), settings, position, ...start }, flags);
}

export function addPlay(program: Command): void {
  const command = withGameOptions(program.command("play"), "[game]")
    .description("play a game in the terminal, or run a BGGL program")
    .option("--robot <seat>", "let the robot play a seat: its name, its number from 1, or all; may repeat", repeated)
    .option("--think <seconds>", "how long the robot thinks, in place of a fixed effort", seconds)
    .option("--seed <text>", "the same seed gives the same dice and the same robot")
    .option("--save <file>", "save the match after every move")
    .addOption(new Option("--resume <file>", "go on with a saved match").conflicts(["set", "position"]));
  withExamples(command, [
    "mdd play chess --robot Black",
    "mdd play backgammon --seed 7 --save match.xmi",
    "mdd play --resume match.xmi",
  ]).action(play);
}
