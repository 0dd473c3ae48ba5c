import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { error, MddError } from "../diagnostics/index.js";
import { addConvert } from "./commands/convert.js";
import { addGenerate } from "./commands/generate.js";
import { addQuery } from "./commands/query.js";
import { addTransform } from "./commands/transform.js";
import { addValidate } from "./commands/validate.js";
import { withExamples } from "./options.js";
import { printDiagnostics } from "./terminal.js";

const COMMANDS = [addValidate, addConvert, addQuery, addTransform, addGenerate];

function createProgram(): Command {
  const program = new Command("mdd")
    .description("EMF without Eclipse: check, convert, query and transform models, and generate code from them.")
    .version(manifest.version)
    .option("--debug", "show a stack trace with each failure")
    .showHelpAfterError("Add --help for the options and some examples.")
    .exitOverride();
  for (const add of COMMANDS) add(program);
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
  process.stdout.on("error", (problem: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough.
    if (problem.code === "EPIPE") process.exit();
    printDiagnostics([error("cannot-write", `Standard output cannot be written: ${problem.message}`)]);
    process.exit(2);
  });
  try {
    await createProgram().parseAsync(args, { from: "user" });
  } catch (problem) {
    process.exitCode = reportFailure(problem, args.includes("--debug"));
  }
}
