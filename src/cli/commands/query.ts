import type { Command } from "commander";
import { isError, MddError, SourceText, usageError } from "../../diagnostics/index.js";
import { Inquirer } from "../../workspace/index.js";
import {
  loadModel,
  openWorkspace,
  repeated,
  type WorkspaceFlags,
  withExamples,
  withWorkspaceOptions,
} from "../options.js";
import { printDiagnostics, printResult } from "../terminal.js";
import { asJson, asLiteral, type Presenter } from "./query-output.js";
import { answerLines, runPrompt } from "./query-session.js";

interface QueryFlags extends WorkspaceFlags {
  expression?: string;
  ocl?: string[];
  json?: boolean;
}

function answerOne(inquirer: Inquirer, expression: string, present: Presenter): void {
  const { result, diagnostics } = inquirer.ask(new SourceText("<query>", expression), present);
  if (result === undefined || diagnostics.some(isError)) throw new MddError(diagnostics);
  printDiagnostics(diagnostics);
  printResult(result);
}

export function addQuery(program: Command): void {
  const command = program
    .command("query")
    .description("evaluate OCL on a model: one expression, one for each line of standard input, or at a prompt")
    .argument("[model]", "its root is 'self'")
    .option("-e, --expression <ocl>", "the expression to evaluate")
    .option("--ocl <file>", "a Complete OCL file whose definitions may be used; may repeat", repeated)
    .option("--json", "print values as JSON");
  withExamples(withWorkspaceOptions(command), [
    "mdd query chess.xml -e 'MovableElement.allInstances().name'",
    "mdd query shop.xmi -e 'books->select(pages > 300)' --json",
    "mdd query shop.xmi < questions.txt",
    "mdd query chess.xml",
  ]).action(async (path: string | undefined, flags: QueryFlags) => {
    if (path === "-" && flags.expression === undefined)
      throw usageError("wrong-call", "Standard input cannot give both the model and the expressions.", "Add -e EXPR.");
    const workspace = await openWorkspace(flags);
    const model = path === undefined ? undefined : await loadModel(workspace, path, flags);
    const inquirer = new Inquirer(model?.roots[0], workspace, { constraints: flags.ocl });
    const present = flags.json ? asJson : asLiteral;
    if (flags.expression !== undefined) answerOne(inquirer, flags.expression, present);
    else if (process.stdin.isTTY && process.stdout.isTTY) await runPrompt(inquirer, present);
    else await answerLines(inquirer, present, flags.json === true);
  });
}
