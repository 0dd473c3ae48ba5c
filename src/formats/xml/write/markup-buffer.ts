import type { TextBuffer } from "../../text-buffer.js";
import type { Snippet } from "../snippet.js";

const CAPACITY = 1 << 16;
/** A UTF-16 unit takes at most this many bytes in UTF-8. */
const WIDEST = 3;
/** Room for writing four bytes at a time. */
const PADDING = 4;

/** Past this length, a pattern and the encoder are quicker than a loop. */
const LONGEST_COPIED = 200;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Finds a character that may need escaping. */
export const UNUSUAL = /[^ !#-%'-;=-\\^-~]/;
const IS_USUAL = Uint8Array.from({ length: 128 }, (_, code) => Number(!UNUSUAL.test(String.fromCharCode(code))));

/** Gathers many short strings as bytes, since joining them would cost an object for each. */
export class MarkupBuffer {
  readonly #bytes = new Uint8Array(CAPACITY + PADDING);
  readonly #view = new DataView(this.#bytes.buffer);
  #size = 0;

  constructor(readonly target: TextBuffer) {}

  addSnippet({ fours, size, text }: Snippet): void {
    if (this.#size + size > CAPACITY) {
      this.add(text);
      return;
    }
    const view = this.#view;
    const start = this.#size;
    for (let index = 0; index < fours.length; index++) view.setInt32(start + 4 * index, fours[index] as number, true);
    this.#size = start + size;
  }

  /** Adds nothing, and says so, where `text` is long or may need escaping. */
  addUsual(text: string): boolean {
    const { length } = text;
    const start = this.#size;
    if (length > LONGEST_COPIED || start + length > CAPACITY) return false;
    const bytes = this.#bytes;
    const isUsual = IS_USUAL;
    for (let at = 0; at < length; at++) {
      const code = text.charCodeAt(at);
      if (code > 0x7f || isUsual[code] === 0) return false;
      bytes[start + at] = code;
    }
    this.#size = start + length;
    return true;
  }

  add(text: string): void {
    const room = WIDEST * text.length;
    if (this.#size + room > CAPACITY) this.#passOn();
    if (room > CAPACITY) this.target.add(text);
    else this.#size += encoder.encodeInto(text, this.#bytes.subarray(this.#size)).written;
  }

  #passOn(): void {
    const bytes = this.#bytes.subarray(0, this.#size);
    this.#size = 0;
    this.target.add(decoder.decode(bytes));
  }

  flush(): void {
    this.#passOn();
    this.target.flush();
  }
}
