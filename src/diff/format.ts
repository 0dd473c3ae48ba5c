import { count, formatPosition, printable } from "../diagnostics/index.js";
import type { Difference } from "./diff.js";

const COLOURS: Readonly<Record<string, string>> = { "-": "31", "+": "32", message: "1", quiet: "2", place: "36" };
const VERBS = { add: "added", delete: "deleted", change: "changed", move: "moved" };
const MOST_IMPLIED = 3;

/** Differences as `mdd diff` prints them: each with its places in both files, and then a count. */
export function formatDiff(differences: readonly Difference[]): string {
  return render(differences, (_, text) => printable(text));
}

export function formatDiffInColour(differences: readonly Difference[]): string {
  return render(differences, (style, text) =>
    COLOURS[style] ? `\x1b[${COLOURS[style]}m${printable(text)}\x1b[0m` : printable(text),
  );
}

function render(differences: readonly Difference[], paint: (style: string, text: string) => string): string {
  const blocks = differences.map(({ message, details, before, after, implied }) => {
    const places = [before?.at, after?.at].flatMap((at) => (at ? [formatPosition(at)] : []));
    const following = implied.slice(0, MOST_IMPLIED).map((other) => `With it: ${other.message}`);
    if (implied.length > MOST_IMPLIED)
      following.push(`With it: ${count(implied.length - MOST_IMPLIED, "more change")}.`);
    return [
      paint("message", message),
      ...(places.length > 0 ? [paint("place", places.join(" → "))] : []),
      ...details.map((line) => paint(line.charAt(0), line)),
      ...following.map((line) => paint("quiet", line)),
    ].join("\n  ");
  });
  const tally = Object.entries(VERBS).flatMap(([kind, verb]) => {
    const amount = differences.filter((difference) => difference.kind === kind).length;
    return amount > 0 ? [count(amount, verb, verb)] : [];
  });
  return blocks.length > 0
    ? `${blocks.join("\n\n")}\n\n${count(blocks.length, "difference")}: ${tally.join(", ")}.`
    : "";
}
