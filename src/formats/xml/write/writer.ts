import type { Diagnostic } from "../../../diagnostics/index.js";
import type { EObject, Resource } from "../../../ecore/index.js";
import { alphabetOf, isUtf16 } from "../../encoding.js";
import type { WriteContext } from "../../format.js";
import { TextBuffer } from "../../text-buffer.js";
import { XmlLayout } from "../layout.js";
import { XmlOutput } from "./output.js";
import { writeRoots } from "./tree.js";
import { Writing, type WrittenElement } from "./writing.js";

/** What an earlier try at the same document has shown. */
interface Attempt {
  readonly encoding: string;
  readonly head?: string;
}

/** `elements` is filled with those that the features of objects give, in the order of the text. */
export function writeXml(resource: Resource<EObject>, context: WriteContext, elements?: WrittenElement[]): string[] {
  const layout = resource.layout instanceof XmlLayout ? resource.layout : new XmlLayout();
  const { encoding } = layout;
  const canKeep = alphabetOf(encoding) !== undefined || isUtf16(encoding) || /^utf-?8$/i.test(encoding);
  let attempt: Attempt = { encoding: canKeep ? encoding : "UTF-8" };
  for (;;) {
    const problems: Diagnostic[] = [];
    const report = (problem: Diagnostic): void => void problems.push(problem);
    const outcome = tryToWrite(resource, { ...context, report }, layout, attempt, elements);
    if (Array.isArray(outcome)) {
      for (const problem of problems) context.report(problem);
      return outcome;
    }
    attempt = outcome;
    context.drain?.restart();
    elements?.splice(0);
  }
}

/** The pieces that have not been drained, or else how to try again. */
function tryToWrite(
  resource: Resource<EObject>,
  context: WriteContext,
  layout: XmlLayout,
  attempt: Attempt,
  elements: WrittenElement[] | undefined,
): string[] | Attempt {
  let fitsEncoding = true;
  const headSoFar = (): string => writing.printer.head(writing.tags.prefixes.declarations());
  const output = new XmlOutput(context.drain, () => attempt.head ?? headSoFar());
  const body = new TextBuffer(context.uri, (piece) => {
    fitsEncoding &&= writing.printer.fits(piece);
    output.add(piece);
  });
  const writing: Writing = new Writing(resource, context, layout, attempt.encoding, body, elements);
  writeRoots(writing);
  writing.printer.finish();
  const head = headSoFar();
  if (!fitsEncoding || !writing.printer.fits(head)) return { encoding: "UTF-8" };
  return output.finish(head) ?? { encoding: attempt.encoding, head };
}
