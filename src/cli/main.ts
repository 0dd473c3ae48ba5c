import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { error, MddError } from "../diagnostics/index.js";
import { watchLongWork } from "./long-work.js";
import { withExamples } from "./options.js";
import { printDiagnostics, showProgress, watchStandardStreams } from "./terminal.js";

const COMMANDS: Readonly<Record<string, () => Promise<(program: Command) => void>>> = {
  validate: async () => (await import("./commands/validate.js")).addValidate,
  convert: async () => (await import("./commands/convert.js")).addConvert,
  query: async () => (await import("./commands/query.js")).addQuery,
  transform: async () => (await import("./commands/transform.js")).addTransform,
  generate: async () => (await import("./commands/generate.js")).addGenerate,
  diff: async () => (await import("./commands/diff.js")).addDiff,
  diagram: async () => (await import("./commands/diagram.js")).addDiagram,
  init: async () => (await import("./commands/init.js")).addInit,
  build: async () => (await import("./commands/build.js")).addBuild,
  play: async () => (await import("./commands/play.js")).addPlay,
  perft: async () => (await import("./commands/perft.js")).addPerft,
  solve: async () => (await import("./commands/solve.js")).addSolve,
  analyze: async () => (await import("./commands/analyze.js")).addAnalyze,
  serve: async () => (await import("./commands/serve.js")).addServe,
};

/** Only the command that is called is loaded, for a quick start. */
async function createProgram([called = ""]: readonly string[]): Promise<Command> {
  const program = new Command("mdd")
    .description("EMF without Eclipse: check, convert, query and transform models, and generate code from them.")
    .version(manifest.version)
    .option("--debug", "show a stack trace with each failure")
    .showHelpAfterError("Add --help for the options and some examples.")
    .exitOverride();
  const known = Object.entries(COMMANDS);
  const named = known.filter(([name]) => name === called);
  for (const [, load] of named.length > 0 ? named : known) (await load())(program);
  return withExamples(program, [
    "mdd transform chess.xml --to gamedsl",
    "mdd generate --template java",
    "mdd validate .",
    "mdd convert library.ecore -o library.emf",
    "mdd query chess.xml -e 'dynamicGameElements.name'",
  ]);
}

/** Prints a failure, and gives the exit status for it. */
function reportFailure(problem: unknown, showsStack: boolean): number {
  if (problem instanceof CommanderError) return problem.exitCode === 0 ? 0 : 2;
  const cause = problem instanceof Error ? problem : new Error(String(problem));
  const hint = showsStack ? undefined : "This is a fault in mdd. --debug shows where it arose.";
  printDiagnostics(cause instanceof MddError ? cause.diagnostics : [error("internal", cause.message, undefined, hint)]);
  if (showsStack) process.stderr.write(`${cause.stack}\n`);
  return cause instanceof MddError && cause.kind === "usage" ? 2 : 1;
}

export async function main(args: readonly string[]): Promise<void> {
  watchStandardStreams();
  watchLongWork();
  try {
    await (await createProgram(args)).parseAsync(args, { from: "user" });
  } catch (problem) {
    process.exitCode = reportFailure(problem, args.includes("--debug"));
  }
  showProgress(null);
}
