// A program with a routine for each way in which the target languages differ.
import { parseProgram } from "../../../src/games/program/parser.js";

export const AWKWARD_TEXT = '*/ \\u000a "\n</script><!-- \u2028 @ts-expect-error é😀 3:x \\';

/** The body of a routine, and its result. */
export const CASES: [string, string | number | boolean][] = [
  ["return -zero;", 0],
  ["return zero * minusOne;", 0],
  ["return (minusOne * 4) % 2;", 0],
  ["return quotient(minusOne * 7, 2);", -3],
  ["return minusOne >>> zero;", -1],
  ["return minusOne >>> 28;", 15],
  ["return times(0x9e3779b9, minusOne * 3);", 626627285],
  ["return wrap(2147483647 - minusOne);", -2147483648],
  ["return 10 - (4 - minusOne) - -minusOne;", 4],
  ["return (zero | 6) & 3;", 2],
  ["return truncated((zero + 7) / 2 * 10.0);", 35],
  ['return "" + charAt("a", zero) + (zero + 1) + zero;', "9710"],
  ['return lowerCase(substring("TITLE", 1, 3));', "it"],
  ['return startsWith("abc", "bc", 1) && sameText("a" + zero, "a0");', true],
  ['string[] a = resized(new string[1], 3); a[1] = "x"; return a[0] + a[1] + a[2];', "x"],
  ["int[] a = new int[] {1, 2, 3}; a = resized(a, 5); fill(a, 7, 1, 2); a[4] -= 2; return a[1] + a[2] + a[4];", 8],
  ["boolean[] a = resized(new boolean[1], 2); return a[1] ^ (zero == 0);", true],
  ["if (true) { int x = 1; zero = x - 1; } int x = 2; return x;", 2],
  ["int class = 1; int let = 2; int Math = max(class, let); int bump = bump(); return Math + bump * 0;", 2],
  ["ticks = 1; if (ticks == 1) { bump(); if (ticks == 2) return 5; } return 0;", 5],
  ["ticks = 0; if (bump() > 0) {} return ticks;", 1],
  ['if (zero == 0) return 1; fail(-1, "no"); return zero % 0 + quotient(zero, 0);', 1],
  ['return zero == 0 ? 3 : fail(-1, "no");', 3],
  ["int n = 0; while (true) { n++; if (n < 3) continue; break; } for (int i = 1; i < 4; i++) n += i; return n;", 9],
];

const TYPES = { string: "string", number: "int", boolean: "boolean" };

export function sampleProgram(): any {
  const { fields, routines } = parseProgram(`
    int zero = 0; int minusOne = -1; int ticks = 0;
    int bump() { ticks++; return ticks; }
    export int lastNumber() { return NUMBERS[length(NUMBERS) - 1]; }
    export string lastText() { return TEXTS[length(TEXTS) - 1]; }
    ${CASES.map(([body, result], index) => `export ${TYPES[typeof result]} case${index}() { ${body} }`).join("\n")}`);
  const table = (name: string, item: string, values: unknown[]) => ({
    name,
    type: { item },
    isConstant: true,
    value: { kind: "table", item, values },
    comment: AWKWARD_TEXT,
  });
  const numbers = Array.from({ length: 100_000 }, (_, index) => -index | 0);
  const tables = [table("NUMBERS", "int", numbers), table("TEXTS", "string", new Array(3000).fill(AWKWARD_TEXT))];
  return { fields: [...fields, ...tables], routines, places: [] };
}
