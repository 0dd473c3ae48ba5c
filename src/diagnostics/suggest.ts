/** Longer words are not typed by hand, and comparing them is slow. */
const LONGEST_WORD = 200;

/** Edits between two words, where swapping neighbours is one edit. */
function distance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replaced = (last[j - 1] as number) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? (beforeLast[j - 2] ?? i) + 1 : replaced;
      row[j] = Math.min(replaced, swapped, (last[j] as number) + 1, (row[j - 1] as number) + 1);
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length] as number;
}

/** The candidate that `word` is most likely a slip for. */
export function closest(word: string, candidates: Iterable<string | null | undefined>): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  const wanted = word.toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.min(5, Math.max(1, Math.floor(word.length / 3))) + 1;
  let containing: string | undefined;
  for (const candidate of candidates) {
    if (!candidate || candidate === word) continue;
    const lower = candidate.toLowerCase();
    if (wanted.length >= 4 && lower.includes(wanted)) containing ??= candidate;
    if (Math.abs(lower.length - wanted.length) >= bestDistance) continue;
    const edits = distance(wanted, lower);
    if (edits < bestDistance) [best, bestDistance] = [candidate, edits];
  }
  return best ?? containing;
}

export function didYouMean(word: string, candidates: Iterable<string | null | undefined>): string | undefined {
  const nearest = closest(word, candidates);
  return nearest && `Did you mean '${nearest}'?`;
}
