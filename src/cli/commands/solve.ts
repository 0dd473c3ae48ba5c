import type { Command } from "commander";
import { count, quoteList, warning } from "../../diagnostics/index.js";
import { compileGame } from "../../games/compile.js";
import { drawBoard } from "../../games/play/drawing/index.js";
import { Game } from "../../games/play/game.js";
import { cluesOf, rulesBeyondConstraints } from "../../games/solve/puzzle.js";
import { countSolutions, SOLVING_SECONDS, type SolveResult, solve } from "../../games/solve/solve.js";
import { type GameFlags, loadGameModel, withGameOptions } from "../game-options.js";
import { seconds, withExamples } from "../options.js";
import { hasColour, printDiagnostics, printResult, showProgress } from "../terminal.js";

interface Flags extends GameFlags {
  count?: boolean;
  time: number;
}

const outOfTime = (time: number): string =>
  `The time ran out after ${count(time, "second")}, so mdd does not know. --time allows more.`;

function describeCount(game: Game, time: number): string[] {
  const found = countSolutions(game, { seconds: time });
  return found.exact
    ? [String(found.count)]
    : [`There are at least ${count(found.count, "solution")}.`, outOfTime(time), "unknown"];
}

function describe(game: Game, solution: SolveResult, time: number): string[] {
  const { engine, compiled, mover, players } = game;
  switch (solution.result) {
    case "solved": {
      const look = { isFancy: hasColour(process.stdout), clues: cluesOf(engine, compiled.info) };
      return [drawBoard(Game.of(compiled, solution.position).engine, compiled.info, look), "", solution.position];
    }
    case "unsolvable":
      return ["no solution"];
    case "unknown": {
      const known = solution.depth > 0 ? [`Nobody can force a win within ${count(solution.depth, "move")}.`] : [];
      return [...known, outOfTime(time), "unknown"];
    }
    case "draw":
      return [...(solution.move ? [`${mover} holds the draw with ${solution.move}.`] : []), "draw"];
    case "win": {
      const how = solution.move
        ? `${mover} wins with ${solution.move}.`
        : `${solution.winner} wins, whatever ${mover} does.`;
      return [...(game.result ? [] : [how]), `the ${solution.winner === players[0] ? "first" : "second"} player wins`];
    }
  }
}

function warnOfOtherRules({ compiled: { info } }: Game): void {
  const rules = info.puzzle ? rulesBeyondConstraints(info) : [];
  if (rules.length === 0) return;
  const message = `The solver follows only 'always', so its solutions may break ${quoteList(rules)}.`;
  printDiagnostics([warning("rules-not-followed", message)]);
}

export function addSolve(program: Command): void {
  const command = withGameOptions(program.command("solve"))
    .description("fill a puzzle, or find who wins a game for two under best play")
    .option("--count", "count a puzzle's solutions")
    .option("--time <seconds>", "give up after this long", seconds, SOLVING_SECONDS);
  withExamples(command, [
    "mdd solve kakuro",
    "mdd solve sudoku --set box=2 --position ................ --count",
    "mdd solve tic-tac-toe --set size=4",
  ]).action(async (path: string, { set, position, time, count: counts }: Flags) => {
    const game = Game.of(await compileGame(await loadGameModel(path), { settings: set, explains: false }), position);
    warnOfOtherRules(game);
    showProgress("Solving…");
    printResult((counts ? describeCount(game, time) : describe(game, solve(game, { seconds: time }), time)).join("\n"));
  });
}
