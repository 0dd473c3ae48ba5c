/** The indexes of a longest rising run in `values`: the members of a list that need not have moved. */
export function longestRising(values: readonly number[]): Set<number> {
  const ends: number[] = [];
  const before = values.map((value, index) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((values[ends[middle] as number] as number) < value) low = middle + 1;
      else high = middle;
    }
    ends[low] = index;
    return ends[low - 1];
  });
  const run = new Set<number>();
  for (let index = ends.at(-1); index !== undefined; index = before[index]) run.add(index);
  return run;
}

/** For each of `keys`, whether `others` lacks it. A key that comes twice must be there twice. */
export function missingFrom(keys: readonly unknown[], others: readonly unknown[]): boolean[] {
  const counts = new Map<unknown, number>();
  for (const key of others) counts.set(key, (counts.get(key) ?? 0) + 1);
  return keys.map((key) => {
    const left = counts.get(key) ?? 0;
    counts.set(key, left - 1);
    return left <= 0;
  });
}

export function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => Object.is(item, b[index]));
}

const LONGEST_COMPARED_TEXT = 200;

/** Each two neighbouring letters as a number, sorted. */
export function letterPairs(text: string): Int32Array {
  const lower = text.slice(0, LONGEST_COMPARED_TEXT).toLowerCase();
  const pairs = new Int32Array(Math.max(0, lower.length - 1));
  for (let at = 0; at < pairs.length; at++) pairs[at] = (lower.charCodeAt(at) << 16) | lower.charCodeAt(at + 1);
  return pairs.sort();
}

/** How many numbers two sorted lists share. */
export function shared(a: Int32Array, b: Int32Array): number {
  let count = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const x = a[i] as number;
    const y = b[j] as number;
    if (x === y) count++;
    if (x <= y) i++;
    if (x >= y) j++;
  }
  return count;
}
