const LONGEST_QUOTE = 120;
const LONGEST_LIST = 12;

/** The first `length` characters, and a mark if there are more. */
export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/** A user's text in quotes, cut short enough for a message. */
export function quote(text: string | null): string {
  const line = (text ?? "").slice(0, LONGEST_QUOTE + 1).replace(/\r?\n/g, "\\n");
  return `'${shortened(line, LONGEST_QUOTE)}'`;
}

/** `'a', 'b' or 'c'`; a long list ends in a count of the rest. */
export function quoteList(words: readonly (string | null)[], conjunction: "and" | "or" = "or"): string {
  const shown = words.slice(0, LONGEST_LIST).map(quote);
  if (words.length > shown.length) shown.push(`${words.length - shown.length} more`);
  const last = shown.pop() ?? "nothing";
  return shown.length ? `${shown.join(", ")} ${conjunction} ${last}` : last;
}

/** `12,345`, in any locale. */
export function formatNumber(amount: number | bigint): string {
  return amount.toLocaleString("en-US");
}

/** `12.5%` for 0.125. */
export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** `1 file`, `2 files`. */
export function count(amount: number | bigint, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(amount)} ${Number(amount) === 1 ? singular : plural}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Rows with their columns lined up. Those that are not `isLeft`, such as numbers, are set to the right. */
export function tabulated(rows: readonly (readonly string[])[], isLeft: (column: number) => boolean): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, { length }] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, length);
  const set = (text: string, column: number): string =>
    text[isLeft(column) ? "padEnd" : "padStart"](widths[column] ?? 0);
  return rows.map((row) => row.map(set).join("  ").trimEnd());
}
