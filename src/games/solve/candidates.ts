/** The values that each cell may still have, as bit sets of their indexes, with a trail to take changes back. */
export class Candidates {
  /** The words in one set. */
  readonly width: number;
  readonly bits: Int32Array;
  readonly sizes: Int32Array;
  /** The cells that have lost a value, for the search to empty. */
  readonly changed: number[] = [];
  readonly #trail: number[] = [];

  constructor(
    cells: number,
    readonly values: readonly number[],
  ) {
    this.width = Math.ceil(values.length / 32);
    this.bits = new Int32Array(cells * this.width).fill(-1);
    this.sizes = new Int32Array(cells).fill(values.length);
    for (let cell = 1; cell <= cells; cell++) this.bits[cell * this.width - 1] = -1 >>> (-values.length & 31);
  }

  word(cell: number, word: number): number {
    return this.bits[cell * this.width + word] as number;
  }

  has(cell: number, value: number): boolean {
    return (this.word(cell, value >> 5) & (1 << value)) !== 0;
  }

  /** The cell's first candidate from `least` on, or -1. */
  next(cell: number, least = 0): number {
    for (let word = least >> 5, mask = -1 << least; word < this.width; word++, mask = -1) {
      const left = this.word(cell, word) & mask;
      if (left !== 0) return 32 * word + 31 - Math.clz32(left & -left);
    }
    return -1;
  }

  /** Like the methods below, gives false if the cell has no candidate left. */
  keep(cell: number, word: number, mask: number): boolean {
    const at = cell * this.width + word;
    const old = this.bits[at] as number;
    if ((old & ~mask) === 0) return true;
    const size = this.sizes[cell] as number;
    this.#trail.push(at, old, size);
    this.bits[at] = old & mask;
    this.sizes[cell] = size - bitCount(old & ~mask);
    this.changed.push(cell);
    return this.sizes[cell] !== 0;
  }

  remove(cell: number, value: number): boolean {
    return this.keep(cell, value >> 5, ~(1 << value));
  }

  fix(cell: number, value: number): boolean {
    for (let word = 0; word < this.width; word++)
      if (!this.keep(cell, word, word === value >> 5 ? 1 << value : 0)) return false;
    return true;
  }

  filter(cell: number, isPossible: (value: number) => boolean): boolean {
    for (let value = this.next(cell); value >= 0; value = this.next(cell, value + 1))
      if (!isPossible(value) && !this.remove(cell, value)) return false;
    return true;
  }

  get mark(): number {
    return this.#trail.length;
  }

  undoTo(mark: number): void {
    const trail = this.#trail;
    while (trail.length > mark) {
      const size = trail.pop() as number;
      const old = trail.pop() as number;
      const at = trail.pop() as number;
      this.bits[at] = old;
      this.sizes[Math.floor(at / this.width)] = size;
    }
    this.changed.length = 0;
  }
}

export function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
