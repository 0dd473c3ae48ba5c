import { type Command, Option } from "commander";
import type { Diagnostic } from "../../diagnostics/index.js";
import { build } from "../../node/build.js";
import { withExamples } from "../options.js";
import { printDiagnostics, printResult, showProgress } from "../terminal.js";
import { printReport, summaryOf, type WriteFlags, withWriteOptions } from "../write-report.js";

interface BuildFlags extends WriteFlags {
  watch?: boolean;
}

async function buildOnce(flags: BuildFlags): Promise<void> {
  showProgress("Building…");
  const notes: Diagnostic[] = [];
  const options = { force: flags.force, dryRun: flags.dryRun || flags.check };
  const report = await build({ ...options, onNote: (note) => notes.push(note) }).finally(() => printDiagnostics(notes));
  printReport(report, ".", "mdd.json", flags);
}

async function buildOnChanges(): Promise<void> {
  const { watch } = await import("../../node/watch.js");
  for await (const { report, diagnostics } of watch()) {
    printDiagnostics(diagnostics);
    const result = report ? summaryOf(report) : "The build failed, and nothing was written";
    printResult(`[${new Date().toTimeString().slice(0, 8)}] ${result}. Waiting for a change.`);
  }
}

export function addBuild(program: Command): void {
  const command = program
    .command("build")
    .description("run the steps in mdd.json")
    .addOption(
      new Option("--watch", "build again after each change, until Ctrl+C").conflicts(["check", "dryRun", "force"]),
    );
  withExamples(withWriteOptions(command), ["mdd build", "mdd build --watch", "mdd build --check"]).action(
    (flags: BuildFlags) => (flags.watch ? buildOnChanges() : buildOnce(flags)),
  );
}
