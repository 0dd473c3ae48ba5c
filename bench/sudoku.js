// Hard 9 by 9 Sudokus, beside qqwing: as whole commands, and many in one process. Both count all solutions.
// usage: node bench/sudoku.js [PUZZLES]    (after npm run build; needs qqwing)
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const dist = new URL(`../${process.env.MDD_DIST ?? "dist"}/`, import.meta.url);
const { Workspace } = await import(new URL("index.js", dist));
const { countSolutions, Game } = await import(new URL("games.js", dist));
const WHOLE_COMMANDS = 5;

const run = (program, args, input) => execFileSync(program, args, { input, encoding: "utf8", stdio: "pipe" });
const qqwing = (some) => run("qqwing", ["--solve", "--count-solutions", "--one-line"], `${some.join("\n")}\n`);
const mdd = (puzzle) =>
  run(process.execPath, [fileURLToPath(new URL("mdd.js", dist)), "solve", "sudoku", "--count", "--position", puzzle]);

/** Prints the time for each item. `countUnique` gives how many it found to have one solution. */
function measure(label, items, countUnique) {
  const start = performance.now();
  const unique = countUnique(items);
  const each = (performance.now() - start) / items.length;
  if (unique !== items.length) throw new Error(`${label}: only ${unique} of ${items.length} have one solution`);
  console.log(`| ${label} | ${each.toFixed(2)} |`);
}

const wanted = process.argv[2] ?? "200";
const puzzles = run("qqwing", ["--generate", wanted, "--difficulty", "expert", "--one-line"]).trim().split("\n");
const model = await new Workspace().load("sudoku");
const games = [];
for (const position of puzzles) games.push(await Game.start(model, { position }));
const few = puzzles.slice(0, WHOLE_COMMANDS);
const uniqueIn = (output) => output.match(/is unique/g)?.length ?? 0;

console.log(`| ${puzzles.length} puzzles of qqwing's hardest level | ms each |\n| --- | ---: |`);
measure("qqwing, a command for each", few, (all) => all.filter((puzzle) => uniqueIn(qqwing([puzzle]))).length);
measure("mdd solve, a command for each", few, (all) => all.filter((puzzle) => mdd(puzzle) === "1\n").length);
measure("qqwing, all in one command", puzzles, (all) => uniqueIn(qqwing(all)));
measure(
  "countSolutions, on compiled games",
  games,
  (all) => all.filter((game) => countSolutions(game).count === 1).length,
);
