// Protected regions: the lines between `mdd:begin NAME` and `mdd:end` belong to the user.
import { quote } from "../diagnostics/index.js";

/** A marker has a line to itself, but for the marks of a comment in any language. */
const MARKER = /(?<=^|\n)[^\w\n]*(?:(?:REM|rem|dnl) +)?mdd:(begin|end)(?![\w:]|-\w)([^\n]*)(?:\n|$)/g;
const CLOSING_MARKS = /(?:^|[ \t])[-*/#%>}):'"]+$|\*\/$|-->$/;

export interface Region {
  /** That of its first marker, from 1. */
  readonly line: number;
  /** Where the text between its markers starts and ends. */
  readonly start: number;
  readonly end: number;
}

export interface Regions {
  /** In order. */
  readonly byName: ReadonlyMap<string, Region>;
  /** The first marker that is out of place. The regions before it are sound. */
  readonly fault?: { readonly line: number; readonly message: string };
}

function countLines(text: string, from: number, to: number): number {
  let lines = 0;
  for (let at = text.indexOf("\n", from); at >= 0 && at < to; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

export function findRegions(text: string): Regions {
  const byName = new Map<string, Region>();
  if (!text.includes("mdd:")) return { byName };
  let open: { name: string; line: number; start: number } | undefined;
  let [line, counted] = [1, 0];
  const stop = (message: string, at = line): Regions => ({ byName, fault: { line: at, message } });
  for (const { 0: marker, 1: kind, 2: rest = "", index } of text.matchAll(MARKER)) {
    line += countLines(text, counted, index);
    counted = index;
    if (kind === "end") {
      if (!open) return stop("This mdd:end closes no protected region.");
      byName.set(open.name, { line: open.line, start: open.start, end: index });
      open = undefined;
      continue;
    }
    if (open) break;
    const name = rest.trim().replace(CLOSING_MARKS, "").trim();
    if (name === "") return stop("A protected region needs a name after mdd:begin.");
    if (byName.has(name)) return stop(`Two protected regions are named ${quote(name)}.`);
    open = { name, line, start: index + marker.length };
  }
  return open ? stop(`The protected region ${quote(open.name)} has no mdd:end.`, open.line) : { byName };
}

/** The text around the regions: one piece more than there are regions. */
export function outsideRegions(text: string, { byName }: Regions): string[] {
  const regions = [...byName.values()];
  return [...regions, undefined].map((region, index) => text.slice(regions[index - 1]?.end ?? 0, region?.start));
}
