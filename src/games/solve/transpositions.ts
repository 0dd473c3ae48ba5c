const ENTRY = 4;
const FIRST_ENTRIES = 2 ** 16;
/** 256 MB. */
const MOST_ENTRIES = 2 ** 24;

/** What a search has found of positions, by their hashes. A newer entry takes the place of an older one. */
export class Transpositions {
  /** Both halves of the hash; the depth times 4, plus the answer plus 1; the best move. */
  #entries = new Int32Array(ENTRY * FIRST_ENTRIES);
  #filled = 0;

  #placeFor(low: number): number {
    return (low * ENTRY) & (this.#entries.length - 1);
  }

  #find(low: number, high: number): number {
    const at = this.#placeFor(low);
    return this.#entries[at] === low && this.#entries[at + 1] === high ? at : -1;
  }

  /** From -1 to 1, if the position was searched at least as deep. */
  answer(low: number, high: number, depth: number): number | undefined {
    const at = this.#find(low, high);
    const packed = at < 0 ? 0 : (this.#entries[at + 2] as number);
    return packed >> 2 >= depth ? (packed & 3) - 1 : undefined;
  }

  move(low: number, high: number): number | undefined {
    const at = this.#find(low, high);
    return at < 0 ? undefined : this.#entries[at + 3];
  }

  store(low: number, high: number, answer: number, depth: number, move: number): void {
    const entries = this.#entries;
    const at = this.#placeFor(low);
    if (entries[at + 2] === 0) this.#filled++;
    entries[at] = low;
    entries[at + 1] = high;
    entries[at + 2] = 4 * depth + answer + 1;
    entries[at + 3] = move;
    const room = entries.length / ENTRY;
    if (this.#filled > room / 4 && room < MOST_ENTRIES) this.#grow();
  }

  #grow(): void {
    const old = this.#entries;
    this.#entries = new Int32Array(4 * old.length);
    for (let at = 0; at < old.length; at += ENTRY)
      if (old[at + 2] !== 0) this.#entries.set(old.subarray(at, at + ENTRY), this.#placeFor(old[at] as number));
  }
}
