const ENTRY = 4;
/** 128 MB, which the system hands out only as it is touched. */
const ENTRIES = 2 ** 23;

/** What a search has found of positions, by their hashes. A newer entry takes the place of an older one. */
export class Transpositions {
  /** Both halves of the hash; the depth times 4, plus the answer plus 1; the best move. */
  readonly #entries = new Int32Array(ENTRY * ENTRIES);

  #find(low: number, high: number): number {
    const at = ENTRY * (low & (ENTRIES - 1));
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
    const at = ENTRY * (low & (ENTRIES - 1));
    this.#entries[at] = low;
    this.#entries[at + 1] = high;
    this.#entries[at + 2] = 4 * depth + answer + 1;
    this.#entries[at + 3] = move;
  }
}
