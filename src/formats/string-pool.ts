const SLOTS = 512;
/** From this length on, V8 makes a substring a view that keeps the whole text alive. */
const VIEW_LENGTH = 13;
const LONGEST_POOLED = 24;

/** The hash that `StringPool` expects, after one more character. */
export function hashed(hash: number, code: number): number {
  return ((hash << 5) - hash + code) | 0;
}

/** A substring that does not keep `text` alive. */
export function copyOf(text: string, start: number, end: number): string {
  if (end - start < VIEW_LENGTH) return text.slice(start, end);
  const copy = text.charAt(start) + text.slice(start + 1, end);
  // Reading a character makes V8 join the two parts.
  copy.charCodeAt(0);
  return copy;
}

/** Gives one string for the words that a file repeats, which saves memory and lets maps reuse their hashes. */
export class StringPool {
  readonly #strings: string[] = new Array(SLOTS).fill("");
  /** The strings again, in a form that is quicker to compare. */
  readonly #codes = new Uint16Array(SLOTS * LONGEST_POOLED);
  readonly #hashes = new Int32Array(SLOTS);

  take(text: string, start: number, end: number, hash: number): string {
    const length = end - start;
    if (length > LONGEST_POOLED) return copyOf(text, start, end);
    const slot = (hash ^ (hash >> 9)) & (SLOTS - 1);
    const codes = this.#codes;
    const shift = slot * LONGEST_POOLED - start;
    if (this.#hashes[slot] === hash) {
      const known = this.#strings[slot] as string;
      let at = start;
      while (at < end && codes[shift + at] === text.charCodeAt(at)) at++;
      if (at === end && known.length === length) return known;
    }
    for (let at = start; at < end; at++) codes[shift + at] = text.charCodeAt(at);
    const word = copyOf(text, start, end);
    this.#hashes[slot] = hash;
    this.#strings[slot] = word;
    return word;
  }
}
