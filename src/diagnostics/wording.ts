const LONGEST_QUOTE = 120;
const LONGEST_LIST = 12;

/** A user's text in quotes, cut short enough for a message. */
export function quote(text: string | null): string {
  const line = (text ?? "").slice(0, LONGEST_QUOTE + 1).replace(/\r?\n/g, "\\n");
  return `'${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}'`;
}

/** `'a', 'b' or 'c'`; a long list ends in a count of the rest. */
export function quoteList(words: readonly (string | null)[], conjunction: "and" | "or" = "or"): string {
  const shown = words.slice(0, LONGEST_LIST).map(quote);
  if (words.length > shown.length) shown.push(`${words.length - shown.length} more`);
  const last = shown.pop() ?? "nothing";
  return shown.length ? `${shown.join(", ")} ${conjunction} ${last}` : last;
}

/** `1 file`, `2 files`. */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount.toLocaleString("en-US")} ${amount === 1 ? singular : plural}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
