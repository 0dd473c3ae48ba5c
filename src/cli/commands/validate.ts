import type { Command } from "commander";
import { count, type Diagnostic, isError } from "../../diagnostics/index.js";
import { type FileReport, unusedConstraints, validateFiles } from "../../validate/index.js";
import {
  NAMED_METAMODEL_HELP,
  openWithNames,
  repeated,
  type WorkspaceFlags,
  wholeNumber,
  withExamples,
  withWorkspaceOptions,
} from "../options.js";
import { DEFAULT_MAX_MESSAGES, printDiagnostics, printResult, showProgress } from "../terminal.js";

interface ValidateFlags extends WorkspaceFlags {
  ocl?: string[] | false;
  json?: boolean;
  max?: number;
}

function tally(diagnostics: readonly Diagnostic[]): { errors: number; warnings: number } {
  return {
    errors: diagnostics.filter(isError).length,
    warnings: diagnostics.filter(({ severity }) => severity === "warning").length,
  };
}

function summary(reports: readonly FileReport[], diagnostics: readonly Diagnostic[]): string {
  const { errors, warnings } = tally(diagnostics);
  const invalid = reports.filter(({ valid }) => !valid).length;
  const counts = [errors > 0 && count(errors, "error"), warnings > 0 && count(warnings, "warning")].filter(Boolean);
  const verdict =
    reports.length === 1
      ? `${reports[0]?.file} is ${invalid ? "not valid" : "valid"}`
      : invalid
        ? `${invalid} of ${reports.length} files ${invalid === 1 ? "is" : "are"} not valid`
        : `${reports.length === 2 ? "Both" : `All ${reports.length}`} files are valid`;
  return counts.length > 0 ? `${verdict}: ${counts.join(", ")}.` : `${verdict}.`;
}

function asJson(
  reports: readonly FileReport[],
  diagnostics: readonly Diagnostic[],
  max = Number.POSITIVE_INFINITY,
): string {
  const files = reports.map(({ file, valid, diagnostics: own }) => ({
    file,
    valid,
    ...tally(own),
    diagnostics: own
      .slice(0, max)
      .map(({ at, ...rest }) => ({ ...rest, file: at?.file, line: at?.line, column: at?.column })),
  }));
  return JSON.stringify({ valid: reports.every(({ valid }) => valid), ...tally(diagnostics), files }, null, 2);
}

export function addValidate(program: Command): void {
  const command = program
    .command("validate")
    .description("check the structure and invariants of models and metamodels")
    .argument("<paths...>", "models, files of OCL or ATL, or folders to search for models")
    .option(
      "--ocl <file>",
      "also check the constraints of a Complete OCL file; may repeat",
      (file, earlier?: string[]) => repeated(file, earlier || []),
    )
    .option("--no-ocl", "check the structure alone")
    .option("--json", "print the report as JSON on standard output")
    .option(
      "--max <count>",
      `print at most this many problems; 0 for all (default: ${DEFAULT_MAX_MESSAGES}, all with --json)`,
      (text) => wholeNumber(0)(text) || Number.POSITIVE_INFINITY,
    );
  withExamples(withWorkspaceOptions(command, NAMED_METAMODEL_HELP), [
    "mdd validate .",
    "mdd validate shop.xmi -m shop.ecore --ocl shop.ocl",
    "mdd validate Shop2Catalogue.atl",
    "mdd validate chess.xml --json",
  ]).action(async (paths: string[], flags: ValidateFlags) => {
    const { workspace, metamodels } = await openWithNames(flags);
    const reports = await validateFiles(workspace, paths, {
      lenient: flags.lenient,
      constraints: flags.ocl,
      metamodels,
      onProgress: (file, done, total) => showProgress(`Checking ${done + 1} of ${total}: ${file}`),
    });
    // The errors of a broken metamodel come back with each of its models.
    const distinct = new Map(
      reports
        .flatMap(({ diagnostics }) => diagnostics)
        .map((one) => [`${one.at?.file} ${one.at?.line} ${one.at?.column} ${one.message}`, one]),
    );
    const diagnostics = [...distinct.values()];
    if (!flags.json) printDiagnostics(diagnostics, flags.max, " Use --max 0 to see all.");
    if (flags.ocl === undefined) printDiagnostics(unusedConstraints(workspace, paths));
    printResult(flags.json ? asJson(reports, diagnostics, flags.max) : summary(reports, diagnostics));
    if (diagnostics.some(({ code }) => code === "cannot-open")) process.exitCode = 2;
    else if (reports.some(({ valid }) => !valid)) process.exitCode = 1;
  });
}
