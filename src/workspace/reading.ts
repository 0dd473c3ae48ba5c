import { type Diagnostic, inReadingOrder, isError, MddError, note, SourceText } from "../diagnostics/index.js";
import type { EObject, Resource } from "../ecore/index.js";
import { formatNamed, formatOf, type ReadContext } from "../formats/index.js";
import { workspaceOf } from "./workspace.js";

/** With this many errors the file is hardly of the metamodel at all, and reading on would only take time. */
const MAX_ERRORS = 1000;

export type Surroundings = Omit<ReadContext, "resource" | "report">;

/** Enough to tell the format by. */
function startOf(source: SourceText): SourceText {
  const [first = ""] = source.pieces();
  return first.trim() === "" ? source : new SourceText(source.file, first);
}

/** Fills `resource`, or throws all that is wrong with `source`. A lenient read turns errors into warnings. */
export function readInto(
  resource: Resource<EObject>,
  source: SourceText,
  surroundings: Surroundings,
  lenient: boolean,
): void {
  const found: Diagnostic[] = [];
  let errors = 0;
  const report = (diagnostic: Diagnostic): void => {
    // One metamodel is missing, however many objects are of it. A lenient read lists each that it skips.
    const isSame = ({ message }: Diagnostic): boolean => message === diagnostic.message;
    if (diagnostic.code === "unknown-namespace" && !lenient && found.some(isSame)) return;
    const remarks =
      diagnostic.code === "unknown-namespace" && !dialect
        ? dialects?.flatMap((one) => one.whyNot(start.text) ?? [])
        : [];
    found.push(remarks?.length ? { ...diagnostic, details: [...(diagnostic.details ?? []), ...remarks] } : diagnostic);
    if (isError(diagnostic) && !lenient && ++errors >= MAX_ERRORS) {
      throw new MddError([
        note("too-many-errors", `Reading stopped after ${MAX_ERRORS} errors.`, { file: source.file }),
      ]);
    }
  };
  const workspace = workspaceOf(resource);
  const domains = workspace?.locator.domains;
  const start = startOf(source);
  const format = formatOf(start, resource.uri, domains);
  const dialects = format === "xml" ? domains?.flatMap(({ xmlDialects = [] }) => xmlDialects) : [];
  const dialect = dialects?.find((one) => one.recognizes(start.text));
  const context = { ...surroundings, resource, report };
  resource.format = format === "xsd" ? "xml" : format;
  try {
    if (dialect) dialect.read(source, context, workspace?.registered ?? []);
    else formatNamed(format, domains).read(source, context);
  } catch (problem) {
    throw problem instanceof MddError ? new MddError([...found, ...problem.diagnostics], problem.kind) : problem;
  }
  const ordered = inReadingOrder(found);
  if (found.some(isError) && !(lenient && resource.roots.length > 0)) throw new MddError(ordered);
  for (const diagnostic of ordered) {
    const skipped = isError(diagnostic) && { severity: "warning" as const, message: `Skipped: ${diagnostic.message}` };
    resource.isPartial ||= skipped !== false;
    (resource.diagnostics as Diagnostic[]).push({ ...diagnostic, ...skipped });
  }
}
