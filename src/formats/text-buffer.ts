const PIECE_LENGTH = 1 << 16;

/** Collects output in pieces, so that no single string has to hold a whole large file. */
export class TextBuffer {
  readonly #pieces: string[] = [];
  #parts: string[] = [];
  #length = 0;

  add(text: string): void {
    this.#parts.push(text);
    this.#length += text.length;
    if (this.#length > PIECE_LENGTH) this.#flush();
  }

  finish(): string[] {
    this.#flush();
    return this.#pieces;
  }

  #flush(): void {
    this.#pieces.push(this.#parts.join(""));
    this.#parts = [];
    this.#length = 0;
  }
}
