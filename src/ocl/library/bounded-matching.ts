// A backtracking matcher takes exponential time for `(\w+ ?)*`. Following all the ways through a pattern at once does
// not, and its work counts against the budget of steps.
import { spend } from "../limits.js";

type Places = ReadonlySet<number>;

interface Pattern {
  /** At most how many ways a backtracking matcher tries from one place in a text of that length. */
  ways(length: number): number;
  /** Where a match may end, if it starts at one of `starts`. */
  ends(text: string, starts: Places): Places;
}

export const PIECE =
  /\[(?:\\.|[^\\\]])*\]|\((?:\?(?:<?[=!]|:|<[^>]*>))?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|\\(?:[upP]\{[^}]*\}|u\w{4}|x\w\w|c.|.)|./gsu;
/** Back-references need what a group has captured, and a look-behind runs backwards. */
const NEEDS_BACKTRACKING = /^(?:\\[1-9k]|\(\?<[=!])/;
const BOUNDS: Readonly<Record<string, string>> = { "*": "0,", "+": "1,", "?": "0,1" };
/** What a backtracking matcher gets through in some milliseconds. */
const MOST_WAYS = 1_000_000;

function atom(source: string, flags: string): Pattern {
  const regex = new RegExp(source, flags.replace("g", "y"));
  return {
    ways: () => 1,
    ends(text, starts) {
      spend(4 * starts.size);
      const ends = new Set<number>();
      for (const start of starts) {
        regex.lastIndex = start;
        if (regex.test(text)) ends.add(regex.lastIndex);
      }
      return ends;
    },
  };
}

function choice(branches: readonly (readonly Pattern[])[]): Pattern {
  return {
    ways: (length) => branches.reduce((sum, parts) => sum + parts.reduce((all, one) => all * one.ways(length), 1), 0),
    ends(text, starts) {
      spend(10 * branches.length + starts.size);
      return new Set(branches.flatMap((parts) => [...parts.reduce((places, part) => part.ends(text, places), starts)]));
    },
  };
}

function lookAhead(inner: Pattern, isWanted: boolean): Pattern {
  return {
    ways: inner.ways,
    ends: (text, starts) => new Set([...starts].filter((at) => inner.ends(text, new Set([at])).size > 0 === isWanted)),
  };
}

export function boundsOf(quantifier: string): [least: number, most: number] {
  const [lower = "", upper = lower] = (BOUNDS[quantifier.charAt(0)] ?? quantifier.replace(/[{}?]/g, "")).split(",");
  return [Number(lower), Number(upper || Number.POSITIVE_INFINITY)];
}

function repetition(inner: Pattern, quantifier: string): Pattern {
  const [least, most] = boundsOf(quantifier);
  return {
    ways(length) {
      const turns = Math.min(most, least + length);
      return (turns - least + 1) * inner.ways(length) ** turns;
    },
    ends(text, starts) {
      let latest = starts;
      for (let turn = 0; turn < least && latest.size > 0; turn++) latest = inner.ends(text, latest);
      const ends = new Set(latest);
      for (let turn = least; turn < most && latest.size > 0; turn++) {
        latest = new Set([...inner.ends(text, latest)].filter((end) => ends.size < ends.add(end).size));
      }
      return ends;
    },
  };
}

/** Takes pieces up to the end of the group. They are those of a valid pattern. */
function parseGroup(pieces: string[], flags: string): Pattern {
  const branches: Pattern[][] = [[]];
  for (let piece = pieces.shift(); piece !== undefined && piece !== ")"; piece = pieces.shift()) {
    const parts = branches.at(-1) as Pattern[];
    if (piece === "|") branches.push([]);
    else if (/^[*+?{]/.test(piece)) parts.push(repetition(parts.pop() as Pattern, piece));
    else if (piece === "(?=" || piece === "(?!") parts.push(lookAhead(parseGroup(pieces, flags), piece === "(?="));
    else parts.push(piece.startsWith("(") ? parseGroup(pieces, flags) : atom(piece, flags));
  }
  return choice(branches);
}

/** Gives a test of whether the built-in matcher should get a text of some length: it is quick there, or nothing else can. */
export function backtrackingTest({ source, flags }: RegExp): (length: number) => boolean {
  const pieces = source.match(PIECE) ?? [];
  if (pieces.some((piece) => NEEDS_BACKTRACKING.test(piece))) return () => true;
  const pattern = parseGroup(pieces, flags);
  let longestSafe = -1;
  return (length) => {
    if (length > longestSafe && pattern.ways(length) <= MOST_WAYS) longestSafe = length;
    return length <= longestSafe;
  };
}

/** Gives a test of whether all of a text matches `regex`, which has the flags `g` and `u`. */
export function wholeMatcher(regex: RegExp): (text: string) => boolean {
  const { source, flags } = regex;
  const whole = new RegExp(`(?:${source})(?![^])`, flags.replace("g", "y"));
  const mayBacktrack = backtrackingTest(regex);
  let pattern: Pattern | undefined;
  return (text) => {
    whole.lastIndex = 0;
    if (mayBacktrack(text.length)) return whole.test(text);
    pattern ??= parseGroup(source.match(PIECE) ?? [], flags);
    return pattern.ends(text, new Set([0])).has(text.length);
  };
}
