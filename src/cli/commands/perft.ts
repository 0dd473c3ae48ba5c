import type { Command } from "commander";
import { compileGame, startEngine } from "../../games/compile.js";
import { type GameFlags, loadGameModel, withGameOptions } from "../game-options.js";
import { wholeNumber, withExamples } from "../options.js";
import { printDiagnostics, printResult, showProgress } from "../terminal.js";

const DEEPEST = 1000;

export function addPerft(program: Command): void {
  const command = withGameOptions(program.command("perft"))
    .description("count a game's legal sequences of moves, to check its rules against known numbers")
    .requiredOption("--depth <n>", "the moves in each sequence", wholeNumber(0, DEEPEST));
  withExamples(command, ["mdd perft chess --depth 5", "mdd perft tic-tac-toe --set size=4 --depth 6"]).action(
    async (path: string, flags: GameFlags & { depth: number }) => {
      const game = await compileGame(await loadGameModel(path), { settings: flags.set, explains: false });
      printDiagnostics(game.warnings ?? []);
      const engine = startEngine(game, flags.position);
      showProgress("Counting…");
      printResult(String(engine.perft(flags.depth)));
    },
  );
}
