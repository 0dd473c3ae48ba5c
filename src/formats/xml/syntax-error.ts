import { inputError, type MddError, quote, type SourceText } from "../../diagnostics/index.js";

const BARE_AMPERSAND = /&(?!#\d+;|#x[\da-f]+;|[^\s;&<>"']+;)/i;

export interface ScanState {
  /** Where the last complete piece of markup ended, and where the parser gave up. */
  readonly from: number;
  readonly offset: number;
  readonly open: { readonly name: string; readonly offset: number } | undefined;
}

/** Turns the XML parser's complaint into one that points at the cause. */
export function syntaxError(source: SourceText, reason: string, { from, offset, open }: ScanState): MddError {
  const fail = (at: number, message: string, hint?: string): MddError =>
    inputError("xml-syntax", message, source.positionAt(at), hint);
  const recent = source.text.slice(from, offset);
  // The parser takes all up to the next semicolon for the entity's name, so it fails far from the cause.
  const ampersand = recent.split(/<[!?]/, 1)[0]?.search(BARE_AMPERSAND) ?? -1;
  if (ampersand >= 0) return fail(from + ampersand, "A bare '&' is not allowed in XML.", "Write '&amp;'.");

  const opened = open && `<${open.name}> of line ${source.positionAt(open.offset).line}`;
  if (reason.startsWith("unclosed tag")) {
    return fail(
      source.text.trimEnd().length,
      `The file ends before ${opened} is closed.`,
      "It may have been cut short.",
    );
  }
  if (reason.startsWith("unexpected close tag")) {
    const start = source.text.lastIndexOf("</", offset - 1);
    return fail(start, `${source.text.slice(start, offset)} does not close ${opened}.`, `Expected </${open?.name}>.`);
  }
  if (reason.startsWith("undefined entity")) {
    const start = source.text.lastIndexOf("&", offset - 1);
    const message = `XML has no entity ${quote(source.text.slice(start, offset))}.`;
    return fail(start, message, "Write the character itself, or its code, as in '&#160;'.");
  }
  if (reason.startsWith("text data outside")) {
    return fail(from + Math.max(0, recent.search(/[^\s>]/)), "There is text outside the root element.");
  }
  const found = source.text[offset - 1];
  if (found === "<" && reason === "disallowed character.") {
    return fail(
      offset - 1,
      "A '<' is not allowed in an attribute's value.",
      "Write '&lt;', or add the missing closing quote.",
    );
  }
  const isCurly = /[“”‘’]/.test(found ?? "");
  return fail(offset - 1, `This is not well-formed XML: ${reason}`, isCurly ? 'Use straight quotes: ".' : undefined);
}
