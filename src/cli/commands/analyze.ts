import { type Command, InvalidArgumentError, Option } from "commander";
import { quote, usageError } from "../../diagnostics/index.js";
import { ANALYSIS_SECONDS, analysisJson, Study } from "../../games/analysis/analyze.js";
import { compareGames } from "../../games/analysis/comparison.js";
import { describeAnalysis, describeComparison, describeVariants } from "../../games/analysis/report.js";
import type { Analysis } from "../../games/analysis/result.js";
import { compileGame, startEngine } from "../../games/compile.js";
import { playInParallel } from "../../node/parallel-playouts.js";
import { type GameFlags, loadGameModel, withGameOptions } from "../game-options.js";
import { assignments, seconds, wholeNumber, withExamples } from "../options.js";
import { printDiagnostics, printResult, showProgress } from "../terminal.js";

type Settings = Record<string, string>;

interface Flags extends GameFlags {
  vary?: Record<string, string[]>;
  compare?: string;
  games?: number;
  seed?: string;
  time: number;
  threads?: number;
  json?: boolean;
}

const MOST_ROWS = 200;
const MOST_GAMES = 1_000_000_000;
const MOST_THREADS = 256;

/** A comma within brackets belongs to its value, as in `Set{a1, b1}`. */
function listed(text: string): string[] {
  const values = [""];
  let depth = 0;
  for (const character of text) {
    depth += Number("({".includes(character)) - Number(")}".includes(character));
    if (character === "," && depth === 0) values.push("");
    else values[values.length - 1] += character;
  }
  return values.map((value) => value.trim());
}

function expanded(value: string): string[] {
  if (value === "") throw new InvalidArgumentError("It needs values, as in players=2..6 or size=3,5,7.");
  const range = /^(-?\d+)\s*\.\.\s*(-?\d+)$/.exec(value);
  if (!range) return [value];
  const [first, length] = [Number(range[1]), Number(range[2]) - Number(range[1]) + 1];
  if (length < 1 || length > MOST_ROWS)
    throw new InvalidArgumentError(`A range goes upwards, with at most ${MOST_ROWS} values.`);
  return Array.from({ length }, (_, index) => String(first + index));
}

function variations(text: string, earlier: Flags["vary"] = {}): Flags["vary"] {
  const [name, values] = Object.entries(assignments(text))[0] as [string, string];
  return { ...earlier, [name]: listed(values).flatMap(expanded) };
}

function rowsOf({ set = {}, vary = {} }: Flags): Settings[] {
  let rows = [set];
  for (const [name, values] of Object.entries(vary)) {
    if (Object.hasOwn(set, name))
      throw usageError("bad-setting", `The parameter ${quote(name)} is both set and varied.`);
    rows = rows.flatMap((row) => values.map((value) => ({ ...row, [name]: value })));
    if (rows.length > MOST_ROWS) throw usageError("too-large", `--vary may ask for at most ${MOST_ROWS} rows.`);
  }
  return rows;
}

async function analyzeRows(path: string, flags: Flags): Promise<string> {
  const { position, games, seed, time, threads } = flags;
  const model = await loadGameModel(path);
  // A wrong setting in the last row should not come to light after minutes.
  const starts = [];
  for (const settings of rowsOf(flags)) {
    const game = await compileGame(model, { settings, counts: true, explains: false });
    starts.push({ game, engine: startEngine(game, position) });
  }
  printDiagnostics(starts[0]?.game.warnings ?? []);
  const results: Analysis[] = [];
  for (const { game, engine } of starts) {
    showProgress(starts.length > 1 ? `Analyzing row ${results.length + 1} of ${starts.length}…` : "Analyzing…");
    const study = new Study(engine, game.info, { games, seed, seconds: time });
    await playInParallel(study, game, position, threads);
    results.push(study.result());
  }
  if (flags.json) return analysisJson({ results });
  const name = starts[0]?.game.info.name ?? path;
  return flags.vary
    ? describeVariants(name, Object.keys(flags.vary), results)
    : describeAnalysis(name, results[0] as Analysis);
}

async function compare(path: string, other: string, { set, json }: Flags): Promise<string> {
  const model = await loadGameModel(path);
  // Only the compiler knows whether the settings are right. Without any, a half-written game can be compared too.
  if (set) await compileGame(model, { settings: set, explains: false });
  const comparison = await compareGames(model, await loadGameModel(other), { settings: set });
  return json ? analysisJson(comparison) : describeComparison(path, other, comparison);
}

export function addAnalyze(program: Command): void {
  const command = withGameOptions(program.command("analyze"))
    .description("tell whether a game is any good: wins by seat, draws, length, and rules that never fire")
    .option("--vary <name=values>", "a row for each value of a parameter, as 2..6 or 3,5,7; may repeat", variations)
    .addOption(
      new Option("--compare <game>", "give the distance to another game instead, and the rules that differ").conflicts([
        "vary",
        "position",
        "games",
      ]),
    )
    .option("--games <n>", "play this many random games, and do not try to count all", wholeNumber(1, MOST_GAMES))
    .option("--seed <text>", "the same seed gives the same random games (default: 1)")
    .option("--time <seconds>", "the most that each row may take", seconds, ANALYSIS_SECONDS)
    .option("--threads <n>", "how many play random games (default: one for each core)", wholeNumber(1, MOST_THREADS))
    .option("--json", "print JSON");
  withExamples(command, [
    "mdd analyze tic-tac-toe",
    "mdd analyze tic-tac-toe --vary players=2..6",
    "mdd analyze sudoku --compare futoshiki",
  ]).action(async (path: string, flags: Flags) => {
    printResult(await (flags.compare === undefined ? analyzeRows(path, flags) : compare(path, flags.compare, flags)));
  });
}
