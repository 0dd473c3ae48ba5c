import { copyOf } from "../../string-pool.js";

/** Stands for any character beyond ASCII. */
export const FOREIGN = 0xff;
/** Room for the zero that ends the codes, and for reading four at a time. */
const PADDING = 4;
const SLOTS = 512;
const LONGEST_POOLED = 24;
/** A slot holds a word's length, and then its codes in fours. */
const SLOT_WIDTH = 1 + LONGEST_POOLED / 4;

const encoder = new TextEncoder();

/** A piece of text as one byte for each character, which is several times quicker to read than a string. */
export class PieceCodes {
  text = "";
  /** A zero follows the last. */
  bytes = new Uint8Array(PADDING);
  view = new DataView(this.bytes.buffer);

  load(text: string): void {
    const { length } = text;
    if (this.bytes.length < length + PADDING) {
      this.bytes = new Uint8Array(length + PADDING);
      this.view = new DataView(this.bytes.buffer);
    }
    const { bytes } = this;
    const isAscii = encoder.encodeInto(text, bytes.subarray(0, length)).read === length;
    if (!isAscii) {
      for (let at = 0; at < length; at++) {
        const code = text.charCodeAt(at);
        bytes[at] = code > 0x7f ? FOREIGN : code;
      }
    }
    bytes[length] = 0;
    this.text = text;
  }
}

/** Up to four codes from `at` on, as one number. */
export function fourAt(view: DataView, at: number, end: number): number {
  const four = view.getInt32(at, true);
  return end - at < 4 ? four & ~(-1 << (8 * (end - at))) : four;
}

/** Gives one string for the ASCII words that a file repeats, which saves memory and lets maps reuse their hashes. */
export class WordPool {
  readonly #words: string[] = new Array(SLOTS).fill("");
  readonly #codes = new Int32Array(SLOTS * SLOT_WIDTH);
  /** By slot, the hash of the last word that was not found. Only one that comes twice takes the slot. */
  readonly #missed = new Int32Array(SLOTS);

  constructor(readonly piece: PieceCodes) {}

  take(start: number, end: number): string {
    const { view, text } = this.piece;
    if (end - start > LONGEST_POOLED) return copyOf(text, start, end);
    let hash = 0;
    for (let at = start; at < end; at += 4) hash = Math.imul(hash ^ fourAt(view, at, end), 0x9e3779b1);
    const slot = (hash >>> 23) & (SLOTS - 1);
    const codes = this.#codes;
    let index = slot * SLOT_WIDTH;
    if (codes[index] === end - start) {
      let at = start;
      while (at < end && codes[++index] === fourAt(view, at, end)) at += 4;
      if (at >= end) return this.#words[slot] as string;
    }
    if (this.#missed[slot] === hash) return this.#keep(slot, start, end);
    this.#missed[slot] = hash;
    return copyOf(text, start, end);
  }

  #keep(slot: number, start: number, end: number): string {
    const { view, text } = this.piece;
    let index = slot * SLOT_WIDTH;
    this.#codes[index] = end - start;
    for (let at = start; at < end; at += 4) this.#codes[++index] = fourAt(view, at, end);
    this.#words[slot] = asKey(copyOf(text, start, end));
    return this.#words[slot];
  }
}

/** V8 keeps one copy of each property's name, and compares such strings without reading them. */
function asKey(word: string): string {
  const holder: Record<string, null> = Object.create(null);
  holder[word] = null;
  return Object.keys(holder)[0] as string;
}
