// Hard 9 by 9 Sudokus, beside qqwing: as whole commands, and many in one process. Both count all solutions.
// usage: npm run bench -- sudoku [PUZZLES]    (needs qqwing and bash)
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const dist = new URL(`../${process.env.MDD_DIST ?? "dist"}/`, import.meta.url);
const { Workspace } = await import(new URL("index.js", dist));
const { countSolutions, Game } = await import(new URL("games.js", dist));
const WHOLE_COMMANDS = 5;

let childMilliseconds = 0;

/** Of this process and its children. Unlike the time on the clock, it hardly depends on what else the machine does. */
function cpuMilliseconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000 + childMilliseconds;
}

function run(program, args, input) {
  const timed = ["-c", 'TIMEFORMAT="%3U %3S"; time "$@"', "-", program, ...args];
  const [start, env] = [cpuMilliseconds(), { ...process.env, LC_ALL: "C" }];
  const { stdout, stderr, status } = spawnSync("bash", timed, { input, env, encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  const [user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  // What it cost this process to start the child is no part of the child's time.
  childMilliseconds += 1000 * (user + system) - (cpuMilliseconds() - start);
  return stdout;
}

const qqwing = (some) => run("qqwing", ["--solve", "--count-solutions", "--one-line"], `${some.join("\n")}\n`);
const mdd = (puzzle) =>
  run(process.execPath, [fileURLToPath(new URL("mdd.cjs", dist)), "solve", "sudoku", "--count", "--position", puzzle]);

/** Prints the time for each item. `countUnique` gives how many it found to have one solution. */
function measure(label, items, countUnique) {
  const start = cpuMilliseconds();
  const unique = countUnique(items);
  const each = (cpuMilliseconds() - start) / items.length;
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

console.log(`| ${puzzles.length} puzzles of qqwing's hardest level | CPU ms each |\n| --- | ---: |`);
measure("qqwing, a command for each", few, (all) => all.filter((puzzle) => uniqueIn(qqwing([puzzle]))).length);
measure("mdd solve, a command for each", few, (all) => all.filter((puzzle) => mdd(puzzle) === "1\n").length);
measure("qqwing, all in one command", puzzles, (all) => uniqueIn(qqwing(all)));
measure(
  "countSolutions, on compiled games",
  games,
  (all) => all.filter((game) => countSolutions(game).count === 1).length,
);
