// `mdd query` without -e.
import { appendFileSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { isError, type Position, SourceText } from "../../diagnostics/index.js";
import type { Inquirer } from "../../workspace/index.js";
import { printDiagnostics, printResult, showProgress } from "../terminal.js";
import type { Presenter } from "./query-output.js";

const HISTORY_LENGTH = 500;
const BLANK = /^\s*(?:--.*)?$/;

class InputLine extends SourceText {
  constructor(
    text: string,
    readonly number: number,
  ) {
    super("<stdin>", text);
  }

  override positionAt(offset: number): Position {
    return { ...super.positionAt(offset), line: this.number };
  }
}

/** Answers each line on one line, so that a script can pair them. */
export async function answerLines(inquirer: Inquirer, present: Presenter, isJson: boolean): Promise<void> {
  let number = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })) {
    number++;
    const { result, diagnostics } = BLANK.test(line)
      ? { result: "", diagnostics: [] }
      : inquirer.ask(new InputLine(line, number), present);
    const words = diagnostics
      .filter(isError)
      .flatMap(({ message, hint }) => [message, hint ?? []].flat())
      .join(" ")
      .replace(/\s+/g, " ");
    printDiagnostics(diagnostics);
    printResult(result ?? (isJson ? JSON.stringify({ error: words }) : `error: ${words}`));
    if (result === undefined) process.exitCode = 1;
  }
}

/** History is a comfort, so a home folder that cannot be read or written is no fault. */
function withHistoryFile<T>(action: (path: string) => T): T | undefined {
  try {
    return action(join(homedir(), ".mdd_history"));
  } catch {
    return undefined;
  }
}

export async function runPrompt(inquirer: Inquirer, present: Presenter): Promise<void> {
  const history = withHistoryFile((path) => readFileSync(path, "utf8").split("\n").filter(Boolean));
  const prompt = createInterface({
    input: process.stdin,
    output: process.stdout,
    prompt: "ocl> ",
    history: history?.slice(-HISTORY_LENGTH).reverse(),
    historySize: HISTORY_LENGTH,
    completer(line: string): [string[], string] {
      const start = line.search(/\w*$/);
      const word = line.slice(start);
      return [
        inquirer
          .completions(line.slice(0, start))
          .filter((name) => name.startsWith(word))
          .sort(),
        word,
      ];
    },
  });
  showProgress(null);
  process.stderr.write("Type an OCL expression. Tab completes a name, and Ctrl-D ends.\n");
  prompt.prompt();
  for await (const line of prompt) {
    if (!BLANK.test(line)) {
      withHistoryFile((path) => appendFileSync(path, `${line}\n`, { mode: 0o600 }));
      // Out of raw mode, Ctrl-C can end a long evaluation.
      process.stdin.setRawMode(false);
      const { result, diagnostics } = inquirer.ask(new SourceText("<query>", line), present);
      process.stdin.setRawMode(true);
      if (result !== undefined) printResult(result);
      printDiagnostics(diagnostics);
    }
    prompt.prompt();
  }
  printResult("");
}
